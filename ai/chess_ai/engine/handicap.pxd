cimport cython

from chess_rules.core cimport attacks, bits
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board

cdef int _NOISY_MEN
cdef int[5] _OVERLOOKED_PERCENT, _MISCALCULATED_PERCENT


@cython.final
cdef class Handicap:
    cdef public bint misses_captures
    cdef u64 _seed, _salt
    cdef int _noise_cp, _oversights, _miscalculations

    cpdef set(self, u64 seed, int noise_cp, int oversights, int miscalculations)
    cdef set_root(self, Board board)
    cdef int error_cp(self, Board board) noexcept nogil
    @cython.locals(chance=int, dice=int)
    cdef bint overlooks(self, Board board, int move, int ply) noexcept nogil
    @cython.locals(first=int, second=int)
    cdef int _noise(self, Board board) noexcept nogil
    cdef int _queen_premium(self, Board board) noexcept nogil
