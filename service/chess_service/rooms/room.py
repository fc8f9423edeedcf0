"""A room as a value."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from chess_rules import Colour, Game
from chess_service.rooms.clock import Clock


class RoomState(StrEnum):
    WAITING = auto()
    PLAYING = auto()
    FINISHED = auto()
    ABORTED = auto()


class OfferKind(StrEnum):
    DRAW = auto()
    TAKEBACK = auto()
    REMATCH = auto()


@dataclass(frozen=True, slots=True)
class Offer:
    kind: Annotated[OfferKind, "What is offered."]
    by: Annotated[Colour, "Who offers it."]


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
    declined: tuple[Offer, ...] = ()  # since the last move
    takebacks: bool = True
    taken_back_at: int = 0  # the version that the last take-back made
    is_aborted: bool = False
    rematch: str | None = None
    organiser_hash: str | None = None
    starts_wall_ms: int | None = None
    has_started: bool = True
    created_wall_ms: int | None = None  # unknown for a room of format 1
    creator: str | None = None  # a hash of the caller whose share of the store it counts against

    @property
    def played_plies(self) -> int:
        return len(self.game.history) - self.given_plies

    @property
    def has_ended(self) -> bool:
        return self.is_aborted or self.game.status.over

    @property
    def state(self) -> RoomState:
        if self.has_ended:
            return RoomState.ABORTED if self.is_aborted else RoomState.FINISHED
        is_ready = self.has_started and len(self.players) == len(Colour)
        return RoomState.PLAYING if is_ready else RoomState.WAITING

    def colour_of(self, seat_hash: str) -> Colour | None:
        """Timing could reveal at most a hash, which opens nothing."""
        seated = (colour for colour, each in self.players.items() if each.seat_hash == seat_hash)
        return next(seated, None)


def hash_of(secret: str) -> str:
    """A seat is a long random text and no password, so it needs neither salt nor a slow hash."""
    return hashlib.sha256(secret.encode()).hexdigest()
