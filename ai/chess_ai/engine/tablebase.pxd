cimport cython

from chess_ai.engine cimport scores
from chess_rules.core cimport bits, movegen
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board

cdef int _MOST_MEN, _NO_MAN, _BLOCK_BITS, _SHIFTS, _ANCHOR_SHIFT, _NOISY_MOVES

cpdef bint covers(Board board) noexcept nogil


@cython.final
cdef class Tablebase:
    cdef u16[5 * 16] _moves  # _NOISY_MOVES
    cdef int[3] _squares
    cdef bint[121] _is_open  # for each of the file's MATERIALS
    cdef unsigned int* _blocks[121]
    cdef u16* _runs[121]
    cdef list _opened
    cdef int _material, _anchor

    cpdef int result(self, Board board) noexcept nogil
    @cython.locals(best=int, end=int, result=int)
    cdef int _result(self, Board board, int first) noexcept nogil
    @cython.locals(number=int, block=int, place=int, low=int, high=int, middle=int)
    cdef int _stored(self, Board board) noexcept nogil
    @cython.locals(blocks="unsigned int[::1]", runs="unsigned short[::1]")
    cdef _open(self)
    @cython.locals(mirror=int, is_transposed=bint, deciding=int, men=u64, first=int, second=int)
    cdef void _locate(self, Board board) noexcept nogil
    @cython.locals(number=int)
    cdef inline int _number(self, int king_shift, int first_shift, int second_shift) noexcept nogil


cdef int _turned(int square, int mirror, bint is_transposed) noexcept nogil
cdef int _transposed(int square) noexcept nogil
