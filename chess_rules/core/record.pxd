cimport cython

from chess_rules.core cimport bits, notation, pattern
from chess_rules.core.bits cimport u8, u16, u64
from chess_rules.core.board cimport Board
from chess_rules.core.move cimport Move
from chess_rules.core.movegen cimport MoveList
from chess_rules.core.pattern cimport Pattern


cdef class Chunk


@cython.final
@cython.no_gc
cdef class Record:
    cdef readonly Board start, board
    cdef readonly int length, reversible_plies
    cdef readonly u64 digest
    cdef Chunk _chunk
    cdef u16[bits.CHUNK_PLIES] _moves
    cdef u64[bits.CHUNK_PLIES] _keys

    @cython.locals(found=int, first_ply=int, slot=int)
    cpdef int occurrences(self, u64 key)
    @cython.locals(chunk=Chunk, slot=int)
    cpdef int last_ply_among(self, keys) except -2
    @cython.locals(chunk=Chunk, slot=int)
    cdef list _all_moves(self)
    @cython.locals(chunk=Chunk)
    cdef list chunks(self)
    cpdef Record copy(self)
    cpdef push(self, int move)
    @cython.locals(record=Record, length=int, base=Chunk, following=Chunk)
    cpdef Record before(self, int count)
    @cython.locals(plies_left=int)
    cpdef count_back_from(self, Record later)
    @cython.locals(each=Pattern, move=int, played=int)
    cpdef int extend(self, patterns) except -1
    @cython.locals(parsed=Pattern, move=int, first=int, index=int, batch=list)
    cpdef int replay(self, entries, parse) except -1
    @cython.locals(scratch=MoveList)
    cpdef int move_to(self, u64 key)
    cpdef Move last_move(self)
    cpdef list ucis(self)
    cpdef list sans(self)
    cdef inline int _own_plies(self) noexcept


@cython.final
@cython.no_gc
cdef class Chunk:
    cdef Chunk earlier
    cdef Board _board
    cdef int length, _reversible_plies, _turn, _passed_square
    cdef u64 _digest, _castling
    cdef u16[bits.CHUNK_PLIES] moves
    cdef u64[bits.CHUNK_PLIES] keys
    cdef u8[64] _squares

    cdef _take_from(self, Record record)
    cdef inline int own_plies(self) noexcept
    @cython.locals(record=Record, board=Board)
    cdef Record resume(self, Board start)
