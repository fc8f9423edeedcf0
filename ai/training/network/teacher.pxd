cimport cython

from chess_rules.core.bits cimport u8, u64
from chess_rules.core.board cimport Board

cdef enum:
    WIDTH = 1024
    OUTPUT_BUCKETS = 8
    HIDDEN = 16
    LAST_HIDDEN = 32


ctypedef struct View:
    short sums[WIDTH]
    int material[OUTPUT_BUCKETS]
    u64 men[12]


@cython.final
cdef class Teacher:
    cdef const short[:, ::1] _inputs
    cdef const int[:, ::1] _material
    cdef signed char[:, :, ::1] _first, _second, _third
    cdef int[:, ::1] _first_biases, _second_biases, _third_biases
    cdef View _views[2][64]

    cpdef int score_cp(self, Board board) noexcept
    cdef View* _view(self, Board board, int side) noexcept
    cdef int _positional(self, const u8* levels, int bucket) noexcept
