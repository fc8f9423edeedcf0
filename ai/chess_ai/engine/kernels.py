"""The Python twin of `kernels.h`, which compiled code uses in its place."""

import time

WIDTH = 512  # hidden neurons for each side
ONE = 255  # a fully active neuron

MEN = 768  # a man is piece * 64 + square
KING_BUCKETS = 6  # sets of input weights, chosen by where the side's own king stands
INPUTS = KING_BUCKETS * MEN
PERSPECTIVES = 4 * KING_BUCKETS
OUTPUT_BUCKETS = 8  # output layers, chosen by the number of men on the board
OUTPUT_ONE = 64  # an output weight of 1.0; at most 127, so that its product with ONE is 16 bits
SCALE_CP = 200  # an output of 1.0

# The weights are rows of WIDTH: one for each input, then these.
BIAS_ROW = INPUTS
OUTPUT_ROW = BIAS_ROW + 1  # two for each bucket: the mover's neurons, and the opponent's
ZERO_ROW = OUTPUT_ROW + 2 * OUTPUT_BUCKETS
ROWS = ZERO_ROW + 1
ALIGNMENT = 32  # spare values that let an array start on a cache line


def perspective(king: int, side: int) -> int:
    """How a side sees the board: its king bucket * 4, + 2 if it is mirrored, + the side.

    The buckets are the corner and the middle of the first rank, the same of the second, the next
    two ranks, and the far half.
    """
    rank, mirrored = king >> 3 ^ 7 * side, king >> 2 & 1
    bucket = 2 * rank + (king >> 1 & 1 ^ mirrored) if rank < 2 else 4 + (rank >> 2)
    return 4 * bucket + 2 * mirrored + side


def input_row(perspective: int, man: int) -> int:
    # Black's view swaps the colours (bit 6) and flips the ranks (bits 3 to 5).
    flips = 0b1111000 * (perspective & 1) ^ 7 * (perspective >> 1 & 1)
    return (perspective >> 2) * MEN + (man ^ flips)


def add_sub(
    sums: list[int],
    target: int,
    source: int,
    weights: list[int],
    added: int,
    removed: int,
    captured: int,
) -> None:
    """Copies a row of sums, adding one row of weights and subtracting two."""
    sums[target : target + WIDTH] = [
        sums[source + i] + weights[added + i] - weights[removed + i] - weights[captured + i]
        for i in range(WIDTH)
    ]


def activate(sums: list[int], start: int, weights: list[int], row: int) -> int:
    """The weighted total of a row of sums, each clipped to 0..ONE and squared."""
    return sum(
        min(level, ONE) ** 2 * weights[row + i]
        for i, level in enumerate(sums[start : start + WIDTH])
        if level > 0
    )


def aligned_start(values: list[int]) -> int:
    """The first index that lies on a cache line, which only C arrays have."""
    return 0


def prefetch(address: object) -> None:
    """Asks the processor to start loading a cache line, which only C can do."""


def now_ms() -> float:
    return time.monotonic() * 1000
