"""Finds what a move loses or misses: a mate, material, or the win itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from chess_ai.coach.actions import action, action_with_targets
from chess_ai.coach.material import PAWN_CP, Gain, gain_in, recaptures
from chess_ai.coach.searcher import PV, Searcher, termination
from chess_ai.coach.threats import threatens_mate
from chess_ai.coach.values import Note, NoteCode, Verdict, note
from chess_ai.engine.variations import game_after
from chess_rules import Move, Termination
from chess_rules.inner import Message, line, notation, record_of, say, say_counted, wording

# Material given up for less of a drop than this has bought something, and is no loss.
_UNCOMPENSATED_CP = 90
_BEGINNERS_MATE = 3  # a beginner is not expected to see a longer one
_DECIDED_CP = 600  # beyond this, scores swing by pawns between moves that come to the same
_LOST_CP, _HOPELESS_CP = -700, -1000
_PIECE_CP, _QUEEN_CP = 200, 600  # a piece may go for a pawn, and a queen for a piece
_LONGEST_DRAW = 8


@dataclass(frozen=True, slots=True)
class Fault:
    """A note, the mildest verdict that goes with it, and how much of the drop it accounts for.

    In a decided game the points hardly move, but to lose the queen is still a blunder.
    """

    note: Note
    verdict: Verdict = Verdict.GOOD
    material_cp: int = 0  # 0 for a mate or a draw, which accounts for any drop


def faults_of(searcher: Searcher, played: PV, best: PV) -> list[Fault]:
    """The gravest first. `best` must score more than `played`."""
    faults = [*_draws(played, best), *_mates(played, best)]
    is_explained = any(fault.verdict in (Verdict.MISTAKE, Verdict.BLUNDER) for fault in faults)
    if best.score - played.score >= _UNCOMPENSATED_CP and played.mate <= 0 <= best.mate:
        material = [*_missed_material(searcher, played, best)] if not best.mate else []
        if not is_explained:
            material += _lost_material(searcher, played, best)
        material.sort(key=lambda fault: -fault.material_cp)
        # Beside a lost rook, a missed pawn is only a distraction.
        least_cp = min(material[0].material_cp, _PIECE_CP) if material else 0
        faults += [fault for fault in material if fault.material_cp >= least_cp]
    return faults


def _mates(played: PV, best: PV) -> Iterator[Fault]:
    if played.mate < 0 <= best.mate and (answer := played.after_first_move()).variation.moves:
        text = _allowed_mate(answer)
        verdict = _verdict_of_mate(best.score) if answer.mate <= _BEGINNERS_MATE else Verdict.GOOD
        yield Fault(_about(NoteCode.ALLOWS_MATE, text, answer.move), verdict)
    still_mates_soon = best.mate > 1 and 0 < played.mate <= _BEGINNERS_MATE + 1
    if best.mate > 0 and not still_mates_soon:
        verdict = Verdict.INACCURACY if best.mate <= _BEGINNERS_MATE else Verdict.GOOD
        yield Fault(_about(NoteCode.MISSES_MATE, _missed_mate(best), best.move), verdict)


def _verdict_of_mate(before_cp: int) -> Verdict:
    if before_cp > _LOST_CP:
        return Verdict.BLUNDER
    return Verdict.MISTAKE if before_cp > _HOPELESS_CP else Verdict.INACCURACY


def _allowed_mate(answer: PV) -> Message:
    parts = {"side": wording.SIDES[answer.board.turn], "action": action(answer.move)}
    if answer.mate == 1:
        return say("{Side} can {action}, with checkmate at once.", **parts)
    if moves := _mating_line(answer):
        return say_counted(
            "{Side} can {action}, with checkmate in {count} move, as in {line}.",
            "{Side} can {action}, with checkmate in {count} moves, as in {line}.",
            answer.mate,
            line=moves,
            **parts,
        )
    return say_counted(
        "{Side} can {action}, with checkmate in {count} move.",
        "{Side} can {action}, with checkmate in {count} moves.",
        answer.mate,
        **parts,
    )


def _missed_mate(best: PV) -> Message:
    mating = action(best.move)
    if best.mate == 1:
        return say("There was checkmate at once: {action}.", action=mating)
    if moves := _mating_line(best):
        return say_counted(
            "There was checkmate in {count} move: {action}, as in {line}.",
            "There was checkmate in {count} moves: {action}, as in {line}.",
            best.mate,
            action=mating,
            line=moves,
        )
    return say_counted(
        "There was checkmate in {count} move: {action}.",
        "There was checkmate in {count} moves: {action}.",
        best.mate,
        action=mating,
    )


def _mating_line(pv: PV) -> Message | None:
    """None if it is too long to follow, or the search did not keep all of it."""
    sans = [move.san for move in pv.moves()]
    is_whole = len(sans) == 2 * pv.mate - 1 and sans[-1].endswith("#")
    return line(sans) if is_whole and pv.mate <= _BEGINNERS_MATE + 1 else None


def _draws(played: PV, best: PV) -> Iterator[Fault]:
    if played.score:
        return
    answer = played.after_first_move()
    opponent, end = wording.SIDES[answer.board.turn], termination(answer.game)
    if end is Termination.STALEMATE:
        text = say(
            "{Side} has no legal move and is not in check: that is stalemate, and a draw.",
            side=opponent,
        )
        king = notation.SQUARE_NAMES[answer.board.king(answer.board.turn)]
        yield Fault(note(NoteCode.STALEMATES, text, king))
    elif end:
        text = say(
            "That ends the game in a draw. To play on for a win, {action}.",
            action=action(best.move),
        )
        yield Fault(_about(NoteCode.ALLOWS_DRAW, text, best.move))
    elif best.score >= PAWN_CP and (drawing := _drawing_line(answer)):
        yield Fault(_about(NoteCode.ALLOWS_DRAW, drawing, answer.move))


def _drawing_line(answer: PV) -> Message | None:
    """What to say if the line soon ends the game in a draw, or goes round in a circle."""
    game, seen = answer.game, {answer.board.key}
    for plies, move in enumerate(answer.variation.moves[:_LONGEST_DRAW], 1):
        game = game_after(game, move)
        key, moves = record_of(game).board.key, line(each.san for each in answer.moves(plies))
        parts = {"side": wording.SIDES[answer.board.turn], "line": moves}
        if termination(game):
            return say("{Side} can escape, and the game is drawn after {line}.", **parts)
        if key in seen:
            return say("{Side} can hold a draw by repeating moves, as in {line}.", **parts)
        seen.add(key)
    return None


def _lost_material(searcher: Searcher, played: PV, best: PV) -> Iterator[Fault]:
    move, answer = played.move, played.after_first_move()
    if not answer.variation.moves:
        return
    opponent = answer.board.turn
    is_answered = bool(move.captured) and answer.move.captured_square == move.to_square
    # What a recapture takes only completes a trade, and does not pay for what is lost next.
    ends_trade = recaptures(played.game, move) and not is_answered
    if not (lost := gain_in(searcher, answer if ends_trade else played, opponent)):
        return
    best_recaptures = recaptures(best.game, best.move)
    if ends_trade and best_recaptures and best.after_first_move().variation.moves:
        best = best.after_first_move()
    anyway = gain_in(searcher, best, opponent)
    if (cost_cp := lost.cp - (anyway.cp if anyway else 0)) <= 0:
        return
    reply = lost.moves[0]
    text = _loss(answer, lost)
    if is_answered:
        # Translators: `loss` is a whole sentence.
        text = say("Before you capture, check your opponent's answer: {loss}", loss=text)
    elif ends_trade and best_recaptures:
        # Translators: `loss` is a whole sentence.
        text = say("That is the wrong way to recapture: {loss}", loss=text)
    elif ends_trade:
        # Translators: `loss` is a whole sentence.
        text = say("Something was more urgent than the recapture: {loss}", loss=text)
    code = NoteCode.BAD_CAPTURE if is_answered else NoteCode.LOSES_MATERIAL
    # A pawn that cannot be stopped may promote in the best line too, just out of sight.
    verdict = _verdict_of_loss(cost_cp, played, best) if lost.promotion is None else Verdict.GOOD
    yield Fault(_about(code, text, reply), verdict, cost_cp)


def _loss(answer: PV, lost: Gain) -> Message:
    parts = {
        "side": wording.SIDES[answer.board.turn],
        "action": _winning_action(answer, lost),
        "spoils": lost.spoils,
        "line": lost.line or "",
    }
    if lost.promotion is not None:
        if lost.line:
            return say("{Side} can {action}, and a pawn becomes {spoils} after {line}.", **parts)
        return say("{Side} can {action}.", **parts)
    if lost.line:
        return say("{Side} can {action}, and you lose {spoils} after {line}.", **parts)
    return say("{Side} can {action}, and you lose {spoils}.", **parts)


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
    if not (gain := gain_in(searcher, best, mover)):
        return
    instead = None if played.mate else gain_in(searcher, played, mover)
    if (cost_cp := gain.cp - (instead.cp if instead else 0)) <= 0:
        return
    if not recaptures(best.game, move):
        text = _missed_gain(best, gain, is_more=bool(instead))
    elif not recaptures(played.game, played.move):
        text = say("You could have recaptured: {action}.", action=action(move))
    else:
        text = say("There was a better way to recapture: {action}.", action=action(move))
    is_plain = min(cost_cp, best.score - played.score) >= 3 * PAWN_CP
    verdict = Verdict.INACCURACY if is_plain else Verdict.GOOD
    yield Fault(_about(NoteCode.MISSES_MATERIAL, text, move), verdict, cost_cp)


def _missed_gain(best: PV, gain: Gain, is_more: bool) -> Message:
    parts = {"action": _winning_action(best, gain), "spoils": gain.spoils, "line": gain.line or ""}
    if gain.promotion is not None:
        if gain.line:
            return say("You could have promoted a pawn: {action}, as in {line}.", **parts)
        return say("You could have promoted a pawn: {action}.", **parts)
    if is_more and gain.line:
        return say("There was more to win, {spoils} in all: {action}, as in {line}.", **parts)
    if gain.line:
        return say("You could have won {spoils}: {action}, as in {line}.", **parts)
    return say("You could have won {spoils}: {action}.", **parts)


def _winning_action(pv: PV, gain: Gain) -> Message:
    """What a move attacks is its point only if the gain comes later, and on another square."""
    first, last = gain.moves[0], gain.moves[-1]
    if first.to_square == last.to_square:
        return action(first)
    if not pv.is_taken_at_once and threatens_mate(pv):
        return say("{action}, threatening checkmate", action=action(first))
    return action_with_targets(pv)


def _about(code: NoteCode, text: Message, move: Move) -> Note:
    return note(code, text, move.from_square, move.to_square)
