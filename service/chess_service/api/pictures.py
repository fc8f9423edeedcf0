"""A picture of the board."""

import hashlib
from typing import Any

from marshmallow import post_load

from chess_rules import Colour
from chess_service.api.games import GAME_ERRORS, GameRequest, game_in
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Checked, Members, choice, number
from chess_service.http.responses import Cacheable
from chess_service.pictures import png
from chess_service.pictures.board import board_svg
from chess_service.pictures.options import DEFAULT_SIZE, LARGEST, MOST_ENTRIES, SMALLEST
from chess_service.pictures.placements import whole_fen
from chess_service.sharing.lanes import Effort

_OPTIONS = ("orientation", "size", "arrows", "marks")
_ETAG_BYTES = 16


class PictureRequest(GameRequest):
    orientation = choice(Colour, "The side at the bottom. Default: `white`.")
    size = number(SMALLEST, LARGEST, "The width and height, in pixels.", DEFAULT_SIZE)
    arrows = Checked(str, doc=f"Up to {MOST_ENTRIES} arrows, such as `e2e4,g1f3`.")
    marks = Checked(str, doc=f"Up to {MOST_ENTRIES} squares to ring, such as `e4,d5`.")

    @post_load
    def _with_a_whole_fen(self, members: Members, **options: Any) -> Members:
        """After a history, the side to move is no longer ours to choose."""
        if "fen" in members and not members.keys() & {"history", "start_fen"}:
            members["fen"] = whole_fen(members["fen"])
        return members


def board_picture(members: Members, context: Context) -> Cacheable:
    """Draw the board.

    An SVG picture of the position, with the last move and any check marked. `fen` may be a FEN's
    first field alone.
    """
    svg = _drawing(members)
    return Cacheable(_etag(svg), svg.encode)


def board_png(members: Members, context: Context) -> Cacheable:
    """Draw the board as a PNG.

    The same picture as `/v1/board.svg`, for chat programs and whatever else cannot show SVG.
    """
    svg = _drawing(members)

    def draw() -> bytes:
        return context.host.rasterise(svg, context.host.lanes[Effort.PICTURE].niceness(context))

    return Cacheable(_etag(png.RENDERER + svg), lambda: context.run(Effort.PICTURE, draw))


def _drawing(members: Members) -> str:
    return board_svg(game_in(members), **{key: members[key] for key in _OPTIONS if key in members})


def _etag(source: str) -> str:
    return hashlib.blake2b(source.encode(), digest_size=_ETAG_BYTES).hexdigest()


OPERATIONS = tuple(
    Operation(
        path=path,
        methods=("GET",),
        answer=answer,
        request=PictureRequest(),
        reply=media_type,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "f6", "Qh5"], "orientation": "black", "arrows": "g7g6"},
    )
    for path, answer, media_type in [
        ("/v1/board.svg", board_picture, "image/svg+xml"),
        ("/v1/board.png", board_png, "image/png"),
    ]
)
