"""Reads `table.txt`, whose own header describes its format."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.laws.history import replay
from chess_rules.values import Variant

Pawns = tuple[int, int]  # White's and Black's


class Line(NamedTuple):
    eco: str
    name: str
    moves: list[str]

    @property
    def family(self) -> str:
        return self.name.partition(": ")[0]

    @property
    def variations(self) -> list[str]:
        """The variation and its subvariations."""
        return self.name.partition(": ")[2].split(", ") if ": " in self.name else []

    def key(self) -> int:
        """The hash of the position that the moves reach."""
        return replay(None, self.moves, None, Variant.STANDARD).board.key

    def refines(self, other: "Line") -> bool:
        """Whether it is a later variation of the same family, and says something new."""
        is_new = not other.name.startswith(self.name)
        return is_new and len(self.moves) > len(other.moves) and self.family == other.family


def read_lines() -> Iterator[Line]:
    for row in Path(__file__).with_name("table.txt").read_text("utf-8").splitlines():
        if row and not row.startswith("#"):
            eco, name, moves = row.split(" | ")
            yield Line(eco, name, moves.split())


@cache
def named_positions() -> Mapping[int, Line]:
    """The line that names each position, by its hash. The first call loads the table."""
    return {line.key(): line for line in read_lines()}


@cache
def named_structures() -> Mapping[Pawns, Line]:
    """The variations that pawns alone make, by each structure that a row reaches under the name."""
    names, found = named_positions(), dict[Pawns, Line]()
    for row in names.values():
        pawn_moves = list(takewhile(str.islower, row.moves))
        record = replay(None, pawn_moves, None, Variant.STANDARD)
        board, line = record.start.copy(), row
        for move in record.moves:  # every first move has a name
            board.make(move)
            line = names.get(board.key, line)
            if board.key in names or pawns_of(board) not in found:
                found[pawns_of(board)] = line
    # A gambit is an offer, and the same pawns may stand in the middle of a plain exchange.
    return {
        pawns: line for pawns, line in found.items() if "Gambit" not in "".join(line.variations)
    }


def pawns_of(board: Board) -> Pawns:
    return board.pieces(bits.PAWN, bits.WHITE), board.pieces(bits.PAWN, bits.BLACK)
