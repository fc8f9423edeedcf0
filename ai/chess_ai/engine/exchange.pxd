cimport cython

from chess_rules.core cimport attacks, bits
from chess_rules.core.board cimport Board

cdef int[7] _VALUES_CP

cpdef int value_cp(int kind) noexcept nogil
cpdef int gain_cp(Board board, int move) noexcept nogil
@cython.locals(kind=int)
cpdef bint wins_at_least(Board board, int move, int threshold_cp) noexcept nogil
