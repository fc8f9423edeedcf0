cimport cython

from chess_rules.core cimport bits, movegen
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board


@cython.final
cdef class LeafCounter:
    cdef Board _board
    cdef u16[16 * bits.MAX_MOVES] _moves  # a full list for each ply of MAX_DEPTH

    cpdef u64 count(self, int depth)
    @cython.locals(leaves=u64)
    cdef u64 _count(self, int depth, int start) noexcept nogil
