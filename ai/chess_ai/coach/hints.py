"""Suggests a move, and says what it is for."""

from typing import NamedTuple

from chess_ai import principles
from chess_ai.arguments import require_running
from chess_ai.coach.actions import action, order
from chess_ai.coach.material import PAWN_CP, Gain, gain_in, owed_cp, recaptures
from chess_ai.coach.plans import attack_of, plan_of
from chess_ai.coach.searcher import PV, Searcher
from chess_ai.coach.stories import (
    Story,
    sentences,
    story_of_gain,
    story_of_mate,
    story_of_tactic,
    story_of_threat,
)
from chess_ai.coach.threats import Threat, threat_against
from chess_ai.coach.values import Hint, Motif, MotifName, Theme
from chess_ai.engine import exchange
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_rules import Game
from chess_rules.inner import Message, language_of, record_of, say, say_counted, wording

_NODES = 120_000
_THREAT_NODES = 30_000
_PRINCIPLE_CP = 12
_AHEAD_CP = 100
_NAMED_MATES = (MotifName.BACK_RANK_MATE, MotifName.SMOTHERED_MATE)


class _Advice(NamedTuple):
    theme: Theme
    message: Message
    motifs: tuple[Motif, ...] = ()


def hint(game: Game, *, stop: Stop | None = None) -> Hint:
    """A good move, with the first theme that fits it. Raises `GameOver` in a finished game.

    A requested `stop` cuts the search short, and the hint is then `truncated`.

    >>> hint(Game(moves="f3 e5 g4")).message
    'Move the queen on d8 to h4. That is checkmate.'
    """
    require_running(game)
    bonuses = principles.bonuses(record_of(game).board, _PRINCIPLE_CP)
    with borrowed_engine(_NODES, stop) as engine:
        searcher = Searcher(engine)
        best = searcher.search(game, _NODES, bonuses)
        theme, message, motifs = _advice(searcher, best)
    language = language_of(game)
    return Hint(
        language.move(best.move), theme, language.words(message), motifs, searcher.truncated
    )


def point_of(
    searcher: Searcher, best: PV, gain: Gain | None
) -> tuple[Message, tuple[Motif, ...]] | None:
    """What a hint would say of a line, if that mates, wins `gain` or has an idea."""
    if best.mate > 0:
        return _mate(searcher, best)[1:]
    story = story_of_gain(gain) if gain else story_of_tactic(best)
    return _winnings(story)[1:] if story else None


def _advice(searcher: Searcher, best: PV) -> _Advice:
    board, move = best.board, best.move
    if best.mate > 0:
        return _mate(searcher, best)
    threat = None
    if not best.mate:
        if recaptures(best.game, move) and exchange.wins_at_least(board, best.first, 1):
            return _recapture(searcher, best)
        threat = threat_against(searcher, best, _THREAT_NODES)
        # What a quiet move wins must depend on moving now, or the move has no part in it.
        gain = _gain(searcher, best) if threat or board.checkers or move.captured else None
        story = story_of_gain(gain) if gain else None
        # The line that counts the gain may miss an idea that the engine's own line shows.
        is_plain = story is not None and (story.idea is not None or story.takes_piece_outright)
        if (threat or gain) and best.score >= _AHEAD_CP and not is_plain:
            story = story_of_tactic(best) or story
        if story and story.is_worth_telling:
            return _winnings(story)
    if board.checkers:
        checkers = wording.name_pieces(board, board.checkers)
        answer = say("That answers the check from {attackers}.", attackers=checkers)
        return _Advice(Theme.DEFEND, sentences(order(move), answer))
    if threat and (warning := _warning(searcher, best, threat)):
        return warning
    theme, purpose = plan_of(best)
    return _Advice(theme, sentences(order(move), purpose))


