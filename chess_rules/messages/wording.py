"""Names pieces and squares in English, for sentences that a beginner can read."""

from collections.abc import Sequence

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import SQUARE_NAMES, square_names

SIDES = ("White", "Black")
KIND_NAMES = ("pawn", "knight", "bishop", "rook", "queen", "king")


def name_piece(board: Board, square: int) -> str:
    """Such as "the knight on e2"."""
    return f"the {KIND_NAMES[bits.kind_of(board.piece_at(square))]} on {SQUARE_NAMES[square]}"


def name_pieces(board: Board, squares: int) -> str:
    return join([name_piece(board, SQUARE_NAMES.index(name)) for name in square_names(squares)])


def join(phrases: Sequence[str], conjunction: str = "and") -> str:
    *most, last = phrases
    return f"{', '.join(most)} {conjunction} {last}" if most else last


def sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
