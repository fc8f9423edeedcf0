"""The file of exact endings: a header, where each part starts, and the parts, each packed by xz.

A table holds the positions of one material, turned so that the side to move is White, with its
king on the a to d files: its `anchor`. Each table has these parts, of which any may be empty:

    BLOCKS     32-bit words: three `shifts`, and then where each block's runs start
    RUNS       16-bit words: a run's first position in its block << 2 | its result + 1
    DISTANCES  one part for each anchor: three `shifts`, and then a byte for each position

A position's number is its anchor << 18, plus the squares of the other king and of the two further
men, each moved left by its shift. Each table has the order of men that packs best.
"""

import mmap
import struct
import sys
import zlib
from array import array
from functools import cache, lru_cache
from pathlib import Path

SHIPPED = Path(__file__).with_name("tablebase.bin")
HEADER = struct.Struct("<4sHI")  # the last is the CRC-32 of all that follows
MAGIC, VERSION = b"CSTB", 1

NO_MAN = 10  # follows the pieces that are not kings
MATERIALS = (NO_MAN + 1) ** 2  # first man * 11 + second man, of which the first is the lower
ANCHORS = 32
BLOCKS, RUNS, DISTANCES = range(3)
PARTS = DISTANCES + ANCHORS
BLOCK_BITS = 14

_KEPT_DISTANCES = 10  # a king's move reaches eight anchors, and a part has 256 KiB


def open_tables(path: Path) -> mmap.mmap:
    """Only the pages that are read take memory."""
    content = memoryview(path.read_bytes())
    if content[: HEADER.size] != HEADER.pack(MAGIC, VERSION, zlib.crc32(content[HEADER.size :])):
        raise RuntimeError(f"{path} is damaged, or is not a version {VERSION} tablebase.")
    with path.open("rb") as file:
        return mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)


@cache
def shipped_tables() -> mmap.mmap:
    return open_tables(SHIPPED)


@cache
def results(material: int) -> tuple["array[int]", "array[int]"]:
    """The blocks and the runs. Those of all materials take about 5 MiB."""
    blocks, runs = array("I", _part(material, BLOCKS)), array("H", _part(material, RUNS))
    if sys.byteorder == "big":
        blocks.byteswap()
        runs.byteswap()
    return blocks, runs


@lru_cache(_KEPT_DISTANCES)
def distances(material: int, anchor: int) -> bytes:
    return _part(material, DISTANCES + anchor)


def _part(material: int, part: int) -> bytes:
    import lzma  # only now, since most programs never reach such an ending

    tables = shipped_tables()
    start, end = struct.unpack_from("<2I", tables, HEADER.size + 4 * (material * PARTS + part))
    return lzma.decompress(tables[start:end]) if end > start else b""
