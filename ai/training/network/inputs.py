"""The input layer, of the network and of its teacher alike.

A view is a position as one side sees it: as White, with its king on the a to d files. Views that
share a king bucket share their weights, so a batch is sorted by bucket, and the layer is one dense
product for each. A GPU does that several times faster than it adds up the rows of the men.
"""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

import torch
from torch import Tensor

from chess_rules.inner import Board, bits

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_Function = TypeVar("_Function", bound=Callable[..., Any])


def fused(function: _Function) -> _Function:
    """On a GPU, many small passes over memory would cost more than the products."""
    return cast(_Function, torch.compile(function, dynamic=False, disable=DEVICE.type == "cpu"))


class Batch(NamedTuple):
    """Position n has the views 2n, of the side to move, and 2n + 1."""

    views: Tensor  # the piece on each square, sorted by bucket
    counts: list[int]  # of the views in each bucket
    order: Tensor  # the number of the view in each place
    places: Tensor  # the place of each view
    stacks: Tensor  # of each position, by its number of men


def unpacked(positions: Tensor) -> Tensor:
    """The piece on each square of positions as `SelfPlay` packs them."""
    return torch.stack([positions & 15, positions >> 4], -1).flatten(-2)


def board_of(position: Tensor) -> Board:
    board = Board()
    board.set_up(unpacked(position).tolist(), bits.WHITE, 0, bits.NO_SQUARE)
    return board


def batches(positions: Tensor, king_buckets: Tensor) -> list[Batch]:
    """One for each row of `positions`. Many are made at once, since `counts` waits for the GPU."""
    views, buckets, stacks = _views(positions, king_buckets)
    buckets, order = buckets.sort(stable=True)
    numbers = torch.arange(order.shape[1], device=DEVICE).expand_as(order)
    places = torch.empty_like(order).scatter_(1, order, numbers)
    # Eight squares are moved as one word.
    views = views.view(torch.int64).take_along_dim(order[..., None], 1).view(torch.uint8)
    edges = torch.arange(int(king_buckets.max()) + 2, dtype=buckets.dtype, device=DEVICE)
    counts = torch.searchsorted(buckets, edges.repeat(len(buckets), 1)).diff().tolist()
    return [Batch(*each) for each in zip(views, counts, order, places, stacks, strict=True)]


@fused
def _views(positions: Tensor, king_buckets: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    squares = unpacked(positions).unflatten(-1, (8, 8))
    views = torch.stack([squares, squares.flip(-2) ^ 1], 2).flatten(1, 2)
    is_king = views.flatten(-2) == bits.piece_of(bits.KING, bits.WHITE)
    kings = (is_king * torch.arange(64, dtype=torch.uint8, device=DEVICE)).amax(-1).int()
    views = torch.where((kings & 4 > 0)[..., None, None], views.flip(-1), views)
    men = (squares < bits.EMPTY).sum((-2, -1))
    return views.flatten(-2).contiguous(), king_buckets[kings], (men - 1) // 4


def input_sums(batch: Batch, weights: Tensor) -> Tensor:
    """The sums of each sorted view, from `weights` by bucket, man and neuron."""
    men = _men(batch.views, weights.dtype)
    return cast(Tensor, _Product.apply(men, weights, batch.counts))  # type: ignore[no-untyped-call]


@fused
def _men(views: Tensor, precision: torch.dtype) -> Tensor:
    pieces = torch.arange(12, dtype=torch.uint8, device=DEVICE)
    return (views[:, None, :] == pieces[:, None]).flatten(1).to(precision)


def by_position(levels: Tensor, order: Tensor, places: Tensor) -> Tensor:
    """Joins the rows of each position's two sorted views."""
    rows: Tensor = _Permutation.apply(levels, order, places)  # type: ignore[no-untyped-call]
    return rows.view(len(levels) // 2, -1)


class _Product(torch.autograd.Function):
    """Writes each bucket's product in its place, which saves copying them all together."""

    @staticmethod
    def forward(context: Any, men: Tensor, weights: Tensor, counts: list[int]) -> Tensor:
        context.men, context.counts = men.split_with_sizes(counts), counts
        sums = men.new_empty(len(men), weights.shape[2])
        for left, right, out in zip(context.men, weights, sums.split(counts), strict=True):
            torch.mm(left, right, out=out)
        return sums

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[None, Tensor, None]:
        found = slopes.new_empty(len(context.men), context.men[0].shape[1], slopes.shape[1])
        for left, right, out in zip(context.men, slopes.split(context.counts), found, strict=True):
            torch.mm(left.T, right, out=out)
        return None, found, None


class _Permutation(torch.autograd.Function):
    """Plain indexing would add up its gradient, not knowing that each row is taken once."""

    @staticmethod
    def forward(context: Any, rows: Tensor, order: Tensor, places: Tensor) -> Tensor:
        context.save_for_backward(order)
        return rows[places]

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None, None]:
        return slopes[context.saved_tensors[0]], None, None
