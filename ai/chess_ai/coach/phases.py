"""Divides a game into its opening, middlegame and endgame."""

from chess_ai import principles
from chess_ai.coach.values import Phase
from chess_rules import Game
from chess_rules.inner import Board, bits, record_of

_ENDGAME_PIECES = 6  # of both sides together, without kings and pawns, as on Lichess
_DEVELOPED_BACK_RANK = 4  # the king, the queen and the rooks


def phases_of(game: Game) -> list[Phase]:
    """The phase in which each move was made. A game never goes back to an earlier one."""
    record, phase, phases = record_of(game), Phase.OPENING, []
    board = record.start.copy()
    for move in record.moves:
        phase = max(phase, _phase_of(board), key=list(Phase).index)
        phases.append(phase)
        board.make(move)
    return phases


def _phase_of(board: Board) -> Phase:
    kinds = range(bits.KNIGHT, bits.KING)
    pieces = sum(board.pieces(kind, bits.WHITE) | board.pieces(kind, bits.BLACK) for kind in kinds)
    if bits.count(pieces) <= _ENDGAME_PIECES:
        return Phase.ENDGAME
    at_home = (board.occupied() & bits.RANK_1 << bits.relative(0, side) for side in range(2))
    is_developing = max(map(bits.count, at_home)) > _DEVELOPED_BACK_RANK
    return Phase.OPENING if is_developing and principles.is_opening(board) else Phase.MIDDLEGAME
