"""Undoes what word processors, web pages and keyboards do to chess text."""

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
# Soft hyphen, zero-width characters, direction marks, emoji selectors and the byte order mark.
_INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufe0e\ufe0f\ufeff"
_FULL_WIDTH_OFFSET = 0xFEE0
_LONGEST_WORD = 256  # with any spaces around it

_PLAIN = str.maketrans(
    {chr(code + _FULL_WIDTH_OFFSET): chr(code) for code in range(ord("!"), ord("~") + 1)}
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | {"\u2026": "...", "\xbd": "1/2"}
)


def word_of(value: object) -> str:
    """A word such as a colour or a square, in plain small letters, or "" if it cannot be one."""
    if not isinstance(value, str) or len(value) > _LONGEST_WORD:
        return ""
    return plain(value).strip().lower()


def plain(text: str) -> str:
    """The text with its dashes, quotes and wide letters in ASCII, and nothing invisible."""
    return text if text.isascii() else text.translate(_PLAIN)
