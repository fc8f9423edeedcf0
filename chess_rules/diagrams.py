"""A board as text for a terminal and as a table for a notebook."""

from collections.abc import Collection

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import PIECE_LETTERS, SQUARE_NAMES
from chess_rules.messages.wording import COLOURED_KIND_NAMES
from chess_rules.values import COLOURS, Colour

_FILES = "abcdefgh"
_RANKS = [range(first, first + 8) for first in range(56, -1, -8)]
_FIGURES = "♙♟♘♞♗♝♖♜♕♛♔♚"  # in the order of the core's pieces
_NOT_AN_EMOJI = "\N{VARIATION SELECTOR-15}"  # which phones would make of the black pawn
# Every cell has its own style, since notebooks strip style sheets and stripe the rows of a table.
_SQUARE_STYLE = "width:36px;height:36px;padding:0;font-size:28px;line-height:1;text-align:center"
_LABEL_STYLE = "padding:2px 6px;font-weight:normal;text-align:center"
_SHADES, _MARKED_SHADES = ("#f0d9b5", "#b58863"), ("#cdd26a", "#aaa23a")  # light, dark


def as_text(board: Board, caption: str = "", bottom: Colour = Colour.WHITE) -> str:
    letters, step = f"{PIECE_LETTERS}.", 1 if bottom is Colour.WHITE else -1
    rows = [
        " ".join([_rank_name(rank), *(letters[board.piece_at(square)] for square in rank[::step])])
        for rank in _RANKS[::step]
    ]
    return "\n".join([*rows, f"  {' '.join(_FILES[::step])}", caption or _whose_turn(board)])


def as_html(board: Board, caption: str = "", marked: Collection[str] = ()) -> str:
    """`caption` is not escaped, so it must be our own text."""
    rows = [
        _label(_rank_name(rank)) + "".join(_cell(board, square, marked) for square in rank)
        for rank in _RANKS
    ]
    rows.append("".join(map(_label, ["", *_FILES])))
    return (
        '<table style="border-collapse:collapse;width:auto">'
        f'<caption style="caption-side:bottom">{caption or _whose_turn(board)}</caption>'
        f"{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"
    )


def _whose_turn(board: Board) -> str:
    return f"{COLOURS[board.turn]} to move"


def _rank_name(rank: range) -> str:
    return SQUARE_NAMES[rank.start][1]


def _label(text: str) -> str:
    return f'<th style="{_LABEL_STYLE}">{text}</th>'


def _cell(board: Board, square: int, marked: Collection[str]) -> str:
    title, piece, figure = SQUARE_NAMES[square], board.piece_at(square), ""
    shade = (_MARKED_SHADES if title in marked else _SHADES)[bits.DARK_SQUARES >> square & 1]
    if piece != bits.EMPTY:
        title += f", {COLOURED_KIND_NAMES[bits.kind_of(piece)][bits.colour_of(piece)]}"
        figure = _FIGURES[piece] + _NOT_AN_EMOJI
    style = f"{_SQUARE_STYLE};color:#000;background:{shade}"
    return f'<td title="{title}" style="{style}">{figure}</td>'
