cimport cython

from chess_ai.engine cimport kernels, scores
from chess_rules.core cimport bits
from chess_rules.core.board cimport Board

cdef int _NOTHING


@cython.final
cdef class Network:
    cdef short[kernels.ROWS * kernels.WIDTH + kernels.ALIGNMENT] weights
    cdef int[kernels.BUCKETS] biases
    cdef int start


@cython.final
cdef class Accumulators:
    cdef short[(2 * scores.MAX_PLY + 3) * kernels.WIDTH + kernels.ALIGNMENT] _sums
    cdef bint[2 * scores.MAX_PLY + 2] _current, _mirrored
    cdef int[4 * scores.MAX_PLY + 4] _changes
    cdef Network _network
    cdef int _start

    cpdef void set_root(self, Board board) noexcept nogil
    @cython.locals(piece=int, slot=int)
    cpdef void note_move(self, Board board, int move, int ply) noexcept nogil
    @cython.locals(total=int)
    cpdef int evaluate(self, Board board, int ply) noexcept nogil
    cdef inline void _catch_up(self, Board board, int slot) noexcept nogil
    cdef void _recompute(self, Board board, int slot) noexcept nogil
    cdef inline void _add(self, int slot, int source, int added) noexcept nogil
    cdef inline void _shift(self, int slot, int source, int added, int removed, int captured) noexcept nogil
    cdef inline int _input_row(self, int slot, int man) noexcept nogil
    cdef inline int _row(self, int row) noexcept nogil
    cdef inline int _place(self, int slot) noexcept nogil
