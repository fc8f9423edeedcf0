"""The file of a network: a header, then its weights, which are signed bytes."""

import struct
import zlib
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
    length: int

    def pack(self, payload: bytes) -> bytes:
        return self._header(payload) + payload

    def load(self, path: Path | None = None) -> memoryview:
        path, start = path or self.shipped, len(self._header(b""))
        content = memoryview(path.read_bytes())
        header, payload = content[:start], content[start:]
        if len(payload) != self.length or header != self._header(payload):
            expected = f"a version {self.version} network of shape {self.shape}"
            raise RuntimeError(f"{path} is damaged, or is not {expected}.")
        return payload.cast("b")

    def _header(self, payload: bytes | memoryview) -> bytes:
        layout = f"<4sH{len(self.shape)}HI"
        return struct.pack(layout, self.magic, self.version, *self.shape, zlib.crc32(payload))


NETWORK_FILE = WeightsFile(
    Path(__file__).with_name("network.bin"),
    magic=b"CSNN",
    version=3,
    shape=(kernels.INPUTS, kernels.WIDTH, kernels.FIRST, kernels.SECOND, kernels.STACKS),
    length=kernels.WEIGHTS,
)


@cache
def shipped_network() -> Network:
    return Network(NETWORK_FILE.load())
