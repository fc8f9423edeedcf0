cimport cython

from chess_rules.core.board cimport Board


@cython.final
cdef class _Line:
    cdef readonly Board board
    cdef readonly list nodes
    cdef readonly str san
    cdef readonly object last, coming
    cdef Board _before_null
    cdef str _uci, _comment
    cdef int _move

    @cython.locals(move=int)
    cpdef int play(self, run, read_move) except -1
    cpdef Board board_before(self)
    cpdef last_node(self)
