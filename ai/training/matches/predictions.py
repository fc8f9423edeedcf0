"""Checks `predict` against the people in a file of rated games.

It gives how often the likeliest move was the person's, and how right its probability was.
"""

import argparse
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from tqdm import tqdm

from chess_ai import predict
from training.matches.people import Decision, decisions_in

_BANDS = 5


class Guess(NamedTuple):
    probability: float
    is_right: bool


def guess(decision: Decision) -> Guess:
    likeliest = predict(decision.game, decision.rating).moves[0]
    return Guess(likeliest.probability, likeliest.move.uci == decision.move)


def row(name: str, guesses: Sequence[Guess]) -> str:
    expected, found = map(fmean, zip(*guesses, strict=True))
    return f"| {name} | {len(guesses):,} | {expected:.1%} | {found:.1%} |"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pgn", type=Path, help="such as a part of a month of database.lichess.org")
    options = parser.parse_args(arguments)

    guesses = [guess(each) for each in tqdm(decisions_in(options.pgn), "moves")]
    if not guesses:
        raise SystemExit(f"{options.pgn} holds no rated game that is slower than bullet.")
    bands: list[list[Guess]] = [[] for _ in range(_BANDS)]
    for each in guesses:
        bands[min(int(each.probability * _BANDS), _BANDS - 1)].append(each)
    print("| The likeliest move's `probability` | Positions | Its mean | The person played it |")
    print("|---|---:|---:|---:|")
    for index, band in enumerate(bands):
        if band:
            print(row(f"{index / _BANDS:.0%} to {(index + 1) / _BANDS:.0%}", band))
    print(row("All", guesses))


if __name__ == "__main__":
    main()
