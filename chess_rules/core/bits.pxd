# The C twin of bits.py, which documents each name.

ctypedef unsigned long long u64
ctypedef unsigned short u16
ctypedef unsigned char u8

cdef enum:
    WHITE = 0
    BLACK = 1
    PAWN = 0
    KNIGHT = 1
    BISHOP = 2
    ROOK = 3
    QUEEN = 4
    KING = 5
    NO_KIND = 6
    EMPTY = 12
    NO_SQUARE = 64
    BOTH_SIDES = 3
    PLAIN = 0
    CASTLING = 5
    EN_PASSANT = 6
    NO_MOVE = 0
    MAX_MOVES = 512
    UNDO_PLIES = 128
    CHUNK_PLIES = 32
    MAX_COUNTER = 999_999
    FIFTY_MOVES_PLIES = 100
    SEVENTY_FIVE_MOVES_PLIES = 150
    NOISY = 1
    QUIET = 2
    ALL_MOVES = 3

cdef extern from * nogil:
    const u64 EVERYWHERE "0xFFFFFFFFFFFFFFFFULL"
    const u64 FILE_A "0x0101010101010101ULL"
    const u64 FILE_H "0x8080808080808080ULL"
    const u64 RANK_1 "0xFFULL"
    const u64 BACK_RANKS "0xFF000000000000FFULL"
    const u64 DARK_SQUARES "0xAA55AA55AA55AA55ULL"
    int lowest "__builtin_ctzll" (u64 squares)
    int count "__builtin_popcountll" (u64 squares)

cdef inline u64 bit(int square) noexcept nogil:
    return 1ULL << square

cdef inline bint several(u64 squares) noexcept nogil:
    return squares & (squares - 1) != 0

cdef inline u64 forward(u64 squares, int colour) noexcept nogil:
    return squares << 8 if colour == WHITE else squares >> 8

cdef inline u64 sideways(u64 squares) noexcept nogil:
    return (squares & ~FILE_A) >> 1 | (squares & ~FILE_H) << 1

cdef inline int file_of(int square) noexcept nogil:
    return square & 7

cdef inline int rank_of(int square) noexcept nogil:
    return square >> 3

cdef inline int relative(int square, int colour) noexcept nogil:
    return square ^ (56 * colour)

cdef inline int piece_of(int kind, int colour) noexcept nogil:
    return kind * 2 + colour

cdef inline int kind_of(int piece) noexcept nogil:
    return piece >> 1

cdef inline int colour_of(int piece) noexcept nogil:
    return piece & 1

cdef inline int move_of(int origin, int target, int flag) noexcept nogil:
    return origin | target << 6 | flag << 12

cdef inline int origin_of(int move) noexcept nogil:
    return move & 63

cdef inline int target_of(int move) noexcept nogil:
    return move >> 6 & 63

cdef inline int flag_of(int move) noexcept nogil:
    return move >> 12

cdef inline bint promotes(int move) noexcept nogil:
    return KNIGHT <= move >> 12 <= QUEEN

cdef inline int castled_king(int king, int rook) noexcept nogil:
    return (king & 56) + (6 if rook > king else 2)

cdef inline int castled_rook(int king, int rook) noexcept nogil:
    return (king & 56) + (5 if rook > king else 3)

cdef inline int divide(int numerator, int denominator) noexcept nogil:
    return numerator // denominator

cdef inline u64 scramble(u64 value) noexcept nogil:
    value += 0x9E3779B97F4A7C15ULL
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9ULL
    value = (value ^ value >> 27) * 0x94D049BB133111EBULL
    return value ^ value >> 31
