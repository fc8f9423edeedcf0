cimport cython

from chess_ai.engine cimport kernels, scores
from chess_rules.core cimport bits
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board

cdef int _NOTHING, _LINE_SLOTS


@cython.final
cdef class Network:
    cdef const signed char[::1] _memory
    cdef const signed char* weights


@cython.final
cdef class Accumulators:
    cdef short[(2 * scores.MAX_PLY + 2 + kernels.PERSPECTIVES) * kernels.WIDTH + kernels.ALIGNMENT] _sums
    cdef bint[2 * scores.MAX_PLY + 2] _computed
    cdef int[2 * scores.MAX_PLY + 2] _perspectives
    cdef u64[kernels.PERSPECTIVES * 12] _cached_pieces
    cdef int[4 * scores.MAX_PLY + 4] _changes
    cdef Network _network
    cdef int _start

    cpdef void set_root(self, Board board) noexcept nogil
    @cython.locals(piece=int, slot=int)
    cpdef void note_move(self, Board board, int move, int ply) noexcept nogil
    @cython.locals(ours=int, theirs=int, stack=int)
    cpdef int evaluate(self, Board board, int ply) noexcept nogil
    cdef inline void _update(self, Board board, int slot) noexcept nogil
    @cython.locals(piece=int, added=int, removed=int, nothing=int)
    cdef void _refresh(self, Board board, int slot) noexcept nogil
    cdef inline void _add_sub(self, int slot, int source, int added, int removed, int captured) noexcept nogil
    @cython.locals(line=int)
    cdef inline void _prefetch(self, int slot, int man) noexcept nogil
    cdef inline int _row(self, int slot, int man) noexcept nogil
    cdef inline int _place(self, int slot) noexcept nogil
