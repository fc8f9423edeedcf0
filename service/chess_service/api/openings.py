"""The name of a game's opening."""

from typing import Annotated, Any

from chess_rules import Opening
from chess_service.api.games import GAME_ERRORS, GameRequest, game_in
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Members


class OpeningReply:
    opening: Annotated[
        Opening | None, "The last named position that the game passed through, if any."
    ]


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
