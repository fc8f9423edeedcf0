"""A room as a value."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto

from chess_rules import Colour, Game
from chess_service.rooms.clock import Clock


class OfferKind(StrEnum):
    DRAW = auto()
    TAKEBACK = auto()
    REMATCH = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    kind: OfferKind
    by: Colour


@dataclass(frozen=True, slots=True)
class Player:
    name: str | None
    seat_hash: str


@dataclass(frozen=True, slots=True, kw_only=True)
class Room:
    """The first `given_plies` of the game came with the room, and were not played in it."""

    id: str
    version: int = 1
    game: Game
    given_plies: int
    players: Mapping[Colour, Player]
    clock: Clock | None = None
    offer: Offer | None = None
    rematch: str | None = None
    creator: str | None = None  # a hash of the caller whose share of the store it counts against

    def colour_of(self, seat_hash: str) -> Colour | None:
        """Timing could reveal at most a hash, which opens nothing."""
        seated = (colour for colour, each in self.players.items() if each.seat_hash == seat_hash)
        return next(seated, None)


def hash_of(secret: str) -> str:
    """A seat is a long random text and no password, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
