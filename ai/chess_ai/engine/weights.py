"""The network's file: a header, then little-endian 16-bit weights.

The rows come in the order that `kernels.py` gives, followed by one output bias for each bucket.
"""

import struct
import sys
import zlib
from array import array
from pathlib import Path

from chess_ai.engine import kernels

SHIPPED = Path(__file__).with_name("network.bin")

_MAGIC = b"CSNN"
_VERSION = 2
_SHAPE = (kernels.INPUTS, kernels.WIDTH, kernels.BUCKETS)
_HEADER = struct.Struct("<4sH3HI")  # magic, version, shape, CRC-32 of the weights
_COUNT = kernels.ZERO_ROW * kernels.WIDTH + kernels.BUCKETS


def pack(values: bytes) -> bytes:
    return _header(values) + values


def load(path: Path = SHIPPED) -> "array[int]":
    content = memoryview(path.read_bytes())
    header, payload = content[: _HEADER.size], content[_HEADER.size :]
    if len(payload) != 2 * _COUNT or header != _header(payload):
        raise RuntimeError(
            f"{path} is damaged, or is not a version {_VERSION} network of shape {_SHAPE}."
        )
    values = array("h")
    values.frombytes(payload)
    if sys.byteorder == "big":
        values.byteswap()
    return values


def _header(values: bytes | memoryview) -> bytes:
    return _HEADER.pack(_MAGIC, _VERSION, *_SHAPE, zlib.crc32(values))
