cimport cython

from chess_ai.engine cimport scores
from chess_ai.opponent cimport shape
from chess_ai.opponent.features cimport Features
from chess_rules.core cimport bits


@cython.final
cdef class Policy:
    cdef const signed char[::1] _weights
    cdef int[shape.CONTEXT] _context
    cdef int[shape.FIRST] _shared, _first
    cdef int[shape.SECOND] _second

    @cython.locals(index=int)
    cpdef list logits(self, Features features, int rating)
    @cython.locals(neuron=int, index=int, row=int, level=int)
    cdef void _read_position(self, Features features, int skill) noexcept
    @cython.locals(neuron=int, index=int, row=int, level=int, start=int, total=int)
    cdef int _logit(self, Features features, int move) noexcept
    @cython.locals(neuron=int)
    cdef inline void _add(self, int* sums, int count, int row, short factor) noexcept
