"""The format of the teachers' games on disk."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from chess_rules.inner import Board, notation


@dataclass
class LabelledGame:
    """Before each move that was `played`: the legal moves, and the teacher's chance for each."""

    start: Board
    played: list[int] = field(default_factory=list)
    moves: list[NDArray[np.uint16]] = field(default_factory=list)
    chances: list[NDArray[np.float32]] = field(default_factory=list)

    def add(self, played: int, moves: NDArray[np.uint16], chances: NDArray[np.float32]) -> None:
        self.played.append(played)
        self.moves.append(moves)
        self.chances.append(chances)


def path_of(folder: Path, number: int) -> Path:
    return folder / f"games-{number:05}.npz"


def paths_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("games-*.npz"))


def write(path: Path, rating: int, games: Sequence[LabelledGame]) -> None:
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        np.savez(
            file,
            rating=rating,
            starts=[notation.format_fen(game.start) for game in games],
            plies=[len(game.played) for game in games],
            played=np.array([move for game in games for move in game.played], np.uint16),
            counts=np.array([len(moves) for game in games for moves in game.moves], np.uint16),
            moves=np.concatenate([moves for game in games for moves in game.moves]),
            chances=np.concatenate([each for game in games for each in game.chances], dtype="f2"),
        )
    unfinished.rename(path)
