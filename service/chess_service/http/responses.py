"""Turns answers and errors into replies, with none of the host application's settings involved."""

import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Response
from werkzeug.utils import get_content_type

from chess_rules import ChessError
from chess_service.http import problems
from chess_service.http.problems import Refusal

JSON = "application/json"
PIECE_BYTES = 64 * 1024
SHORT_PIECE_BYTES = 8 * 1024  # each of thousands of streams may have one this long of its own

# A piece of a list ends after this long, so that other requests get their turn.
_PIECE_S = 0.02
_FASTEST_COMPRESSION = 1
_UNTOUCHED = "_untouched"


@dataclass(frozen=True, slots=True)
class Stream:
    """A reply that is sent piece by piece, and so can no longer become an error.

    The stream `holds` that many bytes while it lasts.
    """

    pieces: Iterable[bytes]
    media_type: str = JSON
    length: int | None = None
    holds: int = 0


@dataclass(frozen=True, slots=True)
class Cacheable:
    """A reply that its URL alone decides. It is made only for a caller who lacks this `etag`."""

    etag: str
    make: Callable[[], bytes]


class WholeResponse(Response):
    """Most replies: a 200 whose body is at hand.

    Werkzeug builds, copies and checks each part of a reply, which costs as much as the chess. So
    this becomes an ordinary `Response` only if something, such as a host's hook, looks at it.
    """

    def __init__(self, body: bytes, media_type: str) -> None:
        vars(self)[_UNTOUCHED] = body, get_content_type(media_type, "utf-8")

    def __getattr__(self, name: str) -> Any:
        self._build()
        return object.__getattribute__(self, name)

    def __setattr__(self, name: str, value: object) -> None:
        self._build()
        super().__setattr__(name, value)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if _UNTOUCHED not in vars(self) or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        body, content_type = vars(self)[_UNTOUCHED]
        start_response(
            "200 OK", [("Content-Type", content_type), ("Content-Length", str(len(body)))]
        )
        return [body]

    def _build(self) -> None:
        if parts := vars(self).pop(_UNTOUCHED, None):
            super().__init__(parts[0], content_type=parts[1])


def encode(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE)


def problem_response(error: ChessError | Refusal) -> Response:
    problem = error.to_dict()
    headers = problems.headers_of(error)
    return Response(encode(problem), problem["status"], headers, content_type=problems.MEDIA_TYPE)


def encoded_list(entries: Iterable[Any]) -> orjson.Fragment:
    """A long list within a reply, whose entries are never all in memory as objects."""
    return orjson.Fragment(b"".join(_pieces(b"[", entries, b"]")))


def list_member(name: str, entries: Iterable[Any]) -> Iterator[bytes]:
    """The pieces of a JSON object whose one member is that list."""
    return _pieces(b"{%s:[" % orjson.dumps(name), entries, b"]}\n")


def spooled(pieces: Iterable[bytes]) -> Stream:
    """Makes all the pieces now, and keeps them compressed until the client takes them."""
    packed, length = [], 0
    for piece in pieces:
        packed.append(zlib.compress(piece, _FASTEST_COMPRESSION))
        length += len(piece)
    return Stream(map(zlib.decompress, packed), length=length, holds=sum(map(len, packed)))


def _pieces(opening: bytes, entries: Iterable[Any], closing: bytes) -> Iterator[bytes]:
    # Into one buffer, since what orjson returns keeps several times its length allocated.
    piece, separator, started = bytearray(opening), b"", time.monotonic()
    for text in map(orjson.dumps, entries):
        piece += separator
        piece += text
        separator = b","
        del text
        if len(piece) >= PIECE_BYTES or time.monotonic() - started >= _PIECE_S:
            yield _emptied(piece)
            started = time.monotonic()
    yield bytes(piece + closing)


def _emptied(buffer: bytearray) -> bytes:
    """Leaves no second copy behind while a slow client reads."""
    content = bytes(buffer)
    buffer.clear()
    return content
