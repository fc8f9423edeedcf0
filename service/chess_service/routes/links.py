"""Ways to show a game to somebody: a link that holds it, and a picture of its board."""

from typing import Any

from chess_rules import Colour, Game, read_link, write_link
from chess_rules.arguments import read_choice
from chess_service.operation import Effort, Operation
from chess_service.picture import draw_board
from chess_service.schemas import replies, requests
from chess_service.schemas.links import LinkReply, OpenLinkRequest, PictureRequest
from chess_service.schemas.requests import Members
from chess_service.turns import GAME_ERRORS, game_in, turn

# Both stand for some 300 plies.
_INSTANT_TOKEN_LENGTH = 256
_INSTANT_PLIES = 300


def create_link(members: Members) -> dict[str, Any]:
    """Make a link to a game.

    The token holds the whole game, up to 2,000 plies. The service stores nothing.
    """
    token = write_link(game_in(members))
    # Without any prefix of the service's own, since a proxy that strips one does not say so.
    return {"token": token, "url": f"/?game={token}"}


def open_link(members: Members) -> dict[str, Any]:
    """Open a link.

    Gives the turn of the game in the token. A damaged token gets `invalid_link`.
    """
    return turn(read_link(members["token"]), members)


def board_picture(members: Members) -> str:
    """Draw the board.

    An SVG picture of the position, with the last move and any check marked.
    """
    orientation = read_choice(members.get("orientation", Colour.WHITE), Colour, "orientation")
    return draw_board(game_in(members).status, orientation)


def _effort_of_creating(members: Members) -> Effort:
    entries = len(members.get("history", ())) + len(members.get("moves", ()))
    return Effort.INSTANT if entries <= _INSTANT_PLIES else Effort.BRIEF


def _effort_of_opening(members: Members) -> Effort:
    return Effort.INSTANT if len(members["token"]) <= _INSTANT_TOKEN_LENGTH else Effort.BRIEF


OPERATIONS = (
    Operation(
        path="/v1/links",
        answer=create_link,
        request=requests.GameRequest(),
        reply=LinkReply,
        errors=GAME_ERRORS,
        effort=_effort_of_creating,
        example={"moves": ["e4", "e5", "Nf3"]},
    ),
    Operation(
        path="/v1/links/{token}",
        methods=("GET",),
        answer=open_link,
        request=OpenLinkRequest(),
        reply=replies.Turn,
        errors=("invalid_link", "not_found"),
        effort=_effort_of_opening,
        example={"token": write_link(Game(moves=["e4", "e5", "Nf3"]))},
    ),
    Operation(
        path="/v1/board.svg",
        methods=("GET",),
        answer=board_picture,
        request=PictureRequest(),
        reply="image/svg+xml",
        errors=GAME_ERRORS,
        example={"moves": ["e4", "f6", "Qh5"], "orientation": "black"},
    ),
)
