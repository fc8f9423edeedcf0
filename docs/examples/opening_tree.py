"""Prints the moves that a PGN file's games play most: python opening_tree.py FILE

Games are counted by position, so two orders of moves that meet share what follows.
"""

import sys
from collections import Counter, defaultdict
from pathlib import Path

from chess_rules import Game, Result, read_pgn

PLIES, BRANCHES = 6, 2

# For each position's key, each move played there, and the results of those games.
results: dict[str, dict[str, Counter[Result]]] = defaultdict(lambda: defaultdict(Counter))


def count(game: Game) -> None:
    # A set, so that a game that repeats a position counts once.
    steps = {(game.at(ply).position.key, san) for ply, san in enumerate(game.history_san[:PLIES])}
    for key, san in steps:
        results[key][san][game.status.result] += 1


def show(game: Game, ply: int = 0) -> None:
    moves = results[game.position.key]
    for san in sorted(moves, key=lambda san: (-moves[san].total(), san))[:BRANCHES]:
        after, tally = game.play(san), moves[san]
        name = after.opening.name if after.opening and after.opening.ply == ply + 1 else ""
        score = f"+{tally[Result.WHITE_WINS]} ={tally[Result.DRAW]} -{tally[Result.BLACK_WINS]}"
        print(f"{'  ' * ply + san:20}{tally.total():6}  {score:18}{name}".rstrip())
        if ply + 1 < PLIES:
            show(after, ply + 1)


for entry in read_pgn(Path(sys.argv[1])):
    if entry.error:
        print(f"Skipped line {entry.error.line}: {entry.error.detail}", file=sys.stderr)
    elif entry.game and entry.game.variant == "standard":
        count(entry.game)
show(Game())
