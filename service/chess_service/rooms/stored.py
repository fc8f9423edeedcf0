"""A room as the stores keep it. Every later release must read each format that one has written."""

from functools import lru_cache
from typing import Any

import orjson

from chess_rules import Colour, Game
from chess_service.errors import Busy
from chess_service.rooms.clock import Clock
from chess_service.rooms.room import Offer, OfferKind, Player, Room

FORMAT = 1


def format_room(room: Room) -> bytes:
    """The names of the dataclasses' fields are part of the format. A test pins a sample."""
    members = {
        "format": FORMAT,
        "id": room.id,
        "version": room.version,
        "game": room.game.to_dict(),
        "given_plies": room.given_plies,
        "players": room.players,
        "clock": room.clock,
        "offer": room.offer,
        "rematch": room.rematch,
    }
    if room.creator:
        members["creator"] = room.creator
    return orjson.dumps(members, option=orjson.OPT_NON_STR_KEYS)


@lru_cache(maxsize=16)  # a move's reply and all the room's streams need it within a moment
def parse_room(data: bytes) -> Room:
    members = orjson.loads(data)
    if members["format"] > FORMAT:
        # During a rolling upgrade, a second try may reach a replica that can read it.
        raise Busy("A later release of the service wrote this room. Try again in a moment.")
    clock, offer = members["clock"], members["offer"]
    return Room(
        id=members["id"],
        version=members["version"],
        game=Game(**members["game"]),
        given_plies=members["given_plies"],
        players={Colour(colour): Player(**each) for colour, each in members["players"].items()},
        clock=clock and _parse_clock(clock),
        offer=offer and Offer(OfferKind(offer["kind"]), Colour(offer["by"])),
        rematch=members["rematch"],
        creator=members.get("creator"),
    )


def _parse_clock(members: dict[str, Any]) -> Clock:
    return Clock(
        initial_s=members["initial_s"],
        increment_s=members["increment_s"],
        banked_ms={Colour(colour): each for colour, each in members["banked_ms"].items()},
        running=members["running"] and Colour(members["running"]),
        since_ms=members["since_ms"],
    )
