cimport cython

from chess_rules.core cimport bits, notation
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board
from chess_rules.core.movegen cimport MoveList
from chess_rules.core.record cimport Chunk, Record

ctypedef char* Bytes

cdef bytes _KIND_BYTES
cdef int _UCI_BYTES, _DESTS_BYTES, _MOVE_BYTES


@cython.final
@cython.no_gc
cdef class _Text:
    cdef bytearray _buffer
    cdef Bytes _bytes
    cdef int _end

    @cython.locals(target=Bytes, start=int, index=int)
    cdef inline void add(self, const char* fixed) noexcept
    cdef inline void add_square(self, const char* before, int square) noexcept
    cdef inline void add_kind(self, const char* before, int kind) noexcept
    cdef inline void add_ascii(self, const char* before, str text) noexcept
    cdef insert(self, bytes content)
    cdef bytes ended(self, const char* closing)
    cdef inline void _add_byte(self, char byte) noexcept


@cython.locals(found=MoveList, moves=_Text, dests=_Text, move=int, last_origin=int, last_target=int)
cpdef tuple legal_moves(Board board, u64 origins, dict letters)
@cython.locals(text=_Text, chunk=Chunk, slot=int)
cpdef bytes history(Record record)
@cython.locals(san=str)
cdef _add_move(_Text text, Board board, int move, dict letters)
cdef void _add_uci(_Text text, int move, bint chess960) noexcept
