"""Live games. These are the only routes that keep anything between requests."""

import secrets
from collections.abc import Iterable, Iterator
from contextlib import suppress
from enum import StrEnum, auto
from functools import lru_cache
from typing import Any

import orjson
from marshmallow import Schema

from chess_rules import LIMITS, Colour, Game, GameOver, InvalidRequest
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    LanguageRequest,
    game_in,
    move_field,
    plies_flag,
    turn,
)
from chess_service.api.values import Turn
from chess_service.http import events
from chess_service.http.context import Context, Effort
from chess_service.http.operation import Operation, effort_of_size
from chess_service.http.problems import Busy, Refusal
from chess_service.http.reply_fields import flag, integer, nested, one_of, text
from chess_service.http.request_fields import (
    ABSENT,
    Checked,
    Members,
    Request,
    bounded_text,
    choice,
    number,
    read_choice,
)
from chess_service.http.responses import PIECE_BYTES, Stream
from chess_service.rooms import clock, room, rules
from chess_service.rooms.keeper import Keeper
from chess_service.rooms.news import Reading
from chess_service.rooms.rules import RoomAction

_SEAT_BYTES = 18
_MAX_INITIAL_S, _MAX_INCREMENT_S = 10_800, 180
_INSTANT_PLIES = 300  # with `plies`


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
    clock = Checked(
        dict,
        doc="Each side's time, and what each move adds. Default: no clock.",
        title="ClockRequest",
        properties={
            "initial_s": {"type": "integer", "minimum": 1, "maximum": _MAX_INITIAL_S},
            "increment_s": {
                "anyOf": [{"type": "integer", "minimum": 0, "maximum": _MAX_INCREMENT_S}, ABSENT]
            },
        },
        additionalProperties=False,
    )
    clock.json_schema.update(required=["initial_s"])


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


class Player(Schema):
    name = text("Null if the player gave none.", nullable=True)


class Players(Schema):
    white = nested(Player, "Null while the seat is free.", nullable=True)
    black = nested(Player, "Null while the seat is free.", nullable=True)


class Clock(Schema):
    initial_s = integer("Each side's time at the start.")
    increment_s = integer("What each move adds, once the clocks run.")
    white_ms = integer("White's time as of this reply.")
    black_ms = integer("Black's time as of this reply.")
    running = one_of(Colour, "Null until both sides have moved, and after the end.", nullable=True)


class Offer(Schema):
    kind = one_of(room.OfferKind, "What is offered.")
    by = one_of(Colour, "Who offers it.")


class Room(Turn):
    id = text("Unguessable. Whoever has it may watch, and take a free seat.")
    url = text("The play page's path for it. Like a route, it follows the service's base URL.")
    version = integer("Rises with every change.")
    players = nested(Players, "Who holds each seat.")
    clock = nested(Clock, "Null in a game without one.", nullable=True)
    offer = nested(Offer, "The offer that awaits an answer.", nullable=True)
    rematch = text("The next room's id. The same seats hold the other colours.", nullable=True)


class RoomReply(Schema):
    room = nested(Room, "The room as it now stands.")


class SeatReply(RoomReply):
    seat = text("The player's secret. Keep it: the service cannot give it again.")
    colour = one_of(Colour, "The colour that the seat plays.")


class Features(Schema):
    rooms = flag("Whether the service has a store for live games.")


def features(members: Members, context: Context) -> dict[str, Any]:
    """Ask whether rooms are enabled.

    It never reaches the store, so the answer stays the same during an outage.
    """
    return {"rooms": context.host.rooms is not None}


def create_room(members: Members, context: Context) -> dict[str, Any]:
    """Create a room, and take a seat in it.

    Send `room.url` to a friend. The room starts from the game given, which must not be over.
    """
    wanted = read_choice(members, "colour", ColourChoice) or ColourChoice.RANDOM
    colour = secrets.choice(list(Colour)) if wanted is ColourChoice.RANDOM else Colour(wanted)
    seat, player = _newcomer(members)
    # The store belongs to the thread of the request, so only the replay may go to a lane.
    game = context.run(effort_of_size(context.size), lambda: game_in(members))
    reading = _keeper(context).create(game, colour, player, _clock_in(members))
    return {"room": _shown(reading, members, context), "seat": seat, "colour": colour}


def join_room(members: Members, context: Context) -> dict[str, Any]:
    """Take the free seat.

    With a `seat` that the room already knows, it changes nothing and gives that seat's colour.
    """
    seat, player = _newcomer(members)
    reading = _keeper(context).change(members["id"], lambda now, _: rules.join(now, player))
    colour = reading.room.colour_of(player.seat_hash)
    return {"room": _shown(reading, members, context), "seat": seat, "colour": colour}


