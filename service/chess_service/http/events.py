"""Server-sent events. A `Stream` with this media type is neither cached nor held by a proxy."""

from typing import Any

import orjson

MEDIA_TYPE = "text/event-stream"
# nginx obeys the second, and so passes each event on at once under any configuration.
HEADERS = {"Cache-Control": "no-store", "X-Accel-Buffering": "no"}
# A comment, which clients skip. It keeps a quiet connection open, and finds a dead one.
HEARTBEAT = b":\n\n"


def event(data: Any, *, name: str | None = None, id: int | None = None) -> bytes:
    """One event with `data` as JSON, which never holds a line break and so fits one field."""
    head = (f"event: {name}\n" if name else "") + ("" if id is None else f"id: {id}\n")
    return b"%bdata: %b\n\n" % (head.encode(), orjson.dumps(data))
