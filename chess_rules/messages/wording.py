"""The phrases that sentences share. Each kind of piece has its own, since genders differ."""

from collections.abc import Sequence
from functools import cache

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import SQUARE_NAMES, square_names
from chess_rules.messages.templates import Message, say, say_counted

SIDES = (say("White"), say("Black"))
KIND_NAMES = (say("pawn"), say("knight"), say("bishop"), say("rook"), say("queen"), say("king"))
COLOURED_KIND_NAMES = (
    (say("white pawn"), say("black pawn")),
    (say("white knight"), say("black knight")),
    (say("white bishop"), say("black bishop")),
    (say("white rook"), say("black rook")),
    (say("white queen"), say("black queen")),
    (say("white king"), say("black king")),
)
_NUMBERS = dict(
    enumerate(
        (
            say("two"),
            say("three"),
            say("four"),
            say("five"),
            say("six"),
            say("seven"),
            say("eight"),
        ),
        start=2,
    )
)


@cache
def name_kind_on(kind: int, square: str) -> Message:
    return (
        say("the pawn on {square}", square=square),
        say("the knight on {square}", square=square),
        say("the bishop on {square}", square=square),
        say("the rook on {square}", square=square),
        say("the queen on {square}", square=square),
        say("the king on {square}", square=square),
    )[kind]


def name_piece(board: Board, square: int) -> Message:
    return name_kind_on(bits.kind_of(board.piece_at(square)), SQUARE_NAMES[square])


def name_pieces(board: Board, squares: int) -> Message:
    return join([name_piece(board, SQUARE_NAMES.index(name)) for name in square_names(squares)])


@cache
def count_kind(kind: int, count: int) -> Message:
    """Such as "a rook" or "two pawns", for any kind that can be captured."""
    number = _NUMBERS.get(count, str(count))
    return (
        say_counted("a pawn", "{number} pawns", count, number=number),
        say_counted("a knight", "{number} knights", count, number=number),
        say_counted("a bishop", "{number} bishops", count, number=number),
        say_counted("a rook", "{number} rooks", count, number=number),
        say_counted("a queen", "{number} queens", count, number=number),
    )[kind]


def join(phrases: Sequence[Message]) -> Message:
    first, *rest = phrases
    if len(rest) > 1:
        # Translators: a list of three or more, whose rest is a list too.
        return say("{first}, {rest}", first=first, rest=join(rest))
    return say("{first} and {last}", first=first, last=rest[0]) if rest else first
