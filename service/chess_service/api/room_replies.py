"""A room as the routes show it, alone or as the events of a stream."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from typing import Annotated, Any
from urllib.parse import quote

import orjson

from chess_rules import Colour
from chess_rules.inner import OMITTED
from chess_service.api.games import Turn, turn
from chess_service.errors import Busy
from chess_service.http import costs, events
from chess_service.http.context import Context
from chess_service.http.request_fields import Members
from chess_service.http.responses import SHORT_PIECE_BYTES
from chess_service.rooms import clock
from chess_service.rooms.news import Follower, Reading
from chess_service.rooms.room import Offer, RoomState
from chess_service.rooms.stored import parse_room

_EPOCH = datetime.fromtimestamp(0, UTC)


class Player:
    name: Annotated[str | None, "Null if the player gave none."]


class Players:
    white: Annotated[Player | None, "Null while the seat is free."]
    black: Annotated[Player | None, "Null while the seat is free."]


class Clock:
    initial_s: Annotated[int, "Each side's time at the start."]
    increment_s: Annotated[int, "What each move adds, once the clocks run."]
    white_ms: Annotated[int, "White's time as of this reply."]
    black_ms: Annotated[int, "Black's time as of this reply."]
    running: Annotated[Colour | None, "Null before the clocks start, and after the end."]


class Room(Turn):
    id: Annotated[str, "Unguessable. Whoever has it may watch, and take a free seat."]
    url: Annotated[
        str, "The play page's path for it. Like a route, it follows the service's base URL."
    ]
    version: Annotated[int, "Rises with every change."]
    players: Annotated[Players, "Who holds each seat."]
    clock: Annotated[Clock | None, "Null in a game without one."]
    offer: Annotated[Offer | None, "The offer that awaits an answer."]
    rematch: Annotated[str | None, "The next room's id. The same seats hold the other colours."]
    state: Annotated[RoomState, "`waiting` is for a free seat, or for `starts_at`."]
    times_ms: Annotated[
        list[int | None],
        "With a clock: the mover's time after each move played in the room, if known.",
        OMITTED,
    ]
    declined: Annotated[list[Offer], "The offers that cannot be repeated until a move is played."]
    takebacks: Annotated[bool, "Whether moves may be taken back."]
    organised: Annotated[bool, "Whether an organiser made it, so that its players cannot abort."]
    starts_at: Annotated[str | None, "When an organiser has it start, in RFC 3339."]
    starts_in_ms: Annotated[int | None, "While `starts_at` is awaited: how long, as of this reply."]
    given_plies: Annotated[int, "How many plies of the history came with the room."]


def url_of(room_id: str) -> str:
    """Without any prefix of the service's own, since a proxy that strips one does not say so."""
    return f"/?room={room_id}"


def url_of_seat(room_id: str, seat: str) -> str:
    """A browser sends no fragment to a server, so no log can hold it.

    It ends in nothing that a chat would take for the end of a sentence.
    """
    escaped = quote(seat, safe="").replace(".", "%2E").replace("~", "%7E")
    return f"{url_of(room_id)}#seat={escaped}"


def shown(reading: Reading, members: Members, context: Context) -> orjson.Fragment:
    return orjson.Fragment(_own_members(reading) + _turn_of(reading, members, context))


def as_events(follower: Follower, members: Members, context: Context) -> Iterator[bytes]:
    """No name here keeps a room or an event while the stream is idle."""
    while follower.wait():
        if follower.has_news:
            yield from _event(follower, members, context)
        else:
            yield events.HEARTBEAT


def _event(follower: Follower, members: Members, context: Context) -> Iterator[bytes]:
    """A long event is sent in three pieces, of which all the room's streams share the second."""
    reading = follower.take()
    shared = _turn_of(reading, members, context, is_patient=True)
    opening = events.opening(id=reading.version) + _own_members(reading)
    if len(shared) <= SHORT_PIECE_BYTES:
        context.host.meter.count_event()
        yield opening + shared + events.CLOSING
        return
    try:
        context.hold_memory(len(shared), common=id(shared))
    except Busy:
        follower.put_back(reading)
        return
    context.host.meter.count_event()
    yield from (opening, shared, events.CLOSING)
    context.free_memory()


def _own_members(reading: Reading) -> bytes:
    """The start of a room's JSON, up to the members of its turn."""
    room = reading.room
    names = {colour: {"name": player.name} for colour, player in room.players.items()}
    starts_ms = room.starts_wall_ms
    members = {
        "id": room.id,
        "url": url_of(room.id),
        "version": room.version,
        "state": room.state,
        "players": {colour.value: names.get(colour) for colour in Colour},
        "organised": room.organiser_hash is not None,
        "starts_at": None if starts_ms is None else _EPOCH + timedelta(milliseconds=starts_ms),
        "starts_in_ms": _starts_in_ms(reading),
        "given_plies": room.given_plies,
        "takebacks": room.takebacks,
        "clock": room.clock and _shown_clock(room.clock, reading.now_ms),
        "offer": room.offer,
        "declined": room.declined,
        "rematch": room.rematch,
    }
    return orjson.dumps(members, option=orjson.OPT_UTC_Z).removesuffix(b"}") + b","


def _starts_in_ms(reading: Reading) -> int | None:
    room = reading.room
    if room.starts_wall_ms is None or room.has_started or room.has_ended:
        return None
    return max(room.starts_wall_ms - reading.moment.wall_ms - reading.age_ms, 0)


def _turn_of(
    reading: Reading, members: Members, context: Context, is_patient: bool = False
) -> bytes:
    plies, language = members.get("plies", False), members.get("language")
    effort = costs.effort_of_writing(len(reading.room.game.history) if plies else 0)
    return context.run(effort, lambda: _encoded_turn(reading.stored, plies, language), is_patient)


@lru_cache(maxsize=16)
def _encoded_turn(stored: bytes, plies: bool, language: str | None) -> bytes:
    """The rest of a room's JSON. A move's reply and all its streams need it within a moment."""
    room = parse_room(stored)
    times = {"times_ms": room.clock.times_ms} if room.clock else {}
    members = turn(room.game.in_language(language), {"plies": plies})
    return orjson.dumps(times | members).removeprefix(b"{")


def _shown_clock(shown: clock.Clock, now_ms: int) -> dict[str, Any]:
    return {
        "initial_s": shown.initial_s,
        "increment_s": shown.increment_s,
        "white_ms": shown.left_ms(Colour.WHITE, now_ms),
        "black_ms": shown.left_ms(Colour.BLACK, now_ms),
        "running": shown.running,
    }
