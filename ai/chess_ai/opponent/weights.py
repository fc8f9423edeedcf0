"""The policy network's file: a header, then a signed byte for each weight, in `shape`'s order."""

import struct
import zlib
from array import array
from functools import cache
from pathlib import Path

from chess_ai.opponent import shape

SHIPPED = Path(__file__).with_name("policy.bin")

_MAGIC = b"CSPN"
_VERSION = 1
_SHAPE = (shape.POSITION_ROWS, shape.MOVE_ROWS, shape.CONTEXT, shape.FIRST, shape.SECOND)
_HEADER = struct.Struct("<4sH5HI")  # magic, version, shape, CRC-32 of the weights


def pack(values: bytes) -> bytes:
    return _HEADER.pack(_MAGIC, _VERSION, *_SHAPE, zlib.crc32(values)) + values


@cache
def load(path: Path = SHIPPED) -> "array[int]":
    content = path.read_bytes()
    payload = content[_HEADER.size :]
    if len(payload) != shape.WEIGHTS or content != pack(payload):
        raise RuntimeError(
            f"{path} is damaged, or is not a version {_VERSION} network of shape {_SHAPE}."
        )
    return array("b", payload)
