cimport cython


@cython.no_gc
cdef class Move:
    cdef str _from_square, _to_square, _uci, _san, _piece, _promotion, _captured, _captured_square
    cdef object _castling
