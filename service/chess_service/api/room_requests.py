"""What the routes of rooms take."""

from enum import StrEnum, auto
from typing import Any, ClassVar

from marshmallow import ValidationError, fields, post_load, validates_schema

from chess_rules import LIMITS
from chess_rules.inner import RESULTS
from chess_service.api.games import GameRequest, LanguageRequest, move_field, plies_flag
from chess_service.http.request_fields import (
    ABSENT,
    Checked,
    Flag,
    Members,
    Request,
    bounded_text,
    choice,
    nested,
    number,
)
from chess_service.rooms.rules import RoomAction

MAX_IDS = 100

_MAX_INITIAL_S, _MAX_INCREMENT_S = 10_800, 180
_LARGEST_NUMBER = 2**53
_NAME_LENGTH = 40
_URL_LENGTH = 256
_OF_A_PLAYER, _OF_AN_ORGANISER = ("name", "seat", "colour"), ("starts_at",)
_A_TIME = "must be a time with its offset, such as 2027-03-01T19:00:00+01:00"


def _sent(name: str) -> Members:
    return {"required": [name], "properties": {name: {"not": ABSENT}}}


def _absent(*names: str) -> Members:
    return {"properties": dict.fromkeys(names, ABSENT)}


class ColourChoice(StrEnum):
    WHITE = auto()
    BLACK = auto()
    RANDOM = auto()


class ClockRequest(Request):
    initial_s = number(1, _MAX_INITIAL_S, "Each side's time, in seconds.", required=True)
    increment_s = number(0, _MAX_INCREMENT_S, "The seconds that each move adds.", 0)


class PlayerRequest(Request):
    name = bounded_text(1, _NAME_LENGTH, "The player's name, which everybody in the room sees.")


class PlayersRequest(Request):
    white = nested(PlayerRequest, "The player of White.", required=True)
    black = nested(PlayerRequest, "The player of Black.", required=True)


class JoinRoomRequest(LanguageRequest, PlayerRequest):
    seat = bounded_text(
        22, 256, "A random secret of your own, so that a repeat gets the same seat. Default: drawn."
    )


class StartTime(fields.AwareDateTime):
    def _deserialize(self, value: Any, *rest: Any, **options: Any) -> Any:
        """RFC 3339 allows a small "t" and "z"."""
        tidied = value.strip().upper() if isinstance(value, str) else value
        return super()._deserialize(tidied, *rest, **options)


class CreateRoomRequest(GameRequest, JoinRoomRequest):
    colour = choice(ColourChoice, "The colour that you play. Default: `random`.")
    clock = nested(ClockRequest, "Each side's time, and what each move adds. Default: no clock.")
    takebacks = Flag(metadata={"description": "Whether moves may be taken back. Default: true."})
    players = nested(PlayersRequest, "Makes you the organiser, who pairs these and takes no seat.")
    starts_at = StartTime(
        error_messages={"invalid": _A_TIME, "invalid_awareness": _A_TIME},
        metadata={"description": "For an organiser: when play and the clock start, in RFC 3339."},
    )
    rules: ClassVar[Members] = {
        "if": _sent("players"),
        "then": _absent(*_OF_A_PLAYER),
        "else": _absent(*_OF_AN_ORGANISER),
    }

    @validates_schema
    def _as_a_player_or_an_organiser(self, members: Members, **options: Any) -> None:
        is_organiser = "players" in members
        for name in _OF_A_PLAYER if is_organiser else _OF_AN_ORGANISER:
            if name in members:
                fault = "cannot go with" if is_organiser else "needs"
                raise ValidationError(f"{fault} `players`, which an organiser sends", name)


class ReadRoomRequest(LanguageRequest):
    plies = plies_flag()


class ReadRoomsRequest(LanguageRequest):
    ids = Checked(str, list, doc=f"Up to {MAX_IDS} values of `room.id`, separated by commas.")

    @post_load
    def _with_ids_listed(self, members: Members, **options: Any) -> Members:
        ids = members.get("ids", [])
        if isinstance(ids, str):
            ids = ids.replace(",", " ").split()
        if len(ids) > MAX_IDS:
            raise ValidationError(f"may list at most {MAX_IDS} rooms", "ids")
        return members | {"ids": list(map(str, ids))}


class RoomSeatRequest(LanguageRequest):
    seat = Checked(str, doc="A player's secret.", required=True, minLength=1)
    base_url = bounded_text(
        1, _URL_LENGTH, "The address of the play page, for a whole `url` and its `qr_code`."
    )


class RoomMoveRequest(LanguageRequest):
    seat = Checked(str, doc="The secret from creating or joining.", required=True, minLength=1)
    move = move_field()
    ply = number(0, LIMITS.plies, "The length of the history that the mover saw.", required=True)
    version = number(
        0, _LARGEST_NUMBER, "The version that the mover saw. A later take-back is `stale`."
    )
    think_ms = number(0, _LARGEST_NUMBER, "The mover's time for it, by their own device.")


class RoomActRequest(LanguageRequest):
    seat = Checked(str, doc="A player's secret, from creating or joining.")
    organiser = Checked(str, doc="The organiser's secret, in place of `seat`.")
    action = choice(RoomAction, "To accept an offer, make the same one.", required=True)
    result = Checked(str, doc="For `adjudicate`.", enum=list(RESULTS))
    version = number(0, _LARGEST_NUMBER, "The version that the sender saw. Another is `stale`.")
    rules: ClassVar[Members] = {
        "if": _sent("organiser"),
        "then": _absent("seat"),
        "else": _sent("seat"),
    }

    @validates_schema
    def _by_a_player_or_the_organiser(self, members: Members, **options: Any) -> None:
        if "seat" in members and "organiser" in members:
            raise ValidationError("takes the place of `seat`. Send only one of them", "organiser")
        if "seat" not in members and "organiser" not in members:
            raise ValidationError("is missing. Send a player's secret, or else `organiser`", "seat")
