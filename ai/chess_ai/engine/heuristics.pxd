cimport cython

from chess_ai.engine cimport kernels, scores
from chess_ai.engine.settings cimport Settings
from chess_rules.core cimport bits
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board

cdef int _LIMIT, _CORRECTION_LIMIT, _CORRECTION_FEATURES, _NULL_MOVE, _NOT_QUIET


@cython.final
cdef class History:
    cdef Settings settings
    cdef short[2 * 4 * 4096] _main
    cdef short[769 * 768] _continuation
    cdef short[768 * 7] _capture
    cdef short[2 * 4 * 16_384] _corrections  # by _CORRECTION_FEATURES too
    cdef bint[769] _used_continuations
    cdef bint[2 * 4 * 64] _used_corrections
    cdef int[scores.MAX_PLY + 2] killers, _line, _last_index
    cdef int[4 * scores.MAX_PLY] _patterns
    cdef u64[scores.MAX_PLY] _threats

    @cython.locals(index=int)
    cpdef void clear(self) noexcept nogil
    cdef void note_threats(self, Board board, int ply) noexcept nogil
    cdef void note_move(self, Board board, int move, int ply) noexcept nogil
    cdef void note_position(self, Board board, int ply) noexcept nogil
    cdef bint follows_null_move(self, int ply) noexcept nogil
    cdef int quiet_score(self, Board board, int move, int ply) noexcept nogil
    cdef int noisy_score(self, Board board, int move) noexcept nogil
    @cython.locals(bonus=int, earliest=int)
    cdef void reward(self, Board board, int move, int ply, int depth, int sign) noexcept nogil
    cdef void reward_last(self, int ply, int depth, bint is_surprise) noexcept nogil
    cdef void reward_last_by_eval(self, int ply, int loss_cp) noexcept nogil
    @cython.locals(total=int)
    cdef int correction_cp(self, int ply) noexcept nogil
    cdef void correct(self, int ply, int error_cp, int depth) noexcept nogil
    cdef inline int _bonus(self, int depth) noexcept nogil
    cdef inline int _main_index(self, Board board, int move, int ply) noexcept nogil
    @cython.locals(pattern=u64)
    cdef inline int _correction_index(self, Board board, int ply, int feature) noexcept nogil


cdef bint is_quiet(Board board, int move) noexcept nogil
cdef int _piece_to(Board board, int move) noexcept nogil
@cython.locals(row=int, index=Py_ssize_t)
cdef void _clear_used_rows(short* table, bint* used, int rows, int length) noexcept nogil
cdef void _gravity(short* table, int index, int bonus, int limit) noexcept nogil
