cimport cython

from chess_rules.core cimport attacks, bits, movegen
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board
from chess_rules.core.move cimport Move
from chess_rules.core.movegen cimport MoveList

cdef tuple _SAN_LETTERS, _PIECE_MOVES, _COORDINATES
cdef bytes _FEN_BYTES, _NO_PLACEMENT

cpdef str format_fen(Board board)
@cython.locals(rank=int, square=int, gap=int, end=int, text=bytearray)
cdef str _placement(Board board)
@cython.locals(square=int)
cdef str _castling(Board board)
cpdef int shown_target(int move, bint chess960) noexcept
cpdef str format_uci(int move, bint chess960)
@cython.locals(text=str, capture=str, rivalry=str)
cpdef str format_san(Board board, int move)
cdef bint _may_give_check(Board board, int move) noexcept
@cython.locals(rivals=u64, other=int)
cdef str _disambiguation(Board board, int move)
@cython.locals(described=Move)
cpdef Move describe(Board board, int move)
cpdef list describe_all(Board board, u64 origins)
cpdef list sorted_moves(Board board, u64 origins)
@cython.locals(count=int, file=int, index=int, place=int, on_file=u64)
cdef int fill_sorted(MoveList found, Board board, u64 origins) noexcept
@cython.locals(letter=int)
cdef long long _uci_order(int move, bint chess960) noexcept
@cython.locals(file=int, on_file=u64)
cpdef tuple square_names(u64 squares)
