"""Recognises the checkmates that have a name."""

from collections.abc import Iterator

from chess_ai.coach.motifs import geometry
from chess_ai.coach.motifs.course import Course, Sighting
from chess_ai.coach.values import MotifName
from chess_rules.inner import bits


def named_mate(course: Course) -> Iterator[Sighting]:
    """The king, and the piece that mates it."""
    if not course.mates:
        return
    board, ply = course.boards[-1], len(course.moves) - 1
    king, own = board.king(board.turn), geometry.men(board, board.turn)
    back_rank = bits.RANK_1 << bits.relative(0, board.turn)
    exits = geometry.reach(board, king) & ~own
    knights = board.checkers & board.pieces(bits.KNIGHT, course.winner)
    along_rank = board.checkers & back_rank
    if knights and not exits:
        yield Sighting(MotifName.SMOTHERED_MATE, ply, (king, bits.lowest(knights)))
    elif back_rank & bits.bit(king) and along_rank and not exits & ~back_rank:
        yield Sighting(MotifName.BACK_RANK_MATE, ply, (king, bits.lowest(along_rank)))
