cimport cython

from chess_ai.engine cimport exchange, scores
from chess_ai.engine.network cimport Network
from chess_ai.opponent cimport tactics, shape
from chess_ai.opponent.tactics cimport Hanging, Tactics
from chess_rules.core cimport attacks, bits
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board

cdef int[6] _SEE_STEPS_CP
cdef int[12] _SCORE_STEPS_CP
cdef int _BUCKETS


@cython.final
cdef class Features:
    cdef readonly u16[::1] of_position, of_moves
    cdef readonly int count, best_score
    cdef u16[::1] _out
    cdef int _at, _table
    cdef Tactics _tactics
    cdef Board _board, _before
    cdef Hanging _ours, _theirs, _ours_after, _theirs_after
    cdef int _us, _static_eval, _kind
    cdef bint _faces_mate
    cdef int _last_origin, _last_target, _last_victim, _own_origin, _own_target, _earlier_target
    cdef u64 _attacks, _old_attacks
    cdef int[bits.MAX_MOVES] _scores, _origins

    @cython.locals(index=int)
    cpdef describe(self, Board board, list played, list moves)
    @cython.locals(last=int)
    cdef _read_last_moves(self, list played)
    @cython.locals(material=int, man=int, _=int, can_castle=bint, they_can_castle=bint)
    cdef void _describe_position(self) noexcept
    cdef int _describe_move(self, int move) noexcept
    cdef void _describe_path(self, int origin, int target) noexcept
    @cython.locals(exchanges=int, check=int)
    cdef void _describe_captures(self, int move, int origin, int target) noexcept
    @cython.locals(fate=int, maker=int, is_backward=bint)
    cdef void _describe_hanging(self, int target) noexcept
    @cython.locals(answer=int, follow_up=int, mover=int)
    cdef void _describe_last_moves(self, int origin, int target) noexcept
    @cython.locals(score=int, mates=int)
    cdef int _describe_outcome(self) noexcept
    @cython.locals(better=int, siblings=int, best_sibling=int, other=int)
    cdef void _compare(self, int index) noexcept
    cdef inline void _put(self, int row, int rows) noexcept
    cdef inline void _put_by_kind(self, int row, int rows) noexcept
    cdef inline int _relative(self, int square) noexcept
    cdef int _man_on(self, int square) noexcept
    cdef int _offset(self, int start, int end) noexcept
    cdef int _control(self, Board board, int square) noexcept
    @cython.locals(file=u64, ahead=u64, _=int)
    cdef int _pawns_around(self, int square) noexcept


cdef int _landing_square(int move) noexcept
cdef u64 _attacks_from(Board board, int square) noexcept
@cython.locals(found=int, kind=int)
cdef int _kinds_among(Board board, u64 men) noexcept
cdef int _contains(u64 squares, int square) noexcept
cdef int _up_to_two(u64 squares) noexcept
cdef int _mobility_bucket(u64 squares) noexcept
cdef int _distance(int first, int second) noexcept
@cython.locals(steps=int)
cdef int _bucket(int score_cp) noexcept
