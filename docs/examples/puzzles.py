"""Sets the puzzles of a PGN file, and checks your moves: python puzzles.py FILE

A puzzle is a game whose FEN tag is the position and whose main line is the solution.
"""

import sys
from pathlib import Path

from chess_rules import Game, Move, read_pgn


def ask_for_move(game: Game) -> Move:
    while True:
        verdict = game.validate(input("Your move: "))
        if verdict.move:
            return verdict.move
        if verdict.reason:
            print(verdict.reason.message)


def solves(solution: Game) -> bool:
    line = solution.history_san
    for ply in range(0, len(line), 2):
        game = solution.at(ply)
        if game.status.over:  # a recorded line may run on in a dead position
            break
        print(game)
        move = ask_for_move(game)
        if game.play(move).status.termination == "checkmate":  # any mate will do
            return True
        if move.san != line[ply]:
            print(f"No, the move was {line[ply]}.")
            return False
        if ply + 1 < len(line):
            print(f"Right. The reply is {line[ply + 1]}.")
    return True


for entry in read_pgn(Path(sys.argv[1])):
    if entry.error:
        print(f"Skipped line {entry.error.line}: {entry.error.detail}")
    elif entry.game and entry.game.history and solves(entry.game):
        print("Solved.")
