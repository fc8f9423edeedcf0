"""Undoes what word processors, web pages and keyboards do to chess text."""

_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212\ufe58\ufe63\uff0d"
# Soft hyphen, zero-width characters, direction marks, emoji selectors and the byte order mark.
_INVISIBLE = "\xad\u200b\u200c\u200d\u200e\u200f\u202a\u202c\u2060\ufe0e\ufe0f\ufeff"
_FULL_WIDTH_OFFSET = 0xFEE0

_PLAIN = str.maketrans(
    {chr(code + _FULL_WIDTH_OFFSET): chr(code) for code in range(ord("!"), ord("~") + 1)}
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | dict.fromkeys("\u2018\u2019", "'")
    | {"\u2026": "...", "\xbd": "1/2"}
)


def plain(text: str) -> str:
    """The text with its dashes, quotes and wide letters in ASCII, and nothing invisible."""
    return text if text.isascii() else text.translate(_PLAIN)
