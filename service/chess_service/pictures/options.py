"""Reads how a picture should look, from a URL's text or a Python caller's values."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from chess_rules import Colour, InvalidRequest, Move
from chess_rules.inner import plain, quoted, read_choice, word_of

SMALLEST, LARGEST, DEFAULT_SIZE = 64, 2048, 480
MOST_ENTRIES = 64  # arrows, and marks

_LONGEST_LIST = 4096
_SEPARATORS = re.compile(r"[\s,;]+")
# Any move in UCI is an arrow, so a promotion's letter is passed over.
_ARROW = re.compile(r"([a-h][1-8])[-\u2010-\u2015]?([a-h][1-8])[qrbn]?")
_SQUARE = re.compile(r"[a-h][1-8]")


@dataclass(frozen=True, slots=True)
class Options:
    orientation: Colour
    size: int
    arrows: tuple[tuple[str, str], ...]
    marks: tuple[str, ...]


def read_options(orientation: object, size: object, arrows: object, marks: object) -> Options:
    return Options(
        read_choice(orientation or Colour.WHITE, Colour, "orientation"),
        _read_size(DEFAULT_SIZE if size is None else size),
        tuple(dict.fromkeys(_read_arrow(*each) for each in enumerate(_entries(arrows, "arrows")))),
        tuple(dict.fromkeys(_read_mark(*each) for each in enumerate(_entries(marks, "marks")))),
    )


def _read_size(value: object) -> int:
    if not isinstance(value, int) or not SMALLEST <= value <= LARGEST:
        detail = f"`size` must be a whole number from {SMALLEST} to {LARGEST}."
        raise InvalidRequest(detail, field="size")
    return value


def _entries(value: object, field: str) -> list[object]:
    entries: list[object]
    if isinstance(value, str):
        if len(value) > _LONGEST_LIST:
            detail = f"`{field}` may have at most {_LONGEST_LIST} characters."
            raise InvalidRequest(detail, field=field)
        entries = [each for each in _SEPARATORS.split(plain(value)) if each]
    elif isinstance(value, Iterable):
        entries = list(value)
    else:
        entries = [] if value is None else [value]
    if len(entries) > MOST_ENTRIES:
        raise InvalidRequest(f"`{field}` may have at most {MOST_ENTRIES} entries.", field=field)
    return entries


def _read_arrow(index: int, entry: object) -> tuple[str, str]:
    found = _ARROW.fullmatch(entry.uci if isinstance(entry, Move) else word_of(entry))
    if not found or found[1] == found[2]:
        detail = f'An arrow is two different squares, such as "e2e4", not {quoted(str(entry))}.'
        raise InvalidRequest(detail, field="arrows", index=index)
    return found[1], found[2]


def _read_mark(index: int, entry: object) -> str:
    if not _SQUARE.fullmatch(square := word_of(entry)):
        detail = f'A mark is a square from "a1" to "h8", not {quoted(str(entry))}.'
        raise InvalidRequest(detail, field="marks", index=index)
    return square
