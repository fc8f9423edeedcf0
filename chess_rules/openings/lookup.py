"""Names the opening of a game."""

from dataclasses import dataclass
from typing import Annotated

from chess_rules.core.record import Record
from chess_rules.declarations import Value
from chess_rules.openings.table import named_positions


@dataclass(frozen=True, slots=True)
class Opening(Value):
    """A named position, which a game reached after the first `ply` moves of its history."""

    eco: Annotated[str, 'Its code in the Encyclopaedia of Chess Openings, from "A00" to "E99".']
    name: Annotated[str, '"Family" or "Family: Variation", in English.']
    ply: Annotated[int, "How many of the game's moves lead to the named position."]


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
