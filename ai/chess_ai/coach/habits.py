"""Notes on the habits of the opening: the centre, developing, castling, and an early queen."""

from collections.abc import Iterator

from chess_ai import principles
from chess_ai.coach.searcher import PV
from chess_ai.coach.values import Note, NoteCode, note
from chess_rules.inner import say, wording


def good_habits_of(played: PV) -> Iterator[Note]:
    board, move = played.board, played.move
    if move.castling:
        king, rook = move.castling.king_to, move.castling.rook_to
        text = say(
            "After castling, the king is tucked away on {king_square} "
            "and the rook is ready on {rook_square}.",
            king_square=king,
            rook_square=rook,
        )
        yield note(NoteCode.CASTLES, text, king, rook)
    elif principles.is_opening(board) and principles.takes_centre(board, played.first):
        text = say(
            "The pawn on {square} takes the centre and gives your pieces room.",
            square=move.to_square,
        )
        yield note(NoteCode.TAKES_CENTRE, text, move.to_square)
    elif principles.is_opening(board) and principles.develops(board, played.first):
        piece = wording.name_kind_on(principles.moved_kind(board, played.first), move.to_square)
        text = say("{Piece} has come into play.", piece=piece)
        yield note(NoteCode.DEVELOPS, text, move.to_square)


def bad_habits_of(played: PV, best: PV) -> Iterator[Note]:
    board, square = played.board, played.move.to_square
    if (
        principles.is_opening(board)
        and principles.is_early_queen(board, played.first)
        and not principles.is_early_queen(board, best.first)
    ):
        text = say(
            "The queen is easy to chase on {square}, so first bring out your knights and bishops.",
            square=square,
        )
        yield note(NoteCode.EARLY_QUEEN, text, square)
