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

_UNMATCHED = "unmatched"


def wrap(application: WSGIApplication, settings: Settings, metrics: Metrics) -> WSGIApplication:
    def wrapped(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request_id = environ[REQUEST_ID] = logs.request_id(environ.get("HTTP_X_REQUEST_ID"))

        def start(status: str, headers: access.Headers, exc_info: Any = None) -> Any:
            access.add_safe_headers(headers, environ.get("PATH_INFO", ""))
            access.add_cors_headers(headers, environ, settings.cors_origins)
            headers.append(("X-Request-ID", request_id))
            code, seconds = int(status[:3]), time.perf_counter() - started
            rule = environ["werkzeug.request"].url_rule
            metrics.count_request(rule.rule if rule else _UNMATCHED, code, seconds)
            if settings.access_log:
                logs.log_request(environ, code, seconds)
            return start_response(status, headers, exc_info)

        return application(environ, start)

    return wrapped
