"""The training loop that both networks share."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from tqdm import trange

_STEPS_PER_CHECKPOINT = 2000
_WARM_UP_STEPS = 200


class Schedule(NamedTuple):
    """The learning rate falls in a straight line from `rate` to nothing."""

    steps: int
    examples_per_step: int
    rate: float
    weight_decay: float
    seed: int


def descend(
    model: torch.nn.Module,
    schedule: Schedule,
    examples: int,
    checkpoint: Path,
    find_gradient: Callable[[int, Sequence[int]], None],
    describe: Callable[[], str],
    after_step: Callable[[], None] = lambda: None,
) -> None:
    """Resumes from `checkpoint`, if it exists, and ends as a run that was never stopped would.

    `find_gradient` gets the step's number and those of its examples, and sets each `grad`.
    """
    steps, per_step = schedule.steps, schedule.examples_per_step
    optimiser = torch.optim.AdamW(
        model.parameters(), weight_decay=schedule.weight_decay, fused=True
    )
    done = 0
    if checkpoint.exists():
        state = torch.load(checkpoint)
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["steps"]

    rng, epochs = np.random.default_rng(schedule.seed), steps * per_step // examples + 1
    order = np.concatenate([rng.permutation(examples) for _ in range(epochs)])
    progress = trange(done, steps, initial=done, total=steps, mininterval=5)
    for step in progress:
        share = min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
        optimiser.param_groups[0]["lr"] = schedule.rate * share
        optimiser.zero_grad()
        find_gradient(step, order[step * per_step :][:per_step].tolist())
        optimiser.step()
        after_step()

        if (step + 1) % _STEPS_PER_CHECKPOINT == 0 or step + 1 == steps:
            progress.set_postfix_str(describe())
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"steps": step + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
