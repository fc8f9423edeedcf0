"""Live games. These are the only routes that keep anything between requests."""

import secrets
from functools import partial
from typing import Annotated, Any

from chess_rules import Colour, GameOver, InvalidRequest
from chess_rules.inner import OMITTED, read_choice
from chess_service.api import room_requests as requests
from chess_service.api.games import GAME_ERRORS, game_in
from chess_service.api.room_replies import Room, as_events, shown, url_of_seat
from chess_service.errors import Aborted
from chess_service.http import costs, events
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.problems import Refusal
from chess_service.http.request_fields import Members, Request
from chess_service.http.responses import Stream
from chess_service.pictures.qr_code import qr_rows
from chess_service.rooms import room, rules
from chess_service.rooms.clock import Clock
from chess_service.rooms.keeper import Keeper, Rule
from chess_service.rooms.news import Reading
from chess_service.rooms.pgn import pgn_of
from chess_service.rooms.room import Player, hash_of
from chess_service.rooms.rules import RoomAction
from chess_service.sharing.lanes import Effort

_SECRET_BYTES = 18
_CREATOR_LENGTH = 16
_LONGEST_QR_BYTES = 600  # a camera cannot read much more from a screen


class RoomReply:
    room: Annotated[Room, "The room as it now stands."]


class RoomsReply:
    rooms: Annotated[list[Room | None], "In the order of `ids`, with null for an unknown one."]


class SeatReply(RoomReply):
    seat: Annotated[str, "The player's secret. Keep it: the service cannot give it again."]
    colour: Annotated[Colour, "The colour that the seat plays."]


class ByColour:
    white: Annotated[str, "White's."]
    black: Annotated[str, "Black's."]


class CreatedReply(RoomReply):
    seat: Annotated[str, "For a player: the secret, which is never given again.", OMITTED]
    colour: Annotated[Colour, "For a player: the colour that the seat plays.", OMITTED]
    seats: Annotated[ByColour, "For an organiser: the players' secrets.", OMITTED]
    urls: Annotated[
        ByColour, "For an organiser: paths that open the play page in each seat.", OMITTED
    ]
    organiser: Annotated[str, "For an organiser: the secret with which to act.", OMITTED]


class RoomSeatReply:
    colour: Annotated[Colour, "The colour that the seat plays."]
    url: Annotated[str, "Opens the play page in that seat. Without `base_url` it is a path."]
    qr_code: Annotated[
        list[str], "With `base_url`: the rows of its QR code, with 1 for a dark module.", OMITTED
    ]


class RoomPgnReply:
    pgn: Annotated[str, "The game with its players' names, its date and its clocks."]


class Features:
    rooms: Annotated[bool, "Whether the service has a store for live games."]


def features(members: Members, context: Context) -> dict[str, Any]:
    """Ask whether rooms are enabled.

    It never reaches the store, so the answer stays the same during an outage.
    """
    return {"rooms": context.host.rooms is not None}


