"""Checks the plain arguments of public calls, which may come straight from JSON."""

from enum import StrEnum
from typing import TypeVar

from chess_rules.errors import InvalidRequest, quoted
from chess_rules.notation.fen import SQUARES
from chess_rules.notation.moves import KINDS
from chess_rules.notation.typography import word_of

_Choice = TypeVar("_Choice", bound=StrEnum)


def is_absent(value: object) -> bool:
    return value is None or (isinstance(value, (str, list, tuple)) and not value)


def read_choice(value: object, choices: type[_Choice], field: str) -> _Choice:
    try:
        return choices(word_of(value))
    except ValueError:
        pass
    *most, last = (f'"{choice}"' for choice in choices)
    allowed = f"{', '.join(most)} or {last}" if most else last
    if is_absent(value):
        raise InvalidRequest(f"`{field}` is missing: give {allowed}.", field=field)
    raise InvalidRequest(f"`{field}` must be {allowed}, not {quoted(value)}.", field=field)


def read_integer(value: object, lowest: int, highest: int, field: str) -> int:
    if not isinstance(value, int) or isinstance(value, bool) or not lowest <= value <= highest:
        raise InvalidRequest(
            f"`{field}` must be a whole number from {lowest} to {highest}.", field=field
        )
    return value


def read_square(value: object, field: str) -> int:
    square = SQUARES.get(word_of(value))
    if square is None:
        raise InvalidRequest(
            f'`{field}` must be a square from "a1" to "h8", not {quoted(value)}.', field=field
        )
    return square


def read_kind(value: object, field: str) -> int:
    kind = KINDS.get(word_of(value))
    if kind is None:
        raise InvalidRequest(
            f'`{field}` must be "p", "n", "b", "r", "q" or "k", not {quoted(value)}.', field=field
        )
    return kind
