cimport cython

from chess_ai.engine cimport exchange, scores
from chess_ai.engine.network cimport Network
from chess_ai.engine.position cimport Position
from chess_rules.core cimport attacks, bits, movegen
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board

cdef int _LAST_PLY, _MOVES_TRIED


@cython.final
cdef class Hanging:
    cdef u64 men, attacked
    cdef int loss_cp, square, attacker, victim_kind, attacker_kind

    @cython.locals(loss_cp=int)
    cdef void find(self, Board board, int colour) noexcept


@cython.final
cdef class Tactics:
    cdef Position position
    cdef Board _board
    cdef u16[6 * bits.MAX_MOVES] _moves  # a full list for each ply up to _LAST_PLY

    @cython.locals(best=int, wanted=int, start=int, end=int, _=int)
    cdef int quiesce(self, int alpha, int beta, int ply) noexcept
    cdef int count_moves(self) noexcept
    @cython.locals(index=int, mates=bint)
    cdef bint can_mate(self) noexcept
    cdef bint threatens_mate(self) noexcept
    @cython.locals(chosen=int, highest=int, index=int, score=int)
    cdef int _pop_best_capture(self, int start, int end) noexcept


@cython.locals(kind=int)
cdef int cheapest(Board board, u64 men) noexcept
@cython.locals(rank=u64)
cdef int first_of(u64 squares, int colour) noexcept
