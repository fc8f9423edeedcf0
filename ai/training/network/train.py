"""Trains the network on its teacher's scores, quantises it, and checks it in the engine.

It uses a GPU if there is one. The same command resumes from a checkpoint beside the output.
"""

import argparse
import hashlib
import math
import os
import random
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

import torch
from torch import Tensor

from chess_ai.engine import kernels
from chess_ai.engine.network import Accumulators, Network
from chess_ai.engine.weights import NETWORK_FILE
from training.descent import Schedule, descend
from training.network import inputs
from training.network.examples import Examples, Shards
from training.network.inputs import DEVICE, Batch
from training.network.model import KING_BUCKETS, Model, error
from training.network.teacher import Teacher
from training.settings import record_settings

_WEIGHT_DECAY = 0.01
_STEPS_PER_SAMPLE = 24
_FIRST_SHARE = 0.02  # of the shards, with which training starts; the rest join at a steady pace
# A stack's weights are few and coarse, so the last steps hold them still and fit the rest to them.
_HELD_SHARE = 0.04
_CHECKED_POSITIONS = 1000
_MAX_QUANTISATION_CP = 3


def train(model: Model, examples: Examples, options: argparse.Namespace) -> None:
    @lru_cache(1)
    def sample(number: int) -> list[tuple[Batch, Tensor]]:
        share = _FIRST_SHARE + number * _STEPS_PER_SAMPLE / options.steps
        positions, scores_cp = examples.sample(
            math.ceil(min(share, 1) * options.shards),
            (_STEPS_PER_SAMPLE, options.batch),
            random.Random(f"{options.seed}/{number}").getrandbits(63),
        )
        return list(zip(inputs.batches(positions, KING_BUCKETS), scores_cp, strict=True))

    def find_gradient(step: int) -> None:
        number, place = divmod(step, _STEPS_PER_SAMPLE)
        # The mean's gradient would be so small that Adam's epsilon slowed the rare inputs.
        torch.autograd.backward(model.loss(*sample(number)[place]) * options.batch)
        if 1 - step / options.steps < _HELD_SHARE:
            for parameter in model.stack_parameters():
                parameter.grad = None

    schedule = Schedule(options.steps, options.rate, _WEIGHT_DECAY)
    checkpoint = options.output.with_suffix(".checkpoint")
    descend(model, schedule, checkpoint, find_gradient, lambda: fit(model, examples, options.batch))


def as_batch(positions: Tensor) -> Batch:
    return inputs.batches(positions[None], KING_BUCKETS)[0]


def fit(model: Model, examples: Examples, count: int) -> str:
    positions, scores_cp = examples.held_out(count)
    outputs, levels = model(as_batch(positions))
    active = (levels > 0).float().mean()
    return f"held-out loss {error(outputs, scores_cp):.6f}, {active:.0%} of levels active"


def engine_scores_cp(path: Path, positions: Tensor) -> Tensor:
    accumulators, found = Accumulators(Network(NETWORK_FILE.load(path))), []
    for board in map(inputs.board_of, positions.cpu()):
        accumulators.set_root(board)
        found.append(accumulators.evaluate(board, 0))
    return torch.tensor(found, device=DEVICE)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("teacher", type=Path, help="from Stockfish's `export_net`")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=110_000)
    parser.add_argument("--batch", type=int, default=1 << 18)
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--shards", type=int, default=1600)
    parser.add_argument("--shard-size", type=int, default=1 << 20, help="a power of two")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes that play")
    options = parser.parse_args(arguments)

    names = "steps", "batch", "rate", "shards", "shard_size", "seed"
    record_settings(
        options.output.with_suffix(".json"),
        {name: getattr(options, name) for name in names}
        | {"teacher_sha256": hashlib.sha256(options.teacher.read_bytes()).hexdigest()},
    )
    shards = Shards(options.shard_size, options.seed)
    examples = Examples(Teacher(options.teacher), shards, options.shards, options.jobs)
    torch.manual_seed(options.seed)
    model = Model().to(DEVICE)
    train(model, examples, options)

    positions = examples.held_out(options.batch)[0]
    options.output.write_bytes(NETWORK_FILE.pack(model.quantised(as_batch(positions))))
    print(f"Wrote {options.output}: {fit(model, examples, options.batch)}.")
    trained_cp = model(as_batch(positions))[0][:_CHECKED_POSITIONS] * kernels.SCALE_CP
    found_cp = engine_scores_cp(options.output, positions[:_CHECKED_POSITIONS])
    difference_cp = (found_cp - trained_cp).abs().mean()
    print(f"The engine's scores differ from the model's by {difference_cp:.1f} cp.")
    if difference_cp > _MAX_QUANTISATION_CP:
        raise SystemExit("That is too much: the engine does not compute what was trained.")


if __name__ == "__main__":
    main()
