"""Labelled positions, which other processes play for while the network trains on those so far.

They stay in memory, at 34 bytes each. A shard depends only on the seed and its number, so a run
that resumes plays its shards again.
"""

import os
import random

import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.network.inputs import DEVICE
from training.network.selfplay import SelfPlay
from training.network.teacher import Teacher
from training.positions import random_start

_LABELLED_AT_ONCE = 1 << 16
_SHARDS_AHEAD = 12  # for each process


class Shards(Dataset[Tensor]):
    def __init__(self, size: int, seed: int) -> None:
        self.size, self.seed = size, seed

    def __getitem__(self, number: int) -> Tensor:
        rng = random.Random(f"{self.seed}/{number}")
        games = SelfPlay(self.size, rng.getrandbits(64))
        while not games.is_full():
            games.play(random_start(rng))
        return torch.from_numpy(games.positions)


class Examples:
    """Shard 0 is held out."""

    def __init__(self, teacher: Teacher, shards: Shards, count: int, jobs: int) -> None:
        self._teacher, self._size, self._made = teacher, shards.size, 0
        self._shards = iter(
            DataLoader(
                shards,
                batch_size=None,
                sampler=range(1 + count),
                num_workers=jobs,
                prefetch_factor=_SHARDS_AHEAD,
                worker_init_fn=_give_way,
            )
        )
        total = (1 + count) * shards.size
        self._positions = torch.empty(total, 32, dtype=torch.uint8, device=DEVICE)
        self._scores_cp = torch.empty(total, dtype=torch.int16, device=DEVICE)

    def held_out(self, count: int) -> tuple[Tensor, Tensor]:
        """Positions from all over the shard, and their scores."""
        self._make(1)
        return self._take(torch.linspace(0, self._size - 1, count, device=DEVICE).long())

    def sample(self, shards: int, shape: tuple[int, int], seed: int) -> tuple[Tensor, Tensor]:
        """Random positions from the first so many shards, and their scores."""
        self._make(1 + shards)
        dice = torch.Generator(DEVICE).manual_seed(seed)
        # Below 2 ** 32, `randint` would favour the low numbers.
        numbers = torch.randint(1 << 62, shape, generator=dice, device=DEVICE)
        return self._take(self._size + numbers % (shards * self._size))

    def _take(self, numbers: Tensor) -> tuple[Tensor, Tensor]:
        positions = self._positions.view(torch.int64)[numbers].view(torch.uint8)
        return positions, self._scores_cp[numbers].float()

    def _make(self, shards: int) -> None:
        while self._made < shards:
            span = slice(self._made * self._size, (self._made + 1) * self._size)
            self._positions[span] = next(self._shards)
            rows = self._positions[span].view(-1, min(self._size, _LABELLED_AT_ONCE), 32)
            self._scores_cp[span] = self._teacher.scores_cp(rows).flatten()
            self._made += 1


def _give_way(worker: int) -> None:
    """The GPU idles whenever the process that drives it waits for a core."""
    os.nice(19)
