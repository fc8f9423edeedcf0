"""The policy network: how likely a person of some rating is to play each move.

The position's features and the rating make a context. Each move's features, with that context,
pass through two small layers, and the context also scores the move's two squares directly.
It computes in integers, so every machine gets the same result.
"""

from collections.abc import Sequence

import cython

from chess_ai.engine import scores
from chess_ai.opponent import shape
from chess_ai.opponent.features import Features
from chess_rules.core import bits


class Policy:
    """One thread may use it at a time. The weights are shared, not copied."""

    def __init__(self, weights: Sequence[int]) -> None:
        if not cython.compiled:
            self._context = [0] * shape.CONTEXT
            self._shared = [0] * shape.FIRST
            self._first = [0] * shape.FIRST
            self._second = [0] * shape.SECOND
        self._weights = weights

    def logits(self, features: Features, rating: int) -> list[int]:
        """For each move, the logarithm of its chance plus a constant, in units of `shape.ONE`."""
        skill = bits.divide((rating - shape.MIDDLE_RATING) * shape.ONE, shape.RATING_PER_SKILL)
        self._read_position(features, skill)
        return [self._logit(features, index) for index in range(features.count)]

    def _read_position(self, features: Features, skill: int) -> None:
        for neuron in range(shape.CONTEXT):
            self._context[neuron] = skill * self._weights[shape.RATING_AT + neuron] >> shape.SHIFT
        for index in range(shape.POSITION_FEATURES):
            row = shape.POSITION_AT + features.of_position[index] * shape.CONTEXT
            self._add(self._context, shape.CONTEXT, row, 1)
        for neuron in range(shape.FIRST):
            self._shared[neuron] = shape.ONE // 2  # so that the shift rounds
        for neuron in range(shape.CONTEXT):
            self._context[neuron] = level = scores.clamp(self._context[neuron], 0, shape.CEILING)
            self._add(self._shared, shape.FIRST, shape.CONTEXT_AT + neuron * shape.FIRST, level)

    def _logit(self, features: Features, move: int) -> int:
        start = move * shape.MOVE_FEATURES
        for neuron in range(shape.FIRST):
            self._first[neuron] = self._shared[neuron] >> shape.SHIFT
        for index in range(start, start + shape.MOVE_FEATURES):
            row = shape.MOVE_AT + features.of_moves[index] * shape.FIRST
            self._add(self._first, shape.FIRST, row, 1)
        for neuron in range(shape.SECOND):
            self._second[neuron] = (
                self._weights[shape.BIAS_AT + neuron] * shape.ONE + shape.ONE // 2
            )
        for neuron in range(shape.FIRST):
            level = scores.clamp(self._first[neuron], 0, shape.CEILING)
            self._add(self._second, shape.SECOND, shape.SECOND_AT + neuron * shape.SECOND, level)

        total = 0
        for neuron in range(shape.SECOND):
            level = scores.clamp(self._second[neuron] >> shape.SHIFT, 0, shape.CEILING)
            total += level * self._weights[shape.OUTPUT_AT + neuron]
        for index in range(start, start + 2):
            row = shape.SQUARE_AT + features.of_moves[index] * shape.CONTEXT
            for neuron in range(shape.CONTEXT):
                total += self._context[neuron] * self._weights[row + neuron]
        return total >> shape.SHIFT

    def _add(self, sums: list[int], count: int, row: int, factor: int) -> None:
        if factor:
            for neuron in range(count):
                sums[neuron] += factor * self._weights[row + neuron]
