"""The name of a game's opening."""

from typing import Any

from marshmallow import Schema, fields

from chess_service.api.games import GAME_ERRORS, GameRequest, game_in
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.reply_fields import integer, nested, text
from chess_service.http.request_fields import Members


class Opening(Schema):
    eco = text('Its code in the Encyclopaedia of Chess Openings, from "A00" to "E99".')
    name = text('"Family" or "Family: Variation", in English.')
    ply = integer("How many of the game's moves lead to the named position.")


def opening_field() -> fields.Nested:
    doc = "The last named position that the game passed through, or null if there is none."
    return nested(Opening, doc, nullable=True)


class OpeningReply(Schema):
    opening = opening_field()


def opening(members: Members, context: Context) -> dict[str, Any]:
    """Name the opening.

    Gives the last named position that the game passed through, by any order of moves.
    """
    found = game_in(members).opening
    return {"opening": found.to_dict() if found else None}


OPERATIONS = (
    Operation(
        path="/v1/opening",
        methods=("POST", "GET"),
        answer=opening,
        request=GameRequest(),
        reply=OpeningReply,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5", "Nf3", "Nc6", "Bb5", "Nf6"]},
    ),
)
