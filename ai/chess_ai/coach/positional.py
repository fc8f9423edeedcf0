"""Explains a mistake that neither a mate nor material accounts for."""

from chess_ai import principles
from chess_ai.coach.actions import action, action_with_targets, targets_of
from chess_ai.coach.searcher import PV, Searcher
from chess_ai.coach.threats import threat_against, threatens_mate
from chess_ai.coach.values import Note, NoteCode, note
from chess_ai.engine.variations import game_after
from chess_rules.inner import Board, Message, bits, line, notation, record_of, say, wording

_THREAT_NODES = 5000
_BETTER_CP, _WINNING_CP = 80, 400
_SHORT_LINE, _LONGEST_TRADE = 3, 6  # plies
# For a king that has castled, the squares of the pawns that shelter it most.
_SHELTERS = {"b1": "b2 c2", "c1": "b2 c2", "g1": "f2 g2", "h1": "g2"}
_SHELTERS |= {"b8": "b7 c7", "c8": "b7 c7", "g8": "f7 g7", "h8": "g7"}


def positional_note(searcher: Searcher, played: PV, best: PV) -> Note:
    """How the score changed, what the opponent can do now, and what was better."""
    answer = played.after_first_move()
    parts = {
        "change": _change_of_score(best.score, played.score, wording.SIDES[answer.board.turn]),
        "advice": _advice(searcher, best),
    }
    if cause := _king_safety(played, best) or _opponents_idea(searcher, answer):
        # Translators: whole sentences.
        text = say("{change} {cause} {advice}", cause=cause, **parts)
    else:
        text = say("{change} {advice}", **parts)
    return note(NoteCode.LOSES_GROUND, text, best.move.from_square, best.move.to_square)


def _change_of_score(before_cp: int, after_cp: int, side: Message) -> Message:
    if after_cp >= _BETTER_CP:
        return say("You are still better, but part of your advantage is gone.")
    if before_cp >= _BETTER_CP:
        if after_cp > -_BETTER_CP:
            return say("You were better, and now the game is about level.")
        if after_cp > -_WINNING_CP:
            return say("You were better, and now {side} is.", side=side)
        return say("You were better, and now {side} is winning.", side=side)
    if before_cp <= -_BETTER_CP:
        return say("That makes a difficult position worse.")
    if after_cp > -_BETTER_CP:
        return say("The game is still close, but that makes it easier for {side}.", side=side)
    if after_cp > -_WINNING_CP:
        return say("The game was about level, and now {side} is better.", side=side)
    return say("The game was about level, and now {side} is winning.", side=side)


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
    return say("It was better to {action}.", action=_with_line(best, _SHORT_LINE))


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
    return _with_line(pv, max(plies, _SHORT_LINE))


def _is_pawn_ending(board: Board) -> bool:
    return not any(map(board.has_non_pawn_material, (bits.WHITE, bits.BLACK)))


def _doubled(board: Board, colour: int) -> int:
    pawns = board.pieces(bits.PAWN, colour)
    return sum(bits.several(pawns & bits.FILE_A << file) for file in range(8))


def _with_line(pv: PV, plies: int) -> Message:
    first, *rest = moves = pv.moves(plies)
    if not rest:
        return action(first)
    sans = line(move.san for move in moves)
    return say("{action}, as in {line}", action=action(first), line=sans)
