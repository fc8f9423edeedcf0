"""Long lists in replies, encoded entry by entry so that they are never whole as objects."""

from collections.abc import Iterable
from typing import Any

import orjson


def encoded_list(entries: Iterable[Any]) -> orjson.Fragment:
    # Into one buffer, since what orjson returns keeps several times its length allocated.
    text = bytearray()
    for entry in entries:
        text += b"," if text else b""
        text += orjson.dumps(entry)
    return orjson.Fragment(b"".join([b"[", text, b"]"]))
