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
from chess_service.web import documentation
from chess_service.web.page import page_blueprint

REQUEST_ID = "chess.request_id"  # its key in the WSGI environment


def create_blueprint(
    *,
    page: bool = False,
    trusted_proxies: Iterable[str] | None = None,
    heavy_slots: int | None = None,
    heavy_queue: int | None = None,
    rooms: str | None = None,
    max_rooms: int | None = None,
    max_streams: int | None = None,
) -> Blueprint:
    """The `/v1` routes, to mount in any Flask application, whose own routes they leave alone.

    With `page` it also has the play page, at its root, and `/docs`. The other keywords are the
    settings of those names, and a bad one raises `ValueError`. It reads no variables.
    Under a threaded server, a search or a room's stream holds the request's thread.
    """
    settings = {name: value for name, value in locals().items() if name != "page"}
    return _blueprint(Host(read_settings({}, keywords=settings)), page)


def _blueprint(host: Host, has_page: bool) -> Blueprint:
    blueprint = blueprint_of("chess", OPERATIONS, host)
    if has_page:
        blueprint.register_blueprint(page_blueprint(host))
        blueprint.register_blueprint(documentation.blueprint)  # which the page's menu opens
    return blueprint


class Application(Flask):
    """The API with its probes, its documentation and the play page."""

    def __init__(self, host: Host) -> None:
        super().__init__(__name__, static_folder=None)
        self.host = host
        self.url_map.merge_slashes = False  # or a doubled slash would get a redirect in HTML
        self.register_blueprint(_blueprint(host, has_page=True))
        self.register_blueprint(blueprint_of("probes", probes.OPERATIONS, host))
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