def _mate(searcher: Searcher, best: PV) -> _Advice:
    story = story_of_mate(best)
    outcome: Message | None
    if best.mate == 1:
        is_named = story.idea is not None and story.idea.name in _NAMED_MATES
        outcome = None if is_named else say("That is checkmate.")
    elif story.line:
        outcome = say_counted(
            "It leads to checkmate in {count} move, as in {line}.",
            "It leads to checkmate in {count} moves, as in {line}.",
            best.mate,
            line=story.line,
        )
    else:
        outcome = say_counted(
            "It leads to checkmate in {count} move.",
            "It leads to checkmate in {count} moves.",
            best.mate,
        )
        # A mate that is too long to follow may begin with a gain that is not.
        if not story.idea and (gain := _gain(searcher, best)):
            won = story_of_gain(gain)
            if won.idea:
                return _Advice(Theme.MATE, won.told(won.order, outcome), won.motifs)
    return _Advice(Theme.MATE, story.told(sentences(story.order, outcome)), story.motifs)


def _gain(searcher: Searcher, best: PV) -> Gain | None:
    return gain_in(searcher, best, best.board.turn, beyond_cp=owed_cp(best.game))


def _recapture(searcher: Searcher, best: PV) -> _Advice:
    if (gain := _gain(searcher, best)) and (story := story_of_gain(gain)).idea:
        return _winnings(story)
    answer = say("That answers the capture on {square}.", square=best.move.to_square)
    return _Advice(Theme.WIN_MATERIAL, sentences(order(best.move), answer))


def _winnings(story: Story) -> _Advice:
    point = attack_of(story.pv) if story.is_indirect else None
    outcome = _spoils(story, story.gain) if story.gain else None
    return _Advice(Theme.WIN_MATERIAL, story.told(story.order, point, outcome), story.motifs)


def _spoils(story: Story, gain: Gain) -> Message | None:
    spoils, line = story.spoils, story.line
    if gain.promotion is not None:
        return None
    if gain.is_owed and line:
        return say("You win back {spoils} after {line}.", spoils=spoils, line=line)
    if gain.is_owed:
        return say("You win back {spoils}.", spoils=spoils)
    if line:
        return say("You win {spoils} after {line}.", spoils=spoils, line=line)
    return say("You win {spoils}.", spoils=spoils)


def _warning(searcher: Searcher, best: PV, threat: Threat) -> _Advice | None:
    """What `best` prevents, if that is a mate or a loss of material."""
    opponent, gain = threat.pv.board.turn, threat.gain
    if threat.pv.mate > 0:
        story = story_of_mate(threat.pv)
        warning = story.told(_threatened_mate(story, threat.pv.mate))
    elif gain and not ((lost := gain_in(searcher, best, opponent)) and lost.cp >= gain.cp):
        if not (story := story_of_threat(gain)).is_worth_telling:
            return None
        warning = story.told(_threatened_gain(story, gain), story.other_danger())
    else:
        return None
    return _Advice(Theme.DEFEND, sentences(order(best.move), warning), story.motifs)


def _threatened_mate(story: Story, moves: int) -> Message:
    parts = {"side": wording.SIDES[story.pv.board.turn], "action": action(story.pv.move)}
    if moves == 1:
        return say("{Side} threatens to {action}, with checkmate at once.", **parts)
    return say_counted(
        "{Side} threatens to {action}, with checkmate in {count} move.",
        "{Side} threatens to {action}, with checkmate in {count} moves.",
        moves,
        **parts,
    )


def _threatened_gain(story: Story, gain: Gain) -> Message:
    parts = {
        "side": wording.SIDES[story.pv.board.turn],
        "action": action(story.pv.move),
        "spoils": gain.spoils,
        "line": story.line or "",
    }
    is_plain = story.line and exchange.gain_cp(gain.pv.board, gain.pv.first) >= gain.cp - PAWN_CP
    if story.idea or gain.promotion is not None or (is_plain and gain.pv.move.captured):
        return say("{Side} threatens to {action}.", **parts)
    if story.line:
        return say("{Side} threatens to {action}, winning {spoils} after {line}.", **parts)
    return say("{Side} threatens to {action}, winning {spoils}.", **parts)
