"""The format of labelled positions. Compiled code uses `strips.pxd`.

A strip holds about 40 neighbouring positions of one game, as LENGTH words of 16 bits. It starts
from an empty board. A word below END is piece * 64 + square, and puts that man on the board or
takes him off. A word from SCORE up labels the position so far. END fills the rest.

Neighbours differ by a few men, so a position takes ten bytes, and training on it costs only
its difference from the one before.
"""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chess_rules.inner import Board, bits

LENGTH = 192
END = 768
# A label is SCORE, plus BLACK_TO_MOVE if so, plus ZERO_CP, plus the score for the side to move.
SCORE = 1 << 15
BLACK_TO_MOVE = 1 << 14
ZERO_CP = 1 << 13

Strips = NDArray[np.uint16]


def positions(strips: Strips) -> Iterator[tuple[Board, int]]:
    """Each position, without castling or en passant, and its score."""
    for strip in strips.tolist():
        men: set[int] = set()
        for word in strip:
            if word < END:
                men ^= {word}
            elif word >= SCORE:
                pieces, board = [bits.EMPTY] * 64, Board()
                for man in men:
                    pieces[man % 64] = man // 64
                board.set_up(pieces, int(bool(word & BLACK_TO_MOVE)), 0, bits.NO_SQUARE)
                yield board, word % BLACK_TO_MOVE - ZERO_CP


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:05}.npy"


def read_shards(folder: Path) -> Strips:
    paths = sorted(folder.glob("shard-*.npy"))
    if not paths:
        raise SystemExit(f"{folder} holds no labels; run training.network.label first.")
    return np.concatenate([np.load(path, mmap_mode="r") for path in paths])
