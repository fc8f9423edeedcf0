"""Tunes the search's settings in self-play, by simultaneous perturbation (SPSA).

In each pair of games, every setting is a little higher for one side and as much lower for the
other, and then moves toward the winner's. The same command resumes from the output, and gives the
same values with any number of jobs.
"""

import argparse
import json
import math
import random
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from tqdm import trange

from training.matches.match import Terms
from training.matches.trial import DEFAULTS, play_settings
from training.settings import record_settings

_PAIRS_PER_STEP = 16  # from the same values, so that they can be played side by side
_SPREAD = 0.25  # of a setting's default, by which each side differs from its value


def slopes(values: Mapping[str, float], base_s: float, seed: int) -> dict[str, float]:
    """Plays one pair. Each setting gets its perturbation, times the games that this won by."""
    rng = random.Random(seed)
    shifts = {name: rng.choice((-1, 1)) * max(_SPREAD * DEFAULTS[name], 1) for name in values}
    # Rounding at random lets a small setting feel how near it is to the next integer.
    rounding = {name: rng.random() for name in values}
    first, second = (
        {
            name: max(math.floor(value + sign * shifts[name] + rounding[name]), 1)
            for name, value in values.items()
        }
        for sign in (1, -1)
    )
    lead = 4 * play_settings(first, second, base_s, seed) - 2
    return {name: lead * shift for name, shift in shifts.items()}


def tune(options: argparse.Namespace) -> dict[str, float]:
    done, values = 0, {name: float(DEFAULTS[name]) for name in options.only}
    if options.output.exists():
        state = json.loads(options.output.read_text(encoding="utf-8"))
        done, values = state["steps"], state["values"]
    with ProcessPoolExecutor(options.jobs) as pool:
        for step in trange(done, options.steps, initial=done, total=options.steps):
            rng = random.Random(f"{options.seed}/{step}")
            seeds = [rng.getrandbits(32) for _ in range(_PAIRS_PER_STEP)]
            found = list(pool.map(partial(slopes, values, options.base), seeds))
            rate = options.rate * (1 - step / options.steps)
            for name in values:
                values[name] = max(values[name] + rate * sum(each[name] for each in found), 1)
            unfinished = options.output.with_suffix(".part")
            state = {"steps": step + 1, "values": values}
            unfinished.write_text(json.dumps(state, indent=2) + "\n", encoding="utf-8")
            unfinished.replace(options.output)
    return values


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--only", nargs="+", choices=DEFAULTS, default=[*DEFAULTS], metavar="NAME")
    parser.add_argument("--steps", type=int, default=500, help=f"of {_PAIRS_PER_STEP} pairs")
    parser.add_argument("--base", type=float, default=1, help="the clock, in seconds")
    parser.add_argument("--rate", type=float, default=0.015, help="at first; it falls to nothing")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=Terms.jobs)
    options = parser.parse_args(arguments)

    names = "only", "steps", "base", "rate", "seed"
    record_settings(
        options.output.with_suffix(".settings.json"),
        {name: getattr(options, name) for name in names} | {"defaults": DEFAULTS},
    )
    tuned = {name: round(value) for name, value in tune(options).items()}
    print(*(f"{name}={value}" for name, value in tuned.items() if value != DEFAULTS[name]))


if __name__ == "__main__":
    main()
