"""Plays the engine with other settings against itself, at two budgets ten times apart.

The clocks count nodes, so a seed gives the same games on any machine, however busy.
"""

import argparse
import random
from collections.abc import Mapping, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

from chess_ai.engine import scores
from chess_ai.engine.deepening import Engine, Limits
from chess_ai.engine.memory import allocate
from chess_ai.engine.settings import Settings
from chess_ai.engine.timing import allot_time
from chess_rules import Colour, Game
from chess_rules.inner import notation
from training.matches.match import Terms, play_pair, summary
from training.matches.players import Answer

DEFAULTS: dict[str, int] = {
    name: getattr(Settings(), name) for name in dir(Settings()) if not name.startswith("_")
}
_NODES_PER_MS = 1500  # about the engine's speed
_TABLE_MIB = 4


class Candidate(Engine):
    def __init__(self, name: str, changes: Mapping[str, int]) -> None:
        super().__init__(allocate(_TABLE_MIB))
        self.name = name
        for setting, value in changes.items():
            setattr(self.search.settings, setting, value)

    def elapsed_ms(self, started: float) -> float:
        return self.search.nodes / _NODES_PER_MS

    def new_game(self, seed: int) -> None:
        self.clear()

    def choose(self, game: Game, clocks_ms: Mapping[Colour, float], increment_ms: int) -> Answer:
        allotted = allot_time(clocks_ms[game.status.turn], increment_ms, 0, self.search.settings)
        nodes = int(allotted.most_ms * _NODES_PER_MS)
        result = self.think(game, Limits(nodes=nodes, target_ms=allotted.target_ms))
        best = result.variations[0]
        score_cp = scores.clamp(best.score, -scores.MAX_EVALUATION, scores.MAX_EVALUATION)
        return Answer(notation.format_uci(best.moves[0], False), score_cp, result.time_ms)


def play_settings(
    first: Mapping[str, int], second: Mapping[str, int], base_s: float, seed: int
) -> float:
    """The first's mean score in a pair of games, with a hundredth of `base_s` added each move."""
    terms = Terms(1, base_s=base_s, increment_s=base_s / 100, adjudicate=True)
    return play_pair(Candidate("first", first), Candidate("second", second), seed, terms)


def read_change(text: str) -> tuple[str, int]:
    name, _, value = text.partition("=")
    if name not in DEFAULTS or not value.isdecimal() or not int(value):
        raise argparse.ArgumentTypeError(f"{text} does not give a setting a positive integer")
    return name, int(value)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("changes", nargs="+", type=read_change, metavar="NAME=VALUE")
    parser.add_argument("--base", type=float, default=0.2, help="the shorter clock, in seconds")
    parser.add_argument("--pairs", type=int, nargs=2, default=(1000, 300), help="at each budget")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=Terms.jobs)
    options = parser.parse_args(arguments)

    rng = random.Random(options.seed)
    with ProcessPoolExecutor(options.jobs) as pool:
        for base_s, count in zip((options.base, 10 * options.base), options.pairs, strict=True):
            play = partial(play_settings, dict(options.changes), {}, base_s)
            results = pool.map(play, [rng.getrandbits(32) for _ in range(count)])
            if pairs := list(tqdm(results, total=count, unit="pair", leave=False)):
                print(f"At {base_s:g} s, the changes scored {summary(pairs)}", flush=True)


if __name__ == "__main__":
    main()
