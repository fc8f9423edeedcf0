"""Gives every reply its headers, its metrics and its line in the log.

One WSGI layer does all three, since Flask's hooks and `Headers` cost several times as much.
"""

import time
from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from chess_service.app import REQUEST_ID
from chess_service.serving import access, logs
from chess_service.serving.metrics import Metrics
from chess_service.settings import Settings
from chess_service.sharing.callers import Callers

ROUTE = "chess.route"  # the WSGI key for the route of a request that Flask did not match itself


def wrap(
    application: WSGIApplication, settings: Settings, callers: Callers, metrics: Metrics
) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request_id = environ[REQUEST_ID] = logs.request_id(environ.get("HTTP_X_REQUEST_ID"))

        def start(status: str, headers: access.Headers, exc_info: Any = None) -> Any:
            access.add_safe_headers(headers)
            access.add_cors_headers(headers, environ, settings.cors_origins)
            headers.append(("X-Request-ID", request_id))
            code, seconds = int(status[:3]), time.perf_counter() - started
            rule = environ.get(ROUTE) or _rule_of(environ)
            metrics.count_request(rule or "unmatched", code, seconds)
            if settings.access_log:
                logs.log_request(environ, callers.of(environ), rule, code, seconds)
            return start_response(status, headers, exc_info)

        return application(environ, start)

    return wrapped


def _rule_of(environ: WSGIEnvironment) -> str | None:
    rule = environ["werkzeug.request"].url_rule
    return rule.rule if rule else None
