cimport cython

from chess_rules.core cimport attacks, bits
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board

@cython.locals(targets=u64, king=int, evasions=u64, pinned=u64, takers=u64)
cdef int generate(Board board, int wanted, u64 origins, u16* moves, int end) noexcept nogil
@cython.locals(kings=u64, landing=u64, line=u64, reach=u64)
cdef bint is_plainly_legal(Board board, int origin, int target) noexcept nogil
cpdef u64 castling_path(int king, int rook) noexcept nogil
@cython.locals(rooks=u64)
cdef int _king_moves(Board board, int king, int wanted, u64 targets, u16* moves, int end) noexcept nogil
@cython.locals(pinned=u64)
cdef u64 _pinned(Board board, int king) noexcept nogil
cdef int _pawn_moves(Board board, u64 pawns, int wanted, u64 allowed, u16* moves, int end) noexcept nogil
cdef int _add_pawns(u64 targets, int step, u16* moves, int end) noexcept nogil
cdef int _add(int origin, u64 targets, u16* moves, int end) noexcept nogil


@cython.final
cdef class MoveList:
    cdef u16[bits.MAX_MOVES] moves

    cdef int fill(self, Board board, u64 origins) noexcept nogil


cpdef list legal_moves(Board board, u64 origins=*)
cpdef int count_moves(Board board)
