"""Scores and sizes that the engine's modules share. Compiled code uses `scores.pxd`.

A score is in centipawns for the side to move. Mate in n plies from the root is MATE - n.
"""

MAX_PLY = 120  # fewer than a board can unmake
MATE = 30_000
MATE_BOUND = MATE - 2000  # a line that ends in the table's mate can be far longer than MAX_PLY
INFINITE = 31_000
NO_SCORE = 32_000
MAX_EVALUATION = 10_000

# Results for the side to move.
LOSS, DRAW, WIN = -1, 0, 1

# What a stored score says about the true one.
UPPER = 1
LOWER = 2
EXACT = 3
WAS_PV = 4  # added to a bound if the position has been on a principal variation


def is_mate(score: int) -> bool:
    return not -MATE_BOUND < score < MATE_BOUND


def with_bonus(score: int, bonus_cp: int) -> int:
    """A mate takes no bonus, as a score or as a bound, since its last digits count plies."""
    return score if is_mate(score) else score + bonus_cp


def clamp(value: int, lowest: int, highest: int) -> int:
    return max(lowest, min(highest, value))
