"""The stand-alone application: the API with its documentation and probes."""

import os
from collections.abc import Callable
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from chess_ai.engine.deepening import shipped_network
from chess_rules.errors import quoted
from chess_rules.installation import COMPILED
from chess_service import documentation, page, wire
from chess_service.blueprint import Runner, build_blueprint
from chess_service.operation import Effort
from chess_service.problems import Refusal
from chess_service.serving import access, admission, logs, middleware
from chess_service.serving.metrics import Metrics
from chess_service.serving.settings import Settings, read_settings


class _Application(Flask):
    def log_exception(self, exc_info: Any) -> None:
        members = {"request_id": request.environ.get(logs.REQUEST_ID)}
        self.logger.error("A request failed.", exc_info=exc_info, extra={"members": members})


def create_app() -> Flask:
    """A WSGI application, set up from the `CHESS_*` variables. A bad one raises `ValueError`."""
    return build_app(read_settings(os.environ))


def build_app(settings: Settings, lock_file: int | None = None) -> Flask:
    """Processes that share `lock_file` share their slots for heavy work."""
    shipped_network()  # damaged weights should stop the start, not the first search
    metrics = Metrics()
    run = _admitting(admission.lanes(settings, lock_file), metrics)
    app = _Application(__name__, static_folder=None)
    app.url_map.merge_slashes = False  # or a doubled slash would get a redirect in HTML
    app.register_blueprint(build_blueprint(run, metrics.count_answer))
    app.register_blueprint(documentation.create_blueprint())
    app.register_blueprint(page.create_blueprint())
    app.add_url_rule("/healthz", view_func=health)
    app.add_url_rule("/readyz", view_func=readiness)
    app.add_url_rule("/metrics", view_func=metrics.exposition)
    app.register_error_handler(HTTPException, _http_problem)
    if settings.api_keys:
        app.before_request(access.Keys(settings.api_keys).check_request)
    app.wsgi_app = middleware.wrap(app.wsgi_app, settings, metrics)  # type: ignore[method-assign, assignment]
    return app


def _admitting(lanes: dict[Effort, admission.Lane], metrics: Metrics) -> Runner:
    def run(effort: Effort, work: Callable[[], Any]) -> Any:
        if effort is Effort.INSTANT:
            return work()
        try:
            return lanes[effort].run(work)
        except admission.Busy:
            metrics.count_refusal(effort)
            raise

    return run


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
