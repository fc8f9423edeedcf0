"""Lets Stockfish's network play itself, and keeps its scores of the quiet positions.

Each shard depends only on the settings and its number, so a stopped run resumes where it left off.
"""

import argparse
import hashlib
import os
import random
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
from tqdm import tqdm

from training.network import strips
from training.network.selfplay import SelfPlay
from training.network.teacher import Teacher
from training.positions import random_start
from training.settings import record_settings


def write_shard(number: int, options: argparse.Namespace) -> None:
    rng = random.Random(f"{options.seed}/{number}")
    games = SelfPlay(Teacher(options.teacher), options.shard_size, rng.getrandbits(64))
    while not games.is_full():
        games.play(random_start(rng))
    path = strips.shard_path(options.folder, number)
    with path.with_suffix(".part").open("wb") as unfinished:
        np.save(unfinished, games.strips)
    path.with_suffix(".part").rename(path)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path, help="from Stockfish 15.1's `export_net`")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=64)
    parser.add_argument("--shard-size", type=int, default=100_000, help="in strips")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    options = parser.parse_args(arguments)

    options.folder.mkdir(parents=True, exist_ok=True)
    record_settings(
        options.folder / "settings.json",
        {
            "teacher_sha256": hashlib.sha256(options.teacher.read_bytes()).hexdigest(),
            "seed": options.seed,
            "shard_size": options.shard_size,
        },
    )
    missing = [
        n for n in range(options.shards) if not strips.shard_path(options.folder, n).exists()
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        written = pool.map(partial(write_shard, options=options), missing)
        for _ in tqdm(written, "shards", options.shards, initial=options.shards - len(missing)):
            pass


if __name__ == "__main__":
    main()