def read_room(members: Members, context: Context) -> dict[str, Any]:
    """Read a room."""
    return {"room": _shown(_keeper(context).read(members["id"]), members, context)}


def room_events(members: Members, context: Context) -> Stream:
    """Follow a room.

    Server-sent events, one at once and one after each change. An event's `data` is a `Room` and
    its `id` is the room's `version`. Changes in quick succession may share one event.
    """
    readings = context.held.enter_context(_keeper(context).follow(members["id"]))
    return Stream(_events(readings, members, context), events.MEDIA_TYPE)


def move_in_room(members: Members, context: Context) -> dict[str, Any]:
    """Play a move in a room.

    A move that was already played at that `ply` changes nothing, so it is safe to repeat.
    """
    sent = room.hash_of(members["seat"]), members["move"], members["ply"]
    language = members.get("language")
    reading = _keeper(context).change(
        members["id"], lambda now, ms: rules.move(now, *sent, ms, language)
    )
    return {"room": _shown(reading, members, context)}


def act_in_room(members: Members, context: Context) -> dict[str, Any]:
    """Resign, claim a draw, or make or decline an offer.

    An offer takes effect when the other side makes the same one. It lapses on `decline`, or when
    the other side moves. With a `version`, the request is safe to repeat.
    """
    action = read_choice(members, "action", RoomAction)
    assert action
    sent = room.hash_of(members["seat"]), action, members.get("version")
    try:
        reading = _keeper(context).change(members["id"], lambda now, ms: rules.act(now, *sent, ms))
    except GameOver as error:
        raise GameOver(error.game.in_language(members.get("language"))) from None
    return {"room": _shown(reading, members, context)}


def _keeper(context: Context) -> Keeper:
    if context.host.rooms is None:
        raise Refusal("rooms_disabled", "This service has no store for rooms. Set CHESS_ROOMS.")
    return context.host.rooms


def _newcomer(members: Members) -> tuple[str, room.Player]:
    seat = members.get("seat") or secrets.token_urlsafe(_SEAT_BYTES)
    return seat, room.Player(members.get("name"), room.hash_of(seat))


def _clock_in(members: Members) -> clock.Clock | None:
    if "clock" not in members:
        return None
    try:
        return clock.Clock.unstarted(**_CLOCK_REQUEST.read(members["clock"]))
    except InvalidRequest as error:
        raise InvalidRequest(f"`clock` is wrong. {error.detail}", field="clock") from None


def _events(
    readings: Iterable[Reading | None], members: Members, context: Context
) -> Iterator[bytes]:
    with suppress(Busy):  # a long game found no lane or no memory, and its client will reconnect
        for reading in readings:
            if reading is None:
                yield events.HEARTBEAT
                continue
            event = events.event(_shown(reading, members, context), id=reading.room.version)
            with context.host.memory(len(event) if len(event) > PIECE_BYTES else 0):
                yield event
            del event  # or every idle stream would keep its last one


def _shown(reading: Reading, members: Members, context: Context) -> dict[str, Any]:
    shown, plies = reading.room, members.get("plies", False)
    is_long = plies and len(shown.game.history) > _INSTANT_PLIES
    effort = Effort.BULKY if is_long else Effort.INSTANT
    language = members.get("language")
    encoded_turn = context.run(effort, lambda: _encoded_turn(shown.game, plies, language))
    names = {colour: {"name": player.name} for colour, player in shown.players.items()}
    return {
        "id": shown.id,
        # Without any prefix of the service's own, since a proxy that strips one does not say so.
        "url": f"/?room={shown.id}",
        "version": shown.version,
        "players": {colour.value: names.get(colour) for colour in Colour},
        "clock": shown.clock and _shown_clock(shown.clock, reading.now_ms),
        "offer": shown.offer,
        "rematch": shown.rematch,
        **encoded_turn,
    }


@lru_cache(maxsize=16)
def _encoded_turn(game: Game, plies: bool, language: str | None) -> dict[str, orjson.Fragment]:
    """A move's reply and all the room's streams show the same turn within a moment."""
    members = turn(game.in_language(language), {"plies": plies})
    return {name: orjson.Fragment(orjson.dumps(value)) for name, value in members.items()}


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
        paces_itself=True,
        errors=("rooms_disabled", *(["not_found"] if path else []), *errors),
        path_parameters={"id": "The room's id."} if path else {},
        **rest,
    )


_CLOCK_REQUEST = ClockRequest()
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
