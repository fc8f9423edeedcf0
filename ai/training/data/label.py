"""Plays fast games with Stockfish and keeps their quiet positions with its scores.

A search yields several samples: its own position, and the end of its best lines at each depth,
which is the quiet position that the score of that depth came from.
Each shard depends only on the seed and its number, so a stopped run resumes where it left off.
"""

import argparse
import os
import random
import re
import shutil
import subprocess
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from chess_rules.inner import Board, bits, mating, movegen, notation, parse_move
from training.data import samples
from training.data.positions import random_start

# Games advance side by side, so that Stockfish reads a round of requests at once. A round must
# fit in a pipe's 64 KiB, or both sides would wait for the other to read.
_GAMES_AT_ONCE = 200
_RANDOM_MOVE_RATE = 0.01
_DECIDED_CP = 450
_DECIDED_STOP_RATE = 0.15
_MAX_SCORE_CP = 3000
_MAX_QUIET_PLIES = 24

_LINE = re.compile(r"multipv (\d+) score (cp|mate) (-?\d+) .* pv (.*)")


class Line(NamedTuple):
    is_best: bool
    score_cp: int | None  # None for a mate
    moves: list[str]


class Stockfish:
    def __init__(self, process: "subprocess.Popen[bytes]") -> None:
        assert process.stdin
        assert process.stdout
        self._input, self._output = process.stdin, process.stdout

    def send(self, text: str) -> None:
        self._input.write(text.encode())
        self._input.flush()

    def search(self, fens: Sequence[str], depth: int) -> list[list[Line]]:
        """For each position, the best lines at each depth."""
        self.send("".join(f"position fen {fen}\ngo depth {depth}\n" for fen in fens))
        output = b""
        while output.count(b"bestmove") < len(fens) or not output.endswith(b"\n"):
            time.sleep(0.004)  # waking for each line would cost as much as the searches
            if not (chunk := os.read(self._output.fileno(), 1 << 16)):
                raise RuntimeError("Stockfish has stopped.")
            output += chunk
        return [
            [
                Line(rank == "1", int(score) if unit == "cp" else None, moves.split())
                for rank, unit, score, moves in _LINE.findall(answer)
            ]
            for answer in output.decode().split("bestmove")[:-1]
        ]


@contextmanager
def stockfish(program: str, lines: int) -> Iterator[Stockfish]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        engine = Stockfish(process)
        engine.send("setoption name UCI_Chess960 value true\nsetoption name Hash value 4\n")
        engine.send(f"setoption name MultiPV value {lines}\n")
        yield engine
        engine.send("quit\n")


@dataclass
class _Game:
    board: Board
    seen: set[int] = field(default_factory=set)

    def samples(self, lines: list[Line], best: Line) -> Iterator[tuple[str, int]]:
        for _, score_cp, moves in lines:
            if score_cp is not None:
                end = _after(self.board, moves)
                if not end.checkers:
                    yield _fen(end), -score_cp if len(moves) % 2 else score_cp
        _, score_cp, moves = best
        if score_cp is not None and _is_quiet(self.board, _find(self.board, moves[0])):
            yield _fen(self.board), score_cp

    def advance(self, best: Line, rng: random.Random) -> bool:
        """Follows the line for a few plies, and says whether the game is worth going on with."""
        self.seen.add(self.board.key)
        if rng.random() < _RANDOM_MOVE_RATE:
            self.board.make(rng.choice(movegen.legal_moves(self.board)))
        else:
            self.board = _after(self.board, best.moves[: rng.randint(2, 3)])
        return not (
            best.score_cp is None
            or (abs(best.score_cp) > _DECIDED_CP and rng.random() < _DECIDED_STOP_RATE)
            or self.board.key in self.seen
            or self.board.halfmove_clock > _MAX_QUIET_PLIES
            or mating.lacks_material(self.board, bits.BOTH_SIDES)
            or not movegen.count_moves(self.board)
        )


def _fen(board: Board) -> str:
    """With a clock of zero: Stockfish shrinks scores by it, and the network cannot see it."""
    return notation.format_fen(board).rsplit(" ", 2)[0] + " 0 30"


def _find(board: Board, text: str) -> int:
    pattern = parse_move(text)
    if not pattern or not (move := pattern.find(board)):
        raise RuntimeError(f"Stockfish played {text} in {_fen(board)}.")
    return move


def _after(board: Board, moves: list[str]) -> Board:
    board = board.copy()
    for text in moves:
        board.make(_find(board, text))
    return board


def _is_quiet(board: Board, best: int) -> bool:
    """The search resolves checks and captures itself, so the network need not learn them."""
    return not (board.checkers or bits.promotes(best) or board.captured_kind(best) != bits.NO_KIND)


def write_shard(number: int, options: argparse.Namespace) -> None:
    rng = random.Random(f"{options.seed}/{number}")
    games: list[_Game] = []
    kept: dict[str, int] = {}
    with stockfish(options.stockfish, options.lines) as engine:
        while len(kept) < options.shard_size:
            games += [_Game(random_start(rng)) for _ in range(_GAMES_AT_ONCE - len(games))]
            answers = engine.search([_fen(game.board) for game in games], options.depth)
            running = []
            for game, lines in zip(games, answers, strict=True):
                best = next(line for line in reversed(lines) if line.is_best)
                kept.update(game.samples(lines, best))
                if game.advance(best, rng):
                    running.append(game)
            games = running
    scores_cp = [max(-_MAX_SCORE_CP, min(_MAX_SCORE_CP, score)) for score in kept.values()]
    path = samples.shard_path(options.folder, number)
    unfinished = path.with_suffix(".part")
    samples.encode(list(kept), scores_cp)[: options.shard_size].tofile(unfinished)
    unfinished.rename(path)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--shards", type=int, default=240)
    parser.add_argument("--shard-size", type=int, default=250_000)
    parser.add_argument("--depth", type=int, default=3)
    parser.add_argument("--lines", type=int, default=3, help="lines kept from each search")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    parser.add_argument("--stockfish", default=shutil.which("stockfish") or "/usr/games/stockfish")
    options = parser.parse_args(arguments)

    options.folder.mkdir(parents=True, exist_ok=True)
    missing = [
        n for n in range(options.shards) if not samples.shard_path(options.folder, n).exists()
    ]
    with ProcessPoolExecutor(options.jobs) as pool:
        written = pool.map(partial(write_shard, options=options), missing)
        for _ in tqdm(written, "shards", options.shards, initial=options.shards - len(missing)):
            pass


if __name__ == "__main__":
    main()
