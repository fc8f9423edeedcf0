"""Trains the policy network on the teachers' games, quantises it, and checks it in the engine.

A checkpoint is written beside the output after each stretch; the same command resumes from it.
"""

import argparse
import zlib
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import tqdm

from chess_ai.engine.weights import NETWORK_FILE
from chess_ai.opponent import shape
from chess_ai.opponent.policy import Policy
from chess_ai.opponent.weights import POLICY_FILE
from training.descent import Schedule, descend
from training.policy import examples, shards
from training.policy.examples import Examples
from training.policy.model import Model, side_by_side
from training.settings import record_settings

_STRETCH = 32  # positions that are read together; they share a teacher
_ROUNDED_SHARE = 0.03  # the last steps adapt the network to its rounding
_WEIGHT_DECAY = 0.15
_LIKELY_CHANCE = 0.015
_LEAST_ODDS = 0.2
_HELD_OUT_STRETCHES = 250
_MAX_QUANTISATION_ERROR = 0.1


def joined(stretches: Sequence[Examples]) -> Examples:
    arrays: list[Any] = [np.concatenate(each) for each in zip(*stretches, strict=True)]
    return Examples(*arrays)


def loss_of(model: Model, batch: Examples, rng: np.random.Generator, rounded: bool) -> Tensor:
    """Cross-entropy. Most moves are unlikely, so a weighted sample of those stands for them all."""
    odds = (batch.chances.astype(np.float32) / _LIKELY_CHANCE).clip(_LEAST_ODDS, 1)
    kept = rng.random(len(odds)) < odds
    counts = np.add.reduceat(kept, batch.counts.cumsum() - batch.counts, dtype=np.int64)
    batch = batch._replace(
        counts=counts, moves=batch.moves.compress(kept, 0), chances=(batch.chances / odds)[kept]
    )
    logits = model(batch, rounded) - torch.from_numpy(np.log(odds[kept]))
    found, wanted = side_by_side(logits, batch)
    return -(found * wanted).sum(1).mean()


@torch.no_grad()
def likeness(model: Model, batch: Examples) -> str:
    """How far it is from the teacher, in nats, and how often their favourite moves are the same."""
    found, wanted = side_by_side(model(batch, rounded=True), batch)
    divergence = functional.kl_div(found, wanted, reduction="batchmean")
    same = (found.argmax(1) == wanted.argmax(1)).float().mean()
    return f"divergence {divergence:.4f}, same favourite {same:.1%}"


def train(stretches: list[Examples], held_out: Examples, options: argparse.Namespace) -> Model:
    torch.manual_seed(options.seed)
    model = Model()

    per_step, shuffler = options.batch // _STRETCH, np.random.default_rng(options.seed)
    epochs = options.steps * per_step // len(stretches) + 1
    order = np.concatenate([shuffler.permutation(len(stretches)) for _ in range(epochs)])

    def find_gradient(step: int) -> None:
        batch = joined([stretches[each] for each in order[step * per_step :][:per_step]])
        rng = np.random.default_rng([options.seed, step])
        rounded = 1 - step / options.steps < _ROUNDED_SHARE
        torch.autograd.backward(loss_of(model, batch, rng, rounded))

    descend(
        model,
        Schedule(options.steps, options.rate, _WEIGHT_DECAY),
        options.output.with_suffix(".checkpoint"),
        find_gradient,
        lambda: likeness(model, held_out),
        model.keep_quantisable,
    )
    return model


@torch.no_grad()
def quantisation_error(model: Model, path: Path, shard: Path) -> float:
    """The mean difference between the model's logits and the engine's, from the file."""
    policy, rating, errors = Policy(POLICY_FILE.load(path)), 1300, []
    for features in islice(examples.replay(np.load(shard), np.random.default_rng(0)), 300):
        moves = np.array(features.of_moves).reshape(-1, shape.MOVE_FEATURES)[: features.count]
        counts, skills = (
            np.array([features.count]),
            np.array([examples.skill_of(rating)], np.float32),
        )
        batch = Examples(np.array([features.of_position]), skills, counts, moves, np.empty(0, "f2"))
        found = np.array(policy.logits(features, rating)) / shape.ONE
        errors.append(np.abs(model(batch, rounded=True).numpy() - found).mean())
    return float(np.mean(errors))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the output of training.policy.label")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=12_000)
    parser.add_argument("--batch", type=int, default=256, help=f"a multiple of {_STRETCH}")
    parser.add_argument("--rate", type=float, default=0.003)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", type=int, help="use only the first so many")
    options = parser.parse_args(arguments)

    torch.set_num_threads(1)
    paths = shards.paths_in(options.folder)[: options.shards]
    if len(paths) < 2:
        raise SystemExit(f"{options.folder} needs two shards; run training.policy.label first.")
    settings = {name: getattr(options, name) for name in ("steps", "batch", "rate", "seed")}
    record_settings(options.output.with_suffix(".json"), settings | {"shards": len(paths)})
    # The features include the evaluation, so each evaluation network has its own.
    network = zlib.crc32(NETWORK_FILE.shipped.read_bytes())
    cache = options.folder / f"features-{shape.POSITION_ROWS}-{shape.MOVE_ROWS}-{network:08x}"
    cache.mkdir(exist_ok=True)
    *used, held_out = (
        list(examples.of_shard(path, cache).stretches(_STRETCH)) for path in tqdm(paths, "features")
    )
    stretches = [stretch for shard in used for stretch in shard]
    checks = joined(held_out[:_HELD_OUT_STRETCHES])
    model = train(stretches, checks, options)

    options.output.write_bytes(POLICY_FILE.pack(model.quantised()))
    error = quantisation_error(model, options.output, paths[-1])
    print(f"Wrote {options.output}: {likeness(model, checks)}.")
    print(f"The engine's logits differ from the model's by {error:.3f}.")
    if error > _MAX_QUANTISATION_ERROR:
        raise SystemExit("That is too much: the engine does not compute what was trained.")


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # faster, but it changes the whole process
    main()
