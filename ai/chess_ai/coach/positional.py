"""Explains a mistake that neither a mate nor material accounts for."""

from chess_ai import principles
from chess_ai.coach.actions import action, action_with_targets, targets_of
from chess_ai.coach.faults import Fault
from chess_ai.coach.material import PAWN_CP
from chess_ai.coach.motifs import geometry
from chess_ai.coach.plans import purpose_of
from chess_ai.coach.searcher import PV, Searcher
from chess_ai.coach.stories import sentences
from chess_ai.coach.threats import threat_against, threatens_mate
from chess_ai.coach.values import Note, NoteCode, note
from chess_ai.engine import exchange
from chess_ai.engine.variations import game_after
from chess_rules.inner import Board, Message, bits, line, notation, record_of, say, wording

_THREAT_NODES = 5000
_LEVEL_CP, _BETTER_CP, _WINNING_CP = 40, 100, 400
_SHORT_LINE, _LONGEST_TRADE = 3, 6  # plies
# For a king that has castled, the squares of the pawns that shelter it most.
_SHELTERS = {"b1": "b2 c2", "c1": "b2 c2", "g1": "f2 g2", "h1": "g2"}
_SHELTERS |= {"b8": "b7 c7", "c8": "b7 c7", "g8": "f7 g7", "h8": "g7"}


def positional_note(searcher: Searcher, played: PV, best: PV, beside: Fault | None) -> Note:
    """How the score changed, what the opponent can do now, and what was better.

    It leaves out whichever of the last two the note of the fault `beside` it has told.
    """
    answer = played.after_first_move()
    has_advice = beside is not None and beside.names_best_move
    has_answer = beside is not None and not has_advice
    text = sentences(
        _change_of_score(played, best),
        _king_safety(played, best) or (None if has_answer else _opponents_idea(searcher, answer)),
        None if has_advice else _advice(searcher, best),
    )
    return note(NoteCode.LOSES_GROUND, text, best.move.from_square, best.move.to_square)


def _change_of_score(played: PV, best: PV) -> Message:
    """It says that a side is better, or the game level, only where that is beyond doubt."""
    side = wording.SIDES[played.board.turn ^ 1]
    if best.score >= _BETTER_CP:
        if played.score >= _BETTER_CP:
            return say("You are still better, but part of your advantage is gone.")
        if played.score <= -_WINNING_CP:
            return say("You were better, and now {side} is winning.", side=side)
        if played.score <= -_BETTER_CP:
            return say("You were better, and now {side} is.", side=side)
        if _is_level(played):
            return say("You were better, and now the game is about level.")
        return say("That gives away much of your advantage.")
    if best.score <= -_BETTER_CP:
        return say("That makes a difficult position worse.")
    if played.score <= -_WINNING_CP:
        return say("Now {side} is winning.", side=side)
    if played.score <= -_BETTER_CP:
        return say("Now {side} is better.", side=side)
    return say("That makes the game easier for {side}.", side=side)


def _is_level(pv: PV) -> bool:
    """A short search overrates the play that a side gets for material, so that must be even too."""
    board = pv.board
    for ply, move in enumerate(pv.variation.moves):
        if ply and not exchange.gain_cp(board, move):
            break
        board = geometry.after(board, move)
    is_even = abs(geometry.balance_cp(board, board.turn)) <= PAWN_CP
    return is_even and abs(pv.score) <= _LEVEL_CP


def _king_safety(played: PV, best: PV) -> Message | None:
    """What the move does to the safety of its own king, and the best move does not."""
    if not played.board.pieces(bits.QUEEN, played.board.turn ^ 1):
        return None
    if _forgoes_castling(played) and not _forgoes_castling(best):
        return say("You can no longer castle.")
    if _opens_shelter(played) and not _opens_shelter(best):
        return say("The pawn on {square} was sheltering your king.", square=played.move.from_square)
    return None


def _forgoes_castling(pv: PV) -> bool:
    board, move = pv.board, pv.move
    rights = board.castling & board.pieces(bits.ROOK, board.turn)
    return bool(rights) and move.piece == "k" and not move.castling


def _opens_shelter(pv: PV) -> bool:
    board, move = pv.board, pv.move
    king = notation.SQUARE_NAMES[board.king(board.turn)]
    return move.piece == "p" and move.from_square in _SHELTERS.get(king, "")


def _opponents_idea(searcher: Searcher, answer: PV) -> Message | None:
    if answer.variation.moves and (purposeful := _action_with_purpose(searcher, answer)):
        return say("{Side} can {action}.", side=wording.SIDES[answer.board.turn], action=purposeful)
    return None


def _advice(searcher: Searcher, best: PV) -> Message:
    board, move = best.board, best.move
    if purposeful := _action_with_purpose(searcher, best):
        return say("It was better to {action}.", action=purposeful)
    if move.castling:
        return say("It was better to {action}, and shelter the king.", action=action(move))
    if principles.develops(board, best.first):
        return say("It was better to {action}, and bring it into play.", action=action(move))
    return sentences(say("It was better to {action}.", action=action(move)), purpose_of(best))


def _action_with_purpose(searcher: Searcher, pv: PV) -> Message | None:
    """A line's first move with its point, if it threatens, attacks or takes something."""
    move = pv.move
    if move.captured and pv.is_taken_at_once:
        return _trade(pv)
    if mate := threatens_mate(pv):
        mating = line([mate.san])
        return say("{action}, threatening checkmate by {line}", action=action(move), line=mating)
    if targets_of(pv):
        return action_with_targets(pv)
    threat = threat_against(searcher, pv.after_first_move(), _THREAT_NODES)
    gain = threat and threat.gain
    if gain and gain.promotion is None and len(gain.moves) <= _SHORT_LINE:
        return say(
            "{action}, threatening to win {spoils} by {line}",
            action=action(move),
            spoils=gain.spoils,
            line=line(each.san for each in gain.moves),
        )
    return _trade(pv) if move.captured else None


def _trade(pv: PV) -> Message:
    """A capture, with the captures that follow it and what they leave behind."""
    game, side, plies = pv.game, pv.board.turn ^ 1, 0
    for move in pv.variation.moves[:_LONGEST_TRADE]:
        if record_of(game).board.captured_kind(move) == bits.NO_KIND:
            break
        game, plies = game_after(game, move), plies + 1
    if plies > 1 and _is_pawn_ending(record_of(game).board):
        return say(
            "{action}, leaving only kings and pawns after {line}",
            action=action(pv.move),
            line=line(move.san for move in pv.moves(plies)),
        )
    if plies > 1 and _doubled(record_of(game).board, side) > _doubled(pv.board, side):
        return say(
            "{action}, leaving {side} with doubled pawns after {line}",
            action=action(pv.move),
            side=wording.SIDES[side],
            line=line(move.san for move in pv.moves(plies)),
        )
    if plies > 1:
        captures = line(move.san for move in pv.moves(plies))
        return say("{action}, as in {line}", action=action(pv.move), line=captures)
    return action(pv.move)


def _is_pawn_ending(board: Board) -> bool:
    return not any(map(board.has_non_pawn_material, (bits.WHITE, bits.BLACK)))


def _doubled(board: Board, colour: int) -> int:
    pawns = board.pieces(bits.PAWN, colour)
    return sum(bits.several(pawns & bits.FILE_A << file) for file in range(8))
