"""Messages: English text that remembers its template, so that gettext can translate it later.

A sentence is one template, written as a literal in a call of `say` or `say_counted`. Its parts are
plain text, such as a square, or phrases that are messages themselves. `make catalogues` copies the
templates into the catalogues.

Grammar belongs to the catalogue. A translation may list further forms after its first, under any
names that the translator chooses:

    msgid "the knight on {square}"
    msgstr "der Springer auf {square}|dative=dem Springer auf {square}|pronoun=ihn"

`{piece:dative}` asks for such a form, and `{Piece}` begins the part with a capital. A phrase that
lacks the form gives its first and asks its own parts instead, which is how a list is declined.
"""

import re
from collections.abc import Iterable
from gettext import NullTranslations

_ENGLISH = NullTranslations()
_SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")


class Message(str):
    """Made by `say` or `say_counted`. As a string, it is the English text."""

    _template: str
    _plural: tuple[str, int] | None
    _parts: dict[str, str]

    def render(self, catalogue: NullTranslations, form: str = "") -> str:
        if self._plural:
            entry = catalogue.ngettext(self._template, *self._plural)
        else:
            entry = catalogue.gettext(self._template)
        template, *others = entry.split("|")
        forms = dict(other.split("=", 1) for other in others)
        if form in forms:
            template, form = forms[form], ""
        return _fill(template, self._parts, catalogue, form)


def say(template: str, /, **parts: str) -> Message:
    """
    >>> say("{Piece} is pinned.", piece=say("the rook on {square}", square="c3"))
    'The rook on c3 is pinned.'
    """
    return _message(template, None, parts)


def say_counted(singular: str, plural: str, count: int, /, **parts: str) -> Message:
    """A message whose wording depends on `count`, which is also its part `{count}`."""
    return _message(singular, (plural, count), {"count": str(count)} | parts)


def term(text: str) -> Message:
    """A name from a table, which `make catalogues` reads there. It has no parts."""
    return _message(text, None, {})


def _message(template: str, plural: tuple[str, int] | None, parts: dict[str, str]) -> Message:
    english = _ENGLISH.ngettext(template, *plural) if plural else template
    message = Message(_fill(english, parts, _ENGLISH, ""))
    message._template, message._plural, message._parts = template, plural, parts
    return message


def _fill(template: str, parts: dict[str, str], catalogue: NullTranslations, form: str) -> str:
    def fill_slot(slot: re.Match[str]) -> str:
        name, own_form = slot.groups()
        text = parts[name.lower()]
        if catalogue is not _ENGLISH and isinstance(text, Message):
            text = text.render(catalogue, own_form or form)
        return text[:1].upper() + text[1:] if name[0].isupper() else text

    return _SLOT.sub(fill_slot, template)


# Translators: the letters of the king, queen, rook, bishop and knight, as moves are written.
PIECE_LETTERS = say("K Q R B N")


def letter_table(letters: str) -> dict[int, str]:
    """For `str.translate`: from English SAN to that with these `PIECE_LETTERS`."""
    return dict(zip(map(ord, PIECE_LETTERS.split()), letters.split(), strict=True))


class _Line(Message):
    def render(self, catalogue: NullTranslations, form: str = "") -> str:
        return self.translate(letter_table(PIECE_LETTERS.render(catalogue)))


def line(sans: Iterable[str]) -> Message:
    """Moves in SAN, as a part that takes the piece letters of the reader's language."""
    return _Line(" ".join(sans))
