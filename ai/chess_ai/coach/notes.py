"""Says what is wrong or right with a move. Every note rests on the searches of a review."""

from collections.abc import Iterator

from chess_ai import principles
from chess_ai.coach.actions import action
from chess_ai.coach.outlook import Outlook
from chess_ai.coach.values import Note, NoteCode
from chess_rules import Game, Termination
from chess_rules.inner import Message, notation, record_of, say, say_counted, wording

# Material given up for less of a drop than this has bought something, and is no loss.
_UNPAID_CP = 90
_NOTICEABLE_CP = 25
_SHORT_MATE = 3  # a beginner is not expected to see a longer one


def loses_material(played: Outlook, best: Outlook) -> bool:
    return (
        played.gain_cp < min(best.gain_cp, 0)
        and best.score - played.score >= _UNPAID_CP
        and not played.mate
    )


def faults_of(played: Outlook, best: Outlook, after: Game) -> Iterator[Note]:
    board, move = played.board, played.moves[0]
    opponent = wording.SIDES[board.turn ^ 1]
    if after.status.termination is Termination.STALEMATE:
        text = say(
            "{Side} has no legal move and is not in check: that is stalemate, and a draw.",
            side=opponent,
        )
        king = record_of(after).board.king(board.turn ^ 1)
        yield _note(NoteCode.STALEMATES, text, notation.SQUARE_NAMES[king])
    still_mates_soon = best.mate > 1 and 0 < played.mate <= _SHORT_MATE + 1
    if 0 < best.mate <= _SHORT_MATE and not still_mates_soon:
        mating = best.moves[0]
        yield _note(NoteCode.MISSES_MATE, _missed_mate(best), mating.from_square, mating.to_square)
    if len(played.moves) > 1:
        reply = played.moves[1]
        answer = {"side": opponent, "action": action(reply)}
        squares = (reply.from_square, reply.to_square)
        if played.mate < 0 <= best.mate:
            yield _note(NoteCode.ALLOWS_MATE, _allowed_mate(-played.mate, **answer), *squares)
        elif loses_material(played, best):
            if move.captured and reply.captured_square == move.to_square:
                yield _note(NoteCode.BAD_CAPTURE, _bad_capture(played, **answer), *squares)
            else:
                yield _note(NoteCode.LOSES_MATERIAL, _loss(played, **answer), *squares)
    if (
        principles.is_opening(board)
        and principles.is_early_queen(board, played.first)
        and best.score - played.score >= _NOTICEABLE_CP
    ):
        at_home = wording.name_pieces(board, principles.undeveloped(board))
        text = say(
            "The queen is easy to chase on {square}, so first bring out {pieces}.",
            square=move.to_square,
            pieces=at_home,
        )
        yield _note(NoteCode.EARLY_QUEEN, text, move.to_square)


def merits_of(played: Outlook) -> Iterator[Note]:
    board, move = played.board, played.moves[0]
    if move.castling:
        king, rook = move.castling.king_to, move.castling.rook_to
        text = say(
            "After castling, the king is tucked away on {king_square} "
            "and the rook is ready on {rook_square}.",
            king_square=king,
            rook_square=rook,
        )
        yield _note(NoteCode.CASTLES, text, king, rook)
    elif principles.is_opening(board) and principles.takes_centre(board, played.first):
        text = say(
            "The pawn on {square} takes the centre and gives your pieces room.",
            square=move.to_square,
        )
        yield _note(NoteCode.TAKES_CENTRE, text, move.to_square)
    elif principles.is_opening(board) and principles.develops(board, played.first):
        piece = wording.name_kind_on(principles.moved_kind(board, played.first), move.to_square)
        text = say("{Piece} has come into play.", piece=piece)
        yield _note(NoteCode.DEVELOPS, text, move.to_square)


def _missed_mate(best: Outlook) -> Message:
    mating = action(best.moves[0])
    if best.mate == 1:
        return say("There was checkmate at once: {action}.", action=mating)
    return say_counted(
        "There was checkmate in {count} move: {action}.",
        "There was checkmate in {count} moves: {action}.",
        best.mate,
        action=mating,
    )


def _allowed_mate(moves: int, **answer: str) -> Message:
    if moves == 1:
        return say("{Side} can {action}, with checkmate at once.", **answer)
    return say_counted(
        "{Side} can {action}, with checkmate in {count} move.",
        "{Side} can {action}, with checkmate in {count} moves.",
        moves,
        **answer,
    )


def _loss(played: Outlook, **answer: str) -> Message:
    parts = answer | {"spoils": played.spoils()}
    if line := played.line_from(1):
        return say("{Side} can {action}, and you lose {spoils} after {line}.", line=line, **parts)
    return say("{Side} can {action}, and you lose {spoils}.", **parts)


def _bad_capture(played: Outlook, **answer: str) -> Message:
    parts = answer | {"spoils": played.spoils()}
    if line := played.line_from(1):
        return say(
            "Before you capture, check your opponent's answer: "
            "{side} can {action}, and you lose {spoils} after {line}.",
            line=line,
            **parts,
        )
    return say(
        "Before you capture, check your opponent's answer: "
        "{side} can {action}, and you lose {spoils}.",
        **parts,
    )


def _note(code: NoteCode, text: Message, *squares: str) -> Note:
    return Note(code, text, tuple(sorted(set(squares))))
