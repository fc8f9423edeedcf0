cimport cython

from chess_rules.core cimport bits, notation, pattern
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board
from chess_rules.core.move cimport Move
from chess_rules.core.movegen cimport MoveList
from chess_rules.core.pattern cimport Pattern


@cython.final
@cython.no_gc
cdef class Record:
    cdef readonly Board start, board
    cdef readonly int length, reversible_plies
    cdef readonly u64 digest
    cdef Record _earlier
    cdef u16[bits.LEG_PLIES] _moves
    cdef u64[bits.LEG_PLIES] _keys

    @cython.locals(found=int, ply=int)
    cpdef int occurrences(self, u64 key)
    cpdef Record copy(self)
    cpdef push(self, int move)
    @cython.locals(record=Record, length=int)
    cpdef Record before(self, int count)
    @cython.locals(plies_left=int)
    cpdef count_back_from(self, Record later)
    @cython.locals(each=Pattern, move=int, played=int)
    cpdef int extend(self, patterns) except -1
    @cython.locals(parsed=Pattern, move=int, played=int)
    cpdef int replay(self, entries, parse) except -1
    @cython.locals(scratch=MoveList)
    cpdef int move_to(self, u64 key)
    cpdef Move last_move(self)
    cpdef list ucis(self)
    cpdef list sans(self)
    cdef inline Record _leg_with(self, int ply)
