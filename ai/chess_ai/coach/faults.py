"""Finds what a move loses or misses: a mate, material, or the win itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from chess_ai.coach.actions import action, taker_of, victim_of
from chess_ai.coach.drawing_moves import note_on_draw
from chess_ai.coach.material import PAWN_CP, Gain, gain_in, recaptures
from chess_ai.coach.searcher import PV, Searcher, claimable_draw
from chess_ai.coach.stories import Story, sentences, story_of_gain, story_of_mate
from chess_ai.coach.values import Note, NoteCode, Verdict, note
from chess_rules.inner import Message, say, say_counted, wording

# Material given up for less of a drop than this has bought something, and is no loss.
_UNCOMPENSATED_CP = 90  # most of a pawn
_BEGINNERS_MATE = 3  # a beginner is not expected to see a longer one
_DECIDED_CP = 600  # beyond this, scores swing by pawns between moves that come to the same
_LOST_CP, _HOPELESS_CP = -700, -1000
_PIECE_CP, _QUEEN_CP = 200, 600  # a piece may go for a pawn, and a queen for a piece
_QUEEN_FOR_ROOK_CP = 400
_WAVERING_SHARE = 3


@dataclass(frozen=True, slots=True)
class Fault:
    """A note, the mildest verdict that goes with it, and how much of the drop it accounts for.

    In a decided game the points hardly move, but to lose the queen is still a blunder.
    """

    note: Note
    verdict: Verdict = Verdict.GOOD
    material_cp: int = 0  # 0 for a mate or a draw, which accounts for any drop

    @property
    def names_best_move(self) -> bool:
        return self.note.code in (NoteCode.MISSES_MATE, NoteCode.MISSES_MATERIAL)


def faults_of(searcher: Searcher, played: PV, best: PV) -> list[Fault]:
    """The gravest first. `best` must score more than `played`."""
    is_short = -_BEGINNERS_MATE <= played.mate < 0
    is_explained = is_short and _verdict_of_mate(best.score) is not Verdict.INACCURACY
    material = list[Fault]()
    if best.score - played.score >= _UNCOMPENSATED_CP and played.mate <= 0 <= best.mate:
        if not best.mate:
            material += _missed_material(searcher, played, best)
        if not is_explained:
            material += _lost_material(searcher, played, best)
        material.sort(key=lambda fault: -fault.material_cp)
        # Beside a lost rook, a missed pawn is only a distraction.
        least_cp = min(material[0].material_cp, _PIECE_CP) if material else 0
        material = [fault for fault in material if fault.material_cp >= least_cp]
    names_answer = bool(material) and not material[0].names_best_move
    faults = [*_mates(played, best, names_answer), *material]
    advises = not (faults and faults[0].names_best_move)
    draw = note_on_draw(played, best, advises=advises)
    return [Fault(draw), *faults] if draw else faults


def _mates(played: PV, best: PV, is_answer_named: bool) -> Iterator[Fault]:
    if played.mate < 0 <= best.mate and (answer := played.after_first_move()).variation.moves:
        story = story_of_mate(answer)
        verdict = _verdict_of_mate(best.score) if answer.mate <= _BEGINNERS_MATE else Verdict.GOOD
        if is_answer_named:
            story = Story(answer, None, None, None)
            text = say_counted(
                "{Side} can now force checkmate in {count} move.",
                "{Side} can now force checkmate in {count} moves.",
                answer.mate,
                side=wording.SIDES[answer.board.turn],
            )
        else:
            text = story.told(_allowed_mate(story))
        yield Fault(_about(NoteCode.ALLOWS_MATE, text, story), verdict)
    still_mates_soon = best.mate > 1 and 0 < played.mate <= _BEGINNERS_MATE + 1
    if best.mate > 0 and not still_mates_soon:
        story = story_of_mate(best)
        verdict = Verdict.INACCURACY if best.mate <= _BEGINNERS_MATE else Verdict.GOOD
        yield Fault(_about(NoteCode.MISSES_MATE, story.told(_missed_mate(story)), story), verdict)


def _verdict_of_mate(before_cp: int) -> Verdict:
    if before_cp > _LOST_CP:
        return Verdict.BLUNDER
    return Verdict.MISTAKE if before_cp > _HOPELESS_CP else Verdict.INACCURACY


def _allowed_mate(story: Story) -> Message:
    answer = story.pv
    parts = {"side": wording.SIDES[answer.board.turn], "action": story.action}
    if answer.mate == 1:
        return say("{Side} can {action}, with checkmate at once.", **parts)
    if story.line:
        return say_counted(
            "{Side} can {action}, with checkmate in {count} move, as in {line}.",
            "{Side} can {action}, with checkmate in {count} moves, as in {line}.",
            answer.mate,
            line=story.line,
            **parts,
        )
    return say_counted(
        "{Side} can {action}, with checkmate in {count} move.",
        "{Side} can {action}, with checkmate in {count} moves.",
        answer.mate,
        **parts,
    )


def _missed_mate(story: Story) -> Message:
    if story.pv.mate == 1:
        return say("There was checkmate at once: {action}.", action=story.action)
    if story.line:
        return say_counted(
            "There was checkmate in {count} move: {action}, as in {line}.",
            "There was checkmate in {count} moves: {action}, as in {line}.",
            story.pv.mate,
            action=story.action,
            line=story.line,
        )
    return say_counted(
        "There was checkmate in {count} move: {action}.",
        "There was checkmate in {count} moves: {action}.",
        story.pv.mate,
        action=story.action,
    )


def _lost_material(searcher: Searcher, played: PV, best: PV) -> Iterator[Fault]:
    move, answer = played.move, played.after_first_move()
    if not answer.variation.moves or claimable_draw(answer.game):
        return
    opponent = answer.board.turn
    is_answered = bool(move.captured) and answer.move.captured_square == move.to_square
    # What a recapture takes only completes a trade, and does not pay for what is lost next.
    ends_trade = recaptures(played.game, move) and not is_answered
    if not (lost := gain_in(searcher, answer if ends_trade else played, opponent)):
        return
    best_recaptures = recaptures(best.game, best.move)
    onward = best
    if ends_trade and best_recaptures and best.after_first_move().variation.moves:
        onward = best.after_first_move()
    anyway = gain_in(searcher, onward, opponent)
    cost_cp = lost.cp - (anyway.cp if anyway else 0)
    gives_queen = lost.takes_queen and lost.cp >= _QUEEN_FOR_ROOK_CP
    # A queen that no move would have saved is not this move's fault.
    if cost_cp < (_PIECE_CP if gives_queen and anyway and anyway.takes_queen else 1):
        return
    if not gives_queen and not _is_borne_out(played, best):
        return
    preface = None
    if is_answered:
        preface = say("Before you capture, check your opponent's answer.")
    elif ends_trade and best_recaptures:
        preface = say("That is the wrong way to recapture.")
    elif ends_trade:
        preface = say("Something was more urgent than the recapture.")
    if gives_queen:
        verdict = Verdict.BLUNDER
    elif lost.promotion is None:
        verdict = _verdict_of_loss(cost_cp, played, best)
    else:  # a pawn that cannot be stopped may promote in the best line too, just out of sight
        verdict = Verdict.GOOD
    code = NoteCode.BAD_CAPTURE if is_answered else NoteCode.LOSES_MATERIAL
    story = story_of_gain(lost)
    text = sentences(preface, _loss(story, lost), story.other_danger())
    yield Fault(_about(code, text, story), verdict, cost_cp)


def _is_borne_out(played: PV, best: PV) -> bool:
    """The larger a score, the more it wavers between moves that come to the same in the end."""
    return best.score - played.score >= min(abs(best.score), abs(played.score)) // _WAVERING_SHARE


def _loss(story: Story, lost: Gain) -> Message:
    parts = {
        "side": wording.SIDES[story.pv.board.turn],
        "action": story.action,
        "spoils": story.spoils,
        "line": story.line or "",
    }
    if lost.promotion is not None:
        return story.told(say("{Side} can {action}.", **parts))
    if story.idea and not story.takes_hanging_piece:
        outcome = (
            say("You lose {spoils} after {line}.", **parts)
            if story.line
            else say("You lose {spoils}.", **parts)
        )
        return story.told(say("{Side} can {action}.", **parts), outcome)
    if story.line:
        return story.told(say("{Side} can {action}, and you lose {spoils} after {line}.", **parts))
    return story.told(say("{Side} can {action}, and you lose {spoils}.", **parts))


def _verdict_of_loss(cost_cp: int, played: PV, best: PV) -> Verdict:
    if played.score >= _DECIDED_CP:  # it may be the simplest way to win
        cost_cp = min(cost_cp, best.score - played.score)
        if cost_cp >= _QUEEN_CP:
            return Verdict.MISTAKE
        return Verdict.INACCURACY if cost_cp >= _PIECE_CP else Verdict.GOOD
    if cost_cp >= _QUEEN_CP:
        return Verdict.BLUNDER
    if cost_cp >= _PIECE_CP:
        return Verdict.MISTAKE if best.score > _HOPELESS_CP else Verdict.INACCURACY
    return Verdict.INACCURACY if abs(best.score) < _DECIDED_CP else Verdict.GOOD


def _missed_material(searcher: Searcher, played: PV, best: PV) -> Iterator[Fault]:
    mover, move = best.board.turn, best.move
    if not _is_borne_out(played, best) or not (gain := gain_in(searcher, best, mover)):
        return
    instead = None if played.mate else gain_in(searcher, played, mover)
    if (cost_cp := gain.cp - (instead.cp if instead else 0)) <= 0:
        return
    story = story_of_gain(gain)
    if story.idea or not recaptures(best.game, move):
        text = _missed_gain(story, gain)
    elif not recaptures(played.game, played.move):
        text = say("You could have recaptured: {action}.", action=action(move))
    else:
        text = say("There was a better way to recapture: {action}.", action=action(move))
    is_plain = min(cost_cp, best.score - played.score) >= 3 * PAWN_CP
    verdict = Verdict.INACCURACY if is_plain else Verdict.GOOD
    yield Fault(_about(NoteCode.MISSES_MATERIAL, text, story), verdict, cost_cp)


def _missed_gain(story: Story, gain: Gain) -> Message:
    if story.takes_hanging_piece:
        return say(
            "{Victim} was hanging: nothing defended it. You could have taken it with {piece}.",
            victim=victim_of(story.pv.move),
            piece=taker_of(story.pv.move),
        )
    parts = {"action": story.action, "spoils": story.spoils, "line": story.line or ""}
    if gain.promotion is not None:
        text = say("You could have promoted a pawn: {action}.", **parts)
    elif gain.is_owed and story.line:
        text = say("You could have won back {spoils}: {action}, as in {line}.", **parts)
    elif gain.is_owed:
        text = say("You could have won back {spoils}: {action}.", **parts)
    elif story.line:
        text = say("You could have won {spoils}: {action}, as in {line}.", **parts)
    else:
        text = say("You could have won {spoils}: {action}.", **parts)
    return story.told(text)


def _about(code: NoteCode, text: Message, story: Story) -> Note:
    move = story.pv.move
    return note(code, text, move.from_square, move.to_square, motifs=story.motifs)
