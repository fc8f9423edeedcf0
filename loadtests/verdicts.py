"""Compares the review of games with the scores that they hold as `[%eval]`, such as Lichess's."""

import argparse
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

import chess.pgn

from chess_ai import PlyReview, Verdict, accuracy_of, review_game
from chess_ai.coach import scale
from chess_rules import Game
from loadtests.bench.measuring import share, table
from loadtests.scores import games_in, least_elo, white_chances

_SHORTEST_GAME = 20
_START_CP = 20
_THEIR_BLUNDER, _LEAST_CONFIRMATION = 20, 5  # points of winning chances
# In a decided game a lost queen costs few points, and is a blunder all the same.
_DECIDED_CP = 500


class Pair(NamedTuple):
    ours: PlyReview
    their_loss: float
    is_decided: bool


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m loadtests.verdicts", description=__doc__)
    parser.add_argument("pgn", type=Path, help="games, of which those with scores are taken")
    parser.add_argument("--least-elo", type=int, default=0, help="of both players")
    options = parser.parse_args()
    rated = (each for each in games_in(options.pgn) if least_elo(each) >= options.least_elo)
    games = [list(pairs(each)) for each in rated if len(_scored(each)) >= _SHORTEST_GAME]
    if not games:
        parser.error(f"it needs a game with scores for {_SHORTEST_GAME} plies or more")

    plies = [pair for game in games for pair in game]
    caught = [
        ours.verdict in (Verdict.MISTAKE, Verdict.BLUNDER)
        for ours, their_loss, _ in plies
        if their_loss >= _THEIR_BLUNDER
    ]
    confirmed = [
        their_loss >= _LEAST_CONFIRMATION
        for ours, their_loss, is_decided in plies
        if ours.verdict is Verdict.BLUNDER and (their_loss >= _LEAST_CONFIRMATION or not is_decided)
    ]
    gaps = [_accuracy_gap(game[first::2]) for game in games for first in (0, 1)]
    figures = [
        ["Their blunders that are a `mistake` or `blunder` here", share(caught)],
        ["Our blunders that lose at least 5 points by their scores", share(confirmed)],
        ["The mean difference in a side's accuracy", f"{fmean(map(abs, gaps)):.1f} points"],
        ["How much higher ours is on average", f"{fmean(gaps):.1f} points"],
    ]
    print(table(["Measure", f"{len(games)} games"], figures))


def pairs(game: chess.pgn.Game) -> Iterator[Pair]:
    moves = [move.uci() for move in game.mainline_moves()]
    review = review_game(Game(start_fen=game.board().fen(), history=moves))
    before = white_chances(game) or scale.win_chance(_START_CP)
    for ours, node in zip(review.plies, _scored(game), strict=False):
        after = white_chances(node) or 0
        loss = after - before if node.turn() == chess.WHITE else before - after
        yield Pair(ours, max(loss, 0), max(after, 100 - after) >= scale.win_chance(_DECIDED_CP))
        before = after


def _scored(game: chess.pgn.Game) -> list[chess.pgn.ChildNode]:
    return list(takewhile(lambda node: node.eval() is not None, game.mainline()))


def _accuracy_gap(side: list[Pair]) -> float:
    theirs = scale.side_accuracy([scale.move_accuracy(each.their_loss) for each in side])
    return (accuracy_of([each.ours for each in side]) or 0) - theirs


if __name__ == "__main__":
    main()
