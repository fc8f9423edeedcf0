"""The network for training. `chess_ai.engine.network` describes it.

It rounds weights and levels as the engine does, and lets gradients pass as if it did not.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from chess_ai.engine import kernels
from chess_ai.engine.kernels import FIRST, ONE, SECOND, STACKS, WEIGHT_ONE, WIDTH
from chess_rules.inner import bits
from training.network import inputs
from training.network.inputs import DEVICE, Batch, fused

KING_BUCKETS = torch.tensor(
    [kernels.perspective(king, bits.WHITE) // 4 for king in range(64)],
    dtype=torch.uint8,
    device=DEVICE,
)

_PRECISION = torch.bfloat16 if DEVICE.type == "cuda" else torch.float32  # both hold bytes exactly
_TOP = (ONE - 1) / ONE
_MOST_FIRST = kernels.MOST_FIRST / (ONE * WEIGHT_ONE)

_CP_PER_LOGIT = 168  # turns a score into a chance to win
_OUTLIER_ERROR = 0.15  # in win chance; a label that errs by more pulls no harder
# Win chances hardly tell a rook up from a queen up, so the plain error counts a little too.
_PLAIN_ERROR_WEIGHT = 0.004
_LEVEL_WEIGHT = 0.008  # the engine skips levels of 0, so each is made to earn its keep


class Weights(nn.Module):
    """Buckets learn only how they differ from shared weights, so rare ones learn too."""

    def __init__(self, buckets: int, one: int, start: Tensor) -> None:
        super().__init__()
        self.shared = nn.Parameter(start)
        self.own = nn.Parameter(torch.zeros(buckets, *start.shape))
        self.one = one

    def forward(self) -> Tensor:
        steps = ((self.shared + self.own) * self.one).clamp(-127, 127)
        return (steps + (steps.round() - steps).detach()) / self.one


class Layer(nn.Module):
    def __init__(self, levels: int, neurons: int, spread: float, bias: float) -> None:
        super().__init__()
        self.weights = Weights(STACKS, WEIGHT_ONE, torch.randn(neurons, levels) * spread)
        self.biases = Weights(STACKS, WEIGHT_ONE, torch.full([neurons], bias))

    def forward(self, levels: Tensor, stacks: Tensor) -> Tensor:
        """One product for all stacks is quicker than sorting by them. `stacks` is one-hot."""
        weights = self.weights().flatten(0, 1).to(_PRECISION)
        sums = functional.linear(levels.to(_PRECISION), weights).view(len(levels), STACKS, -1)
        return (sums * stacks[:, :, None]).sum(1) + self.picked(self.biases(), stacks)

    @staticmethod
    def picked(by_stack: Tensor, stacks: Tensor) -> Tensor:
        return (stacks.to(_PRECISION) @ by_stack.to(_PRECISION)).float()


class Model(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        start = torch.randn(kernels.MEN, WIDTH) * 0.04
        start[bits.piece_of(bits.KING, bits.WHITE) * 64 :] += 0.05  # the kings stand in for a bias
        self.inputs = Weights(kernels.KING_BUCKETS, ONE, start)
        self.first = Layer(WIDTH, FIRST, 0.06, 0.2)
        self.second = Layer(2 * FIRST, SECOND, 0.2, 0.2)
        self.output = Weights(STACKS, WEIGHT_ONE, torch.randn(FIRST + SECOND) * 0.15)
        self.bias = Weights(STACKS, WEIGHT_ONE, torch.zeros(1))

    def forward(self, batch: Batch) -> tuple[Tensor, Tensor]:
        """The output for each position, and the levels that the input layer gives it."""
        sums = inputs.input_sums(batch, _input_weights(self))
        return _later_layers(self, sums, batch.order, batch.places, batch.stacks)

    def loss(self, batch: Batch, scores_cp: Tensor) -> Tensor:
        sums = inputs.input_sums(batch, _input_weights(self))
        return _loss(self, sums, batch.order, batch.places, batch.stacks, scores_cp)

    def stack_parameters(self) -> list[nn.Parameter]:
        return [each for name, each in self.named_parameters() if not name.startswith("inputs.")]

    @torch.no_grad()
    def quantised(self, sample: Batch) -> bytes:
        """Levels that are seldom active in `sample` are put together, so that blocks are too."""
        half = WIDTH // 2
        order = (self(sample)[1] > 0).view(-1, half).sum(0).argsort(stable=True)
        order = torch.cat([order, order + half])

        def blocks(weights: Tensor) -> Tensor:
            weights = weights.unflatten(2, (-1, kernels.BLOCK)).unflatten(1, (-1, FIRST))
            return weights.transpose(2, 3).flatten(1)

        parts = [blocks(self.first.weights()[..., order]), blocks(self.second.weights())]
        parts += [self.first.biases(), self.second.biases(), self.output(), self.bias()]
        stacks = torch.cat(parts, 1) * WEIGHT_ONE
        stacks = functional.pad(stacks, (0, kernels.STACK - stacks.shape[1]))
        everything = torch.cat([self.inputs()[..., order].flatten() * ONE, stacks.flatten()])
        return everything.round().to(torch.int8).cpu().numpy().tobytes()


@fused
def _input_weights(model: Model) -> Tensor:
    weights: Tensor = model.inputs()
    return weights.to(_PRECISION)


def _later_layers(
    model: Model, sums: Tensor, order: Tensor, places: Tensor, stacks: Tensor
) -> tuple[Tensor, Tensor]:
    stacks = (stacks[:, None] == torch.arange(STACKS, device=DEVICE)).float()
    left, right = sums.float().clamp(0, _TOP).chunk(2, 1)
    levels = inputs.by_position(_floored(left * right).to(_PRECISION), order, places)
    first = model.first(levels, stacks).clamp(-_MOST_FIRST, _MOST_FIRST)
    second = model.second(_floored(torch.cat([first, first**2], 1).clamp(0, _TOP)), stacks)
    neurons = torch.cat([first, second.clamp(0, 1)], 1)
    outputs = (neurons * Layer.picked(model.output(), stacks)).sum(1)
    return outputs + (stacks * model.bias()[:, 0]).sum(1), levels


@fused
def _loss(
    model: Model, sums: Tensor, order: Tensor, places: Tensor, stacks: Tensor, scores_cp: Tensor
) -> Tensor:
    outputs, levels = _later_layers(model, sums, order, places, stacks)
    return error(outputs, scores_cp) + _LEVEL_WEIGHT * levels.float().mean()


def error(outputs: Tensor, scores_cp: Tensor) -> Tensor:
    found, wanted = (
        (each / _CP_PER_LOGIT).sigmoid() for each in (outputs * kernels.SCALE_CP, scores_cp)
    )
    plain = functional.huber_loss(outputs, scores_cp / kernels.SCALE_CP)
    of_chances = functional.huber_loss(found, wanted, delta=_OUTLIER_ERROR)
    return 2 * of_chances + _PLAIN_ERROR_WEIGHT * plain


def _floored(levels: Tensor) -> Tensor:
    return levels + ((levels * ONE).floor() / ONE - levels).detach()
