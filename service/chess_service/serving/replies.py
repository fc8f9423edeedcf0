"""A whole reply as bytes, to send in one system call where Gunicorn's writer takes two."""

import time
from email.utils import formatdate
from functools import lru_cache
from typing import Any
from wsgiref.types import WSGIApplication, WSGIEnvironment

from chess_service.serving.access import Headers

_WITHOUT_BODY = ("204", "304")


def call(application: WSGIApplication, environ: WSGIEnvironment) -> tuple[str, Headers, bytes]:
    """The status, headers and body. No route streams, so nothing is lost by collecting them."""
    started: list[tuple[str, Headers]] = []
    chunks: list[bytes] = []

    def start_response(status: str, headers: Headers, exc_info: Any = None) -> Any:
        started.append((status, headers))
        return chunks.append

    result = application(environ, start_response)
    try:
        chunks += result
    finally:
        if hasattr(result, "close"):
            result.close()
    return *started[-1], b"".join(chunks)


def format_reply(status: str, headers: Headers, body: bytes, *, close: bool) -> bytes:
    """Header values must hold no line break. Werkzeug refuses those that do."""
    fields = "\r\n".join(map(": ".join, headers))
    if "Content-Length" not in dict(headers) and not status.startswith(_WITHOUT_BODY):
        fields += f"\r\nContent-Length: {len(body)}"
    head = (
        f"HTTP/1.1 {status}\r\nDate: {_date(int(time.time()))}\r\n"
        f"Connection: {'close' if close else 'keep-alive'}\r\n{fields}\r\n\r\n"
    )
    return head.encode("latin-1") + body


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)