def create_room(members: Members, context: Context) -> dict[str, Any]:
    """Create a room.

    A player takes a seat in it, and sends `room.url` to a friend. An organiser sends `players`
    instead, and hands each of them one of the `urls`. The game given must not be over.
    """
    id = secrets.token_hex(rules.ID_LENGTH // 2)
    players, given = _pair(members, id) if "players" in members else _seat_creator(members)
    caller, starts_at = context.caller, members.get("starts_at")
    new = rules.new_room(
        id,
        context.run(costs.effort_of_replaying(context.size), lambda: game_in(members)),
        players,
        Clock.unstarted(**members["clock"]) if "clock" in members else None,
        takebacks=members.get("takebacks", True),
        organiser_hash=hash_of(given["organiser"]) if "organiser" in given else None,
        starts_wall_ms=starts_at and max(round(1000 * starts_at.timestamp()), 0),
        # A caller without an address is this program itself, and has no share to keep to.
        creator=hash_of(f"{caller.address} {caller.key}")[:_CREATOR_LENGTH]
        if caller.address
        else None,
    )
    reading = context.run(Effort.STORE, lambda: _keeper(context).create(new))
    return {"room": shown(reading, members, context), **given}


def join_room(members: Members, context: Context) -> dict[str, Any]:
    """Take the free seat.

    With a `seat` that the room already knows, it changes nothing and gives that seat's colour.
    """
    seat, player = _newcomer(members)
    reading = _change(members, context, lambda now, _: rules.join(now, player))
    colour = reading.room.colour_of(player.seat_hash)
    return {"room": shown(reading, members, context), "seat": seat, "colour": colour}


def room_seat(members: Members, context: Context) -> dict[str, Any]:
    """Look a seat up.

    Gives its colour, and the link that opens it on any device. It never takes a free seat.
    """
    found = _read(members, context).room
    colour = rules.seated(found, hash_of(members["seat"]))
    url = members.get("base_url", "").rstrip("/") + url_of_seat(found.id, members["seat"])
    if "base_url" not in members:
        return {"colour": colour, "url": url}
    if len(url.encode()) > _LONGEST_QR_BYTES:
        detail = f"The link is too long for a QR code. It may have {_LONGEST_QR_BYTES} bytes."
        raise InvalidRequest(detail, field="base_url")
    qr_code = context.run(Effort.BULKY, lambda: qr_rows(url))
    return {"colour": colour, "url": url, "qr_code": qr_code}


def read_room(members: Members, context: Context) -> dict[str, Any]:
    """Read a room."""
    return {"room": shown(_read(members, context), members, context)}


def read_rooms(members: Members, context: Context) -> dict[str, Any]:
    """Read many rooms at once."""
    readings = context.run(Effort.STORE, lambda: _keeper(context).read_all(members["ids"]))
    return context.run(
        costs.effort_of_showing(len(readings)),
        lambda: {"rooms": [each and shown(each, members, context) for each in readings]},
    )


def room_pgn(members: Members, context: Context) -> dict[str, Any]:
    """Write a room's game as PGN."""
    found = _read(members, context).room
    effort = costs.effort_of_writing(len(found.game.history))
    return {"pgn": context.run(effort, lambda: pgn_of(found))}


def room_events(members: Members, context: Context) -> Stream:
    """Follow a room.

    Server-sent events, one at once and one after each change. An event's `data` is a `Room` and
    its `id` is the room's `version`. Changes in quick succession may share one event.

    The stream stays open, so follow it with `EventSource` or `curl -N`. The page `/docs` shows
    only its first event.
    """
    context.hold_stream()
    follow = partial(context.held.enter_context, _keeper(context).follow(members["id"]))
    follower = context.run(Effort.STORE, follow)
    context.on_giving_way = follower.end
    return Stream(as_events(follower, members, context), events.MEDIA_TYPE)


def move_in_room(members: Members, context: Context) -> dict[str, Any]:
    """Play a move in a room.

    With its `version`, it is safe to repeat. With `think_ms`, up to half a second of lag is not
    charged to the mover's clock.
    """
    seat_hash, language = hash_of(members["seat"]), members.get("language")
    sent = rules.SentMove(
        members["move"], members["ply"], members.get("version"), members.get("think_ms"), language
    )
    reading = _change(members, context, lambda now, ms: rules.move(now, seat_hash, sent, ms))
    if len((game := reading.room.game).history) == sent.ply:  # it came too late
        raise GameOver(game.in_language(language))
    return {"room": shown(reading, members, context)}


def act_in_room(members: Members, context: Context) -> dict[str, Any]:
    """Resign, abort, claim a draw, or make or decline an offer.

    An offer takes effect when the other side makes the same one. It lapses on `decline`, or when
    the other side moves. An organiser may `adjudicate`, `abort` or `delete`, which gives the room
    as it last stood. With a `version`, the request is safe to repeat.
    """
    action = read_choice(members["action"], RoomAction, "action")
    if "result" in members and action is not RoomAction.ADJUDICATE:
        raise InvalidRequest('Only the action "adjudicate" takes a `result`.', field="result")
    secret_hash = hash_of(members.get("seat") or members["organiser"])

    def rule(now: room.Room, now_ms: int) -> room.Room:
        if secret_hash == now.organiser_hash or now.colour_of(secret_hash):
            rules.require_version(now, members.get("version"))
        if "seat" in members:
            return rules.act(now, secret_hash, action, now_ms)
        return rules.organise(now, secret_hash, action, members.get("result"), now_ms)

    reading = _change(members, context, rule)
    if action is RoomAction.DELETE:
        context.run(Effort.STORE, lambda: _keeper(context).delete(members["id"]))
    return {"room": shown(reading, members, context)}


def _keeper(context: Context) -> Keeper:
    if context.host.rooms is None:
        raise Refusal("rooms_disabled", "This service has no store for rooms. Set CHESS_ROOMS.")
    return context.host.rooms


def _read(members: Members, context: Context) -> Reading:
    return context.run(Effort.STORE, lambda: _keeper(context).read(members["id"]))


def _change(members: Members, context: Context, rule: Rule) -> Reading:
    try:
        return context.run(Effort.STORE, lambda: _keeper(context).change(members["id"], rule))
    except GameOver as error:
        game = error.game.in_language(members.get("language"))
        raise Aborted(game) if isinstance(error, Aborted) else GameOver(game) from None


def _newcomer(members: Members) -> tuple[str, Player]:
    seat = members.get("seat") or secrets.token_urlsafe(_SECRET_BYTES)
    return seat, Player(members.get("name"), hash_of(seat))


def _seat_creator(members: Members) -> tuple[dict[Colour, Player], dict[str, Any]]:
    """The room's players, and the secrets that its creator is given."""
    choices = requests.ColourChoice
    wanted = read_choice(members.get("colour", choices.RANDOM), choices, "colour")
    colour = secrets.choice(list(Colour)) if wanted is choices.RANDOM else Colour(wanted)
    seat, player = _newcomer(members)
    return {colour: player}, {"seat": seat, "colour": colour}


def _pair(members: Members, room_id: str) -> tuple[dict[Colour, Player], dict[str, Any]]:
    players, seats = {}, {}
    for colour in Colour:
        seats[colour.value], players[colour] = _newcomer(members["players"][colour])
    urls = {colour: url_of_seat(room_id, seat) for colour, seat in seats.items()}
    return players, {
        "seats": seats,
        "urls": urls,
        "organiser": secrets.token_urlsafe(_SECRET_BYTES),
    }


def _route(path: str, errors: tuple[str, ...] = (), **rest: Any) -> Operation:
    return Operation(
        path=f"/v1/rooms{path}",
        requires=_keeper,
        errors=("rooms_disabled", *(["not_found"] if path else []), *errors),
        path_parameters={"id": _ID} if path else {},
        **rest,
    )


_ID = "Create a room with `POST /v1/rooms`, and take `room.id` from the reply."
_SEAT = "paste-the-seat-that-you-were-given"

OPERATIONS = (
    Operation(
        path="/v1/features", methods=("GET",), answer=features, request=Request(), reply=Features
    ),
    _route(
        "",
        GAME_ERRORS,
        answer=create_room,
        request=requests.CreateRoomRequest(),
        reply=CreatedReply,
        status=201,
        example={"name": "Ann", "colour": "white", "clock": {"initial_s": 300, "increment_s": 3}},
    ),
    _route(
        "",
        methods=("GET",),
        answer=read_rooms,
        request=requests.ReadRoomsRequest(),
        reply=RoomsReply,
    ),
    _route("/{id}/pgn", methods=("GET",), answer=room_pgn, request=Request(), reply=RoomPgnReply),
    _route(
        "/{id}/join",
        ("room_full", "game_over"),
        answer=join_room,
        request=requests.JoinRoomRequest(),
        reply=SeatReply,
        example={"name": "Bo"},
    ),
    _route(
        "/{id}/seat",
        ("wrong_seat",),
        answer=room_seat,
        request=requests.RoomSeatRequest(),
        reply=RoomSeatReply,
        example={"seat": _SEAT, "base_url": "https://chess.example.com"},
    ),
    _route(
        "/{id}",
        methods=("GET",),
        answer=read_room,
        request=requests.ReadRoomRequest(),
        reply=RoomReply,
    ),
    _route(
        "/{id}/events",
        methods=("GET",),
        answer=room_events,
        request=requests.ReadRoomRequest(),
        reply=events.MEDIA_TYPE,
    ),
    _route(
        "/{id}/move",
        ("wrong_seat", "stale", "not_started", "illegal_move", "game_over"),
        answer=move_in_room,
        request=requests.RoomMoveRequest(),
        reply=RoomReply,
        example={"seat": _SEAT, "move": "e4", "ply": 0},
    ),
    _route(
        "/{id}/act",
        ("wrong_seat", "stale", "not_started", "no_claim", "game_over"),
        answer=act_in_room,
        request=requests.RoomActRequest(),
        reply=RoomReply,
        example={"seat": _SEAT, "action": "offer_draw"},
    ),
)
