cimport cython

from chess_ai.engine cimport endgames, fortresses, scores, tablebase
from chess_ai.engine.network cimport Accumulators, Network
from chess_ai.engine.tablebase cimport Tablebase
from chess_rules.core cimport bits, mating
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board

cdef int _REMEMBERED_PLIES, _MOST_FORTRESS_MEN


@cython.final
cdef class Position:
    cdef readonly Board board
    cdef public bint knows_endings
    cdef Accumulators _accumulators
    cdef Tablebase _tablebase
    cdef u64[bits.SEVENTY_FIVE_MOVES_PLIES + scores.MAX_PLY + 1] _keys  # the past, the root, the line
    cdef int[scores.MAX_PLY + 1] _reversible
    cdef bint _draws_apply
    cdef int _clock_limit

    cpdef set_root(self, Board board, list keys, bint draws_apply)
    cdef void make(self, int move, int ply) noexcept nogil
    cdef void unmake(self, int move) noexcept nogil
    @cython.locals(back=int, stood_before=bint)
    cdef bint is_drawn(self, int ply) noexcept nogil
    cdef bint is_move_count_draw(self) noexcept nogil
    cpdef bint is_known_draw(self) noexcept nogil
    @cython.locals(winner=int, leader=int)
    cpdef int evaluate(self, int ply) noexcept nogil
    cdef inline bint _may_know(self) noexcept nogil
