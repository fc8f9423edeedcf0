"""Turns answers and errors into replies, with none of the host application's settings involved."""

import time
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Response

from chess_rules import ChessError
from chess_service.http import problems
from chess_service.http.problems import Refusal

JSON = "application/json"
PIECE_BYTES = 64 * 1024
SHORT_PIECE_BYTES = 8 * 1024  # each of thousands of streams may have one this long of its own

# A piece of a list ends after this long, so that other requests get their turn.
_PIECE_S = 0.02
_FASTEST_COMPRESSION = 1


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
    """Most replies: a 200 whose body is at hand. A host's hooks may still change any of it."""

    def __init__(self, body: bytes, media_type: str) -> None:
        super().__init__([body], mimetype=media_type)
        self.headers.add("Content-Length", str(len(body)))
        self._as_made: object = self._parts()

    def call_on_close(self, func: Callable[[], Any]) -> Callable[[], Any]:
        self._as_made = None
        return super().call_on_close(func)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Werkzeug copies, checks and wraps each part, which an unchanged reply has no need of."""
        parts = self._parts()
        if parts != self._as_made or environ["REQUEST_METHOD"] == "HEAD":
            return super().__call__(environ, start_response)
        status, headers, body = parts
        start_response(status, headers)
        return body  # type: ignore[no-any-return]

    def _parts(self) -> tuple[str, list[tuple[str, str]], Any]:
        return self.status, [*self.headers], self.response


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
