"""Compares levels 1 to 5 with the people in a file of rated games, in the people's own positions.

It gives how often a level plays their move, and the `elo` whose moves are as good as theirs.
"""

import argparse
import random
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from chess_ai import LEVELS, analyse, choose_move
from chess_ai.values import win_chance
from chess_rules import Game, read_pgn

_LEVELS = LEVELS[:5]
_KNOWN_PLIES = 10  # of an opening, which tell nothing
_BANDS = (range(800, 1300), range(1300, 1700), range(1700, 2100), range(2100, 2500))
_JUDGE_DEPTH = 7
_RESAMPLES = 1000


class Decision(NamedTuple):
    game: Game
    move: str
    rating: int


def decisions_in(path: Path) -> Iterator[Decision]:
    """Bullet games are left out, since the clock makes their moves."""
    for entry in read_pgn(path):
        ratings = [entry.tags.get(tag, "") for tag in ("WhiteElo", "BlackElo")]
        is_bullet = "bullet" in entry.tags.get("Event", "").lower()
        if (
            entry.game
            and "FEN" not in entry.tags
            and all(map(str.isdigit, ratings))
            and not is_bullet
        ):
            game = Game(draw_rules="off")
            for ply, move in enumerate(entry.game.history):
                if ply >= _KNOWN_PLIES:
                    yield Decision(game, move, int(ratings[ply % 2]))
                game = game.play(move)


def compare(decision: Decision, seed: int) -> list[tuple[bool, float]]:
    """For each level: whether it plays the same move, and how much more its own is worth."""
    game = decision.game
    worth = cache(lambda move: _win_chance_after(game.play(move)))
    moves = (choose_move(game, each.level, seed=seed).move.uci for each in _LEVELS)
    return [
        (True, 0) if move == decision.move else (False, worth(move) - worth(decision.move))
        for move in moves
    ]


def _win_chance_after(game: Game) -> float:
    """For the side that has just moved."""
    if game.status.over:
        return 1 if game.status.winner else 0.5
    search = analyse(game, depth=_JUDGE_DEPTH)[0].search
    sign = 1 if game.status.turn == "black" else -1
    if search.score_cp is None:
        return float(sign * (search.mate or 0) > 0)
    return win_chance(sign * search.score_cp) / 100


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, help="such as a part of a month of database.lichess.org")
    parser.add_argument("--moves", type=int, default=6000, help="how many to sample")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)

    decisions = list(decisions_in(options.pgn))
    if not decisions:
        raise SystemExit(f"{options.pgn} holds no rated game that is slower than bullet.")
    sample = random.Random(options.seed).sample(decisions, min(options.moves, len(decisions)))
    found = np.array([compare(each, seed) for seed, each in enumerate(tqdm(sample, "moves"))])
    same, gains = found[:, :, 0], found[:, :, 1]
    for level, share in zip(_LEVELS, same.mean(0), strict=True):
        print(f"Level {level.level} plays {share:.1%} of {len(sample)} moves.")

    rng, elos = np.random.default_rng(options.seed), [each.elo for each in _LEVELS]
    print("\n| Their rating | Moves | Equal `elo` | 95% interval |\n|---|---|---|---|")
    for band in _BANDS:
        if rows := [row for row, each in enumerate(sample) if each.rating in band]:
            means = (gains[rng.choice(rows, len(rows))].mean(0) for _ in range(_RESAMPLES))
            equals = [np.interp(0, np.sort(mean), elos) for mean in means]
            low, middle, high = np.percentile(equals, [2.5, 50, 97.5]).round(-1)
            rating = fmean(sample[row].rating for row in rows)
            print(f"| {rating:.0f} | {len(rows)} | {middle:.0f} | {low:.0f} to {high:.0f} |")


if __name__ == "__main__":
    main()
