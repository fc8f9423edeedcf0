"""Rates the eight levels: each plays the one below, and some play engines of known strength."""

import argparse
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from chess_ai import LEVELS
from training.matches import ratings
from training.matches.match import Terms, play_match, summary
from training.matches.players import Player

# For each `Skill Level` of Stockfish: its approximate rating, and the levels that are near it.
_SKILLS = {0: (1350, (3, 4)), 3: (1740, (4, 5)), 5: (2200, (5, 6)), 10: (2790, (7,))}
_LEAST_SKILL_DEPTH = 8
_STEP_PAIRS = (150, 150, 150, 150, 150, 50, 25)
_FIRST_ADJUDICATED_LEVEL = 7


def level_player(level: int) -> Player:
    command = f"{shlex.quote(sys.executable)} -m chess_service uci"
    return Player(f"level {level}", command, {"Level": level}, "movetime 60000")


def skill_player(skill: int, stockfish: Path) -> Player:
    # A weakened Stockfish picks its move at the depth of its skill plus one. It was rated on a
    # clock, where it searches on and fills its table for the next move, so it gets to do so here.
    limit = f"depth {max(skill + 1, _LEAST_SKILL_DEPTH)}"
    return Player(f"skill {skill}", shlex.quote(str(stockfish)), {"Skill Level": skill}, limit)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--pairs",
        type=int,
        nargs=len(_STEP_PAIRS),
        default=_STEP_PAIRS,
        help="of games for each step, from 2 against 1",
    )
    parser.add_argument("--anchor-pairs", type=int, default=20)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=Terms.jobs)
    parser.add_argument("--stockfish", type=Path, default=Path("/usr/games/stockfish"))
    options = parser.parse_args(arguments)

    results: dict[tuple[str, str], list[float]] = {}

    def play(level: int, opponent: Player, pairs: int) -> None:
        # Only strong players can be trusted to finish what they know to be won.
        adjudicate = level >= _FIRST_ADJUDICATED_LEVEL
        terms = Terms(pairs, options.seed, adjudicate=adjudicate, jobs=options.jobs)
        player = level_player(level)
        results[player.name, opponent.name] = found = play_match(player, opponent, terms)
        print(f"{player.name} against {opponent.name}: {summary(found)}", flush=True)

    for level, pairs in enumerate(options.pairs, 2):
        play(level, level_player(level - 1), pairs)
    for skill, (_, levels) in _SKILLS.items():
        for level in levels:
            play(level, skill_player(skill, options.stockfish), options.anchor_pairs)

    fitted = ratings.fit(results, {f"skill {skill}": elo for skill, (elo, _) in _SKILLS.items()})
    print("\n| Level | Name | Elo | Against the level below |\n|---|---|---|---|")
    for each in LEVELS:
        name = f"level {each.level}"
        step = results.get((name, f"level {each.level - 1}"))
        against = f"{fmean(step):.0%} of {2 * len(step)} games" if step else ""
        print(f"| {each.level} | {each.name} | {fitted[name]} | {against} |")


if __name__ == "__main__":
    main()
