"""Names the opening of a game."""

from dataclasses import dataclass
from typing import Any

from chess_rules.core.record import Record
from chess_rules.openings.table import named_positions


@dataclass(frozen=True, slots=True)
class Opening:
    """A named position, which a game reached after the first `ply` moves of its history."""

    eco: str
    name: str
    ply: int

    def to_dict(self) -> dict[str, Any]:
        return {"eco": self.eco, "name": self.name, "ply": self.ply}


def find_opening(record: Record) -> Opening | None:
    """The last named position of the game, which may be the one that it starts from.

    Every ply is looked at, since players can waste any number of moves before they reach a named
    position. That costs less than replaying the moves did.
    """
    names, board = named_positions(), record.start.copy()
    last_key, last_ply = board.key, 0
    for ply, move in enumerate(record.moves, 1):
        board.make(move)
        if board.key in names:
            last_key, last_ply = board.key, ply
    return Opening(*names[last_key], last_ply) if last_key in names else None
