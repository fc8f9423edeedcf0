cimport cython

from chess_ai.engine cimport exchange, scores
from chess_rules.core cimport bits
from chess_rules.core.board cimport Board

cdef int _WON_CP, _EDGE_CP, _APPROACH_CP, _CORNER_CP, _PAWN_RANK_CP, _DEFENDED_CP

@cython.locals(winner=int)
cdef int against_bare_king(Board board) noexcept nogil
@cython.locals(score=int, mates_anywhere=bint)
cdef int won_by(Board board, int winner) noexcept nogil
