"""Engines that speak UCI, as the match runner drives them."""

import re
import shlex
import subprocess
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from chess_rules import Colour, Game

_SCORE = re.compile(r" score (cp|mate) (-?\d+)")
_MATE_CP = 30_000


@dataclass(frozen=True)
class Player:
    """`limit` is the argument of `go`, such as "nodes 5000"; without one, it plays on the clock."""

    name: str
    command: str
    options: Mapping[str, object] = field(default_factory=dict)
    limit: str | None = None


class Answer(NamedTuple):
    move: str
    score_cp: int | None  # for the mover
    time_ms: float  # to take from its clock


class Mover(Protocol):
    name: str

    def new_game(self, seed: int) -> None: ...

    def choose(
        self, game: Game, clocks_ms: Mapping[Colour, float], increment_ms: int
    ) -> Answer: ...


class Connection:
    def __init__(self, process: "subprocess.Popen[str]", player: Player) -> None:
        assert process.stdin
        assert process.stdout
        self.name, self._limit = player.name, player.limit
        self._input, self._output = process.stdin, process.stdout
        self._takes_seed = any("option name Seed " in line for line in self._ask("uci", "uciok"))
        for name, value in player.options.items():
            self.send(f"setoption name {name} value {value}")

    def send(self, command: str) -> None:
        self._input.write(f"{command}\n")
        self._input.flush()

    def new_game(self, seed: int) -> None:
        if self._takes_seed:
            self.send(f"setoption name Seed value {seed}")
        self._ask("ucinewgame\nisready", "readyok")

    def choose(self, game: Game, clocks_ms: Mapping[Colour, float], increment_ms: int) -> Answer:
        clock = " ".join(f"{c[0]}time {clocks_ms[c]:.0f} {c[0]}inc {increment_ms}" for c in Colour)
        command = f"position startpos moves {' '.join(game.history)}\ngo {self._limit or clock}"
        started = time.monotonic()
        *thoughts, last = self._ask(command, "bestmove")
        time_ms = 0 if self._limit else (time.monotonic() - started) * 1000
        for thought in reversed(thoughts):
            if score := _SCORE.search(thought):
                value = int(score[2])
                mate_cp = _MATE_CP if value > 0 else -_MATE_CP
                return Answer(last.split()[1], value if score[1] == "cp" else mate_cp, time_ms)
        return Answer(last.split()[1], None, time_ms)

    def _ask(self, command: str, last_word: str) -> list[str]:
        self.send(command)
        lines = []
        for line in self._output:
            lines.append(line)
            if line.startswith(last_word):
                return lines
        raise RuntimeError(f"{self.name} has stopped.")


@contextmanager
def connect(player: Player) -> Iterator[Connection]:
    command = shlex.split(player.command)
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            yield Connection(process, player)
        finally:
            process.kill()
