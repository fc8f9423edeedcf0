"""The note on a move that lets a better game end in a draw."""

from chess_ai.coach.actions import action
from chess_ai.coach.endings import is_known_draw
from chess_ai.coach.searcher import PV, claimable_draw, termination
from chess_ai.coach.stories import sentences
from chess_ai.coach.values import Note, NoteCode, note
from chess_ai.engine.variations import game_after
from chess_rules import Game, Termination
from chess_rules.inner import Message, bits, line, notation, record_of, say, wording

_LONGEST_DRAW = 8  # plies
_ENDING_MEN = 10
WINNING_CHANCES_CP = 150  # with less, there may have been nothing to escape from


def was_drawn_already(played: PV, best: PV) -> bool:
    """Whether the move draws an ending in which no other move has real winning chances."""
    is_ending = bits.count(played.board.occupied()) <= _ENDING_MEN
    return is_ending and not played.score and best.score < WINNING_CHANCES_CP


def note_on_draw(played: PV, best: PV, *, advises: bool) -> Note | None:
    """With `advises`, it also gives the best move, which another note would otherwise repeat."""
    if played.score:
        return None
    answer = played.after_first_move()
    if termination(answer.game) is Termination.STALEMATE:
        text = say(
            "{Side} has no legal move and is not in check: that is stalemate, and a draw.",
            side=wording.SIDES[answer.board.turn],
        )
        king = notation.SQUARE_NAMES[answer.board.king(answer.board.turn)]
        return note(NoteCode.STALEMATES, text, king)
    drawn = _drawn_at_once(answer.game)
    if not drawn and best.score >= WINNING_CHANCES_CP and is_known_draw(answer.board):
        drawn = say("With the best defence, this ending is now a draw.")
    if drawn:
        advice = say("To play on for a win, {action}.", action=action(best.move))
        text, move = sentences(drawn, advice if advises else None), best.move
    elif best.score >= WINNING_CHANCES_CP and (drawing := _drawing_line(answer)):
        text, move = drawing, answer.move
    else:
        return None
    return note(NoteCode.ALLOWS_DRAW, text, move.from_square, move.to_square)


def _drawn_at_once(game: Game) -> Message | None:
    side, end = wording.SIDES[record_of(game).board.turn], termination(game)
    if end is Termination.THREEFOLD_REPETITION:
        return say("The same position has now come up three times, and that is a draw.")
    if end:
        return say("That ends the game in a draw.")
    if (claim := claimable_draw(game)) is Termination.THREEFOLD_REPETITION:
        return say(
            "The same position has now come up three times, so {side} can claim a draw.", side=side
        )
    if not claim:
        return None
    return say(
        "Fifty moves have now passed without a capture or a pawn move, so {side} can claim a draw.",
        side=side,
    )


def _drawing_line(answer: PV) -> Message | None:
    """What to say if the line soon ends the game in a draw, or goes round in a circle."""
    game, seen = answer.game, {answer.board.key}
    for plies, move in enumerate(answer.variation.moves[:_LONGEST_DRAW], 1):
        game = game_after(game, move)
        key, moves = record_of(game).board.key, line(each.san for each in answer.moves(plies))
        parts = {"side": wording.SIDES[answer.board.turn], "line": moves}
        if termination(game):
            return say("{Side} can escape, and the game is drawn after {line}.", **parts)
        if key in seen or claimable_draw(game) is Termination.THREEFOLD_REPETITION:
            return say("{Side} can hold a draw by repeating moves, as in {line}.", **parts)
        seen.add(key)
    return None
