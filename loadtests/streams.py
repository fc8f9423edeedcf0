"""Reads a room's events."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

_DATA = b"data:"
_SILENCE_S = 25  # two heartbeats missed
_DIRECT = build_opener(ProxyHandler({}))


@contextmanager
def rooms_at(url: str, headers: dict[str, str] | None = None) -> Iterator[Iterator[dict[str, Any]]]:
    with _DIRECT.open(Request(url, headers=headers or {}), timeout=_SILENCE_S) as reply:
        yield (json.loads(line.removeprefix(_DATA)) for line in reply if line.startswith(_DATA))
