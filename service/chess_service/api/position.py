"""What stands on the board, and what it attacks, defends and pins."""

from typing import Any

from marshmallow import Schema, fields

from chess_rules import Colour
from chess_service.api.games import GAME_ERRORS, GameRequest, game_in
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.reply_fields import described, integer, nested, one_of, text, texts
from chess_service.http.request_fields import Members


class Piece(Schema):
    piece = one_of("pnbrqk", "Its kind.")
    colour = one_of(Colour, "Its side.")
    attacks = texts("The squares that it attacks, whether empty or held by either side.")
    attackers = texts("The squares of the enemy pieces that attack it.")
    defenders = texts("The squares of the friendly pieces that defend it.")
    pinned_by = text("The square of the piece from which it alone shields its king.", nullable=True)


class Material(Schema):
    white = integer("White's points.")
    black = integer("Black's points.")


class Position(Schema):
    pieces = fields.Dict(
        fields.String(), fields.Nested(Piece), **described("Every piece, by its square.")
    )
    material = nested(Material, "A pawn counts 1, a knight or bishop 3, a rook 5 and a queen 9.")
    key = text("Equal exactly where the repetition rules see the same position.")


def position(members: Members, context: Context) -> dict[str, Any]:
    """Describe the position.

    Gives each piece with what it attacks, what attacks, defends and pins it, each side's material,
    and a key to store the position under. Lists of squares are sorted, and ignore pins.
    """
    return game_in(members).position.to_dict()


OPERATIONS = (
    Operation(
        path="/v1/position",
        methods=("POST", "GET"),
        answer=position,
        request=GameRequest(),
        reply=Position,
        errors=GAME_ERRORS,
        example={"fen": "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"},
        tag="rules",
    ),
)
