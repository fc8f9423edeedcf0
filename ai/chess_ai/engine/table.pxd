cimport cython

from chess_ai.engine cimport kernels, scores
from chess_rules.core cimport bits
from chess_rules.core.bits cimport u64

cdef u64 _LOW_HALF
cdef int _ENTRY_BYTES, _SIGN_OFFSET, _KEPT_DEPTH_MARGIN


@cython.final
cdef class Table:
    cdef u64[::1] _words
    cdef u64 _capacity, _entries, _epoch, _age
    cdef int move, score, evaluation, depth, bound

    cpdef clear(self, u64 entries)
    cpdef share_with(self, Table other)
    cpdef new_search(self)
    cdef void prefetch(self, u64 key) noexcept nogil
    cdef bint probe(self, u64 key, int ply) noexcept nogil
    @cython.locals(data=u64, old_tag=u64, old_depth=int, is_recent=bint, is_exact=bint)
    cdef void store(self, u64 key, int ply, int move, int score, int evaluation, int depth, int bound) noexcept nogil
    cdef inline u64 _index(self, u64 key) noexcept nogil
    cdef inline u64 _tag(self, u64 key) noexcept nogil


cdef int _shift_mate(int score, int plies) noexcept nogil
