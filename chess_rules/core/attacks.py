"""The squares that each kind of piece attacks.

Sliders use kindergarten bitboards: a multiplication gathers the six inner squares of a line into
an index. The tables take 8 KiB, so they leave the cache to the search and cost little at import.
"""

from chess_rules.core import bits

KNIGHT = [0] * 64
KING = [0] * 64
PAWN = [0] * 128  # by colour * 64 + square
BETWEEN = [0] * 4096  # by a * 64 + b: the squares strictly between two that share a line
LINE = [0] * 4096  # by a * 64 + b: that whole line, from edge to edge

_DIAGONAL = [0] * 64
_ANTIDIAGONAL = [0] * 64
_RANK_ATTACKS = [0] * 512  # by file * 64 + index: attacks along a rank, repeated on every rank
_FILE_ATTACKS = [0] * 512  # by rank * 64 + index: attacks along the a file

_GATHER_FILES = 0x0202020202020202
_GATHER_RANKS = 0x0080402010080400


def bishop(square: int, occupied: int) -> int:
    return _slide(square, occupied, _DIAGONAL[square]) | _slide(
        square, occupied, _ANTIDIAGONAL[square]
    )


def rook(square: int, occupied: int) -> int:
    file = bits.file_of(square)
    index = _gather(occupied >> file & bits.FILE_A, _GATHER_RANKS)
    on_file = _FILE_ATTACKS[bits.rank_of(square) * 64 + index] << file
    return on_file | _slide(square, occupied, bits.RANK_1 << (square - file))


def of_piece(piece: int, square: int, occupied: int) -> int:
    kind = bits.kind_of(piece)
    if kind == bits.PAWN:
        return PAWN[bits.colour_of(piece) * 64 + square]
    if kind == bits.KNIGHT:
        return KNIGHT[square]
    if kind == bits.BISHOP:
        return bishop(square, occupied)
    if kind == bits.ROOK:
        return rook(square, occupied)
    if kind == bits.QUEEN:
        return bishop(square, occupied) | rook(square, occupied)
    return KING[square]


def between(a: int, b: int) -> int:
    return BETWEEN[a * 64 + b]


def _slide(square: int, occupied: int, line: int) -> int:
    """Attacks along a line that has at most one square on each file."""
    return _RANK_ATTACKS[bits.file_of(square) * 64 + _gather(occupied & line, _GATHER_FILES)] & line


def _gather(squares: int, multiplier: int) -> int:
    return (squares * multiplier & bits.EVERYWHERE) >> 58


def _ray(square: int, files: int, ranks: int, blockers: int) -> int:
    """The squares reached by repeating a step, up to the edge or the first blocker."""
    reached = 0
    file, rank = bits.file_of(square) + files, bits.rank_of(square) + ranks
    while 0 <= file < 8 and 0 <= rank < 8 and not reached & blockers:
        reached |= bits.bit(rank * 8 + file)
        file, rank = file + files, rank + ranks
    return reached


def _line(square: int, files: int, ranks: int, blockers: int) -> int:
    return _ray(square, files, ranks, blockers) | _ray(square, -files, -ranks, blockers)


def _fill_square(square: int) -> None:
    for files, ranks in ((1, 2), (2, 1), (2, -1), (1, -2)):
        KNIGHT[square] |= _line(square, files, ranks, bits.EVERYWHERE)
    for colour in range(2):
        PAWN[colour * 64 + square] = bits.sideways(bits.forward(bits.bit(square), colour))
    _DIAGONAL[square] = _line(square, 1, 1, 0)
    _ANTIDIAGONAL[square] = _line(square, 1, -1, 0)
    for files, ranks in ((1, 0), (0, 1), (1, 1), (1, -1)):
        KING[square] |= _line(square, files, ranks, bits.EVERYWHERE)
        line = _line(square, files, ranks, 0)
        for other in range(64):
            if line & bits.bit(other):
                LINE[square * 64 + other] = line | bits.bit(square)
                outward = _line(square, files, ranks, bits.bit(other))
                BETWEEN[square * 64 + other] = outward & _line(
                    other, files, ranks, bits.bit(square)
                )


def _fill_slider(place: int, inner: int) -> None:
    """The attacks from `place` on a line whose six inner squares are occupied as in `inner`."""
    _RANK_ATTACKS[place * 64 + inner] = _line(place, 1, 0, inner << 1) * bits.FILE_A
    on_file = 0
    for rank in range(6):
        if inner >> rank & 1:
            on_file |= bits.bit((rank + 1) * 8)
    _FILE_ATTACKS[place * 64 + _gather(on_file, _GATHER_RANKS)] = _line(place * 8, 0, 1, on_file)


for _index in range(64):
    _fill_square(_index)
    for _place in range(8):
        _fill_slider(_place, _index)
