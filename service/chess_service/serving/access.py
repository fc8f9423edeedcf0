"""Who may call, and what a browser may do with a reply: API keys, CORS and safe headers."""

from wsgiref.types import WSGIEnvironment

from flask import Request, Response

from chess_service.http.problems import Refusal
from chess_service.http.responses import problem_response
from chess_service.settings import ANY_ORIGIN
from chess_service.sharing.callers import Callers

Headers = list[tuple[str, str]]

_POLICY = "Content-Security-Policy"
# Nothing may load or run. Inline styles are for a picture that is opened on its own.
_INERT = (_POLICY, "default-src 'none'; style-src 'unsafe-inline'")
_NO_SNIFFING = ("X-Content-Type-Options", "nosniff")
_EXPOSED = ("Access-Control-Expose-Headers", "Retry-After, X-Request-ID")
_PREFLIGHT = [
    ("Access-Control-Allow-Methods", "GET, POST"),
    ("Access-Control-Allow-Headers", "Authorization, Content-Type, X-Request-ID, *"),
    ("Access-Control-Max-Age", "86400"),
]


def add_safe_headers(headers: Headers) -> None:
    """A page brings its own, and keeps them."""
    present = dict(headers)
    if _POLICY not in present:
        headers.append(_INERT)
    if _NO_SNIFFING[0] not in present:
        headers.append(_NO_SNIFFING)


def add_cors_headers(headers: Headers, environ: WSGIEnvironment, origins: frozenset[str]) -> None:
    origin = environ.get("HTTP_ORIGIN")
    if ANY_ORIGIN in origins:
        headers.append(("Access-Control-Allow-Origin", ANY_ORIGIN))
    else:
        headers.append(("Vary", "Origin"))
        if origin not in origins:
            return
        headers.append(("Access-Control-Allow-Origin", environ["HTTP_ORIGIN"]))
    if origin:
        headers += _PREFLIGHT if environ["REQUEST_METHOD"] == "OPTIONS" else [_EXPOSED]


def check_key(request: Request, callers: Callers) -> Response | None:
    """The refusal, if the request needs a key and has no valid one."""
    if not callers.need_key or callers.of(request.environ).key or request.method == "OPTIONS":
        return None
    if not request.path.startswith("/v1/") and request.path != "/metrics":
        return None
    detail = "Send a valid key in the header `Authorization: Bearer KEY`."
    return problem_response(Refusal("unauthorized", detail, {"WWW-Authenticate": "Bearer"}))
