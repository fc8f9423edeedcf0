cimport cython

from chess_rules.core cimport bits, notation
from chess_rules.core.bits cimport u64
from chess_rules.core.board cimport Board
from chess_rules.core.movegen cimport MoveList
from chess_rules.core.pattern cimport Pattern


@cython.final
cdef class Record:
    cdef readonly Board start, board
    cdef readonly list moves, keys

    cpdef Record copy(self)
    cpdef push(self, int move)
    @cython.locals(pattern=Pattern, move=int, played=int)
    cpdef int extend(self, patterns) except -1
    @cython.locals(scratch=MoveList)
    cpdef int move_to(self, u64 key)
    cpdef dict last_move(self)
    cpdef list ucis(self)
    cpdef list sans(self)
