"""Serves the play page. All its URLs are relative, so that it works under any path prefix."""

from pathlib import Path

from flask import Blueprint, Response, abort, request, send_from_directory

from chess_service.pictures import pieces

_FILES = Path(__file__).with_name("static") / "play"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


blueprint = Blueprint("page", __name__)


@blueprint.get("/")
def index() -> Response:
    return send_from_directory(_FILES, "index.html")


@blueprint.get("/play/<any(scripts, styles):folder>/<path:name>")
def asset(folder: str, name: str) -> Response:
    return send_from_directory(_FILES / folder, name)


@blueprint.get("/play/pieces/<name>.svg")
def piece(name: str) -> Response:
    drawing = pieces.DRAWINGS.get(name) or abort(404)
    response = Response(
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{drawing}</svg>\n',
        mimetype="image/svg+xml",
    )
    response.cache_control.max_age = 3600
    response.add_etag()
    response.make_conditional(request)
    return response


@blueprint.after_request
def protect(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = _POLICY
    return response
