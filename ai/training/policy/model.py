"""The policy network in PyTorch. `chess_ai.opponent.policy` computes the same in integers."""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from chess_ai.opponent import shape
from training.policy.examples import Examples

_LARGEST_WEIGHT = 127 / shape.ONE
_CEILING = shape.CEILING / shape.ONE
_ILLEGAL = -100.0


class _SumOfRows(torch.autograd.Function):
    """PyTorch's own backward pass for sparse sums is several times slower."""

    @staticmethod
    def forward(context: Any, table: Tensor, rows: NDArray[np.uint16]) -> Tensor:
        context.rows, context.size = rows, len(table)
        indices = torch.from_numpy(rows.astype(np.int32))
        return functional.embedding_bag(indices, table.detach(), mode="sum")

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None]:
        rows = context.rows.ravel()
        users = rows.argsort(kind="stable").astype(np.int32) // context.rows.shape[1]
        uses = np.bincount(rows, minlength=context.size).astype(np.int32)
        starts = torch.from_numpy(uses.cumsum(dtype=np.int32) - uses)
        by_row = functional.embedding_bag(torch.from_numpy(users), gradients[0], starts, mode="sum")
        return by_row, None


def sum_of_rows(table: Tensor, rows: NDArray[np.uint16]) -> Tensor:
    sums: Tensor = _SumOfRows.apply(table, rows)  # type: ignore[no-untyped-call]
    return sums


def _active(sums: Tensor) -> Tensor:
    return functional.hardtanh(sums, 0, _CEILING)


class Model(nn.Module):
    """Its parameters are in the order of the file."""

    def __init__(self) -> None:
        super().__init__()

        def block(*size: int, spread: float) -> nn.Parameter:
            return nn.Parameter(torch.randn(size) * spread)

        self.position = block(shape.POSITION_ROWS, shape.CONTEXT, spread=0.05)
        self.rating = block(shape.CONTEXT, spread=0.05)
        self.context = block(shape.CONTEXT, shape.FIRST, spread=0.05)
        self.move = block(shape.MOVE_ROWS, shape.FIRST, spread=0.05)
        self.second = block(shape.FIRST, shape.SECOND, spread=0.12)
        self.bias = block(shape.SECOND, spread=0.05)
        self.output = block(shape.SECOND, spread=0.25)
        self.square = block(shape.SQUARE_ROWS, shape.CONTEXT, spread=0.01)

    def forward(self, batch: Examples, rounded: bool = False) -> Tensor:
        """A logit for each move. With `rounded` it uses the weights as the file will hold them."""
        position, rating, context, move, second, bias, output, square = (
            each + (_rounded(each) - each).detach() if rounded else each
            for each in self.parameters()
        )
        skills = torch.from_numpy(batch.skills)[:, None]
        seen = _active(sum_of_rows(position, batch.positions) + skills * rating)
        owners = np.repeat(np.arange(len(batch.counts)), batch.counts)[:, None]
        # A position's share of the first layer joins the table, as one more feature of its moves.
        rows = np.hstack([batch.moves, (owners + shape.MOVE_ROWS).astype(np.uint16)])
        first = _active(sum_of_rows(torch.cat([move, seen @ context]), rows))
        squares = torch.from_numpy((owners * shape.SQUARE_ROWS + batch.moves[:, :2]).ravel())
        direct = (seen @ square.T).view(-1).gather(0, squares).view(-1, 2).sum(1)
        return _active(torch.addmm(bias, first, second)) @ output + direct

    @torch.no_grad()
    def keep_quantisable(self) -> None:
        for each in self.parameters():
            each.clamp_(-_LARGEST_WEIGHT, _LARGEST_WEIGHT)

    def quantised(self) -> bytes:
        values = torch.cat([_rounded(each.detach()).flatten() for each in self.parameters()])
        return (values * shape.ONE).to(torch.int8).numpy().tobytes()


def _rounded(weights: Tensor) -> Tensor:
    return (weights * shape.ONE).round() / shape.ONE


def side_by_side(logits: Tensor, batch: Examples) -> tuple[Tensor, Tensor]:
    """The student's log chances and the teacher's chances, with a padded row for each position."""
    legal = torch.from_numpy(np.arange(batch.counts.max()) < batch.counts[:, None])
    found = torch.full(legal.shape, _ILLEGAL).masked_scatter(legal, logits).log_softmax(1)
    wanted = torch.zeros(legal.shape).masked_scatter(legal, torch.from_numpy(batch.chances).float())
    return found, wanted
