"""The squares of a castling move."""

from dataclasses import dataclass
from typing import Annotated

from chess_rules.declarations import Value


@dataclass(frozen=True, slots=True)
class Castling(Value):
    king_to: Annotated[str, "Where the king lands."]
    rook_from: Annotated[str, "Where the rook stood."]
    rook_to: Annotated[str, "Where the rook lands."]
