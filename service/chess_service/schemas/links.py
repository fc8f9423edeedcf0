"""What the routes for links and for the board's picture take and give."""

from marshmallow import Schema

from chess_rules import Colour
from chess_service.schemas.replies import text
from chess_service.schemas.requests import Checked, GameRequest, Request, choice, plies_flag


class OpenLinkRequest(Request):
    token = Checked(str, doc="A token from `/v1/links`.", required=True)
    plies = plies_flag()


class PictureRequest(GameRequest):
    orientation = choice(Colour, "The side at the bottom. Default: `white`.")


class LinkReply(Schema):
    token = text("The whole game, in letters and digits. It opens in every later release.")
    url = text("The play page's path for it. Like a route, it follows the service's base URL.")
