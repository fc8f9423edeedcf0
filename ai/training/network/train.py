"""Trains the network on labelled positions, quantises it, and checks it in the engine.

A checkpoint is written beside the output after each stretch; the same command resumes from it.
"""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional
from tqdm import trange

from chess_ai.engine import kernels, weights
from chess_ai.engine.network import Accumulators, Network
from training.data import samples
from training.data.samples import Samples
from training.network.model import Batch, Model

_STEPS_PER_STRETCH = 2000
_WARM_UP_STEPS = 100
_FINAL_RATE_SHARE = 0.01
_WEIGHT_DECAY = 0.01
_WIN_CHANCE_SCALE_CP = 140
# Win chances hardly tell a rook up from a queen up, so the plain error counts a little too.
_PLAIN_ERROR_WEIGHT = 0.004
# A few labels come from tactics or hash collisions; errors beyond this pull no harder.
_OUTLIER_ERROR = 0.15
_MAX_QUANTISATION_ERROR_CP = 12


def loss_of(outputs: Tensor, targets: Tensor) -> Tensor:
    steepness = kernels.SCALE_CP / _WIN_CHANCE_SCALE_CP
    found, wanted = (outputs * steepness).sigmoid(), (targets * steepness).sigmoid()
    chances = 2 * functional.huber_loss(found, wanted, delta=_OUTLIER_ERROR)
    return chances + _PLAIN_ERROR_WEIGHT * functional.smooth_l1_loss(outputs, targets)


def train(training: Samples, held_out: Samples, options: argparse.Namespace) -> Model:
    torch.manual_seed(options.seed)
    model = Model()
    if options.start_from:
        model.load_state_dict(torch.load(options.start_from)["model"])
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=_WEIGHT_DECAY, fused=True)
    checkpoint, done = options.output.with_suffix(".checkpoint"), 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["steps"]

    progress = trange(done, options.steps, initial=done, total=options.steps, mininterval=5)
    for step in progress:
        decay = (1 + math.cos(math.pi * step / options.steps)) / 2
        share = min((step + 1) / _WARM_UP_STEPS, max(decay, _FINAL_RATE_SHARE))
        optimiser.param_groups[0]["lr"] = options.rate * share
        chosen = np.random.default_rng([options.seed, step]).integers(
            len(training), size=options.batch
        )
        batch = Batch.of(training.take(chosen))
        optimiser.zero_grad()
        torch.autograd.backward(loss_of(model(batch), batch.targets))
        optimiser.step()
        model.keep_quantisable()

        if (step + 1) % _STEPS_PER_STRETCH == 0 or step + 1 == options.steps:
            with torch.no_grad():
                batch = Batch.of(held_out)
                progress.set_postfix(held_out_loss=f"{loss_of(model(batch), batch.targets):.6f}")
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"steps": step + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
    return model


def quantisation_error_cp(model: Model, path: Path, checks: Samples) -> float:
    """The mean difference between the model and the engine's own reading of the file."""
    accumulators = Accumulators(Network(weights.load(path)))
    found = []
    for sample in checks:
        board = samples.board_of(sample)
        accumulators.set_root(board)
        found.append(accumulators.evaluate(board, 0))
    with torch.no_grad():
        expected = model(Batch.of(checks)).numpy() * kernels.SCALE_CP
    return float(np.abs(expected - found).mean())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the output of training.data.label")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=200_000)
    parser.add_argument("--batch", type=int, default=2048)
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--shards", type=int, help="use only the first so many")
    parser.add_argument("--start-from", type=Path, help="the checkpoint of an earlier run")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args(arguments)

    torch.set_num_threads(options.threads)
    everything = samples.read_shards(options.folder, options.shards)
    # A run of samples, since neighbours come from the same games.
    held = min(len(everything) // 10, 100_000)
    model = train(everything[held:], everything[:held], options)

    options.output.write_bytes(weights.pack(model.quantised()))
    error_cp = quantisation_error_cp(model, options.output, everything[: min(held, 2000)])
    print(f"Wrote {options.output}; the engine differs from the model by {error_cp:.1f} cp.")
    if error_cp > _MAX_QUANTISATION_ERROR_CP:
        raise SystemExit("That is too much: the engine does not compute what was trained.")


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # faster, but it changes the whole process
    main()
