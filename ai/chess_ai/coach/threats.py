"""What a side would do if it could move twice."""

from dataclasses import dataclass

from chess_ai.coach.material import Gain, gain_in
from chess_ai.coach.searcher import PV, Searcher, termination
from chess_rules import Game, Move
from chess_rules.inner import bits, movegen, record_of

# Material counts as threatened only if passing would cost this much.
_URGENT_CP = 100


@dataclass(frozen=True, slots=True)
class Threat:
    """`pv` is the line after a pass. It mates, or wins `gain`, or is merely strong."""

    pv: PV
    gain: Gain | None


def threat_against(searcher: Searcher, best: PV, nodes: int) -> Threat | None:
    """What passing would cost the side to move, if its `best` line does clearly better."""
    if best.board.checkers or termination(best.game):
        return None
    passed = _passed(best.game)
    if termination(passed):
        return None
    # A threat is what a person would play, and nobody threatens to make a bishop or a rook.
    moves = movegen.legal_moves(record_of(passed).board)
    likely = [move for move in moves if bits.flag_of(move) not in (bits.BISHOP, bits.ROOK)]
    pv = searcher.search(passed, nodes, dict.fromkeys(likely, 0))
    if best.score + pv.score < _URGENT_CP:
        return None
    gain = None if pv.mate else gain_in(searcher, pv, record_of(passed).board.turn)
    return Threat(pv, gain)


def threatens_mate(pv: PV) -> Move | None:
    """The checkmate that a line's first move threatens next."""
    game = pv.after_first_move().game
    if game.status.check or game.status.over:
        return None
    return next((move for move in _passed(game).legal_moves() if move.san.endswith("#")), None)


def _passed(game: Game) -> Game:
    placement, turn, castling, *_ = game.fen.split()
    return Game(f"{placement} {'b' if turn == 'w' else 'w'} {castling} -", variant=game.variant)
