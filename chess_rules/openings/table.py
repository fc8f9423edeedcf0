"""Reads `table.txt`, whose own header describes its format."""

from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chess_rules.laws.history import replay
from chess_rules.values import Variant


class Line(NamedTuple):
    eco: str
    name: str
    moves: list[str]

    def key(self) -> int:
        """The hash of the position that the moves reach."""
        return replay(None, self.moves, None, Variant.STANDARD).board.key


def read_lines() -> Iterator[Line]:
    for row in Path(__file__).with_name("table.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("#"):
            eco, name, moves = row.split(" | ")
            yield Line(eco, name, moves.split())


@cache
def named_positions() -> Mapping[int, tuple[str, str]]:
    """The ECO code and the name for each position's hash. The first call loads the table."""
    return {line.key(): (line.eco, line.name) for line in read_lines()}
