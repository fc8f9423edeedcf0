"""Runs the network of Stockfish 15.1, from the file that its `export_net` command writes.

Asking the program itself for a score takes many times as long. The file's format is the one
that the nnue-pytorch project documents as SFNNv5, with HalfKAv2_hm inputs.
"""

import numpy as np

from training.network.arrays import aligned

from chess_rules.core cimport bits

cdef extern from "dot.h":
    int dot(const u8* levels, const signed char* weights, int length)

cdef enum:
    ROWS_PER_KING = 11 * 64  # both kings share one set of squares
    INPUTS = 32 * ROWS_PER_KING

_STACK = [
    ("hash", "<u4"),
    ("first_biases", "<i4", HIDDEN),
    ("first", "i1", (HIDDEN, WIDTH)),
    ("second_biases", "<i4", LAST_HIDDEN),
    ("second", "i1", (LAST_HIDDEN, 2 * HIDDEN)),
    ("third_biases", "<i4", (1,)),
    ("third", "i1", (1, LAST_HIDDEN)),
]
_WEIGHTS = np.dtype([
    ("hash", "<u4"),
    ("biases", "<i2", WIDTH),
    ("inputs", "<i2", (INPUTS, WIDTH)),
    ("material", "<i4", (INPUTS, OUTPUT_BUCKETS)),
    ("stacks", _STACK, OUTPUT_BUCKETS),
])
_SIGNATURE = bytes.fromhex("202ff37af22e101c")  # the format's version, and a hash of the shape

# Stockfish raises a score by a tenth of a percent for each of these points on the board.
cdef int[6] _OFFICER_POINTS = [0, 15, 15, 24, 48, 0]
cdef int _PAWN = 392  # in the network's units


cdef class Teacher:
    def __init__(self, path):
        content = path.read_bytes()
        if not content.startswith(_SIGNATURE) or len(content) < _WEIGHTS.itemsize:
            raise SystemExit(f"{path} is not a network of Stockfish 15.1.")
        weights = np.frombuffer(content[-_WEIGHTS.itemsize :], _WEIGHTS)[0]
        self._inputs, self._material = aligned(weights["inputs"]), aligned(weights["material"])
        stacks = weights["stacks"]
        self._first, self._second, self._third = (
            aligned(stacks[name]) for name in ("first", "second", "third")
        )
        self._first_biases, self._second_biases, self._third_biases = (
            stacks[f"{name}_biases"].copy() for name in ("first", "second", "third")
        )
        biases = weights["biases"].tolist()
        for side in range(2):
            for king in range(64):
                self._views[side][king].sums = biases

    cpdef int score_cp(self, Board board) noexcept:
        """For the side to move, on the scale of Stockfish's own reports."""
        cdef u8[WIDTH] levels
        cdef short first, second
        cdef int bucket = (bits.count(board.occupied()) - 1) // 4, material = 0, points = 1076
        cdef int half, index, kind
        for half in range(2):
            view = self._view(board, board.turn ^ half)
            material += view.material[bucket] * (1 - 2 * half)
            for index in range(WIDTH // 2):
                first, second = _level(view.sums[index]), _level(view.sums[WIDTH // 2 + index])
                levels[half * (WIDTH // 2) + index] = <short>(first * second) >> 7
        for kind in range(6):
            points += _OFFICER_POINTS[kind] * bits.count(board.kinds[kind])
        value = (material // 2 + self._positional(levels, bucket)) // 16
        return value * points // 1024 * 100 // _PAWN

    cdef View* _view(self, Board board, int side) noexcept:
        """The sums for that side, updated from when its king last stood on the same square."""
        cdef int king = board.king(side), piece, square, row, index, count = 0
        cdef const short* rows[64]
        cdef short[64] signs
        cdef View* view = &self._views[side][king]
        cdef int flip = 56 * side ^ (7 if bits.file_of(king) < 4 else 0)
        cdef int bucket = 4 * (7 - bits.rank_of(king ^ flip)) + 7 - bits.file_of(king ^ flip)
        for piece in range(12):
            men = board.kinds[bits.kind_of(piece)] & board.colours[bits.colour_of(piece)]
            changed = men ^ view.men[piece]
            view.men[piece] = men
            while changed:
                square = bits.lowest(changed)
                changed &= changed - 1
                row = bucket * ROWS_PER_KING + min(piece ^ side, 10) * 64 + (square ^ flip)
                rows[count], signs[count] = &self._inputs[row, 0], 1 if men >> square & 1 else -1
                for index in range(OUTPUT_BUCKETS):
                    view.material[index] += signs[count] * self._material[row, index]
                count += 1
        # Rows are seldom in the cache, and four of them arrive almost as soon as one.
        while count % 4:
            rows[count], signs[count] = rows[0], 0
            count += 1
        for row in range(0, count, 4):
            _add_four(view.sums, &rows[row], &signs[row])
        return view

    cdef int _positional(self, const u8* levels, int bucket) noexcept:
        cdef u8[2 * HIDDEN] hidden
        cdef u8[LAST_HIDDEN] last
        cdef int neuron, total
        for neuron in range(HIDDEN - 1):
            total = dot(levels, &self._first[bucket, neuron, 0], WIDTH)
            total += self._first_biases[bucket, neuron]
            hidden[neuron] = min(<long long>total * total >> 19, 127)
            hidden[HIDDEN - 1 + neuron] = max(0, min(total >> 6, 127))
        hidden[2 * HIDDEN - 2] = hidden[2 * HIDDEN - 1] = 0
        for neuron in range(LAST_HIDDEN):
            total = dot(hidden, &self._second[bucket, neuron, 0], 2 * HIDDEN)
            last[neuron] = max(0, min(total + self._second_biases[bucket, neuron] >> 6, 127))
        # The first layer's last neuron goes straight to the output.
        total = dot(levels, &self._first[bucket, HIDDEN - 1, 0], WIDTH)
        total = (total + self._first_biases[bucket, HIDDEN - 1]) * 150 // 127
        total += dot(last, &self._third[bucket, 0, 0], LAST_HIDDEN)
        return total + self._third_biases[bucket, 0]


cdef inline short _level(short total) noexcept:
    total = 0 if total < 0 else total
    return 127 if total > 127 else total


cdef inline void _add_four(short* sums, const short** rows, const short* signs) noexcept:
    a, b, c, d = rows[0], rows[1], rows[2], rows[3]
    cdef short of_a = signs[0], of_b = signs[1], of_c = signs[2], of_d = signs[3]
    cdef int index
    for index in range(WIDTH):
        sums[index] += of_a * a[index] + of_b * b[index] + of_c * c[index] + of_d * d[index]
