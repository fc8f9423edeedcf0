"""An efficiently updatable network: 768 inputs to WIDTH neurons for each side, to one output.

An input is a piece on a square as one side sees it, mirrored so that its own king is on the
a to d files. A move changes at most four inputs, so the neurons' sums are updated, not recomputed,
and only when a position is really evaluated.
"""

from collections.abc import Sequence

import cython

from chess_ai.engine import kernels, scores
from chess_rules.core import bits
from chess_rules.core.board import Board

_NOTHING = -1  # in place of piece * 64 + square


class Network:
    """The weights. They never change, so every thread shares them."""

    def __init__(self, values: Sequence[int]) -> None:
        if not cython.compiled:
            self.weights = [0] * (kernels.ROWS * kernels.WIDTH)
            self.biases = [0] * kernels.BUCKETS
        self.start = kernels.aligned_start(self.weights)
        for index in range(kernels.ZERO_ROW * kernels.WIDTH):
            self.weights[self.start + index] = values[index]
        for index in range(kernels.BUCKETS):
            self.biases[index] = values[kernels.ZERO_ROW * kernels.WIDTH + index]


class Accumulators:
    """The sums for each ply of a line. A slot is ply * 2 + the side whose view it is."""

    def __init__(self, network: Network) -> None:
        if not cython.compiled:
            # The row after the last slot stays zero.
            self._sums = [0] * ((2 * scores.MAX_PLY + 3) * kernels.WIDTH)
            self._current = [False] * (2 * scores.MAX_PLY + 2)
            self._mirrored = [False] * (2 * scores.MAX_PLY + 2)
            self._changes = [0] * (4 * scores.MAX_PLY + 4)
        self._network = network
        self._start = kernels.aligned_start(self._sums)

    def set_root(self, board: Board) -> None:
        for side in range(2):
            self._mirrored[side] = bits.file_of(board.king(side)) > 3
            self._recompute(board, side)

    def note_move(self, board: Board, move: int, ply: int) -> None:
        """Notes the move, not yet made, that leads to `ply`. NO_MOVE is a pass."""
        added = removed = captured = also_added = _NOTHING
        for slot in range(2 * ply, 2 * ply + 2):
            self._current[slot] = False
            self._mirrored[slot] = self._mirrored[slot - 2]
        if move != bits.NO_MOVE:
            origin, target, flag = bits.origin_of(move), bits.target_of(move), bits.flag_of(move)
            piece = board.squares[origin]
            removed = piece * 64 + origin
            if board.squares[target] != bits.EMPTY:
                captured = board.squares[target] * 64 + target
            if flag == bits.CASTLING:
                also_added = board.squares[target] * 64 + bits.castled_rook(origin, target)
                target = bits.castled_king(origin, target)
            elif flag == bits.EN_PASSANT:
                captured = (piece ^ 1) * 64 + (target ^ 8)
            elif flag != bits.PLAIN:
                piece = bits.piece_of(flag, board.turn)
            added = piece * 64 + target
            if bits.kind_of(piece) == bits.KING:
                self._mirrored[2 * ply + board.turn] = bits.file_of(target) > 3
        self._changes[4 * ply] = added
        self._changes[4 * ply + 1] = removed
        self._changes[4 * ply + 2] = captured
        self._changes[4 * ply + 3] = also_added

    def evaluate(self, board: Board, ply: int) -> int:
        bucket = (bits.count(board.colours[bits.WHITE] | board.colours[bits.BLACK]) - 1) >> 2
        total = 0
        for side in range(2):
            slot = 2 * ply + side
            self._catch_up(board, slot)
            row = self._row(kernels.OUTPUT_ROW + 2 * bucket + (side ^ board.turn))
            total += kernels.activate(self._sums, self._place(slot), self._network.weights, row)
        total = bits.divide(total, kernels.ONE) + self._network.biases[bucket] * kernels.OUTPUT_ONE
        return bits.divide(total * kernels.SCALE_CP, kernels.ONE * kernels.OUTPUT_ONE)

    def _catch_up(self, board: Board, slot: int) -> None:
        known = slot
        while not self._current[known]:
            if self._mirrored[known] != self._mirrored[known - 2]:
                self._recompute(board, slot)
                return
            known -= 2
        while known < slot:
            known += 2
            first = 4 * (known >> 1)
            self._shift(
                known,
                known - 2,
                self._input_row(known, self._changes[first]),
                self._input_row(known, self._changes[first + 1]),
                self._input_row(known, self._changes[first + 2]),
            )
            if self._changes[first + 3] != _NOTHING:
                self._add(known, known, self._input_row(known, self._changes[first + 3]))
            self._current[known] = True

    def _recompute(self, board: Board, slot: int) -> None:
        self._add(slot, 2 * scores.MAX_PLY + 2, self._row(kernels.BIAS_ROW))
        men = board.occupied()
        while men:
            square = bits.lowest(men)
            men &= men - 1
            self._add(slot, slot, self._input_row(slot, board.squares[square] * 64 + square))
        self._current[slot] = True

    def _add(self, slot: int, source: int, added: int) -> None:
        self._shift(slot, source, added, self._row(kernels.ZERO_ROW), self._row(kernels.ZERO_ROW))

    def _shift(self, slot: int, source: int, added: int, removed: int, captured: int) -> None:
        target, source = self._place(slot), self._place(source)
        kernels.shift(self._sums, target, source, self._network.weights, added, removed, captured)

    def _input_row(self, slot: int, man: int) -> int:
        if man == _NOTHING:
            return self._row(kernels.ZERO_ROW)
        # Black's view swaps the colours (bit 6) and flips the ranks (bits 3 to 5).
        return self._row(man ^ (0b1111000 * (slot & 1)) ^ (7 * self._mirrored[slot]))

    def _row(self, row: int) -> int:
        return self._network.start + row * kernels.WIDTH

    def _place(self, slot: int) -> int:
        return self._start + slot * kernels.WIDTH
