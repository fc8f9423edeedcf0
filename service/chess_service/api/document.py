"""The OpenAPI document. `make openapi` writes it to `openapi.yaml`."""

from functools import cache

from marshmallow import Schema

from chess_service.api import OPERATIONS, probes
from chess_service.api.values import Game, Reason, Status
from chess_service.http import openapi
from chess_service.http.problems import CODES
from chess_service.http.reply_fields import (
    integer,
    nested,
    open_set,
    text,
)

_INTRODUCTION = """\
Legal moves, game status, reasons for illegal moves, and an AI opponent.

Apart from live games under `/v1/rooms`, the service keeps nothing. Each request carries its game:
`start_fen` → `history` → `fen` → `moves`. All of these are optional, and `{}` is a new game.
Send a reply's `game` object back as the top level of the next request to go on.

The schemas give each fixed word, such as `chess960`, in lower case. The service also forgives
capitals and spaces around it.

Later releases may add members to replies, and values of `code`, `termination` and `theme`.
"""


class Problem(Schema):
    title = text("The kind of problem.")
    status = integer("The HTTP status.")
    code = open_set(CODES, "Stable, for programs.")
    detail = text("How to put it right.")
    field = text("The member at fault.", optional=True)
    index = integer("The place within that member's list, from 0.", optional=True)
    reason = nested(Reason, "With `illegal_move`.", optional=True)
    suggested_fen = text("With `impossible_position`, where a repair is obvious.", optional=True)
    game = nested(Game, "With `game_over`: the finished game.", optional=True)
    game_status = nested(Status, "With `game_over`: its status.", optional=True)


@cache
def as_yaml() -> str:
    return openapi.describe([*OPERATIONS, *probes.OPERATIONS], _INTRODUCTION, Problem)
