"""What stands on the board, and what it attacks, defends and pins."""

from typing import Any

from chess_rules import (
    Position,
)
from chess_service.api.games import GAME_ERRORS, GameRequest, game_in
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Members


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
