"""The file of a network: a header, then its little-endian weights."""

import struct
import sys
import zlib
from array import array
from functools import cache
from pathlib import Path
from typing import NamedTuple

from chess_ai.engine import kernels
from chess_ai.engine.network import Network


class WeightsFile(NamedTuple):
    shipped: Path
    magic: bytes
    version: int
    shape: tuple[int, ...]
    typecode: str  # of a weight, as `array` writes it
    length: int

    def pack(self, payload: bytes) -> bytes:
        return self._header(payload) + payload

    def load(self, path: Path | None = None) -> "array[int]":
        path, values, start = path or self.shipped, array(self.typecode), len(self._header(b""))
        content = memoryview(path.read_bytes())
        header, payload = content[:start], content[start:]
        if len(payload) != self.length * values.itemsize or header != self._header(payload):
            expected = f"a version {self.version} network of shape {self.shape}"
            raise RuntimeError(f"{path} is damaged, or is not {expected}.")
        values.frombytes(payload)
        if sys.byteorder == "big":
            values.byteswap()
        return values

    def _header(self, payload: bytes | memoryview) -> bytes:
        layout = f"<4sH{len(self.shape)}HI"
        return struct.pack(layout, self.magic, self.version, *self.shape, zlib.crc32(payload))


# The rows come in the order that `kernels.py` gives, followed by a bias for each output bucket.
NETWORK_FILE = WeightsFile(
    Path(__file__).with_name("network.bin"),
    magic=b"CSNN",
    version=2,
    shape=(kernels.INPUTS, kernels.WIDTH, kernels.OUTPUT_BUCKETS),
    typecode="h",
    length=kernels.ZERO_ROW * kernels.WIDTH + kernels.OUTPUT_BUCKETS,
)


@cache
def shipped_network() -> Network:
    return Network(NETWORK_FILE.load())
