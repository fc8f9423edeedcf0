"""Runs the network of Stockfish 15.1 or 17, from the file that its `export_net` command writes.

Asking the program itself for a score takes many times as long. The file's format is the one that
the nnue-pytorch project documents as SFNNv5. Version 17 is wider, and compresses its inputs.
"""

from io import BytesIO
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from chess_rules.inner import bits
from training.network import inputs
from training.network.inputs import DEVICE, fused

_VERSION, _INPUTS_HASH = 0x7AF32F20, 0x7F234CB8  # the latter is XOR twice the width
_COMPRESSED = b"COMPRESSED_LEB128"
_BUCKETS, _PIECES, _STACKS = 32, 11, 8  # both kings count as one piece
_FIRST, _SECOND = 16, 32
_PRECISION = torch.float16 if DEVICE.type == "cuda" else torch.float32

# A king's bucket is its square, counted from a1 on the a to d files.
_KING_BUCKETS = torch.tensor(
    [square // 8 * 4 + min(square % 8, 7 - square % 8) for square in range(64)],
    dtype=torch.uint8,
    device=DEVICE,
)

# Stockfish raises a score by a tenth of a percent for each of these points on the board.
_POINTS = {bits.KNIGHT: 15, bits.BISHOP: 15, bits.ROOK: 24, bits.QUEEN: 48}
# In the units of its network, with those points counted. It is about what Stockfish shows as a
# pawn, and so what Lichess does, whose formula turns our scores into winning chances.
_PAWN = 383
_MAX_SCORE_CP = 3600


class Teacher:
    def __init__(self, path: Path) -> None:
        file = BytesIO(path.read_bytes())
        if int.from_bytes(file.read(4), "little") != _VERSION:
            raise SystemExit(f"{path} is not a network of Stockfish 15.1 or 17.")
        file.read(int(_read(file, "<u4", 2)[1]))  # a hash, and a description of that length
        width = (int(_read(file, "<u4", 1)) ^ _INPUTS_HASH) // 2
        biases = _read(file, "<i2", width)
        rows = _read(file, "<i2", _BUCKETS, _PIECES, 8, 8, width)
        material = _read(file, "<i4", _BUCKETS, _PIECES, 8, 8, _STACKS) / 32
        rows = torch.cat([rows.to(_PRECISION), material.to(_PRECISION)], -1)
        # It counts buckets from the far rank, and keeps its king on the e to h files.
        rows = rows.unflatten(0, (8, 4)).flip(0, 4).flatten(0, 1)[:, [*range(_PIECES), -1]]
        rows[:, -1, :, :, :width] += biases  # one of the other side's kings is always there
        self._inputs = rows.flatten(1, 3)

        shapes = (_FIRST, width), (_SECOND, 2 * _FIRST), (1, _SECOND)
        stacks = []
        for _ in range(_STACKS):
            file.read(4)
            stacks.append([(_read(file, "<i4", n), _read(file, "i1", n, m)) for n, m in shapes])
        self._layers = [
            [(torch.cat(each) / 64).to(_PRECISION) for each in zip(*layer, strict=True)]
            for layer in zip(*stacks, strict=True)
        ]
        points = [_POINTS.get(bits.kind_of(piece), 0) for piece in range(bits.EMPTY + 1)]
        self._points = torch.tensor(points, device=DEVICE)

    def outputs(self, positions: Tensor) -> Tensor:
        """For the side to move in each row of positions, in the network's own units."""
        found = []
        for batch in inputs.batches(positions, _KING_BUCKETS):
            sums = inputs.input_sums(batch, self._inputs)
            found.append(_output(sums, batch.places, batch.stacks, self._layers))
        return torch.stack(found)

    def scores_cp(self, positions: Tensor) -> Tensor:
        points = 1076 + self._points[inputs.unpacked(positions).int()].sum(-1)
        scores_cp = self.outputs(positions) * points / 1024 * 100 / _PAWN
        return scores_cp.clamp(-_MAX_SCORE_CP, _MAX_SCORE_CP).round().short()


@fused
def _output(sums: Tensor, places: Tensor, stacks: Tensor, layers: list[list[Tensor]]) -> Tensor:
    def chosen(of_every_stack: Tensor) -> Tensor:
        parts = of_every_stack.view(len(stacks), _STACKS, -1)
        return parts.take_along_dim(stacks[:, None, None], 1)[:, 0].float()

    def layer(levels: Tensor, biases: Tensor, weights: Tensor) -> Tensor:
        return chosen(
            functional.linear(levels.floor().clamp(0, 127).to(_PRECISION), weights, biases)
        )

    left, right = sums[places, :-_STACKS].float().clamp(0, 127).chunk(2, 1)
    first = layer((left * right / 128).view(len(stacks), -1), *layers[0])
    # The first layer's last neuron goes straight to the output.
    hidden, direct = first[:, :-1], first[:, -1]
    second = layer(functional.pad(torch.cat([hidden**2 / 128, hidden], 1), (0, 2)), *layers[1])
    ours, theirs = sums[places, -_STACKS:].view(len(stacks), 2, -1).unbind(1)
    material = (chosen(ours) - chosen(theirs))[:, 0]
    return material + (layer(second, *layers[2])[:, 0] + direct * 150 / 127) * 4


def _read(file: BytesIO, kind: str, *shape: int) -> Tensor:
    start, count = file.tell(), int(np.prod(shape))
    if file.read(len(_COMPRESSED)) == _COMPRESSED:
        size = int.from_bytes(file.read(4), "little")
        return signed_leb128(file.read(size)).view(shape)
    file.seek(start)
    values = np.frombuffer(file.read(count * np.dtype(kind).itemsize), kind)
    return torch.from_numpy(values.astype(np.int32)).view(shape).to(DEVICE)


def signed_leb128(content: bytes) -> Tensor:
    """Each number is seven bits to a byte, lowest first, and its last byte is below 128."""
    codes = torch.frombuffer(bytearray(content), dtype=torch.uint8).to(DEVICE)
    places = (codes < 128).nonzero()[:, 0]
    values = (codes[places].int() ^ 64) - 64
    # The very last byte ends a number, so looking back from the first one stops there too.
    unfinished = torch.arange(len(places), device=DEVICE)
    while len(unfinished):
        has_more = codes[places - 1] >= 128
        unfinished, places = unfinished[has_more], places[has_more] - 1
        values[unfinished] = values[unfinished] * 128 + (codes[places] & 127)
    return values
