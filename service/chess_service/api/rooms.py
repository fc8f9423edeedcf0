"""Live games. These are the only routes that keep anything between requests."""

import secrets
from collections.abc import Callable, Iterator
from enum import StrEnum, auto
from functools import lru_cache, partial
from typing import Annotated, Any

import orjson

from chess_rules import (
    LIMITS,
    Colour,
    Game,
    GameOver,
)
from chess_rules.inner import read_choice
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    LanguageRequest,
    Turn,
    game_in,
    move_field,
    plies_flag,
    turn,
)
from chess_service.errors import Busy
from chess_service.http import costs, events
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.problems import Refusal
from chess_service.http.request_fields import (
    Checked,
    Members,
    Request,
    bounded_text,
    choice,
    nested,
    number,
)
from chess_service.http.responses import SHORT_PIECE_BYTES, Stream
from chess_service.rooms import clock, room, rules
from chess_service.rooms.keeper import Keeper
from chess_service.rooms.news import Follower, Reading
from chess_service.rooms.rules import RoomAction
from chess_service.sharing.lanes import Effort

_SEAT_BYTES = 18
_MAX_INITIAL_S, _MAX_INCREMENT_S = 10_800, 180


class ColourChoice(StrEnum):
    WHITE = auto()
    BLACK = auto()
    RANDOM = auto()


class ClockRequest(Request):
    initial_s = number(1, _MAX_INITIAL_S, "Each side's time, in seconds.", required=True)
    increment_s = number(0, _MAX_INCREMENT_S, "The seconds that each move adds.", 0)


class JoinRoomRequest(LanguageRequest):
    name = bounded_text(1, 40, "The player's name, which everybody in the room sees.")
    seat = bounded_text(
        22, 256, "A random secret of your own, so that a repeat gets the same seat. Default: drawn."
    )


class CreateRoomRequest(GameRequest, JoinRoomRequest):
    colour = choice(ColourChoice, "The colour that you play. Default: `random`.")
    clock = nested(ClockRequest, "Each side's time, and what each move adds. Default: no clock.")


class ReadRoomRequest(LanguageRequest):
    plies = plies_flag()


class SeatedRequest(LanguageRequest):
    seat = Checked(str, doc="The secret from creating or joining.", required=True, minLength=1)


class RoomMoveRequest(SeatedRequest):
    move = move_field()
    ply = number(0, LIMITS.plies, "The length of the history that the mover saw.", required=True)


class RoomActRequest(SeatedRequest):
    action = choice(RoomAction, "To accept an offer, make the same one.", required=True)
    version = number(0, 2**53, "The room's version that the player saw. Another one is `stale`.")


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
    running: Annotated[Colour | None, "Null until both sides have moved, and after the end."]


class Offer:
    kind: Annotated[room.OfferKind, "What is offered."]
    by: Annotated[Colour, "Who offers it."]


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


class RoomReply:
    room: Annotated[Room, "The room as it now stands."]


class SeatReply(RoomReply):
    seat: Annotated[str, "The player's secret. Keep it: the service cannot give it again."]
    colour: Annotated[Colour, "The colour that the seat plays."]


class Features:
    rooms: Annotated[bool, "Whether the service has a store for live games."]


def features(members: Members, context: Context) -> dict[str, Any]:
    """Ask whether rooms are enabled.

    It never reaches the store, so the answer stays the same during an outage.
    """
    return {"rooms": context.host.rooms is not None}


def create_room(members: Members, context: Context) -> dict[str, Any]:
    """Create a room, and take a seat in it.

    Send `room.url` to a friend. The room starts from the game given, which must not be over.
    """
    wanted = read_choice(members.get("colour", ColourChoice.RANDOM), ColourChoice, "colour")
    colour = secrets.choice(list(Colour)) if wanted is ColourChoice.RANDOM else Colour(wanted)
    seat, player = _newcomer(members)
    game = context.run(costs.effort_of_replaying(context.size), lambda: game_in(members))
    create = partial(_keeper(context).create, game, colour, player, _clock_in(members))
    reading = context.run(Effort.STORE, lambda: create(context.caller))
    return {"room": _shown(reading, members, context), "seat": seat, "colour": colour}


def join_room(members: Members, context: Context) -> dict[str, Any]:
    """Take the free seat.

    With a `seat` that the room already knows, it changes nothing and gives that seat's colour.
    """
    seat, player = _newcomer(members)
    reading = _change(members, context, lambda now, _: rules.join(now, player))
    colour = reading.room.colour_of(player.seat_hash)
    return {"room": _shown(reading, members, context), "seat": seat, "colour": colour}


def read_room(members: Members, context: Context) -> dict[str, Any]:
    """Read a room."""
    return {"room": _shown(_change(members, context, lambda now, _: now), members, context)}


def room_events(members: Members, context: Context) -> Stream:
    """Follow a room.

    Server-sent events, one at once and one after each change. An event's `data` is a `Room` and
    its `id` is the room's `version`. Changes in quick succession may share one event.
    """
    context.hold_stream()
    follow = partial(context.held.enter_context, _keeper(context).follow(members["id"]))
    follower = context.run(Effort.STORE, follow)
    context.on_giving_way = follower.end
    return Stream(_events(follower, members, context), events.MEDIA_TYPE)


