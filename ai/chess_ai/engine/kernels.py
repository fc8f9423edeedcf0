"""The network's shape and loops: the Python twin of `kernels.h`, which compiled code uses."""

import time
from collections.abc import Sequence
from operator import mul

WIDTH = 1024  # sums for each side; the products of their halves make as many levels for both
FIRST = 16  # neurons of the first hidden layer, each of which gives two levels
SECOND = 32  # neurons of the second
BLOCK = 4  # levels whose weights lie together, so that they can be skipped together if all are 0
ONE = 128  # a level of 1.0, which is just out of reach
WEIGHT_ONE = 64  # a weight of 1.0 in a stack
MOST_FIRST = 32767  # the first layer's sums are clipped to this, so that their squares fit 32 bits
SCALE_CP = 240  # an output of 1.0

MEN = 768  # a man is piece * 64 + square
KING_BUCKETS = 10  # sets of input weights, chosen by where the side's own king stands
INPUTS = KING_BUCKETS * MEN
PERSPECTIVES = 4 * KING_BUCKETS
STACKS = 8  # sets of the later layers, chosen by the number of men on the board

# Weights are signed bytes: a row of WIDTH for each input, and then the stacks. In a stack, a hidden
# layer's are ordered by group of FIRST neurons, by block of levels, by neuron, and by level.
SECOND_AT = WIDTH * FIRST
BIASES_AT = SECOND_AT + 2 * FIRST * SECOND  # of both hidden layers
OUTPUT_AT = BIASES_AT + FIRST + SECOND  # a weight for each neuron of both, and a bias
STACK = BIASES_AT + 128  # whole cache lines
STACKS_AT = INPUTS * WIDTH
WEIGHTS = STACKS_AT + STACKS * STACK

NO_ROW = -1
ALIGNMENT = 32  # spare sums that let an array start on a cache line


def perspective(king: int, side: int) -> int:
    """How a side sees the board: its king bucket * 4, + 2 if it is mirrored, + the side.

    The buckets are each file of the first rank, the corner and the middle of the second, the third
    rank, the fourth, the next two, and the last two.
    """
    rank, mirrored = king >> 3 ^ 7 * side, king >> 2 & 1
    file = king & 7 ^ 7 * mirrored
    bucket = 4 * rank + (file >> rank) if rank < 2 else min(4 + rank, 6 + (rank >> 1))
    return 4 * bucket + 2 * mirrored + side


def input_row(perspective: int, man: int) -> int:
    """Where the weights of a man start."""
    # Black's view swaps the colours (bit 6) and flips the ranks (bits 3 to 5).
    flips = 0b1111000 * (perspective & 1) ^ 7 * (perspective >> 1 & 1)
    return ((perspective >> 2) * MEN + (man ^ flips)) * WIDTH


def add_sub(
    sums: list[int],
    target: int,
    source: int,
    weights: Sequence[int],
    added: int,
    removed: int,
    captured: int,
) -> None:
    """Copies a row of sums, adding one row of weights and subtracting two. Any may be NO_ROW."""
    plus, minus, minus_too = (
        [0] * WIDTH if row == NO_ROW else weights[row : row + WIDTH]
        for row in (added, removed, captured)
    )
    rows = zip(sums[source : source + WIDTH], plus, minus, minus_too, strict=True)
    sums[target : target + WIDTH] = [before + a - b - c for before, a, b, c in rows]


def forward(sums: list[int], ours: int, theirs: int, weights: Sequence[int], start: int) -> int:
    """The output of the stack at `start` for two rows of sums, in units of ONE * WEIGHT_ONE."""
    stack, top, half = weights[start : start + STACK], ONE - 1, WIDTH // 2
    levels = [
        min(a, top) * min(b, top) // ONE if a > 0 < b else 0
        for row in (ours, theirs)
        for a, b in zip(sums[row : row + half], sums[row + half : row + WIDTH], strict=True)
    ]
    first = _layer(levels, stack[:SECOND_AT], stack[BIASES_AT : BIASES_AT + FIRST])
    first = [max(-MOST_FIRST, min(each, MOST_FIRST)) for each in first]
    levels = [min(max(each, 0) // WEIGHT_ONE, top) for each in first]
    levels += [min(each * each // (ONE * WEIGHT_ONE * WEIGHT_ONE), top) for each in first]
    second = _layer(levels, stack[SECOND_AT:BIASES_AT], stack[BIASES_AT + FIRST : OUTPUT_AT])
    neurons = [*first, *(max(0, min(each, ONE * WEIGHT_ONE)) for each in second), ONE * WEIGHT_ONE]
    total: int = sum(map(mul, neurons, stack[OUTPUT_AT:]))
    return total // WEIGHT_ONE


def _layer(levels: list[int], weights: Sequence[int], biases: Sequence[int]) -> list[int]:
    active = [(i // BLOCK * BLOCK * FIRST + i % BLOCK, x) for i, x in enumerate(levels) if x]
    starts = (n // FIRST * FIRST * len(levels) + n % FIRST * BLOCK for n in range(len(biases)))
    return [
        bias * ONE + sum([level * weights[start + place] for place, level in active])
        for start, bias in zip(starts, biases, strict=True)
    ]


def aligned_start(values: list[int]) -> int:
    """The first index that lies on a cache line, which only C arrays have."""
    return 0


def prefetch(address: object) -> None:
    """Asks the processor to start loading a cache line, which only C can do."""


def now_ms() -> float:
    return time.monotonic() * 1000
