"""Writes a WSGI reply as HTTP/1.1: a short one in one system call, and any other piece by piece."""

import time
from collections.abc import Callable, Iterable
from email.utils import formatdate
from functools import lru_cache, partial

from chess_service.http.responses import PIECE_BYTES, SHORT_PIECE_BYTES
from chess_service.serving.access import Headers

_WITHOUT_BODY = ("204", "304")
_LAST_CHUNK = b"0\r\n\r\n"


def send_reply(
    send: Callable[[bytes], None],
    status: str,
    headers: Headers,
    pieces: Iterable[bytes],
    *,
    close: bool,
    head_only: bool = False,
    can_chunk: bool = True,
) -> None:
    """A reply without a length is chunked, or else ends where its connection does."""
    length = dict(headers).get("Content-Length")
    if head_only or status.startswith(_WITHOUT_BODY):
        send(_head(status, headers, close))
    elif length is not None and int(length) <= PIECE_BYTES:
        send(b"".join([_head(status, headers, close), *pieces]))
    elif length is not None or not can_chunk:
        send(_head(status, headers, close))
        _send_each(send, pieces)
    else:
        send(_head(status, [*headers, ("Transfer-Encoding", "chunked")], close))
        _send_each(partial(_send_chunk, send), pieces)
        send(_LAST_CHUNK)


def _send_each(send: Callable[[bytes], None], pieces: Iterable[bytes]) -> None:
    for piece in filter(None, pieces):
        send(piece)
        del piece  # or every idle stream would keep its last one


def _send_chunk(send: Callable[[bytes], None], piece: bytes) -> None:
    """A long piece is not copied, since many streams may be sending the same one."""
    if len(piece) <= SHORT_PIECE_BYTES:
        send(b"%x\r\n%b\r\n" % (len(piece), piece))
    else:
        for part in (b"%x\r\n" % len(piece), piece, b"\r\n"):
            send(part)


def _head(status: str, headers: Headers, close: bool) -> bytes:
    """Header values must hold no line break. Werkzeug refuses those that do."""
    fields = "\r\n".join(map(": ".join, headers))
    return (
        f"HTTP/1.1 {status}\r\nDate: {_date(int(time.time()))}\r\n"
        f"Connection: {'close' if close else 'keep-alive'}\r\n{fields}\r\n\r\n"
    ).encode("latin-1")


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)