def move_in_room(members: Members, context: Context) -> dict[str, Any]:
    """Play a move in a room.

    A move that was already played at that `ply` changes nothing, so it is safe to repeat.
    """
    sent = room.hash_of(members["seat"]), members["move"], members["ply"]
    language = members.get("language")
    reading = _change(members, context, lambda now, ms: rules.move(now, *sent, ms, language))
    return {"room": _shown(reading, members, context)}


def act_in_room(members: Members, context: Context) -> dict[str, Any]:
    """Resign, claim a draw, or make or decline an offer.

    An offer takes effect when the other side makes the same one. It lapses on `decline`, or when
    the other side moves. With a `version`, the request is safe to repeat.
    """
    action = read_choice(members["action"], RoomAction, "action")
    sent = room.hash_of(members["seat"]), action, members.get("version")
    try:
        reading = _change(members, context, lambda now, ms: rules.act(now, *sent, ms))
    except GameOver as error:
        raise GameOver(error.game.in_language(members.get("language"))) from None
    return {"room": _shown(reading, members, context)}


def _keeper(context: Context) -> Keeper:
    if context.host.rooms is None:
        raise Refusal("rooms_disabled", "This service has no store for rooms. Set CHESS_ROOMS.")
    return context.host.rooms


def _change(
    members: Members, context: Context, rule: Callable[[room.Room, int], room.Room]
) -> Reading:
    return context.run(Effort.STORE, lambda: _keeper(context).change(members["id"], rule))


def _newcomer(members: Members) -> tuple[str, room.Player]:
    seat = members.get("seat") or secrets.token_urlsafe(_SEAT_BYTES)
    return seat, room.Player(members.get("name"), room.hash_of(seat))


def _clock_in(members: Members) -> clock.Clock | None:
    return clock.Clock.unstarted(**members["clock"]) if "clock" in members else None


def _events(follower: Follower, members: Members, context: Context) -> Iterator[bytes]:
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


def _shown(reading: Reading, members: Members, context: Context) -> orjson.Fragment:
    return orjson.Fragment(_own_members(reading) + _turn_of(reading, members, context))


def _own_members(reading: Reading) -> bytes:
    """The start of a room's JSON, up to the members of its turn."""
    shown = reading.room
    names = {colour: {"name": player.name} for colour, player in shown.players.items()}
    members = {
        "id": shown.id,
        # Without any prefix of the service's own, since a proxy that strips one does not say so.
        "url": f"/?room={shown.id}",
        "version": shown.version,
        "players": {colour.value: names.get(colour) for colour in Colour},
        "clock": shown.clock and _shown_clock(shown.clock, reading.now_ms),
        "offer": shown.offer,
        "rematch": shown.rematch,
    }
    return orjson.dumps(members).removesuffix(b"}") + b","


def _turn_of(
    reading: Reading, members: Members, context: Context, is_patient: bool = False
) -> bytes:
    plies, language = members.get("plies", False), members.get("language")
    effort = costs.effort_of_writing(len(reading.room.game.history) if plies else 0)
    return context.run(
        effort, lambda: _encoded_turn(reading.room.game, plies, language), is_patient
    )


@lru_cache(maxsize=16)
def _encoded_turn(game: Game, plies: bool, language: str | None) -> bytes:
    """The rest of a room's JSON. A move's reply and all its streams need it within a moment."""
    return orjson.dumps(turn(game.in_language(language), {"plies": plies})).removeprefix(b"{")


def _shown_clock(shown: clock.Clock, now_ms: int) -> dict[str, Any]:
    return {
        "initial_s": shown.initial_s,
        "increment_s": shown.increment_s,
        "white_ms": shown.left_ms(Colour.WHITE, now_ms),
        "black_ms": shown.left_ms(Colour.BLACK, now_ms),
        "running": shown.running,
    }


def _route(path: str, errors: tuple[str, ...] = (), **rest: Any) -> Operation:
    return Operation(
        path=f"/v1/rooms{path}",
        requires=_keeper,
        errors=("rooms_disabled", *(["not_found"] if path else []), *errors),
        path_parameters={"id": "The room's id."} if path else {},
        **rest,
    )


_SEAT = "paste-the-seat-that-you-were-given"

OPERATIONS = (
    Operation(
        path="/v1/features", methods=("GET",), answer=features, request=Request(), reply=Features
    ),
    _route(
        "",
        GAME_ERRORS,
        answer=create_room,
        request=CreateRoomRequest(),
        reply=SeatReply,
        status=201,
        example={"name": "Ann", "colour": "white", "clock": {"initial_s": 300, "increment_s": 3}},
    ),
    _route(
        "/{id}/join",
        ("room_full",),
        answer=join_room,
        request=JoinRoomRequest(),
        reply=SeatReply,
        example={"name": "Bo"},
    ),
    _route("/{id}", methods=("GET",), answer=read_room, request=ReadRoomRequest(), reply=RoomReply),
    _route(
        "/{id}/events",
        methods=("GET",),
        answer=room_events,
        request=ReadRoomRequest(),
        reply=events.MEDIA_TYPE,
    ),
    _route(
        "/{id}/move",
        ("wrong_seat", "stale", "illegal_move", "game_over"),
        answer=move_in_room,
        request=RoomMoveRequest(),
        reply=RoomReply,
        example={"seat": _SEAT, "move": "e4", "ply": 0},
    ),
    _route(
        "/{id}/act",
        ("wrong_seat", "stale", "no_claim", "game_over"),
        answer=act_in_room,
        request=RoomActRequest(),
        reply=RoomReply,
        example={"seat": _SEAT, "action": "offer_draw"},
    ),
)
