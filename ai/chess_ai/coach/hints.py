"""Suggests a move, and says what it is for."""

from chess_ai import principles
from chess_ai.arguments import require_running
from chess_ai.coach.actions import action, order, targets_of
from chess_ai.coach.material import Gain, gain_in, recaptures
from chess_ai.coach.searcher import PV, Searcher, termination
from chess_ai.coach.threats import Threat, threat_against
from chess_ai.coach.values import Hint, Theme
from chess_ai.engine import exchange
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_rules import Game
from chess_rules.inner import Message, bits, language_of, record_of, say, say_counted, wording

_NODES = 120_000
_THREAT_NODES = 30_000
_PRINCIPLE_CP = 12


def hint(game: Game, *, stop: Stop | None = None) -> Hint:
    """A good move, with the first theme that fits it. Raises `GameOver` in a finished game.

    A requested `stop` cuts the search short, and the move may then be a poor one.

    >>> hint(Game(moves="f3 e5 g4")).message
    'Move the queen on d8 to h4. That is checkmate.'
    """
    require_running(game)
    bonuses = principles.bonuses(record_of(game).board, _PRINCIPLE_CP)
    with borrowed_engine(_NODES, stop) as engine:
        searcher = Searcher(engine)
        best = searcher.search(game, _NODES, bonuses)
        theme, purpose = _tactic(searcher, best) or _plan(best)
    # Translators: two whole sentences, which say what to play and why.
    message = say("{order} {purpose}", order=order(best.move), purpose=purpose)
    language = language_of(game)
    return Hint(language.move(best.move), theme, language.words(message))


def _tactic(searcher: Searcher, best: PV) -> tuple[Theme, Message] | None:
    board, move = best.board, best.move
    if best.mate == 1:
        return Theme.MATE, say("That is checkmate.")
    if best.mate > 0:
        return Theme.MATE, say_counted(
            "It leads to checkmate in {count} move.",
            "It leads to checkmate in {count} moves.",
            best.mate,
        )
    threat = None
    if not best.mate:
        if recaptures(best.game, move) and exchange.wins_at_least(board, best.first, 1):
            answer = say("That answers the capture on {square}.", square=move.to_square)
            return Theme.WIN_MATERIAL, answer
        threat = threat_against(searcher, best, _THREAT_NODES)
        # What a quiet move wins must depend on moving now, or the move has no part in it.
        if (threat or board.checkers or move.captured) and (
            gain := gain_in(searcher, best, board.turn)
        ):
            return Theme.WIN_MATERIAL, _winnings(gain)
    if board.checkers:
        checkers = wording.name_pieces(board, board.checkers)
        return Theme.DEFEND, say("That answers the check from {attackers}.", attackers=checkers)
    if threat and (warning := _warning(searcher, best, threat)):
        return Theme.DEFEND, warning
    return None


def _winnings(gain: Gain) -> Message:
    if gain.promotion is not None:
        if gain.line:
            return say("Your pawn becomes {piece} after {line}.", piece=gain.spoils, line=gain.line)
        return say("Your pawn becomes {piece}.", piece=gain.spoils)
    if gain.line:
        return say("You win {spoils} after {line}.", spoils=gain.spoils, line=gain.line)
    return say("You win {spoils}.", spoils=gain.spoils)


def _warning(searcher: Searcher, best: PV, threat: Threat) -> Message | None:
    """What `best` prevents, if that is a mate or a loss of material."""
    opponent, mate, gain = threat.pv.board.turn, threat.pv.mate, threat.gain
    parts: dict[str, str] = {"side": wording.SIDES[opponent], "action": action(threat.pv.move)}
    if mate == 1:
        return say("{Side} threatens to {action}, with checkmate at once.", **parts)
    if mate > 0:
        return say_counted(
            "{Side} threatens to {action}, with checkmate in {count} move.",
            "{Side} threatens to {action}, with checkmate in {count} moves.",
            mate,
            **parts,
        )
    if not gain or ((lost := gain_in(searcher, best, opponent)) and lost.cp >= gain.cp):
        return None
    parts |= {"spoils": gain.spoils, "line": gain.line or ""}
    if gain.promotion is not None:
        if gain.line:
            return say(
                "{Side} threatens to {action}, and a pawn becomes {spoils} after {line}.", **parts
            )
        return say("{Side} threatens to {action}.", **parts)
    if gain.line:
        return say("{Side} threatens to {action}, winning {spoils} after {line}.", **parts)
    return say("{Side} threatens to {action}, winning {spoils}.", **parts)


def _plan(best: PV) -> tuple[Theme, Message]:
    board, move, onward = best.board, best.first, best.after_first_move()
    if best.mate:
        return Theme.IMPROVE, say(
            "Checkmate cannot be avoided against best play, but this holds out."
        )
    if termination(onward.game):
        return Theme.IMPROVE, say("That draws the game, and no move does better.")
    if principles.is_opening(board) and principles.takes_centre(board, move):
        return Theme.CENTRE, say("A pawn in the centre gives your pieces room.")
    if principles.is_opening(board) and principles.develops(board, move):
        return Theme.DEVELOP, say("Knights and bishops should come out early.")
    if best.move.castling:
        return Theme.CASTLE, say("That shelters the king, and lets the rook join the game.")
    if (targets := targets_of(best)) & ~board.pieces(bits.KING, board.turn ^ 1):
        attacked = wording.name_pieces(onward.board, targets)
        return Theme.IMPROVE, say("That attacks {targets}.", targets=attacked)
    return Theme.IMPROVE, say("It is the most useful move in this position.")
