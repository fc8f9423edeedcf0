"""The network in floating point, as PyTorch trains it. `chess_ai.engine.network` describes it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from chess_ai.engine import kernels
from training.data.samples import NOBODY, Samples

_BLACK_VIEW = 0b1111000
# An output weight times a fully active neuron must fit 16 bits; so must the sum of 33 inputs.
_MAX_OUTPUT_WEIGHT = 127 / kernels.OUTPUT_ONE
_MAX_INPUT_WEIGHT = 32767 / 33 / kernels.ONE


@dataclass
class Batch:
    """A sparse matrix of views by inputs, stored both ways round. Each sample has two views."""

    inputs: Tensor
    view_starts: Tensor
    views: Tensor
    input_starts: Tensor
    buckets: Tensor
    targets: Tensor

    @classmethod
    def of(cls, samples: Samples) -> "Batch":
        men = samples["men"]
        present = men != NOBODY
        counts = present.sum(1, dtype=np.int32)
        their_mirror, our_mirror = (men[:, :2] >> 2 & 1).T * np.int16(7)
        flips = np.repeat(np.stack([our_mirror, their_mirror ^ _BLACK_VIEW], 1), 32).reshape(
            -1, 2, 32
        )
        inputs = (men[:, None] ^ flips)[np.repeat(present[:, None], 2, 1)]
        sizes = np.repeat(counts, 2)
        views = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
        uses = np.bincount(inputs, minlength=kernels.INPUTS).astype(np.int32)
        return cls(
            torch.from_numpy(inputs.astype(np.int32)),
            torch.from_numpy(np.cumsum(sizes, dtype=np.int32) - sizes),
            torch.from_numpy(views[np.argsort(inputs, kind="stable")]),
            torch.from_numpy(np.cumsum(uses, dtype=np.int32) - uses),
            torch.from_numpy((counts.astype(np.int64) - 1) // 4),
            torch.from_numpy(samples["score_cp"].astype(np.float32) / kernels.SCALE_CP),
        )


class _Hidden(torch.autograd.Function):
    """The hidden layer. PyTorch's own backward pass for sparse sums is several times slower."""

    @staticmethod
    def forward(context: Any, weights: Tensor, bias: Tensor, batch: Batch) -> Tensor:
        sums = functional.embedding_bag(
            batch.inputs, weights.detach(), batch.view_starts, mode="sum"
        )
        levels = sums.add_(bias).clamp_(0, 1)
        context.batch, context.levels = batch, levels
        return levels * levels

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        batch = context.batch
        # The slope is twice the level, and zero where the level is clipped to exactly 1.
        half = context.levels.frac_().mul_(gradients[0])
        by_input = functional.embedding_bag(batch.views, half, batch.input_starts, mode="sum")
        # Every view has exactly one own king, so those rows add up to the bias's gradient.
        return 2 * by_input, 2 * by_input[640:704].sum(0), None


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.Parameter(torch.randn(kernels.INPUTS, kernels.WIDTH) * 0.04)
        self.bias = nn.Parameter(torch.full([kernels.WIDTH], 0.1))
        # Buckets learn only their differences from a shared layer, so the rare ones learn too.
        self.shared_output = nn.Parameter(torch.randn(2 * kernels.WIDTH) * 0.04)
        self.output = nn.Parameter(torch.zeros(kernels.BUCKETS, 2 * kernels.WIDTH))
        self.output_bias = nn.Parameter(torch.zeros(kernels.BUCKETS))

    def forward(self, batch: Batch) -> Tensor:
        hidden = _Hidden.apply(self.weights, self.bias, batch)  # type: ignore[no-untyped-call]
        outputs = functional.linear(
            hidden.view(-1, 2 * kernels.WIDTH), self.output + self.shared_output, self.output_bias
        )
        return outputs.gather(1, batch.buckets[:, None])[:, 0]

    @torch.no_grad()
    def keep_quantisable(self) -> None:
        self.weights.clamp_(-_MAX_INPUT_WEIGHT, _MAX_INPUT_WEIGHT)
        self.output.add_(self.shared_output).clamp_(-_MAX_OUTPUT_WEIGHT, _MAX_OUTPUT_WEIGHT)
        self.output.sub_(self.shared_output)

    @torch.no_grad()
    def quantised(self) -> bytes:
        parts = [
            self.weights * kernels.ONE,
            self.bias * kernels.ONE,
            (self.output + self.shared_output) * kernels.OUTPUT_ONE,
            self.output_bias * kernels.ONE,
        ]
        return b"".join(part.round().numpy().astype("<i2").tobytes() for part in parts)
