"""Measures the puzzles that reviews find: beside Lichess's, and with Stockfish as the judge."""

import argparse
import csv
import time
from collections import Counter
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import chess
import chess.engine

from chess_ai import Puzzle, review_game
from chess_ai.coach.scale import win_chance
from chess_ai.engine.deepening import Engine
from chess_ai.engine.variations import SearchResult
from chess_rules import Game, read_pgn
from loadtests.bench.library import stockfish_program
from loadtests.bench.measuring import share, table

_SHORTEST_GAME = 40
_JUDGE_NODES = 400_000
_LEAST_LEAD = 10  # points of winning chances
_MATE_CP = 3000


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m loadtests.puzzles", description=__doc__)
    parser.add_argument("pgn", type=Path, help="people's games")
    parser.add_argument("csv", type=Path, help="rows of Lichess's database of puzzles")
    parser.add_argument("--games", type=int, default=40, help="how many of the last to take")
    parser.add_argument("--rows", type=int, default=300, help="how many of the last to take")
    options = parser.parse_args()
    with options.csv.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))[-options.rows :]
    whole = [entry.game for entry in read_pgn(options.pgn) if entry.game]
    usable = (each for each in reversed(whole) if len(each.history) >= _SHORTEST_GAME)
    games = list(islice((each for each in usable if each.variant == "standard"), options.games))
    if not (rows and games):
        parser.error(f"it needs a puzzle, and a game of {_SHORTEST_GAME} plies or more")

    puzzles, plain, full = list[Puzzle](), Counter[str](), Counter[str]()
    for game in games:
        _review(game, False, plain)
        puzzles += _review(game, True, full)
    with chess.engine.SimpleEngine.popen_uci(stockfish_program()) as judge:
        sound = [_is_sound(judge, puzzle) for puzzle in puzzles]
    found = [_is_found_again(row["FEN"], row["Moves"].split()) for row in rows]
    figures = [
        ["Lichess's puzzles that are found again", share(found)],
        ["Puzzles in a game", f"{len(puzzles) / len(games):.1f} in {len(games)} games"],
        ["Those that Stockfish confirms", share(sound)],
        ["Nodes that they add to a review", f"{full['nodes'] / plain['nodes'] - 1:.0%}"],
        ["Processor time that they add", f"{full['time'] / plain['time'] - 1:.0%}"],
    ]
    print(table(["Measure", "Result"], figures))


def _review(game: Game, puzzles: bool, cost: Counter[str]) -> Sequence[Puzzle]:
    """Adds the review's nodes and processor time to `cost`."""
    think = Engine.think

    def counted(*arguments: Any, **keywords: Any) -> SearchResult:
        result = think(*arguments, **keywords)
        cost["nodes"] += result.nodes
        return result

    started = time.process_time_ns()
    with patch.object(Engine, "think", counted):
        found = review_game(game, puzzles=puzzles).puzzles
    cost["time"] += time.process_time_ns() - started
    return found or ()


def _is_found_again(fen: str, moves: list[str]) -> bool:
    """A row of Lichess's begins with the mistake."""
    puzzles = review_game(Game(start_fen=fen, history=moves[:2]), puzzles=True).puzzles or ()
    return any(each.ply == 1 and each.solution[0] == moves[1] for each in puzzles)


def _is_sound(judge: chess.engine.SimpleEngine, puzzle: Puzzle) -> bool:
    board = chess.Board(puzzle.fen)
    for ply, uci in enumerate(puzzle.solution):
        if ply % 2 == 0 and not _is_the_only_good_move(judge, board, chess.Move.from_uci(uci)):
            return False
        board.push_uci(uci)
    return True


def _is_the_only_good_move(
    judge: chess.engine.SimpleEngine, board: chess.Board, move: chess.Move
) -> bool:
    if board.san(move).endswith("#") or board.legal_moves.count() == 1:
        return True
    lines = judge.analyse(board, chess.engine.Limit(nodes=_JUDGE_NODES), multipv=2, game=object())
    best, second = (line["score"].relative for line in lines)
    first, other = (win_chance(each.score(mate_score=_MATE_CP)) for each in (best, second))
    mates_alone = best.is_mate() and not second.is_mate()
    return lines[0]["pv"][0] == move and (first - other >= _LEAST_LEAD or mates_alone)


if __name__ == "__main__":
    main()
