cimport cython

from chess_rules.core cimport attacks, bits
from chess_rules.core.bits cimport u8, u64

cdef u64[768] _PIECE_KEYS
cdef u64[64] _CASTLING_KEYS, _EN_PASSANT_KEYS
cdef u64 _BLACK_KEY


@cython.final
cdef class Board:
    cdef u64[6] kinds
    cdef u64[2] colours
    cdef u8[64] squares
    cdef readonly u64 castling, en_passant_takers, checkers, key
    cdef readonly int turn, passed_square
    cdef public int halfmove_clock, fullmove_number
    cdef public bint chess960, free
    cdef unsigned int _undo_count
    cdef u64[bits.UNDO_PLIES] _keys, _castlings, _checkers
    cdef int[bits.UNDO_PLIES] _clocks
    cdef u8[bits.UNDO_PLIES] _passed_squares, _captured

    cpdef set_up(self, list pieces, int turn, u64 castling, int passed_square)
    cpdef Board copy(self)
    cdef void assign(self, Board other) noexcept nogil
    cpdef int piece_at(self, int square) noexcept nogil
    cpdef u64 pieces(self, int kind, int colour) noexcept nogil
    cpdef u64 occupied(self) noexcept nogil
    cpdef int king(self, int colour) noexcept nogil
    cdef u64 diagonal_sliders(self) noexcept nogil
    cdef u64 straight_sliders(self) noexcept nogil
    cpdef bint has_non_pawn_material(self, int colour) noexcept nogil
    cpdef int captured_kind(self, int move) noexcept nogil
    cpdef u64 attackers(self, int square, int colour, u64 occupied) noexcept nogil
    cpdef u64 king_attackers(self, int colour, u64 occupied) noexcept nogil
    cdef u64 all_attackers(self, int square, u64 occupied) noexcept nogil
    cdef inline u64 _piece_attackers(self, int square, u64 occupied) noexcept nogil
    cpdef u64 attacked_by(self, int colour, u64 occupied) noexcept nogil
    cdef u64 likely_key_after(self, int move) noexcept nogil
    @cython.locals(piece=int, passed_square=int)
    cpdef void make(self, int move) noexcept nogil
    cpdef void unmake(self, int move) noexcept nogil
    cdef void make_null(self) noexcept nogil
    cdef void unmake_null(self) noexcept nogil
    cdef inline int _save(self) noexcept nogil
    cdef inline void _pass_turn(self, int passed_square) noexcept nogil
    cdef inline void _set_passed_square(self, int square) noexcept nogil
    cdef inline void _put(self, int piece, int square) noexcept nogil
    cdef inline int _take(self, int square) noexcept nogil
    cdef inline void _toggle(self, int piece, int square) noexcept nogil


@cython.locals(key=u64)
cdef u64 _castling_key(u64 rooks) noexcept nogil
