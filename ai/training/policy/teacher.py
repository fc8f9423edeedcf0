"""Runs a Maia network, which gives the chance that a person plays each move.

Maia (https://github.com/CSSLab/maia-chess) is by Reid McIlroy-Young, Siddhartha Sen, Jon Kleinberg
and Ashton Anderson. Its files are in Leela Chess Zero's format. They make labels and never ship.
"""

import gzip
import struct
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from chess_rules.inner import Board, bits

HISTORY = 8  # the positions that it sees, the present one included

_PLANES = 112
_HEADROOM = 1.1  # over the largest input seen when a layer is quantised
_DIRECTIONS = [(0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0), (-1, 1)]
_JUMPS = [(1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1), (-2, 1), (-1, 2)]
_PROMOTIONS = [bits.ROOK, bits.BISHOP, bits.QUEEN]  # a knight's is the plain move

Message = dict[int, list[Any]]


def _message(content: bytes) -> Message:
    """The fields of a protocol buffer by number, each as a list of integers or of bytes."""
    fields: Message = defaultdict(list)
    at = 0

    def varint() -> int:
        nonlocal at
        start = at
        while content[at] & 128:
            at += 1
        at += 1
        return sum((byte & 127) << 7 * place for place, byte in enumerate(content[start:at]))

    while at < len(content):
        number, wire_type = divmod(varint(), 8)
        if wire_type == 0:
            fields[number].append(varint())
        else:
            size = varint() if wire_type == 2 else 4
            fields[number].append(content[at : at + size])
            at += size
    return fields


def _tensor(parent: Message, number: int) -> Tensor:
    """A layer is stored as its least and greatest weight, and 16-bit steps between them."""
    layer = _message(parent[number][0])
    low, high = (struct.unpack("<f", layer[field][0])[0] for field in (1, 2))
    steps = np.frombuffer(layer[3][0], "<u2")
    return torch.from_numpy(low + (high - low) * steps / 65535).float()


class _Convolution:
    """With its batch norm folded in. It computes in 8 bits once `quantise` has been called."""

    def __init__(self, content: bytes, inputs: int) -> None:
        block = _message(content)
        weight = _tensor(block, 1).view(-1, inputs, 3, 3)
        self.outputs = len(weight)
        if 2 in block:
            self._bias = _tensor(block, 2)
        else:
            mean, variance, gamma, beta = (_tensor(block, field) for field in (3, 4, 5, 6))
            factor = gamma / (variance + 1e-5).sqrt()
            weight, self._bias = weight * factor.view(-1, 1, 1, 1), beta - mean * factor
        self._weight = weight.contiguous(memory_format=torch.channels_last)
        self._highest = torch.full((1, inputs, 1, 1), 1e-3)
        self._packed: Tensor | None = None

    def quantise(self) -> None:
        """Gives each input channel the range that it has had so far."""
        steps = self._highest * _HEADROOM / 255
        weight = self._weight * steps
        self._per_step = 1 / steps
        self._scales = weight.abs().amax((1, 2, 3)).clamp(min=1e-9) / 127
        self._zeros = torch.zeros(len(weight), dtype=torch.long)
        whole = (weight / self._scales.view(-1, 1, 1, 1)).round().to(torch.int8).contiguous()
        self._packed = torch.ops.onednn.qconv_prepack(
            whole, self._scales, 1.0, 0, [1, 1], [1, 1], [1, 1], 1, None
        )

    def __call__(self, planes: Tensor, then: str = "none") -> Tensor:
        """`planes` are never negative. `then` is "relu" or "none"."""
        if self._packed is None:
            self._highest = self._highest.maximum(planes.amax((0, 2, 3), keepdim=True))
            sums = functional.conv2d(planes, self._weight, self._bias, padding=1)
            return sums.relu_() if then == "relu" else sums
        whole = (planes * self._per_step).add_(0.5).clamp_(max=255).to(torch.uint8)
        result: Tensor = torch.ops.onednn.qconv2d_pointwise(
            *(whole, 1.0, 0, self._packed, self._scales, self._zeros, self._bias),
            *([1, 1], [1, 1], [1, 1], 1, 1.0, 0, torch.float32, then, [], ""),
        )
        return result


