"""Measures the rating scale at each level, and halfway between levels.

Each of those ratings plays the one below, and some play engines of known strength.
"""

import argparse
import shlex
import sys
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from statistics import fmean

from chess_ai import LEVELS
from chess_ai.opponent.levels import style_at
from training.matches import ratings
from training.matches.match import Terms, play_match, summary
from training.matches.players import Player

_SKILLS = {0: 1350, 3: 1740, 5: 2200, 10: 2790}  # Stockfish's `Skill Level`, and roughly its rating
_NEAR_ELO = 200
_LEAST_SKILL_DEPTH = 8
_NODES_THAT_HALVE_A_MATCH = 10_000
_LEAST_PAIRS = 10
_FIRST_ADJUDICATED_ELO = 2000  # only strong players can be trusted to finish what is won


def rated_player(elo: int) -> Player:
    command = f"{shlex.quote(sys.executable)} -m chess_service uci"
    options = {"UCI_LimitStrength": "true", "UCI_Elo": elo}
    return Player(str(elo), command, options, "movetime 60000")


def skill_player(skill: int, stockfish: Path) -> Player:
    # A weakened Stockfish picks its move at the depth of its skill plus one. It was rated on a
    # clock, where it searches on and fills its table for the next move, so it gets to do so here.
    limit = f"depth {max(skill + 1, _LEAST_SKILL_DEPTH)}"
    return Player(f"skill {skill}", shlex.quote(str(stockfish)), {"Skill Level": skill}, limit)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pairs", type=int, default=150, help="of games; fewer as they cost more")
    parser.add_argument("--anchor-pairs", type=int, default=20)
    parser.add_argument("--highest", type=int, default=LEVELS[-1].elo, help="rating to measure")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=Terms.jobs)
    parser.add_argument("--stockfish", type=Path, default=Path("/usr/games/stockfish"))
    options = parser.parse_args(arguments)

    names = {each.elo: f"{each.level}, {each.name}" for each in LEVELS}
    halfway = ((low + high) // 2 for low, high in pairwise(names))
    points = sorted(elo for elo in (*names, *halfway) if elo <= options.highest)
    results: dict[tuple[str, str], list[float]] = {}

    def play(elo: int, opponent: Player, pairs: int) -> None:
        adjudicate = elo >= _FIRST_ADJUDICATED_ELO
        terms = Terms(pairs, options.seed + elo, adjudicate=adjudicate, jobs=options.jobs)
        results[str(elo), opponent.name] = found = play_match(rated_player(elo), opponent, terms)
        print(f"{elo} against {opponent.name}: {summary(found)}", flush=True)

    for weaker, elo in pairwise(points):
        cost = 1 + style_at(elo).nodes / _NODES_THAT_HALVE_A_MATCH
        play(elo, rated_player(weaker), max(round(options.pairs / cost), _LEAST_PAIRS))
    for skill, skill_elo in _SKILLS.items():
        for elo in points:
            if abs(elo - skill_elo) < _NEAR_ELO:
                play(elo, skill_player(skill, options.stockfish), options.anchor_pairs)

    fitted = ratings.fit(results, {f"skill {skill}": elo for skill, elo in _SKILLS.items()})
    print("\n| Level | `elo` | Measured | Against the row above |\n|---|---|---|---|")
    for weaker, elo in pairwise([0, *points]):
        step = results.get((str(elo), str(weaker)))
        against = f"{fmean(step):.0%} of {2 * len(step)} games" if step else ""
        print(f"| {names.get(elo, '')} | {elo} | {fitted[str(elo)]} | {against} |")


if __name__ == "__main__":
    main()
