"""Lets the teachers play themselves, and keeps the chance that they give to every legal move.

Each shard has one teacher, and depends only on the seed and its number, so a stopped run resumes
where it left off.
"""

import argparse
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from chess_rules.inner import STARTING_FEN, Board, bits, build_board, mating, movegen, parse_fen
from training import positions
from training.policy import shards
from training.policy.shards import LabelledGame
from training.policy.teacher import HISTORY, Teacher, outputs_of, snapshot
from training.settings import record_settings

_GAMES_AT_ONCE = 32
_ROUNDS_BEFORE_QUANTISING = 100
# Each side draws one. The high ones lead to the positions that beginners reach.
_TEMPERATURES = [0.6, 0.8, 1, 1, 1, 1, 1.2, 1.5, 2]
_MAX_PLIES = 200
_MAX_QUIET_PLIES = 30
_BARE_MEN = 3
_BARE_STOP_RATE = 0.06  # people resign, where the teacher would play on


class _Player:
    """One game in progress."""

    def __init__(self, rng: random.Random) -> None:
        standard = build_board(parse_fen(STARTING_FEN))
        self.board = standard if rng.random() < 0.88 else positions.unusual_start(rng)
        self.game = LabelledGame(self.board.copy())
        self.moves = movegen.legal_moves(self.board)
        # Leela's format has nothing before the first move, and repeats any other start.
        self.past = np.zeros((HISTORY, 13), np.uint64)
        self.past[: 1 if self.board is standard else HISTORY] = snapshot(self.board, False)
        self._temperatures = rng.choices(_TEMPERATURES, k=2)
        self._seen = {self.board.key}

    def advance(self, logits: NDArray[np.float32], rng: random.Random) -> bool:
        """Plays a move, and says whether the game is worth going on with."""
        board, moves = self.board, np.array(self.moves, np.uint16)
        legal = logits[outputs_of(moves, board.turn)]
        weights = np.exp(legal - legal.max())
        (move,) = rng.choices(
            self.moves, (weights ** (1 / self._temperatures[board.turn])).tolist()
        )
        self.game.add(move, moves, weights / weights.sum())
        board.make(move)
        self.moves = movegen.legal_moves(board)
        self.past[1:] = self.past[:-1]
        self.past[0] = snapshot(board, board.key in self._seen)
        self._seen.add(board.key)
        return not (
            not self.moves
            or len(self.game.played) >= _MAX_PLIES
            or board.halfmove_clock > _MAX_QUIET_PLIES
            or mating.lacks_material(board, bits.BOTH_SIDES)
            or (_men(board) <= _BARE_MEN and rng.random() < _BARE_STOP_RATE)
        )


def _men(board: Board) -> int:
    return sum(board.pieces(kind, board.turn).bit_count() for kind in range(6))


def self_play(teacher: Teacher, size: int, rng: random.Random) -> list[LabelledGame]:
    players = [_Player(rng) for _ in range(_GAMES_AT_ONCE)]
    games = [player.game for player in players]
    for round_number in range(size // _GAMES_AT_ONCE):
        if round_number == _ROUNDS_BEFORE_QUANTISING:
            teacher.quantise()
        pasts = np.stack([player.past for player in players])
        for index, logits in enumerate(teacher.logits([each.board for each in players], pasts)):
            if not players[index].advance(logits, rng):
                players[index] = _Player(rng)
                games.append(players[index].game)
    return [game for game in games if game.played]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teachers", type=Path, help="a folder of maia-RATING.pb.gz files")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=15)
    parser.add_argument("--shard-size", type=int, default=64_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)

    teachers = sorted(options.teachers.glob("maia-*.pb.gz"))
    if not teachers:
        raise SystemExit(f"{options.teachers} holds no maia-RATING.pb.gz file.")
    torch.set_num_threads(1)
    options.folder.mkdir(parents=True, exist_ok=True)
    settings = {"seed": options.seed, "shard_size": options.shard_size}
    record_settings(
        options.folder / "settings.json", settings | {"teachers": [each.name for each in teachers]}
    )
    for number in tqdm(range(options.shards), "shards"):
        path, teacher = shards.path_of(options.folder, number), teachers[number % len(teachers)]
        if not path.exists():
            rng = random.Random(f"{options.seed}/{number}")
            games = self_play(Teacher(teacher), options.shard_size, rng)
            shards.write(path, int(teacher.name.removeprefix("maia-").partition(".")[0]), games)


if __name__ == "__main__":
    main()
