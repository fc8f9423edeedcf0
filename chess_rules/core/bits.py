"""Encodings and bit tricks. Compiled code uses the twins of these names in `bits.pxd`.

square    0 (a1) to 63 (h8), rank by rank
bitboard  a set of squares, bit n for square n
piece     kind * 2 + colour
move      origin | target << 6 | flag << 12; castling targets the rook's square
"""

WHITE, BLACK = range(2)
PAWN, KNIGHT, BISHOP, ROOK, QUEEN, KING, NO_KIND = range(7)
EMPTY = 12
NO_SQUARE = 64
BOTH_SIDES = 3  # a set of colours: bit 0 for White and bit 1 for Black

# The flags from KNIGHT to QUEEN promote to that kind.
PLAIN = 0
CASTLING = 5
EN_PASSANT = 6
NO_MOVE = 0

# A side has at most sixteen men, with or without a king, and a queen has the most moves: 27.
MAX_MOVES = 512
# A board's undo stack is a ring: any number of moves can be made, and this many taken back.
UNDO_PLIES = 128
# A record holds this many moves itself, and replays at most as many to take one back.
CHUNK_PLIES = 32
# Move counters are written no higher, so that every FEN we write is one we read.
MAX_COUNTER = 999_999
FIFTY_MOVES_PLIES = 100
SEVENTY_FIVE_MOVES_PLIES = 150

# What the generator is asked for. Noisy moves are captures and promotions.
NOISY = 1
QUIET = 2
ALL_MOVES = 3

EVERYWHERE = 0xFFFFFFFFFFFFFFFF
FILE_A = 0x0101010101010101
FILE_H = 0x8080808080808080
RANK_1 = 0xFF
BACK_RANKS = 0xFF000000000000FF
DARK_SQUARES = 0xAA55AA55AA55AA55


def bit(square: int) -> int:
    return 1 << square


def lowest(squares: int) -> int:
    """The lowest square of a bitboard, which must not be empty."""
    return (squares & -squares).bit_length() - 1


def count(squares: int) -> int:
    return squares.bit_count()


def several(squares: int) -> bool:
    return squares & (squares - 1) != 0


def forward(squares: int, colour: int) -> int:
    """Each square moved one rank towards the opponent of `colour`."""
    return (squares << 8) & EVERYWHERE if colour == WHITE else squares >> 8


def sideways(squares: int) -> int:
    """The left and right neighbours of each square."""
    return (squares & ~FILE_A) >> 1 | (squares & ~FILE_H) << 1


def file_of(square: int) -> int:
    return square & 7


def rank_of(square: int) -> int:
    return square >> 3


def relative(square: int, colour: int) -> int:
    """The square as seen from the side of `colour`: a8 is Black's a1."""
    return square ^ (56 * colour)


def piece_of(kind: int, colour: int) -> int:
    return kind * 2 + colour


def kind_of(piece: int) -> int:
    return piece >> 1


def colour_of(piece: int) -> int:
    return piece & 1


def move_of(origin: int, target: int, flag: int) -> int:
    return origin | target << 6 | flag << 12


def origin_of(move: int) -> int:
    return move & 63


def target_of(move: int) -> int:
    return move >> 6 & 63


def flag_of(move: int) -> int:
    return move >> 12


def promotes(move: int) -> bool:
    return KNIGHT <= move >> 12 <= QUEEN


def castled_king(king: int, rook: int) -> int:
    """Where the king lands when it castles with that rook: the g or c file."""
    return (king & 56) + (6 if rook > king else 2)


def castled_rook(king: int, rook: int) -> int:
    """Where that rook lands: the f or d file."""
    return (king & 56) + (5 if rook > king else 3)


def divide(numerator: int, denominator: int) -> int:
    """Division by a positive number that rounds towards zero, as C does and `//` does not."""
    return numerator // denominator if numerator >= 0 else -(-numerator // denominator)


def scramble(value: int) -> int:
    """A well-mixed 64-bit function of `value` (the SplitMix64 finaliser)."""
    value = (value + 0x9E3779B97F4A7C15) & EVERYWHERE
    value = ((value ^ value >> 30) * 0xBF58476D1CE4E5B9) & EVERYWHERE
    value = ((value ^ value >> 27) * 0x94D049BB133111EB) & EVERYWHERE
    return value ^ value >> 31
