"""The teachers' games as the student sees them: the features that it will also see in play."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from chess_ai.engine.weights import shipped_network
from chess_ai.opponent import shape
from chess_ai.opponent.features import Features
from chess_rules.inner import build_board, parse_fen

_NO_HISTORY_RATE = 0.04  # a caller may send a position alone


class Examples(NamedTuple):
    """The first three have a row for each position, and the others for each of their moves."""

    positions: NDArray[np.uint16]
    skills: NDArray[np.float32]
    counts: NDArray[np.int64]
    moves: NDArray[np.uint16]
    chances: NDArray[np.float16]

    def stretches(self, size: int) -> Iterator["Examples"]:
        """Views of `size` positions each."""
        starts = np.cumulative_sum(self.counts, include_initial=True)
        for first in range(0, len(self.counts) - size + 1, size):
            own, theirs = slice(first, first + size), slice(starts[first], starts[first + size])
            yield Examples(
                *(self.positions[own], self.skills[own], self.counts[own]),
                *(self.moves[theirs], self.chances[theirs]),
            )


def of_shard(shard: Path, cache: Path) -> Examples:
    """Shuffled. They are too many for memory, so they are kept in `cache` and mapped from there."""
    paths = [cache / f"{shard.stem}-{name}.npy" for name in Examples._fields]
    if not paths[-1].exists():
        for path, values in zip(paths, _describe(shard), strict=True):
            with path.with_suffix(".part").open("wb") as file:
                np.save(file, np.asarray(values))
            path.with_suffix(".part").rename(path)
    arrays: list[Any] = [np.asarray(np.load(path, mmap_mode="r")) for path in paths]
    return Examples(*arrays)


def skill_of(rating: int) -> float:
    return (rating - shape.MIDDLE_RATING) / shape.RATING_PER_SKILL


def replay(games: Any, rng: np.random.Generator) -> Iterator[Features]:
    """One object, filled anew for each position of a shard."""
    features = Features(shipped_network())
    choices = iter(np.split(games["moves"], games["counts"].cumsum()))
    lines = np.split(games["played"], games["plies"].cumsum()[:-1])
    for fen, line in zip(games["starts"], lines, strict=True):
        board, played = build_board(parse_fen(str(fen))), line.tolist()
        for ply, move in enumerate(played):
            known = played[:ply] if rng.random() >= _NO_HISTORY_RATE else []
            features.describe(board, known, next(choices).tolist())
            yield features
            board.make(move)


def _describe(shard: Path) -> Examples:
    games, rng = np.load(shard), np.random.default_rng(list(shard.stem.encode()))
    positions, moves = bytearray(), bytearray()
    for features in replay(games, rng):
        positions += features.of_position
        moves += features.of_moves[: features.count * shape.MOVE_FEATURES]
    counts = games["counts"].astype(np.int64)
    order = rng.permutation(len(counts))
    shifts = counts.cumsum()[order] - counts[order].cumsum()
    move_order = np.arange(counts.sum()) + np.repeat(shifts, counts[order])
    return Examples(
        np.frombuffer(positions, np.uint16).reshape(-1, shape.POSITION_FEATURES)[order],
        np.full(len(counts), skill_of(games["rating"]), np.float32),
        counts[order],
        np.frombuffer(moves, np.uint16).reshape(-1, shape.MOVE_FEATURES).take(move_order, 0),
        games["chances"][move_order],
    )
