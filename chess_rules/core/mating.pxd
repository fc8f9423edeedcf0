cimport cython

from chess_rules.core cimport attacks, bits, movegen
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board

cdef int _MAX_POSITIONS, _MAX_FORCED_MOVES, _MAX_LOCKED_MOVES, _MAX_FREE_PAWNS, _MAX_DEPTH

cpdef bint lacks_material(Board board, int sides) noexcept nogil
cpdef bint cannot_mate(Board board, int sides)
cdef bint _on_both_shades(u64 squares) noexcept nogil
cdef u64 _free_pawns(Board board) noexcept
cdef bint _mostly_locked(Board board) noexcept
cdef bint _is_blockade(Board board, int sides) noexcept
cdef u64 _pawn_attacks(Board board, int colour) noexcept
cdef u64 _king_range(Board board, int colour) noexcept
cdef u64 _range(Board board, int origin, u64 barred) noexcept


@cython.final
cdef class _Proof:
    cdef Board _board
    cdef int _sides
    cdef set _seen

    cdef bint holds(self, int depth)
