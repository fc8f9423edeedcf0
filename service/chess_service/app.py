"""Puts the routes together: as a blueprint for another application, or as one of our own."""

from collections.abc import Iterable
from http import HTTPStatus
from typing import Any
from urllib.parse import urlsplit

from flask import Blueprint, Flask, Response, redirect, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.routing import RequestRedirect

from chess_rules.inner import quoted
from chess_service.api import OPERATIONS, probes
from chess_service.http.host import Host
from chess_service.http.problems import Refusal
from chess_service.http.responses import problem_response
from chess_service.http.views import blueprint_of
from chess_service.settings import read_settings
from chess_service.web import documentation, page

REQUEST_ID = "chess.request_id"  # its key in the WSGI environment


def create_blueprint(
    *,
    trusted_proxies: Iterable[str] | None = None,
    heavy_slots: int | None = None,
    heavy_queue: int | None = None,
    rooms: str | None = None,
    max_rooms: int | None = None,
    max_streams: int | None = None,
) -> Blueprint:
    """The `/v1` routes, to mount in any Flask application, whose own routes they leave alone.

    The keywords are the settings of those names, and a bad one raises `ValueError`. It reads no
    variables. Under a threaded server, a search or a room's stream holds the request's thread.
    """
    return blueprint_of("chess", OPERATIONS, Host(read_settings({}, keywords=locals())))


class Application(Flask):
    """The API with its probes, its documentation and the play page."""

    def __init__(self, host: Host) -> None:
        super().__init__(__name__, static_folder=None)
        self.host = host
        self.url_map.merge_slashes = False  # or a doubled slash would get a redirect in HTML
        self.register_blueprint(blueprint_of("chess", OPERATIONS, host))
        self.register_blueprint(blueprint_of("probes", probes.OPERATIONS, host))
        self.register_blueprint(documentation.blueprint)
        self.register_blueprint(page.blueprint_for(host))
        self.register_error_handler(HTTPException, _http_problem)

    def handle_http_exception(self, e: HTTPException) -> Any:
        """Redirects by path alone, since a proxy hides the scheme and host that the client used."""
        if isinstance(e, RequestRedirect):
            path = urlsplit(e.new_url)._replace(scheme="", netloc="").geturl()
            return redirect(path, HTTPStatus.PERMANENT_REDIRECT)
        return super().handle_http_exception(e)

    def log_exception(self, exc_info: Any) -> None:
        members = {"request_id": request.environ.get(REQUEST_ID)}
        self.logger.error("A request failed.", exc_info=exc_info, extra={"members": members})


def _http_problem(error: HTTPException) -> Response:
    path = quoted(request.path)
    if isinstance(error, NotFound):
        refusal = Refusal("not_found", f"There is no route {path}. They are listed at /docs.")
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        refusal = Refusal("method_not_allowed", f"{path} takes {allowed}.", {"Allow": allowed})
    elif error.code and error.code < HTTPStatus.INTERNAL_SERVER_ERROR:
        headers = {name: value for name, value in error.get_headers() if name != "Content-Type"}
        detail = error.description or error.name
        refusal = Refusal("invalid_request", detail, headers, HTTPStatus(error.code))
    else:
        refusal = Refusal("internal_error", "The service failed. Its log has the cause.")
    return problem_response(refusal)
