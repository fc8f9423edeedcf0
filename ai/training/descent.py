"""The training loop that both networks share."""

import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import torch
from tqdm import trange

_SECONDS_PER_CHECKPOINT = 60
_WARM_UP_STEPS = 200


class Schedule(NamedTuple):
    """The learning rate falls in a straight line from `rate` to nothing."""

    steps: int
    rate: float
    weight_decay: float


def descend(
    model: torch.nn.Module,
    schedule: Schedule,
    checkpoint: Path,
    find_gradient: Callable[[int], None],
    describe: Callable[[], str],
    after_step: Callable[[], None] = lambda: None,
) -> None:
    """Resumes from `checkpoint`, if it exists, and ends as a run that was never stopped would.

    `find_gradient` gets the step's number, and sets each `grad`.
    """
    optimiser = torch.optim.AdamW(
        model.parameters(), weight_decay=schedule.weight_decay, fused=True
    )
    done, steps, saved_at = 0, schedule.steps, time.monotonic()
    if checkpoint.exists():
        state = torch.load(checkpoint, map_location="cpu")
        model.load_state_dict(state["model"])
        optimiser.load_state_dict(state["optimiser"])
        done = state["steps"]

    progress = trange(done, steps, initial=done, total=steps, mininterval=5)
    for step in progress:
        share = min((step + 1) / _WARM_UP_STEPS, 1 - step / steps)
        optimiser.param_groups[0]["lr"] = schedule.rate * share
        optimiser.zero_grad()
        find_gradient(step)
        optimiser.step()
        after_step()

        if time.monotonic() - saved_at >= _SECONDS_PER_CHECKPOINT or step + 1 == steps:
            progress.set_postfix_str(describe())
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"steps": step + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
