cimport cython

from chess_rules.core cimport bits, movegen, notation
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board
from chess_rules.core.movegen cimport MoveList


@cython.final
cdef class Pattern:
    cdef readonly u64 origins
    cdef readonly int kind, target, promotion, wing
    cdef readonly bint lenient, doubled
    cdef readonly Pattern otherwise, rival

    cpdef int find(self, Board board)
    @cython.locals(found=int)
    cdef int find_with(self, Board board, MoveList scratch) noexcept
    @cython.locals(origins=u64, move=int)
    cpdef u64 fitting_origins(self, Board board)
    cdef u64 _candidates(self, Board board) noexcept
    cdef bint _fits(self, int move, bint chess960) noexcept


@cython.locals(text=str)
cdef int read_plain_uci(object entry) except -1
@cython.locals(move=int)
cdef int find_plain_uci(Board board, int named, MoveList scratch) noexcept
@cython.locals(file=int, rank=int)
cdef int _square(int letter, int digit) noexcept
