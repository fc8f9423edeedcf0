"""Names the opening of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import zip_longest
from typing import Annotated

from chess_rules.core.record import Record
from chess_rules.declarations import OMITTED, Value
from chess_rules.languages import UNSTATED, Language
from chess_rules.messages.templates import say, term
from chess_rules.openings.table import Line, named_positions, named_structures, pawns_of

# Further from its last named position, a game has left the table for good.
_TRANSPOSITION_PLIES = 6


@dataclass(frozen=True, slots=True)
class Opening(Value):
    """A named line, which a game reached after the first `ply` moves of its history."""

    eco: Annotated[str, 'Its code in the Encyclopaedia of Chess Openings, from "A00" to "E99".']
    name: Annotated[str, '"Family" or "Family: Variation", in English.']
    ply: Annotated[int, "How many of the game's moves lead to the named line."]
    local_name: Annotated[
        str | None, "With `language`: `name`, with at least its family translated.", OMITTED
    ] = None

    def __setstate__(self, state: Sequence[object]) -> None:
        """A stored pickle may lack `local_name`."""
        for field, value in zip_longest(fields(self), state):
            object.__setattr__(self, field.name, value)


def find_opening(record: Record, language: Language) -> Opening | None:
    """The last named position of the game, or a variation that it then transposed into.

    Every ply is looked at, since players can waste any number of moves before they reach a named
    position. That costs less than replaying the moves did.
    """
    if (last_ply := record.last_ply_among(named_positions())) < 0:
        return None
    board = record.before(record.length - last_ply).board
    line = named_positions()[board.key]
    # Pieces may come out before the pawns have taken a variation's shape, as does the knight in
    # the French Exchange by 1. e4 e6 2. Nf3 d5 3. exd5 exd5 4. d4.
    moves, structures = record.moves, named_structures()
    for ply, move in enumerate(moves[last_ply : last_ply + _TRANSPOSITION_PLIES], last_ply + 1):
        board.make(move)
        if (other := structures.get(pawns_of(board))) and other.refines(line):
            line, last_ply = other, ply
    local_name = None if language is UNSTATED else _local_name(line, language)
    return Opening(line.eco, line.name, last_ply, local_name)


def _local_name(line: Line, language: Language) -> str:
    if not line.variations:
        return language.words(term(line.family))
    variation = ", ".join(language.words(term(each)) for each in line.variations)
    # Translators: an opening's name. Its parts are further down, under table.txt.
    return language.words(
        say("{family}: {variation}", family=term(line.family), variation=variation)
    )
