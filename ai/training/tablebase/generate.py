"""Solves every ending of up to four men, and writes the engine's file of them.

Nothing in it is random, so the same version of xz writes the same bytes.
"""

import argparse
import lzma
import struct
import zlib
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations_with_replacement, permutations
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from chess_ai.engine import tablebase_file as layout
from chess_rules.inner import bits
from training.tablebase import retrograde
from training.tablebase.placements import WHITE_KING, Men, Placements

# By the anchor, the other king, and each further man.
_Table = NDArray[Any]
_LOSS, _DRAW, _WIN = range(3)
_POSITIONS_AN_ANCHOR = 64**3
_ANCHOR_SQUARES = [square for square in range(64) if bits.file_of(square) < 4]


def parts_of(men: Men) -> list[bytes]:
    """The unpacked parts of the table in which White moves."""
    known, positions = retrograde.solved(men)[bits.WHITE], retrograde.positions_of(men, bits.WHITE)
    is_looked_up = _unpacked(positions) & _is_turned(men)
    is_lost = _unpacked(known.lost)
    results = (_DRAW + _unpacked(known.won).astype(np.uint8)) - is_lost

    # Whoever reads the table tries captures and promotions, so these may hold a worse result.
    exits = retrograde.exits_of(men)[bits.BLACK]
    exit_wins = _unpacked(retrograde.can_reach(men, bits.WHITE, exits.lost))
    exit_holds = _unpacked(retrograde.can_reach(men, bits.WHITE, exits.not_won))
    matters = is_looked_up & ~exit_wins & ~(exit_holds & (results == _DRAW))
    at_most = np.where(is_looked_up, results, _WIN).astype(np.uint8)
    parts = _smallest(_runs, results, matters, at_most)
    if _needs_distances(men):
        parts += _smallest(_by_anchor, _distances(men), is_looked_up & is_lost)
    return parts + [b""] * (layout.PARTS - len(parts))


def _needs_distances(men: Men) -> bool:
    """A search soon mates a bare king with a queen or a rook and one more man."""
    is_bare = all(bits.colour_of(piece) == bits.BLACK for piece in men[1:])
    return not (is_bare and len(men) == 3 and bits.kind_of(men[-1]) >= bits.ROOK)


def _distances(men: Men) -> _Table:
    lost = retrograde.solved(men)[bits.WHITE].lost
    rounds = retrograde.rounds_to_mate if len(men) == 2 else retrograde.rounds_to_conversion
    found = np.zeros(_unpacked(lost).shape, np.uint8)
    for known in rounds(men):
        found += _unpacked(lost & ~known[bits.WHITE].lost)
    return found


def _unpacked(placements: Placements) -> _Table:
    words = np.ascontiguousarray(placements[_ANCHOR_SQUARES], "<u8")
    flags = np.unpackbits(words.view(np.uint8), bitorder="little").reshape(*words.shape, 64)
    return np.moveaxis(flags.view(bool), -1, 1)


def _is_turned(men: Men) -> _Table:
    """Where the two kings can stand once `Tablebase` has turned the board."""
    found = np.ones((layout.ANCHORS, 64), bool)
    if bits.kind_of(min(men)) != bits.PAWN:
        for anchor, other_king in np.ndindex(found.shape):
            rank, file = divmod(anchor, 4)
            is_below = bits.rank_of(other_king) <= bits.file_of(other_king)
            found[anchor, other_king] = rank < file or (rank == file and is_below)
    return found.reshape(found.shape + (1,) * (len(men) - 1))


def _smallest(encode: Callable[..., list[bytes]], *tables: _Table) -> list[bytes]:
    """Tries each order of the men."""

    def in_order(order: tuple[int, ...]) -> list[bytes]:
        shifts = [6 * order[::-1].index(axis) if axis in order else 0 for axis in (1, 2, 3)]
        rows = (each.transpose(0, *order).reshape(layout.ANCHORS, -1) for each in tables)
        return encode(shifts, *rows)

    def estimate(parts: list[bytes]) -> int:
        return sum(len(lzma.compress(part, preset=1)) for part in parts[1::4])

    return min(map(in_order, permutations(range(1, tables[0].ndim))), key=estimate)


def _runs(shifts: list[int], results: _Table, matters: _Table, at_most: _Table) -> list[bytes]:
    filled = np.minimum(_filled(results, matters), at_most)
    filled = np.pad(filled, [(0, 0), (0, _POSITIONS_AN_ANCHOR - filled.shape[1])], "edge")
    blocks = filled.reshape(-1, 1 << layout.BLOCK_BITS)
    starts_run = np.ones(blocks.shape, bool)
    starts_run[:, 1:] = blocks[:, 1:] != blocks[:, :-1]
    runs = np.nonzero(starts_run)[1] << 2 | blocks[starts_run]
    firsts = [*shifts, 0, *np.cumsum(starts_run.sum(axis=1))]
    return [np.array(firsts, "<u4").tobytes(), runs.astype("<u2").tobytes()]


def _by_anchor(shifts: list[int], distances: _Table, matters: _Table) -> list[bytes]:
    rows = zip(_filled(distances, matters), matters, strict=True)
    return [bytes(shifts) + row.tobytes() if is_read.any() else b"" for row, is_read in rows]


def _filled(values: _Table, matters: _Table) -> _Table:
    """Each value that does not matter repeats the one before it, which packs best."""
    sources = np.where(matters, np.arange(values.shape[1], dtype=np.int32), 0)
    return np.take_along_axis(values, np.maximum.accumulate(sources, axis=1), axis=1)


def _packed(part: bytes, number: int) -> bytes:
    packer = {"id": lzma.FILTER_LZMA2, "dict_size": 1 << 20, "lc": 4, "pb": 0, "nice_len": 273}
    filters = [packer]
    if number == layout.RUNS:  # their lengths repeat more than their starts
        filters = [{"id": lzma.FILTER_DELTA, "dist": 2}, packer | {"lc": 3, "lp": 1, "pb": 1}]
    return part and lzma.compress(part, check=lzma.CHECK_NONE, filters=filters)


def materials() -> Iterator[tuple[int, Men]]:
    for first, second in combinations_with_replacement(range(layout.NO_MAN + 1), 2):
        if further := [piece for piece in (first, second) if piece != layout.NO_MAN]:
            yield first * (layout.NO_MAN + 1) + second, (WHITE_KING, *further)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    options = parser.parse_args(arguments)

    parts = [b""] * (layout.MATERIALS * layout.PARTS)
    for material, men in tqdm(list(materials()), "tables"):
        for number, part in enumerate(parts_of(men)):
            parts[material * layout.PARTS + number] = _packed(part, number)
    starts = struct.Struct(f"<{len(parts) + 1}I")
    body = starts.pack(*accumulate(map(len, parts), initial=layout.HEADER.size + starts.size))
    body += b"".join(parts)
    header = layout.HEADER.pack(layout.MAGIC, layout.VERSION, zlib.crc32(body))
    options.file.write_bytes(header + body)


if __name__ == "__main__":
    main()
