cimport cython

from chess_ai.engine cimport kernels
from chess_ai.engine.position cimport Position
from chess_rules.core cimport attacks, bits, movegen
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board

cdef int _MAX_COUNT, _PLIES, _NODES_PER_CLOCK_READING


@cython.final
cdef class Prover:
    cdef readonly long long nodes
    cdef readonly bint stopped, out_of_time
    cdef Position _position
    cdef Board _board
    cdef unsigned char[::1] _stop_flag
    cdef long long _node_limit
    cdef double _deadline_ms
    cdef u16[11 * bits.MAX_MOVES] _moves, _lines  # 11 is _PLIES
    cdef u16[11] _killers
    cdef int[bits.MAX_MOVES] _root_moves, _distances
    cdef u64[6] _check_squares
    cdef u64 _blockers

    @cython.locals(total=int, index=int, is_proved=bint)
    cpdef list prove(self, list moves, int count, int wanted)
    @cython.locals(found=int, count=int, index=int)
    cdef bint _find_wins(self, int total, int most, int wanted) noexcept nogil
    @cython.locals(count=int, index=int)
    cdef bint _find_losses(self, int total, int most) noexcept nogil
    @cython.locals(is_forced=bint)
    cdef bint _forces_mate(self, int move, int count, int ply) noexcept nogil
    @cython.locals(first=int, end=int, index=int)
    cdef bint _is_lost(self, int count, int ply) noexcept nogil
    @cython.locals(allows=bint)
    cdef bint _allows_mate(self, int move, int count, int ply) noexcept nogil
    @cython.locals(end=int, index=int, move=int)
    cdef int _key_move(self, int count, int ply) noexcept nogil
    @cython.locals(first=int, origins=u64, pieces=u64)
    cdef int _generate_checks(self, int ply) noexcept nogil
    @cython.locals(index=int, move=int)
    cdef inline int _put_checks_first(self, int first, int end) noexcept nogil
    @cython.locals(blockers=u64, sliders=u64)
    cdef inline void _set_check_squares(self) noexcept nogil
    cdef inline bint _may_check(self, int move) noexcept nogil
    @cython.locals(first=int, end=int, index=int)
    cdef int _generate(self, int ply) noexcept nogil
    cdef inline bint _has_moves(self, int ply) noexcept nogil
    cdef inline bint _is_drawn(self, int ply) noexcept nogil
    cdef inline bint _count_node(self) noexcept nogil
    @cython.locals(start=int, move=int, ply=int, left=int)
    cdef void _record(self, int index, int plies) noexcept nogil
    @cython.locals(index=int)
    cdef int _longest_defence(self, int count, int ply) noexcept nogil
    cdef list _line(self, int index)
