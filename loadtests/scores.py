"""Gives games Stockfish's scores as `[%eval]`, for `loadtests.verdicts`.

Only the positions on either side of a swing in the score get a long search, so that a game takes
seconds and not minutes. A blunder that the first, short search cannot see is overlooked.
"""

import argparse
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import chess
import chess.engine
import chess.pgn

from chess_ai.values import win_chance
from loadtests.bench.library import stockfish_program

# The nodes that both positions get if a move changes the winning chances by so many points.
_NODES_FOR_SWING = {0: 25_000, 5: 150_000, 13: 1_000_000}
_MATE_CP = 10_000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m loadtests.scores", description=__doc__)
    parser.add_argument("pgn", type=Path, help="people's games, which are printed with scores")
    parser.add_argument("--least-elo", type=int, default=2000, help="of both players")
    parser.add_argument("--stockfish", help="the program, if not the one on the PATH")
    options = parser.parse_args()
    with chess.engine.SimpleEngine.popen_uci(options.stockfish or stockfish_program()) as judge:
        for game in games_in(options.pgn):
            if least_elo(game) >= options.least_elo:
                _score(judge, [game, *game.mainline()])
                game.headers["Annotator"] = judge.id["name"]
                print(game, end="\n\n", flush=True)


def games_in(path: Path) -> Iterator[chess.pgn.Game]:
    with path.open(encoding="utf-8", errors="replace") as file:
        while (game := chess.pgn.read_game(file)) is not None:
            yield game


def least_elo(game: chess.pgn.Game) -> int:
    """0 if a player has no rating."""
    ratings = (game.headers.get(tag, "") for tag in ("WhiteElo", "BlackElo"))
    return min(int(each) if each.isdecimal() else 0 for each in ratings)


def white_chances(node: chess.pgn.GameNode) -> float | None:
    score = node.eval()
    return None if score is None else win_chance(score.white().score(mate_score=_MATE_CP))


def _score(judge: chess.engine.SimpleEngine, positions: Sequence[chess.pgn.GameNode]) -> None:
    searched, wanted = dict.fromkeys(positions, 0), dict.fromkeys(positions, _NODES_FOR_SWING[0])
    # A longer search may move a swing to the next move, whose other position then needs one too.
    while pending := [each for each in reversed(positions) if searched[each] < wanted[each]]:
        for node in pending:
            limit = chess.engine.Limit(nodes=wanted[node])
            node.set_eval(judge.analyse(node.board(), limit, game=positions[0])["score"])
            searched[node] = wanted[node]
        for before, after in pairwise(positions):
            first, second = white_chances(before), white_chances(after)
            swing = 0 if first is None or second is None else abs(first - second)
            nodes = max(each for least, each in _NODES_FOR_SWING.items() if swing >= least)
            for node in (before, after):
                wanted[node] = max(wanted[node], nodes)


if __name__ == "__main__":
    main()
