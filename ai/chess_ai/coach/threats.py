"""What a side would do if it could move twice."""

from dataclasses import dataclass

from chess_ai.coach.material import Gain, gain_in
from chess_ai.coach.outlook import Outlook, Searcher, termination
from chess_rules import Game, Move
from chess_rules.inner import record_of

# Material counts as threatened only if passing would cost this much.
_URGENT_CP = 100


@dataclass(frozen=True, slots=True)
class Threat:
    """`outlook` is the line after a pass. It mates, or wins `gain`, or is merely strong."""

    outlook: Outlook
    gain: Gain | None


def threat_against(searcher: Searcher, best: Outlook, nodes: int) -> Threat | None:
    """What passing would cost the side to move, if its `best` line does clearly better."""
    if best.board.checkers or termination(best.game):
        return None
    passed = _passed(best.game)
    if termination(passed):
        return None
    outlook = searcher.look(passed, nodes)
    if best.score + outlook.score < _URGENT_CP:
        return None
    gain = None if outlook.mate else gain_in(searcher, outlook, record_of(passed).board.turn)
    return Threat(outlook, gain)


def threatens_mate(outlook: Outlook) -> Move | None:
    """The checkmate that a line's first move threatens next."""
    game = outlook.continued().game
    if game.status.check or game.status.over:
        return None
    return next((move for move in _passed(game).legal_moves() if move.san.endswith("#")), None)


def _passed(game: Game) -> Game:
    placement, turn, castling, *_ = game.fen.split()
    return Game(f"{placement} {'b' if turn == 'w' else 'w'} {castling} -", variant=game.variant)
