cimport cython

from chess_ai.engine cimport exchange, scores
from chess_ai.engine.heuristics cimport History
from chess_rules.core cimport attacks, bits, movegen
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board

cdef int _HASH_MOVE, _GENERATE_NOISY, _GOOD_NOISY, _GENERATE_QUIET, _QUIET, _BAD_NOISY
cdef int _KILLER_SCORE, _UNDERPROMOTION_SCORE


@cython.final
cdef class Picker:
    cdef u16[scores.MAX_PLY * bits.MAX_MOVES] _moves
    cdef int[scores.MAX_PLY * bits.MAX_MOVES] _scores
    cdef int[scores.MAX_PLY] _stage, _hash_move, _next, _end, _bad_end
    cdef u64[scores.MAX_PLY * 6] _check_squares
    cdef History _history

    cdef void start(self, int ply, int hash_move) noexcept nogil
    cdef bint is_legal(self, Board board, int move, int ply) noexcept nogil
    cdef bint has_moves(self, Board board, int ply) noexcept nogil
    cdef bint is_safe_check(self, Board board, int move, int ply) noexcept nogil
    cdef int pick(self, Board board, int ply, bint with_quiets, bint with_bad_noisy) noexcept nogil
    cdef inline void _generate_noisy(self, Board board, int ply) noexcept nogil
    cdef inline void _generate_quiet(self, Board board, int ply) noexcept nogil
    cdef inline void _set_check_squares(self, Board board, int ply) noexcept nogil
    @cython.locals(best=int, index=int)
    cdef inline int _take_best(self, int ply) noexcept nogil
