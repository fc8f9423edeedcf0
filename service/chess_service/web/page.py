"""Serves the play page. All its URLs are relative, so that it works under any path prefix."""

from functools import partial
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_from_directory

from chess_service.http.context import Host
from chess_service.pictures import pieces
from chess_service.web.previews import preview_tags

_FILES = Path(__file__).with_name("static") / "play"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def blueprint_for(host: Host) -> Blueprint:
    blueprint = Blueprint("page", __name__)
    blueprint.add_url_rule("/", "index", partial(_index, host))
    blueprint.add_url_rule("/play/<any(scripts, styles):folder>/<path:name>", "asset", _asset)
    blueprint.add_url_rule("/play/pieces/<name>.svg", "piece", _piece)
    blueprint.after_request(_protect)
    return blueprint


def _index(host: Host) -> Response:
    page = (_FILES / "index.html").read_text(encoding="utf-8")
    response = Response(page.replace("</head>", f"{preview_tags(request, host)}</head>", 1))
    # The tags follow the request's headers and a room's moves, so a cache must ask each time.
    response.cache_control.no_cache = True
    return _conditional(response)


def _asset(folder: str, name: str) -> Response:
    return send_from_directory(_FILES / folder, name)


def _piece(name: str) -> Response:
    drawing = pieces.DRAWINGS.get(name) or abort(404)
    response = Response(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{drawing}</svg>\n',
        mimetype="image/svg+xml",
    )
    response.cache_control.max_age = 3600
    return _conditional(response)


def _conditional(response: Response) -> Response:
    response.add_etag()
    response.make_conditional(request)
    return response


def _protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    return response
