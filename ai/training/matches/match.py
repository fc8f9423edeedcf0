"""Plays two UCI engines against each other, each opening with both colours, and gives the Elo."""

import argparse
import os
import random
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from statistics import fmean

from tqdm import tqdm

from chess_ai import analyse, choose_move
from chess_rules import Colour, Game, IllegalMove
from training.matches import ratings
from training.matches.players import Mover, Player, connect

_OPENING_PLIES = 8
_OPENING_LEVEL = 4
_BALANCED_CP = 90
_MAX_PLIES = 500
# With adjudication, a game ends once both engines have agreed on its result for some plies.
_WON_CP, _WON_PLIES = 600, 6
_DRAWN_CP, _DRAWN_PLIES, _EARLIEST_DRAW_PLY = 10, 12, 70


@dataclass(frozen=True)
class Terms:
    pairs: int
    seed: int = 1
    base_s: float = 4
    increment_s: float = 0.04
    adjudicate: bool = False
    jobs: int = os.cpu_count() or 1


def opening(seed: int) -> Game:
    """A roughly level position after a few moves of a weak level, which varies them."""
    rng = random.Random(seed)
    while True:
        game = Game()
        while len(game.history) < _OPENING_PLIES and not game.status.over:
            game = choose_move(game, _OPENING_LEVEL, seed=rng.getrandbits(32)).game
        if not game.status.over:
            score_cp = analyse(game, depth=6)[0].search.score_cp
            if score_cp is not None and abs(score_cp) <= _BALANCED_CP:
                return game


def play_game(white: Mover, black: Mover, game: Game, terms: Terms) -> float:
    """White's score. An illegal move or a fallen flag loses, and is reported."""
    clocks_ms = dict.fromkeys(Colour, terms.base_s * 1000)
    increment_ms = round(terms.increment_s * 1000)
    scores_cp: list[int | None] = []  # from White's side
    while not game.status.over and len(scores_cp) < _MAX_PLIES:
        turn = game.status.turn
        mover, sign = (white, 1) if turn is Colour.WHITE else (black, -1)
        answer = mover.choose(game, clocks_ms, increment_ms)
        if answer.time_ms > clocks_ms[turn]:
            tqdm.write(f"{mover.name} lost on time in {game.fen}")
            return float(sign < 0)
        clocks_ms[turn] += increment_ms - answer.time_ms
        try:
            game = game.play(answer.move)
        except IllegalMove as error:
            tqdm.write(f"{mover.name} played {answer.move} in {game.fen}: {error}")
            return float(sign < 0)
        scores_cp.append(None if answer.score_cp is None else sign * answer.score_cp)
        if terms.adjudicate and (result := agreed_result(scores_cp)) is not None:
            return result
    return {Colour.WHITE: 1.0, Colour.BLACK: 0.0, None: 0.5}[game.status.winner]


def agreed_result(scores_cp: Sequence[int | None]) -> float | None:
    def lately(plies: int, holds: Callable[[int], bool]) -> bool:
        recent = scores_cp[-plies:]
        return len(recent) == plies and all(each is not None and holds(each) for each in recent)

    if lately(_WON_PLIES, lambda score: score >= _WON_CP):
        return 1.0
    if lately(_WON_PLIES, lambda score: score <= -_WON_CP):
        return 0.0
    is_late = len(scores_cp) >= _EARLIEST_DRAW_PLY
    return 0.5 if is_late and lately(_DRAWN_PLIES, lambda score: abs(score) <= _DRAWN_CP) else None


def play_pair(first: Mover, second: Mover, seed: int, terms: Terms) -> float:
    """The first's mean score in the opening of that seed, with both colours."""
    start, results = opening(seed), []
    for white, black in ((first, second), (second, first)):
        white.new_game(seed)
        black.new_game(seed ^ 1)
        results.append(play_game(white, black, start, terms))
    return (results[0] + 1 - results[1]) / 2


def play_match(
    first: Player, second: Player, terms: Terms, bounds_elo: Sequence[float] | None = None
) -> list[float]:
    """The first player's mean score in each pair. With bounds, it stops once either is accepted."""
    pairs: list[float] = []
    seeds = random.Random(terms.seed).sample(range(1 << 32), terms.pairs)
    progress = tqdm(
        total=terms.pairs, desc=f"{first.name} v {second.name}", unit="pair", leave=False
    )

    def is_decided() -> bool:
        ratio = ratings.log_likelihood_ratio(pairs, *bounds_elo) if bounds_elo else 0
        return abs(ratio) >= ratings.DECISIVE_LOG_LIKELIHOOD

    def play_pairs(share: list[int]) -> None:
        with connect(first) as ours, connect(second) as theirs:
            for seed in share:
                if is_decided():
                    return
                pairs.append(play_pair(ours, theirs, seed, terms))
                progress.update()
                progress.set_postfix_str(f"{fmean(pairs):.0%}", refresh=False)

    with progress, ThreadPoolExecutor(terms.jobs) as pool:
        list(pool.map(play_pairs, [seeds[job :: terms.jobs] for job in range(terms.jobs)]))
    return pairs


def summary(pairs: Sequence[float]) -> str:
    return f"{fmean(pairs):.1%} of {2 * len(pairs)} games, Elo {ratings.difference(pairs)}"


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for side in ("first", "second"):
        parser.add_argument(side, help=f"the command of the {side} engine")
        parser.add_argument(f"--{side}-options", nargs="+", default=[], metavar="NAME=VALUE")
    parser.add_argument("--pairs", type=int, default=100)
    parser.add_argument(
        "--clock", type=float, nargs=2, default=(4, 0.04), metavar=("BASE_S", "INCREMENT_S")
    )
    parser.add_argument("--limit", help='in place of the clock, such as "nodes 5000"')
    parser.add_argument(
        "--sprt",
        type=float,
        nargs=2,
        metavar=("LOW_ELO", "HIGH_ELO"),
        help="stop once either is accepted",
    )
    parser.add_argument(
        "--adjudicate", action="store_true", help="end games whose result is agreed"
    )
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=Terms.jobs)
    options = parser.parse_args(arguments)

    first, second = (
        Player(name, command, dict(each.split("=", 1) for each in settings), options.limit)
        for name, command, settings in (
            ("first", options.first, options.first_options),
            ("second", options.second, options.second_options),
        )
    )
    base_s, increment_s = options.clock
    terms = Terms(
        options.pairs, options.seed, base_s, increment_s, options.adjudicate, options.jobs
    )
    pairs = play_match(first, second, terms, options.sprt)
    print(f"The first engine scored {summary(pairs)}")
    if options.sprt:
        ratio = ratings.log_likelihood_ratio(pairs, *options.sprt)
        print(f"Log-likelihood ratio {ratio:.2f}; ±{ratings.DECISIVE_LOG_LIKELIHOOD:.2f} decides.")


if __name__ == "__main__":
    main()
