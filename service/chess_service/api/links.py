"""A link that holds a whole game."""

from typing import Annotated, Any

from chess_rules import (
    Game,
    read_link,
    write_link,
)
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    LanguageRequest,
    Turn,
    game_in,
    plies_flag,
    turn,
)
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    Members,
)


class OpenLinkRequest(LanguageRequest):
    plies = plies_flag()


class LinkReply:
    token: Annotated[str, "The whole game, in letters and digits. It opens in every later release."]
    url: Annotated[
        str, "The play page's path for it. Like a route, it follows the service's base URL."
    ]


def create_link(members: Members, context: Context) -> dict[str, Any]:
    """Make a link to a game.

    The token holds the whole game, up to 2,000 plies. The service stores nothing.
    """
    token = write_link(game_in(members))
    # Without any prefix of the service's own, since a proxy that strips one does not say so.
    return {"token": token, "url": f"/?game={token}"}


def open_link(members: Members, context: Context) -> dict[str, Any]:
    """Open a link.

    Gives the turn of the game in the token. A damaged token gets `invalid_link`.
    """
    return turn(read_link(members["token"], language=members.get("language")), members)


OPERATIONS = (
    Operation(
        path="/v1/links",
        answer=create_link,
        request=GameRequest(),
        reply=LinkReply,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5", "Nf3"]},
    ),
    Operation(
        path="/v1/links/{token}",
        methods=("GET",),
        answer=open_link,
        path_parameters={"token": "A token from `/v1/links`."},
        request=OpenLinkRequest(),
        reply=Turn,
        errors=("invalid_link", "not_found"),
        example={"token": write_link(Game(moves=["e4", "e5", "Nf3"]))},
    ),
)
