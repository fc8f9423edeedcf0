"""Server-sent events. A `Stream` with this media type is neither cached nor held by a proxy."""

from typing import Any

import orjson

MEDIA_TYPE = "text/event-stream"
# nginx obeys the second, and so passes each event on at once under any configuration.
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
# A comment, which clients skip. It keeps a quiet connection open, and finds a dead one.
HEARTBEAT = b":\n\n"
CLOSING = b"\n\n"


def event(data: Any, *, name: str) -> bytes:
    """One event with `data` as JSON, which never holds a line break and so fits one field."""
    return b"event: %b\ndata: %b%b" % (name.encode(), orjson.dumps(data), CLOSING)


def opening(*, id: int) -> bytes:
    """Of an event whose JSON is sent in pieces, and followed by `CLOSING`."""
    return b"id: %d\ndata: " % id


def data_of(event: bytes) -> Any:
    return orjson.loads(event.partition(b"data: ")[2])
