"""Trains the network on labelled positions, quantises it, and checks it in the engine.

A checkpoint is written beside the output after each stretch; the same command resumes from it.
"""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

import torch

from chess_ai.engine.network import Accumulators, Network
from chess_ai.engine.weights import NETWORK_FILE
from training.descent import Schedule, descend
from training.network import strips
from training.network.model import Model
from training.network.strips import Strips
from training.settings import record_settings

_WEIGHT_DECAY = 0.02
_MOST_HELD_OUT = 10_000
_CHECKED_STRIPS = 500


def train(training: Strips, held_out: Strips, options: argparse.Namespace) -> Model:
    torch.manual_seed(options.seed)
    model = Model()

    def find_gradient(step: int, chosen: Sequence[int]) -> None:
        model.loss(training[chosen])

    schedule = Schedule(options.steps, options.batch, options.rate, _WEIGHT_DECAY, options.seed)
    descend(
        model,
        schedule,
        len(training),
        options.output.with_suffix(".checkpoint"),
        find_gradient,
        lambda: f"held-out loss {model.loss(held_out):.6f}",
    )
    return model


def error_cp(path: Path, checks: Strips) -> float:
    """The mean difference between the labels and the engine's own reading of the file."""
    accumulators, errors = Accumulators(Network(NETWORK_FILE.load(path))), []
    for board, score_cp in strips.positions(checks):
        accumulators.set_root(board)
        errors.append(abs(accumulators.evaluate(board, 0) - score_cp))
    return fmean(errors)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="the output of training.network.label")
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=50_000)
    parser.add_argument("--batch", type=int, default=768, help="in strips")
    parser.add_argument("--rate", type=float, default=0.002)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)

    torch.set_num_threads(1)
    everything = strips.read_shards(options.folder)
    labels = json.loads((options.folder / "settings.json").read_text(encoding="utf-8"))
    settings = {name: getattr(options, name) for name in ("steps", "batch", "rate", "seed")}
    record_settings(
        options.output.with_suffix(".json"),
        settings | {"labels": labels, "strips": len(everything)},
    )
    # A run of strips, since neighbours come from the same games.
    held = min(len(everything) // 10, _MOST_HELD_OUT)
    model = train(everything[held:], everything[:held], options)

    options.output.write_bytes(NETWORK_FILE.pack(model.quantised()))
    error = error_cp(options.output, everything[: min(held, _CHECKED_STRIPS)])
    print(f"Wrote {options.output}. With it, the engine is {error:.1f} cp from held-out labels.")


if __name__ == "__main__":
    torch.set_flush_denormal(True)  # faster, but it changes the whole process
    main()
