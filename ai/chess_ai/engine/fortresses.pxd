cimport cython

from chess_rules.core cimport attacks, bits
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board

cdef int _A8, _SIXTH_RANK, _SEVENTH_RANK

@cython.locals(attacker=int)
cpdef bint is_proved_draw(Board board) noexcept nogil
@cython.locals(pieces=u64)
cpdef bint holds_against(Board board, int attacker) noexcept nogil
@cython.locals(file=u64, corner=int, wrong_bishops=u64)
cdef bint _holds_corner(Board board, int attacker) noexcept nogil
@cython.locals(mirror=int, square=int, king=int, rival=int)
cdef bint _pawn_holds(Board board, int attacker) noexcept nogil
@cython.locals(pawn=u64, defender=int, square=int, king=int)
cdef bint _king_blocks(Board board, int attacker) noexcept nogil
@cython.locals(defender=int, king=int, rooks=u64, pawns=u64)
cdef bint _rook_holds(Board board, int attacker) noexcept nogil
cdef bint _is_at_or_beside(int king, int square) noexcept nogil
cdef u64 _shade_of(int square) noexcept nogil
