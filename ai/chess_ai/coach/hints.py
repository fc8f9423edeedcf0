"""Suggests a move, and says what it is for."""

from chess_ai import principles
from chess_ai.coach.outlook import Outlook, action, in_moves, look
from chess_ai.coach.values import Hint, Theme
from chess_ai.engine import exchange
from chess_ai.engine.deepening import Engine, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.opponent.openings import principle_bonuses
from chess_ai.opponent.play import require_running
from chess_rules import Game
from chess_rules.inner import board_termination, record_of
from chess_rules.messages.wording import SIDES, name_pieces, sentence

_NODES = 120_000
_THREAT_NODES = 30_000
_PRINCIPLE_CP = 12
# Material counts as won or threatened only if passing instead would cost this much.
_URGENT_CP = 100


def hint(game: Game) -> Hint:
    """A good move, with the first theme that fits it. Raises `GameOver` in a finished game.

    >>> hint(Game(moves="f3 e5 g4")).message
    'Move the queen on d8 to h4. That is checkmate.'
    """
    require_running(game)
    bonuses = principle_bonuses(record_of(game).board, _PRINCIPLE_CP)
    with borrowed_engine(_NODES) as engine:
        best = look(engine, game, Limits(nodes=_NODES), bonuses)
        theme, purpose = _tactic(engine, game, best) or _plan(game, best)
    return Hint(best.moves[0], theme, f"{sentence(action(best.moves[0]))} {sentence(purpose)}")


def _tactic(engine: Engine, game: Game, best: Outlook) -> tuple[Theme, str] | None:
    board = best.board
    if best.mate == 1:
        return Theme.MATE, "that is checkmate"
    if best.mate > 0:
        return Theme.MATE, f"it leads to checkmate {in_moves(best.mate)}"
    move, last = best.moves[0], game.status.last_move
    recaptures = last and last.captured and last.to_square == move.to_square
    if recaptures and not best.mate and exchange.wins_at_least(board, best.first, 1):
        return Theme.WIN_MATERIAL, f"that answers the capture on {move.to_square}"
    threat = _after_passing(engine, game)
    is_urgent = threat is None or best.score + threat.score >= _URGENT_CP
    if best.gain_cp > 0 and not best.mate and (is_urgent or move.captured):
        return Theme.WIN_MATERIAL, f"you win {best.spoils()}{best.after(0)}"
    if board.checkers:
        return Theme.DEFEND, f"that answers the check from {name_pieces(board, board.checkers)}"
    if threat and is_urgent and not best.mate:
        danger = f"{SIDES[board.turn ^ 1]} threatens to {action(threat.moves[0])}"
        if threat.mate > 0:
            return Theme.DEFEND, f"{danger}, with checkmate {in_moves(threat.mate)}"
        if threat.gain_cp > max(-best.gain_cp, 0):
            return Theme.DEFEND, f"{danger}, winning {threat.spoils()}"
    return None


def _after_passing(engine: Engine, game: Game) -> Outlook | None:
    """What the opponent would do with another move, where the position allows one."""
    if game.status.check:
        return None
    placement, turn, castling, *_ = game.fen.split()
    passed = Game(f"{placement} {'b' if turn == 'w' else 'w'} {castling} -", variant=game.variant)
    return None if passed.status.over else look(engine, passed, Limits(nodes=_THREAT_NODES))


def _plan(game: Game, best: Outlook) -> tuple[Theme, str]:
    board, move = best.board, best.first
    if principles.is_opening(board) and principles.takes_centre(board, move):
        return Theme.CENTRE, "a pawn in the centre gives your pieces room"
    if principles.is_opening(board) and principles.develops(board, move):
        return Theme.DEVELOP, "knights and bishops should come out early"
    if principles.castles(move):
        return Theme.CASTLE, "that shelters the king, and lets the rook join the game"
    if best.mate:
        return Theme.IMPROVE, "checkmate cannot be avoided against best play, but this holds out"
    if _ends_game(game, move):
        return Theme.IMPROVE, "that draws the game, and no move does better"
    return Theme.IMPROVE, "it is the most useful move in this position"


def _ends_game(game: Game, move: int) -> bool:
    record = record_of(game).copy()
    record.push(move)
    return board_termination(record, game.draw_rules) is not None
