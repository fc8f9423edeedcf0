cimport cython

from chess_rules.core cimport bits
from chess_rules.core.bits cimport u64

cdef u64[64] KNIGHT, KING, _DIAGONAL, _ANTIDIAGONAL
cdef u64[128] PAWN
cdef u64[4096] BETWEEN, LINE
cdef u64[512] _RANK_ATTACKS, _FILE_ATTACKS
cdef u64 _GATHER_FILES, _GATHER_RANKS

cdef u64 bishop(int square, u64 occupied) noexcept nogil
cdef u64 rook(int square, u64 occupied) noexcept nogil
cpdef u64 of_piece(int piece, int square, u64 occupied) noexcept nogil
cpdef u64 between(int a, int b) noexcept nogil
cdef u64 _slide(int square, u64 occupied, u64 line) noexcept nogil
cdef int _gather(u64 squares, u64 multiplier) noexcept nogil
@cython.locals(reached=u64)
cdef u64 _ray(int square, int files, int ranks, u64 blockers) noexcept
cdef u64 _line(int square, int files, int ranks, u64 blockers) noexcept
cdef _fill_square(int square)
@cython.locals(on_file=u64)
cdef _fill_slider(int place, int inner)
