"""The tags from which a chat program makes its preview of a link to the play page."""

from dataclasses import dataclass
from functools import partial
from html import escape
from urllib.parse import quote, urlencode

from flask import Request
from werkzeug.http import parse_options_header

from chess_rules import ChessError, Colour, Game, Result, Variant, read_link
from chess_service.http.context import Context
from chess_service.http.costs import effort_of_opening
from chess_service.http.host import Host
from chess_service.rooms.room import Room
from chess_service.sharing.jobs import CallerGone
from chess_service.sharing.lanes import Effort

_PICTURE_SIZE = 800
_TURNS = {Colour.WHITE: "White to move", Colour.BLACK: "Black to move"}
_NAMELESS = {Colour.WHITE: "White", Colour.BLACK: "Black"}
_INVITATIONS = {
    Colour.WHITE: "Open the link to play White. No account needed.",
    Colour.BLACK: "Open the link to play Black. No account needed.",
}
_RESULTS = {
    Result.WHITE_WINS: "White won",
    Result.BLACK_WINS: "Black won",
    Result.DRAW: "The game was drawn",
}


@dataclass(frozen=True, slots=True)
class _Preview:
    title: str = "Chess"
    description: str = "Play chess against the computer or a friend. No account needed."
    picture: str | None = None  # a path after the service's base URL


def preview_tags(request: Request, host: Host) -> str:
    """Open Graph and Twitter tags, as HTML."""
    preview = _preview(request, host)
    properties = {"og:type": "website", "og:title": preview.title}
    properties["og:description"] = preview.description
    # Twitter's large card would cut a square picture down to a strip.
    names = {"twitter:card": "summary"}
    if preview.picture:
        url, size = _base_url(request) + preview.picture, str(_PICTURE_SIZE)
        properties |= {"og:image": url, "og:image:type": "image/png"}
        properties |= {"og:image:width": size, "og:image:height": size}
        properties["og:image:alt"] = "The position on the board"
        names["twitter:image"] = url
    return "".join(
        f'<meta {attribute}="{key}" content="{escape(value)}" />\n'
        for attribute, tags in [("property", properties), ("name", names)]
        for key, value in tags.items()
    )


def _preview(request: Request, host: Host) -> _Preview:
    # A chat program has no key, so it could not fetch the picture, and may not learn of a game.
    if host.callers.need_key:
        return _Preview()
    context = Context(host, request.environ)
    try:
        if room_id := request.args.get("room"):
            if not host.rooms:
                return _Preview()
            return _of_room(context.run(Effort.STORE, partial(host.rooms.read, room_id)).room)
        if token := request.args.get("game"):
            return _of_link(token, context)
    except (ChessError, CallerGone):  # the page must open, to say what is wrong
        return _Preview()
    return _Preview(picture=_picture(Game(), Colour.WHITE))


def _of_link(token: str, context: Context) -> _Preview:
    def work() -> _Preview:
        game = read_link(token)
        # Whoever is sent a running game is usually the one to move.
        bottom = Colour.WHITE if game.status.over else game.status.turn
        return _Preview(_state(game), _progress(game), _picture(game, bottom))

    return context.run(effort_of_opening(token), work)


def _of_room(room: Room) -> _Preview:
    game = room.game
    names = {colour: player.name for colour, player in room.players.items()}
    white, black = (names.get(colour) or _NAMELESS[colour] for colour in Colour)
    free = next((colour for colour in Colour if colour not in names), None)
    if free is None or room.has_ended:
        title = f"{white} against {black}"
        state = "The game was called off" if room.is_aborted else _state(game)
        return _Preview(title, f"{state}. {_progress(game)}", _picture(game, Colour.WHITE))
    (host,) = names.values()
    chess = "Chess960" if game.variant is Variant.CHESS960 else "chess"
    title = f"{host} invites you to play {chess}" if host else f"An invitation to play {chess}"
    return _Preview(title, _INVITATIONS[free], _picture(game, free))


def _state(game: Game) -> str:
    return _RESULTS.get(game.status.result) or _TURNS[game.status.turn]


def _progress(game: Game) -> str:
    status = game.status
    if not status.last_move:
        return "No move has been played yet."
    by_white = status.turn is Colour.BLACK
    number = f"{status.fullmove_number}." if by_white else f"{status.fullmove_number - 1}..."
    return f"The last move was {number} {status.last_move.san}."


def _picture(game: Game, bottom: Colour) -> str:
    """Only the last move is in the URL, which so stays short however long the game."""
    query = {"fen": game.fen}
    if game.history:
        query = {"fen": game.undo().fen, "moves": game.history[-1], "draw_rules": "off"}
    if game.variant is not Variant.STANDARD:
        query["variant"] = game.variant
    query |= {"orientation": bottom, "size": str(_PICTURE_SIZE)}
    return f"/v1/board.png?{urlencode(query, quote_via=quote)}"


def _base_url(request: Request) -> str:
    """As the visitor wrote it, which only the first proxy knows.

    Anyone can forge these headers, but that changes only the reply to the forger.
    """

    def first(header: str) -> str:
        return request.headers.get(header, "").partition(",")[0].strip()

    forwarded = parse_options_header(f"_; {first('Forwarded')}")[1]
    scheme = first("X-Forwarded-Proto") or forwarded.get("proto") or request.scheme
    authority = first("X-Forwarded-Host") or forwarded.get("host") or request.host
    # A proxy may name the prefix whether or not it has removed it.
    prefix = (first("X-Forwarded-Prefix") or quote(request.script_root)).strip("/")
    root = f"{'https' if scheme.lower() == 'https' else 'http'}://{authority}/{prefix}".rstrip("/")
    return root + quote(request.path).rstrip("/")  # where a host has mounted the page
