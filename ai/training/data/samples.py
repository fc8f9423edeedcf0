"""The format of labelled positions on disk."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chess_rules.inner import Board, bits, notation

# Both fields are from the mover's side, as if the mover were White. `men` holds
# piece * 64 + square, highest first, so the other king and the mover's lead; then NOBODY.
SAMPLE = np.dtype([("men", "<i2", 32), ("score_cp", "<i2")])
NOBODY = -1

Samples = NDArray[np.void]

_SQUARE_BY_SQUARE = str.maketrans(
    {letter: chr(piece) for piece, letter in enumerate(notation.PIECE_LETTERS)}
    | {str(gap): chr(bits.EMPTY) * gap for gap in range(1, 9)}
    | {"/": ""}
)


def encode(fens: Sequence[str], scores_cp: Sequence[int]) -> Samples:
    placements = "".join(fen.partition(" ")[0] for fen in fens).translate(_SQUARE_BY_SQUARE)
    pieces = np.frombuffer(placements.encode(), np.uint8).reshape(-1, 64).astype(np.int16)
    black = np.array([" b " in fen for fen in fens], np.int16)[:, None]
    squares = np.arange(64, dtype=np.int16) ^ 56  # FEN starts at a8
    men = np.where(pieces == bits.EMPTY, NOBODY, (pieces ^ black) * 64 + (squares ^ 56 * black))
    samples = np.empty(len(fens), SAMPLE)
    samples["men"] = np.sort(men)[:, :31:-1]
    samples["score_cp"] = scores_cp
    return samples


def board_of(sample: np.void) -> Board:
    pieces = [bits.EMPTY] * 64
    for man in sample["men"].tolist():
        if man != NOBODY:
            pieces[man % 64] = man // 64
    board = Board()
    board.set_up(pieces, bits.WHITE, 0, bits.NO_SQUARE)
    return board


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"shard-{number:05}.bin"


def read_shards(folder: Path, count: int | None = None) -> Samples:
    paths = sorted(folder.glob("shard-*.bin"))[:count]
    if not paths:
        raise SystemExit(f"{folder} holds no labelled positions; run training.data.label first.")
    return np.concatenate([np.fromfile(path, SAMPLE) for path in paths])
