"""The WSGI environment of a request.

Gunicorn's own also builds a logger, a reply and a callback for each request, which we never use.
"""

import os
import sys
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIEnvironment

from chess_service.http.problems import Refusal

_UNPREFIXED = {"CONTENT-TYPE": "CONTENT_TYPE", "CONTENT-LENGTH": "CONTENT_LENGTH"}
# Their entries are parsed one by one, on the event loop.
_PARSED_HEADERS = ("ACCEPT", "CONTENT-", "FORWARDED", "IF-", "RANGE")
_MAX_PARSED_HEADER = 8 * 1024


def of_connection(server: tuple[str, int], client: tuple[str, int]) -> WSGIEnvironment:
    """What all the requests of one connection share."""
    return {
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": True,
        "wsgi.run_once": False,
        "wsgi.input_terminated": True,
        "SCRIPT_NAME": os.environ.get("SCRIPT_NAME", ""),
        "SERVER_NAME": server[0],
        "SERVER_PORT": str(server[1]),
        "REMOTE_ADDR": client[0],
    }


def of_request(request: Any, shared: WSGIEnvironment) -> WSGIEnvironment:
    """`request` is what either of Gunicorn's parsers gives."""
    prefix = shared["SCRIPT_NAME"]
    if not request.path.startswith(prefix):
        detail = "The path is outside the prefix at which the service is mounted."
        raise Refusal("not_found", detail)
    environ = shared.copy()
    environ["wsgi.input"] = request.body
    environ["REQUEST_METHOD"] = request.method
    environ["PATH_INFO"] = unquote(request.path.removeprefix(prefix), "latin-1")
    environ["QUERY_STRING"] = request.query
    environ["SERVER_PROTOCOL"] = "HTTP/1.1" if request.version >= (1, 1) else "HTTP/1.0"
    # The parser has dropped names with an underscore, which could pass for others here.
    for name, value in request.headers:
        key = _UNPREFIXED.get(name) or f"HTTP_{name.replace('-', '_')}"
        if key in environ:
            value = f"{environ[key]},{value}"
            if len(value) > _MAX_PARSED_HEADER and name.startswith(_PARSED_HEADERS):
                detail = f"All {name.title()} headers together may have at most 8 KiB."
                raise Refusal(
                    "too_large", detail, status=HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE
                )
        environ[key] = value
    return environ
