"""Counts the leaves of the move tree, the standard proof of a move generator."""

import cython

from chess_rules.core import bits, movegen
from chess_rules.core.board import Board

# Any deeper count from an ordinary position would take years.
MAX_DEPTH = 16


class LeafCounter:
    def __init__(self, board: Board) -> None:
        self._board = board.copy()
        if not cython.compiled:
            self._moves = [0] * (MAX_DEPTH * bits.MAX_MOVES)

    def count(self, depth: int) -> int:
        """The number of move sequences of `depth` plies, from 1 to MAX_DEPTH."""
        with cython.nogil:
            return self._count(depth, 0)

    def _count(self, depth: int, start: int) -> int:
        end = movegen.generate(self._board, bits.ALL_MOVES, bits.EVERYWHERE, self._moves, start)
        if depth == 1:
            return end - start
        leaves = 0
        for index in range(start, end):
            self._board.make(self._moves[index])
            leaves += self._count(depth - 1, end)
            self._board.unmake(self._moves[index])
        return leaves
