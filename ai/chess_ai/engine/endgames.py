"""Scores won endings. The network knows that they are won, but not how to make progress."""

from chess_ai.engine import exchange, scores
from chess_rules.core import bits
from chess_rules.core.board import Board

_WON_CP = 2400
_EDGE_CP = 20
_APPROACH_CP = 12
_CORNER_CP = 420  # far above the pruning margins, or the search would not find the slow way there
_PAWN_RANK_CP = 20
_DEFENDED_CP = 400  # while the loser has more than a king


def against_bare_king(board: Board) -> int:
    """The score for the side to move, or NO_SCORE unless one side can force mate on a bare king."""
    winner = bits.WHITE if bits.several(board.colours[bits.WHITE]) else bits.BLACK
    if bits.several(board.colours[winner ^ 1]):
        return scores.NO_SCORE
    bishops = board.kinds[bits.BISHOP]
    dark, light = bishops & bits.DARK_SQUARES, bishops & ~bits.DARK_SQUARES
    if board.straight_sliders() or (dark and light) or (bishops and board.kinds[bits.KNIGHT]):
        return won_by(board, winner)
    return scores.NO_SCORE


def won_by(board: Board, winner: int) -> int:
    """The score for the side to move. It grows as the loser's king is cornered."""
    bishops, men = board.pieces(bits.BISHOP, winner), board.colours[winner]
    dark, light = bishops & bits.DARK_SQUARES, bishops & ~bits.DARK_SQUARES
    strong_king, weak_king = board.king(winner), board.king(winner ^ 1)
    file, rank = bits.file_of(weak_king), bits.rank_of(weak_king)

    mates_anywhere = board.straight_sliders() != 0 or (dark != 0 and light != 0)
    if not mates_anywhere and bishops and men & board.kinds[bits.KNIGHT]:
        # Bishop and knight mate only in a corner of the bishop's shade.
        score = _CORNER_CP * abs(file + rank - 7 if dark else file - rank)
    else:
        score = _EDGE_CP * (abs(2 * file - 7) + abs(2 * rank - 7)) // 2
    distance = abs(file - bits.file_of(strong_king)) + abs(rank - bits.rank_of(strong_king))
    score += _WON_CP + _APPROACH_CP * (14 - distance)
    while men:
        square = bits.lowest(men)
        men &= men - 1
        kind = bits.kind_of(board.squares[square])
        score += exchange.value_cp(kind)
        if kind == bits.PAWN:
            score += _PAWN_RANK_CP * bits.rank_of(bits.relative(square, winner))
    if bits.several(board.colours[winner ^ 1]):
        score -= _DEFENDED_CP
    return score if board.turn == winner else -score
