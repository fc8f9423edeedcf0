"""The envelope of a link's token: a mixed-radix number as text that shows any damage.

    version (1 character), length of the number (2), the number, checksum (6)

All are in base 62, since chat programs cut punctuation off a link or read it as markup. The
length shows every cut and addition, and a CRC-32 of the text every changed character.
"""

import string
import zlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

from chess_rules.errors import InvalidLink

Digit = tuple[int, int]  # a value, and the radix that it is less than

_Choice = TypeVar("_Choice")

_VERSION = "1"
_ALPHABET = string.digits + string.ascii_uppercase + string.ascii_lowercase
_VALUES = {character: value for value, character in enumerate(_ALPHABET)}
_LENGTH_WIDTH = 2  # up to 3,843; 2,000 plies of 512 choices each would take 3,024
_HEAD_WIDTH = len(_VERSION) + _LENGTH_WIDTH
_CHECKSUM_WIDTH = 6
_MAX_WIDTH = _HEAD_WIDTH + len(_ALPHABET) ** _LENGTH_WIDTH + _CHECKSUM_WIDTH


def format_digits(digits: Iterable[Digit]) -> str:
    """The token for `digits`, of which the first is the least significant."""
    number = 0
    for value, radix in reversed(list(digits)):
        number = number * radix + value
    body = _format_number(number, 1)
    text = _VERSION + _format_number(len(body), _LENGTH_WIDTH) + body
    return text + _checksum(text)


class DigitReader:
    """Hands out a token's digits in the order of writing, and zeros after the last."""

    def __init__(self, token: str) -> None:
        text, checksum = token[:-_CHECKSUM_WIDTH], token[-_CHECKSUM_WIDTH:]
        body = text[_HEAD_WIDTH:]
        if len(token) > _MAX_WIDTH or not _VALUES.keys() >= set(token):
            raise _damaged()
        if not body or checksum != _checksum(text):
            raise _damaged()
        if not text.startswith(_VERSION):
            raise InvalidLink(
                "This link is in a newer format. Open it where it was made, or upgrade.",
                field="token",
            )
        if _parse_number(text[len(_VERSION) : _HEAD_WIDTH]) != len(body):
            raise _damaged()
        self._number = _parse_number(body)

    def take(self, radix: int) -> int:
        self._number, value = divmod(self._number, radix)
        return value

    def pick(self, choices: Sequence[_Choice]) -> _Choice:
        return choices[self.take(len(choices))]


def _damaged() -> InvalidLink:
    return InvalidLink(
        "This link is damaged or incomplete. Copy the whole of it, or ask for it again.",
        field="token",
    )


def _checksum(text: str) -> str:
    return _format_number(zlib.crc32(text.encode()), _CHECKSUM_WIDTH)


def _format_number(number: int, least_width: int) -> str:
    characters = []
    while number:
        number, value = divmod(number, len(_ALPHABET))
        characters.append(_ALPHABET[value])
    return "".join(reversed(characters)).rjust(least_width, "0")


def _parse_number(text: str) -> int:
    number = 0
    for character in text:
        number = number * len(_ALPHABET) + _VALUES[character]
    return number
