"""Suggests a move, and says what it is for."""

from chess_ai import principles
from chess_ai.coach.actions import action, order
from chess_ai.coach.outlook import Outlook, look
from chess_ai.coach.values import Hint, Theme
from chess_ai.engine import exchange
from chess_ai.engine.deepening import Engine, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_ai.opponent.openings import principle_bonuses
from chess_ai.opponent.play import require_running
from chess_rules import Game
from chess_rules.inner import Message, board_termination, record_of, say, say_counted, wording

_NODES = 120_000
_THREAT_NODES = 30_000
_PRINCIPLE_CP = 12
# Material counts as won or threatened only if passing instead would cost this much.
_URGENT_CP = 100


def hint(game: Game, *, stop: Stop | None = None) -> Hint:
    """A good move, with the first theme that fits it. Raises `GameOver` in a finished game.

    A requested `stop` cuts the search short, and the move may then be a poor one.

    >>> hint(Game(moves="f3 e5 g4")).message
    'Move the queen on d8 to h4. That is checkmate.'
    """
    require_running(game)
    bonuses = principle_bonuses(record_of(game).board, _PRINCIPLE_CP)
    with borrowed_engine(_NODES, stop) as engine:
        best = look(engine, game, Limits(nodes=_NODES), bonuses)
        theme, purpose = _tactic(engine, game, best) or _plan(game, best)
    # Translators: two whole sentences, which say what to play and why.
    message = say("{order} {purpose}", order=order(best.moves[0]), purpose=purpose)
    return Hint(best.moves[0], theme, message)


def _tactic(engine: Engine, game: Game, best: Outlook) -> tuple[Theme, Message] | None:
    board = best.board
    if best.mate == 1:
        return Theme.MATE, say("That is checkmate.")
    if best.mate > 0:
        return Theme.MATE, say_counted(
            "It leads to checkmate in {count} move.",
            "It leads to checkmate in {count} moves.",
            best.mate,
        )
    move, last = best.moves[0], game.status.last_move
    recaptures = last and last.captured and last.to_square == move.to_square
    if recaptures and not best.mate and exchange.wins_at_least(board, best.first, 1):
        return Theme.WIN_MATERIAL, say(
            "That answers the capture on {square}.", square=move.to_square
        )
    threat = _after_passing(engine, game)
    is_urgent = threat is None or best.score + threat.score >= _URGENT_CP
    if best.gain_cp > 0 and not best.mate and (is_urgent or move.captured):
        return Theme.WIN_MATERIAL, _winnings(best)
    if board.checkers:
        checkers = wording.name_pieces(board, board.checkers)
        return Theme.DEFEND, say("That answers the check from {attackers}.", attackers=checkers)
    if (
        threat
        and is_urgent
        and not best.mate
        and (threat.mate > 0 or threat.gain_cp > max(-best.gain_cp, 0))
    ):
        return Theme.DEFEND, _warning(threat)
    return None


def _winnings(best: Outlook) -> Message:
    if line := best.line_from(0):
        return say("You win {spoils} after {line}.", spoils=best.spoils(), line=line)
    return say("You win {spoils}.", spoils=best.spoils())


def _warning(threat: Outlook) -> Message:
    parts = {"side": wording.SIDES[threat.board.turn], "action": action(threat.moves[0])}
    if threat.mate == 1:
        return say("{Side} threatens to {action}, with checkmate at once.", **parts)
    if threat.mate > 0:
        return say_counted(
            "{Side} threatens to {action}, with checkmate in {count} move.",
            "{Side} threatens to {action}, with checkmate in {count} moves.",
            threat.mate,
            **parts,
        )
    return say("{Side} threatens to {action}, winning {spoils}.", spoils=threat.spoils(), **parts)


def _after_passing(engine: Engine, game: Game) -> Outlook | None:
    """What the opponent would do with another move, where the position allows one."""
    if game.status.check:
        return None
    placement, turn, castling, *_ = game.fen.split()
    passed = Game(f"{placement} {'b' if turn == 'w' else 'w'} {castling} -", variant=game.variant)
    return None if passed.status.over else look(engine, passed, Limits(nodes=_THREAT_NODES))


def _plan(game: Game, best: Outlook) -> tuple[Theme, Message]:
    board, move = best.board, best.first
    if principles.is_opening(board) and principles.takes_centre(board, move):
        return Theme.CENTRE, say("A pawn in the centre gives your pieces room.")
    if principles.is_opening(board) and principles.develops(board, move):
        return Theme.DEVELOP, say("Knights and bishops should come out early.")
    if principles.castles(move):
        return Theme.CASTLE, say("That shelters the king, and lets the rook join the game.")
    if best.mate:
        return Theme.IMPROVE, say(
            "Checkmate cannot be avoided against best play, but this holds out."
        )
    if _ends_game(game, move):
        return Theme.IMPROVE, say("That draws the game, and no move does better.")
    return Theme.IMPROVE, say("It is the most useful move in this position.")


def _ends_game(game: Game, move: int) -> bool:
    record = record_of(game).copy()
    record.push(move)
    return board_termination(record, game.draw_rules) is not None
