"""Sets of placements of a few men, and the moves that lead into such a set.

A set is an array with an axis of 64 squares for the white king, and one for each further man. Its
elements are bitboards of the black king's square, so each operation handles 64 placements.

Two men on one square stand for a capture that has just been made, and a pawn on its last rank
for a promotion. So every move, of whatever kind, changes the square of one man and nothing else.
"""

from collections.abc import Iterator
from functools import cache, reduce

import numpy as np
from numpy.typing import NDArray

from chess_rules.inner import attacks, bits

Placements = NDArray[np.uint64]
Men = tuple[int, ...]  # the pieces on the axes, the white king first

WHITE_KING = bits.piece_of(bits.KING, bits.WHITE)
BLACK_KING_AXIS = -1  # it has none, since it is in the bits

_ALL = np.uint64(bits.EVERYWHERE)


def nowhere(men: Men) -> Placements:
    return np.zeros((64,) * len(men), np.uint64)


def axes_of(men: Men, colour: int) -> list[int]:
    """The king's comes first."""
    axes = [axis for axis, piece in enumerate(men) if bits.colour_of(piece) == colour]
    return axes if colour == bits.WHITE else [BLACK_KING_AXIS, *axes]


def standing_on(dimensions: int, axis: int, squares: int) -> Placements:
    """Where the man of that axis is on one of `squares`."""
    if axis == BLACK_KING_AXIS:
        return np.full((1,) * dimensions, squares, np.uint64)
    along = np.array([_ALL if squares >> square & 1 else 0 for square in range(64)], np.uint64)
    return along.reshape([64 if each == axis else 1 for each in range(dimensions)])


@cache
def sharing_a_square(dimensions: int, first: int, second: int) -> Placements:
    both = (
        standing_on(dimensions, first, 1 << square) & standing_on(dimensions, second, 1 << square)
        for square in range(64)
    )
    return reduce(np.bitwise_or, both)


def by_pieces(men: Men, colour: int, targets: Placements) -> Placements:
    """The placements from which the king or a piece of `colour` can move into `targets`."""
    found = nowhere(men)
    for axis in axes_of(men, colour):
        if axis == BLACK_KING_AXIS:
            beside = (targets & ~np.uint64(bits.FILE_A)) >> 1
            beside |= (targets & ~np.uint64(bits.FILE_H)) << 1
            found |= beside | (targets | beside) << 8 | (targets | beside) >> 8
        elif bits.kind_of(men[axis]) != bits.PAWN:
            found |= _by_steps(axis, _piece_steps(men[axis], len(men) - 1), targets)
    return found


def by_pawns(men: Men, colour: int, targets: Placements, after_double: Placements) -> Placements:
    """The same for pawns. A double step has targets of its own, because of en passant."""
    found, pawn = nowhere(men), bits.piece_of(bits.PAWN, colour)
    for axis in (axis for axis, piece in enumerate(men) if piece == pawn):
        found |= _by_steps(axis, _pawn_steps(colour, len(men) - 1), targets)
        found |= _by_steps(axis, _double_steps(colour, len(men) - 1), after_double)
    return found


# A man's origin and target, and the placements of the other men that allow the step.
_Step = tuple[int, int, Placements]


def _by_steps(axis: int, steps: Iterator[_Step], targets: Placements) -> Placements:
    targets = np.ascontiguousarray(np.moveaxis(targets, axis, 0))
    found = np.zeros_like(targets)
    for origin, target, allowed in steps:
        found[origin] |= targets[target] & allowed
    return np.moveaxis(found, 0, axis)


def _piece_steps(piece: int, others: int) -> Iterator[_Step]:
    for origin in range(64):
        for target in _attacked(piece, origin):
            yield origin, target, _clear(others, attacks.between(origin, target))


def _pawn_steps(colour: int, others: int) -> Iterator[_Step]:
    for origin in range(8, 56):
        ahead = bits.forward(bits.bit(origin), colour)
        yield origin, bits.lowest(ahead), _clear(others, ahead)
        for target in _attacked(bits.piece_of(bits.PAWN, colour), origin):
            yield origin, target, ~_clear(others, bits.bit(target))


def _double_steps(colour: int, others: int) -> Iterator[_Step]:
    for file in range(8):
        origin, passed, target = (bits.relative(rank * 8 + file, colour) for rank in (1, 2, 3))
        yield origin, target, _clear(others, bits.bit(passed) | bits.bit(target))


@cache
def _attacked(piece: int, origin: int) -> list[int]:
    reach = attacks.of_piece(piece, origin, 0)
    return [square for square in range(64) if reach >> square & 1]


@cache
def _clear(dimensions: int, squares: int) -> Placements:
    """Where no man is on `squares`."""
    axes = range(BLACK_KING_AXIS, dimensions)
    return ~reduce(np.bitwise_or, (standing_on(dimensions, axis, squares) for axis in axes))
