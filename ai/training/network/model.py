"""The network in floating point. `chess_ai.engine.network` describes it."""

import numpy as np
import torch
from torch import Tensor, nn

from chess_ai.engine import kernels
from training.network.arrays import aligned
from training.network.gradient import Gradient
from training.network.strips import Strips

# An output weight times a fully active neuron must fit 16 bits; so must the sum of 33 inputs.
_MAX_OUTPUT_WEIGHT = 127 / kernels.OUTPUT_ONE
_MAX_INPUT_WEIGHT = 32767 // 33 / kernels.ONE


class Model(nn.Module):
    """Buckets learn only how they differ from shared weights, so rare ones learn too."""

    def __init__(self) -> None:
        super().__init__()
        self.shared_inputs = nn.Parameter(torch.randn(kernels.MEN, kernels.WIDTH) * 0.04)
        self.inputs = nn.Parameter(torch.zeros(kernels.KING_BUCKETS, kernels.MEN, kernels.WIDTH))
        self.bias = nn.Parameter(torch.full([kernels.WIDTH], 0.1))
        self.shared_output = nn.Parameter(torch.randn(2, kernels.WIDTH) * 0.03)
        self.output = nn.Parameter(torch.zeros(kernels.OUTPUT_BUCKETS, 2, kernels.WIDTH))
        self.output_bias = nn.Parameter(torch.zeros(kernels.OUTPUT_BUCKETS))

        nothing = np.zeros((kernels.ZERO_ROW, kernels.WIDTH), np.float32)
        self._rows, self._slopes = (torch.from_numpy(aligned(nothing)) for _ in range(2))
        self._bias_slopes = torch.zeros(kernels.OUTPUT_BUCKETS)

    @torch.no_grad()
    def rows(self) -> Tensor:
        """The weights as the engine has them, in the file's order."""
        inputs, bias, output = _parts(self._rows)
        torch.add(self.inputs, self.shared_inputs, out=inputs)
        bias.copy_(self.bias)
        torch.add(self.output, self.shared_output, out=output)
        self._rows.clamp_(-_MAX_INPUT_WEIGHT, _MAX_INPUT_WEIGHT)
        output.clamp_(-_MAX_OUTPUT_WEIGHT, _MAX_OUTPUT_WEIGHT)
        return self._rows

    @torch.no_grad()
    def loss(self, batch: Strips) -> float:
        """The mean loss. It also sets each parameter's `grad`, for the total loss."""
        arrays = self.rows(), self.output_bias, self._slopes.zero_(), self._bias_slopes.zero_()
        loss = Gradient(*(each.detach().numpy() for each in arrays)).add(batch)
        self.inputs.grad, self.bias.grad, self.output.grad = inputs, _, output = _parts(
            self._slopes
        )
        self.shared_inputs.grad, self.shared_output.grad = inputs.sum(0), output.sum(0)
        self.output_bias.grad = self._bias_slopes
        return loss

    @torch.no_grad()
    def quantised(self) -> bytes:
        rows = self.rows()
        parts = [
            rows[: kernels.OUTPUT_ROW] * kernels.ONE,
            rows[kernels.OUTPUT_ROW :] * kernels.OUTPUT_ONE,
            self.output_bias * kernels.ONE,
        ]
        return b"".join(part.round().numpy().astype("<i2").tobytes() for part in parts)


def _parts(rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    return (
        rows[: kernels.BIAS_ROW].view(kernels.KING_BUCKETS, kernels.MEN, -1),
        rows[kernels.BIAS_ROW],
        rows[kernels.OUTPUT_ROW :].view(kernels.OUTPUT_BUCKETS, 2, -1),
    )