class _Block:
    """A residual block with squeeze and excitation."""

    def __init__(self, content: bytes, width: int) -> None:
        block = _message(content)
        self.convolutions = [_Convolution(block[field][0], width) for field in (1, 2)]
        gate = _message(block[3][0])
        self._squeeze = _tensor(gate, 1).view(-1, width), _tensor(gate, 2)
        self._excite = _tensor(gate, 3).view(2 * width, -1), _tensor(gate, 4)

    def __call__(self, planes: Tensor) -> Tensor:
        first, second = self.convolutions
        change = second(first(planes, "relu"))
        means = change.permute(0, 2, 3, 1).flatten(1, 2).mean(1)
        squeezed = functional.linear(means, *self._squeeze).relu_()
        gate, shift = functional.linear(squeezed, *self._excite)[:, :, None, None].chunk(2, 1)
        return planes.addcmul_(change, gate.sigmoid()).add_(shift).relu_()


class Teacher:
    def __init__(self, path: Path) -> None:
        weights = _message(_message(gzip.decompress(path.read_bytes()))[10][0])
        self._first = _Convolution(weights[1][0], _PLANES)
        width = self._first.outputs
        self._blocks = [_Block(content, width) for content in weights[2]]
        self._head = [_Convolution(weights[field][0], width) for field in (11, 3)]

    def quantise(self) -> None:
        """Speeds it up for positions like those that it has seen so far."""
        inner = (each for block in self._blocks for each in block.convolutions)
        for convolution in (self._first, *inner, *self._head):
            convolution.quantise()

    @torch.inference_mode()
    def logits(self, boards: Sequence[Board], pasts: NDArray[np.uint64]) -> NDArray[np.float32]:
        """A row for each board, read with `outputs_of`. `pasts` holds `snapshot`s, latest first."""
        planes = self._first(_planes(boards, pasts), "relu")
        for block in self._blocks:
            planes = block(planes)
        policy = self._head[1](self._head[0](planes, "relu"))
        return policy.permute(0, 2, 3, 1).flatten(1).numpy()


def snapshot(board: Board, is_repeated: bool) -> list[int]:
    men = [board.pieces(kind, colour) for colour in (bits.WHITE, bits.BLACK) for kind in range(6)]
    return [*men, bits.EVERYWHERE * is_repeated]


def _planes(boards: Sequence[Board], pasts: NDArray[np.uint64]) -> Tensor:
    """Everything is seen from the mover's side."""
    turns = np.array([board.turn for board in boards], bool)
    rooks = np.array([board.castling for board in boards], np.uint64)
    pasts = pasts.copy()
    pasts[turns] = pasts[turns][:, :, [*range(6, 12), *range(6), 12]].byteswap()
    rooks[turns] = rooks[turns].byteswap()
    squares = np.unpackbits(pasts.view(np.uint8), bitorder="little").reshape(len(boards), -1, 64)
    planes = np.zeros((len(boards), 64, _PLANES), np.uint8)
    planes[:, :, :104] = squares.transpose(0, 2, 1)
    planes[:, :, 104:108] = rooks[:, None, None] >> np.array([0, 7, 56, 63], np.uint64) & 1
    planes[:, :, 108] = turns[:, None]
    planes[:, :, 109] = np.array([board.halfmove_clock for board in boards])[:, None]
    planes[:, :, 111] = 1
    return torch.from_numpy(planes).view(-1, 8, 8, _PLANES).permute(0, 3, 1, 2).float()


def _output_of(move: int) -> int:
    origin, target = bits.origin_of(move), bits.target_of(move)
    files = bits.file_of(target) - bits.file_of(origin)
    ranks = bits.rank_of(target) - bits.rank_of(origin)
    distance = max(abs(files), abs(ranks), 1)
    direction = (files // distance, ranks // distance)
    if bits.flag_of(move) in _PROMOTIONS:
        plane = 64 + 3 * (files + 1) + _PROMOTIONS.index(bits.flag_of(move))
    elif (files, ranks) in _JUMPS:
        plane = 56 + _JUMPS.index((files, ranks))
    elif direction in _DIRECTIONS:
        plane = 7 * _DIRECTIONS.index(direction) + distance - 1
    else:
        return 0  # no man moves so
    return origin * 80 + plane


_OUTPUTS = np.array([_output_of(move) for move in range((bits.EN_PASSANT + 1) << 12)])


def outputs_of(moves: NDArray[np.uint16], turn: int) -> NDArray[np.int64]:
    """Where each move's logit lies in its row."""
    return _OUTPUTS.take(moves ^ turn * bits.move_of(56, 56, 0))
