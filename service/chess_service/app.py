"""The stand-alone application: the API with its documentation and probes."""

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from chess_ai.engine.deepening import shipped_network
from chess_rules.errors import quoted
from chess_rules.installation import COMPILED
from chess_service import documentation, page, wire
from chess_service.blueprint import create_blueprint
from chess_service.problems import Refusal


def create_app() -> Flask:
    """A WSGI application."""
    shipped_network()  # damaged weights should stop the start, not the first search
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # or a doubled slash would get a redirect in HTML
    app.register_blueprint(create_blueprint())
    app.register_blueprint(documentation.create_blueprint())
    app.register_blueprint(page.create_blueprint())
    app.add_url_rule("/healthz", view_func=health)
    app.add_url_rule("/readyz", view_func=readiness)
    app.register_error_handler(HTTPException, _http_problem)
    return app


def health() -> Response:
    return wire.json_response({"status": "ok"})


def readiness() -> Response:
    return wire.json_response({"status": "ok", "core": "compiled" if COMPILED else "interpreted"})


def _http_problem(error: HTTPException) -> Response:
    path = quoted(request.path)
    if isinstance(error, NotFound):
        refusal = Refusal("not_found", f"There is no route {path}. They are listed at /docs.")
    elif isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        refusal = Refusal("method_not_allowed", f"{path} takes {allowed}.", {"Allow": allowed})
    elif error.code and error.code < 500:
        refusal = Refusal("invalid_request", error.description or error.name)
    else:
        refusal = Refusal("internal_error", "The service failed. Its log has the cause.")
    return wire.problem_response(refusal)
