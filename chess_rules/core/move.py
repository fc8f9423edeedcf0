"""The public `Move`, compiled because every request makes dozens. Pickles name this module."""

from collections.abc import Mapping
from typing import Any

from chess_rules import pydantic_support
from chess_rules.core.castling import Castling as Castling
from chess_rules.declarations import members_of


class Move:
    """A legal move, as a game describes it. Pieces are the letters `p n b r q k`."""

    __slots__ = (
        "_captured",
        "_captured_square",
        "_castling",
        "_from_square",
        "_piece",
        "_promotion",
        "_san",
        "_to_square",
        "_uci",
    )

    def __init__(self, members: Mapping[str, Any]) -> None:
        """The reverse of `to_dict`, for pickles. `notation.describe` sets the fields itself."""
        self._from_square: str = members["from"]
        self._to_square: str = members["to"]
        self._uci: str = members["uci"]
        self._san: str = members["san"]
        self._piece: str = members["piece"]
        self._promotion: str | None = members.get("promotion")
        self._captured: str | None = members.get("captured")
        self._captured_square: str | None = members.get("captured_square")
        self._castling = Castling(**members["castling"]) if "castling" in members else None

    @property
    def from_square(self) -> str:
        return self._from_square

    @property
    def to_square(self) -> str:
        """For castling in Chess960, the rook's square."""
        return self._to_square

    @property
    def uci(self) -> str:
        return self._uci

    @property
    def san(self) -> str:
        return self._san

    @property
    def local_san(self) -> str:
        """`san` with the piece letters of the game's `language`."""
        return self._san

    @property
    def piece(self) -> str:
        return self._piece

    @property
    def promotion(self) -> str | None:
        return self._promotion

    @property
    def captured(self) -> str | None:
        return self._captured

    @property
    def captured_square(self) -> str | None:
        """Not `to_square`, for en passant."""
        return self._captured_square

    @property
    def castling(self) -> Castling | None:
        return self._castling

    def to_dict(self) -> dict[str, Any]:
        members: dict[str, Any] = {
            "from": self._from_square,
            "to": self._to_square,
            "uci": self._uci,
            "san": self._san,
            "piece": self._piece,
        }
        if self._promotion is not None:
            members["promotion"] = self._promotion
        if self._captured is not None:
            members["captured"] = self._captured
            members["captured_square"] = self._captured_square
        if self._castling is not None:
            members["castling"] = self._castling.to_dict()
        return members

    # These three are as in `Value`, from which a compiled class cannot inherit.

    @classmethod
    def __get_pydantic_core_schema__(cls, source: type, handler: Any) -> Any:
        return pydantic_support.core_schema_of(Move, members_of(Move), _from_dict, handler)

    @property
    def __pydantic_serializer__(self) -> object:
        return pydantic_support.serializer()

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        return self.to_dict()

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Move) or self._uci != other.uci:
            return False
        return Move.to_dict(self) == Move.to_dict(other)  # in whatever language

    def __hash__(self) -> int:
        return hash(self._uci)

    def __reduce__(self) -> tuple[Any, ...]:
        return Move, (self.to_dict(),)

    def __str__(self) -> str:
        return self._san

    def __repr__(self) -> str:
        return f"<Move {self._san} ({self._uci})>"


def _from_dict(data: Any, check: pydantic_support.Check) -> Move:
    members = check(data)
    if "castling" in members:
        members["castling"] = members["castling"].to_dict()
    return Move(members)
