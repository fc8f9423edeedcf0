"""A picture of the board."""

from chess_rules import (
    Colour,
)
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    game_in,
)
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    Members,
    choice,
    read_choice,
)
from chess_service.pictures.board import draw_board


class PictureRequest(GameRequest):
    orientation = choice(Colour, "The side at the bottom. Default: `white`.")


def board_picture(members: Members, context: Context) -> str:
    """Draw the board.

    An SVG picture of the position, with the last move and any check marked.
    """
    orientation = read_choice(members, "orientation", Colour) or Colour.WHITE
    return draw_board(game_in(members).status, orientation)


OPERATIONS = (
    Operation(
        path="/v1/board.svg",
        methods=("GET",),
        tag="links",
        answer=board_picture,
        request=PictureRequest(),
        reply="image/svg+xml",
        errors=GAME_ERRORS,
        example={"moves": ["e4", "f6", "Qh5"], "orientation": "black"},
    ),
)
