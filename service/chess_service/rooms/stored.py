"""A room as the stores keep it. Every later release must read each format that one has written.

It is a JSON object with the fields of a `Room`, so their names are part of the format. The moves
and their times are packed, which keeps the longest room under 16 KiB.
"""

import base64
import re
import string
import struct
from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from functools import lru_cache
from typing import Any

import orjson

from chess_rules import Colour, Game
from chess_service.errors import Busy
from chess_service.rooms.clock import Clock
from chess_service.rooms.room import Offer, OfferKind, Player, Room

FORMAT = 2

_OPENING = b'{"format":%d,' % FORMAT
_UNKNOWN_TIME = -1
# A move is a character for each of its two squares, and then perhaps a promotion, as in "=q".
_SQUARES = [file + rank for rank in "12345678" for file in "abcdefgh"]
_CHARACTER_OF = dict(zip(_SQUARES, string.ascii_letters + string.digits + "+/", strict=True))
_SQUARE_OF = {character: square for square, character in _CHARACTER_OF.items()}
_PACKED_MOVE = re.compile("(.)(.)(?:=(.))?")


def format_room(room: Room) -> bytes:
    members = {"format": FORMAT} | _fields_of(room)
    members["game"] = room.game.to_dict() | {"history": _pack_moves(room.game.history)}
    if room.clock:
        members["clock"] = _fields_of(room.clock) | {"times_ms": _pack_times(room.clock.times_ms)}
    return orjson.dumps(members, option=orjson.OPT_NON_STR_KEYS)


@lru_cache(maxsize=16)  # a move's reply and all the room's streams need it within a moment
def parse_room(data: bytes) -> Room:
    """Only of the present format, which `upgraded` gives."""
    members = orjson.loads(data)
    members["game"]["history"] = _unpack_moves(members["game"]["history"])
    if clock := members["clock"]:
        clock["times_ms"] = _unpack_times(clock["times_ms"])
    return _room_of(members)


def upgraded(data: bytes, game_time_of: Callable[[int], int]) -> bytes:
    if data.startswith(_OPENING):
        return data
    members = orjson.loads(data)
    if members["format"] > FORMAT:
        # During a rolling upgrade, a second try may reach a replica that can read it.
        raise Busy("A later release of the service wrote this room. Try again in a moment.")
    # Format 1 kept no times of moves, and its clocks followed the store's own time.
    room = _room_of(members)
    if clock := room.clock:
        unknown, since_ms = (None,) * room.played_plies, game_time_of(clock.since_ms)
        room = replace(room, clock=replace(clock, times_ms=unknown, since_ms=since_ms))
    return format_room(room)


def _fields_of(value: Room | Clock) -> dict[str, Any]:
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _room_of(members: dict[str, Any]) -> Room:
    del members["format"]
    members["game"] = Game(**members["game"])
    members["players"] = {Colour(key): Player(**each) for key, each in members["players"].items()}
    members["offer"] = members["offer"] and _offer_of(members["offer"])
    members["declined"] = tuple(map(_offer_of, members.get("declined", ())))
    if clock := members["clock"]:
        for name in ("first_ms", "banked_ms"):
            clock[name] = {
                Colour(key): ms for key, ms in clock.get(name, clock["banked_ms"]).items()
            }
        members["clock"] = Clock(
            **clock | {"running": clock["running"] and Colour(clock["running"])}
        )
    return Room(**members)


def _offer_of(members: dict[str, str]) -> Offer:
    return Offer(OfferKind(members["kind"]), Colour(members["by"]))


def _pack_moves(history: Iterable[str]) -> str:
    return "".join(map(_pack_move, history))


@lru_cache(maxsize=4096)  # more than there are moves
def _pack_move(uci: str) -> str:
    return _CHARACTER_OF[uci[:2]] + _CHARACTER_OF[uci[2:4]] + (uci[4:] and f"={uci[4:]}")


def _unpack_moves(text: str) -> list[str]:
    moves = _PACKED_MOVE.findall(text)
    return [_SQUARE_OF[origin] + _SQUARE_OF[target] + piece for origin, target, piece in moves]


def _pack_times(times_ms: tuple[int | None, ...]) -> str:
    known = (_UNKNOWN_TIME if each is None else each for each in times_ms)
    return base64.b64encode(struct.pack(f"<{len(times_ms)}i", *known)).decode()


def _unpack_times(text: str) -> tuple[int | None, ...]:
    data = base64.b64decode(text)
    times_ms = struct.unpack(f"<{len(data) // 4}i", data)
    return tuple(None if each == _UNKNOWN_TIME else each for each in times_ms)
