"""An efficiently updatable network (NNUE): men to WIDTH sums for each side, then a small stack.

An input is a piece on a square as one side sees it: mirrored so that its own king is on the a to d
files, and with other weights for each bucket that the king can be in. A move changes at most four
inputs, so the sums are updated, not recomputed, and only when a position is evaluated.
"""

import cython

from chess_ai.engine import kernels, scores
from chess_ai.engine.memory import allocate
from chess_rules.core import bits
from chess_rules.core.board import Board

_NOTHING = -1  # in place of piece * 64 + square
_LINE_SLOTS = 2 * scores.MAX_PLY + 2


class Network:
    """The weights. They never change, so every thread shares them."""

    def __init__(self, values: memoryview) -> None:
        self._memory = memory = memoryview(allocate((len(values) >> 20) + 1)).cast("b")
        memory[: len(values)] = values
        if cython.compiled:
            self.weights = cython.address(self._memory[0])
        else:
            self.weights = memory


class Accumulators:
    """The sums for each ply of a line. A slot is ply * 2 + the side whose view it is.

    After those comes the refresh cache (a Finny table): a slot for each perspective, with the last
    position seen from it. When a king changes the perspective, that is usually a few men away.
    """

    def __init__(self, network: Network) -> None:
        if not cython.compiled:
            self._sums = [0] * ((_LINE_SLOTS + kernels.PERSPECTIVES) * kernels.WIDTH)
            self._computed = [False] * _LINE_SLOTS
            self._perspectives = [0] * _LINE_SLOTS
            self._changes = [0] * (2 * _LINE_SLOTS)
            self._cached_pieces = [0] * (kernels.PERSPECTIVES * 12)  # the squares of each piece
        self._network = network
        self._start = kernels.aligned_start(self._sums)

    def set_root(self, board: Board) -> None:
        for side in range(2):
            self._perspectives[side] = kernels.perspective(board.king(side), side)
            self._refresh(board, side)

    def note_move(self, board: Board, move: int, ply: int) -> None:
        """Notes the move, not yet made, that leads to `ply`. NO_MOVE is a pass."""
        added = removed = captured = also_added = _NOTHING
        for slot in range(2 * ply, 2 * ply + 2):
            self._computed[slot] = False
            self._perspectives[slot] = self._perspectives[slot - 2]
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
                self._perspectives[2 * ply + board.turn] = kernels.perspective(target, board.turn)
        self._changes[4 * ply] = added
        self._changes[4 * ply + 1] = removed
        self._changes[4 * ply + 2] = captured
        self._changes[4 * ply + 3] = also_added
        if cython.compiled:
            for slot in range(2 * ply, 2 * ply + 2):
                self._prefetch(slot, added)
                self._prefetch(slot, removed)
                self._prefetch(slot, captured)

    def evaluate(self, board: Board, ply: int) -> int:
        ours, theirs = 2 * ply + board.turn, 2 * ply + (board.turn ^ 1)
        self._update(board, ours)
        self._update(board, theirs)
        men = bits.count(board.colours[bits.WHITE] | board.colours[bits.BLACK])
        stack = kernels.STACKS_AT + ((men - 1) >> 2) * kernels.STACK
        ours, theirs = self._place(ours), self._place(theirs)
        output = kernels.forward(self._sums, ours, theirs, self._network.weights, stack)
        return bits.divide(output * kernels.SCALE_CP, kernels.ONE * kernels.WEIGHT_ONE)

    def _update(self, board: Board, slot: int) -> None:
        known = slot
        while not self._computed[known]:
            if self._perspectives[known] != self._perspectives[known - 2]:
                self._refresh(board, slot)
                return
            known -= 2
        while known < slot:
            known += 2
            first = 4 * (known >> 1)
            self._add_sub(
                known,
                known - 2,
                self._row(known, self._changes[first]),
                self._row(known, self._changes[first + 1]),
                self._row(known, self._changes[first + 2]),
            )
            if self._changes[first + 3] != _NOTHING:
                rook = self._row(known, self._changes[first + 3])
                self._add_sub(known, known, rook, kernels.NO_ROW, kernels.NO_ROW)
            self._computed[known] = True

    def _refresh(self, board: Board, slot: int) -> None:
        perspective, nothing = self._perspectives[slot], kernels.NO_ROW
        cached = _LINE_SLOTS + perspective
        for piece in range(12):
            squares = board.kinds[bits.kind_of(piece)] & board.colours[bits.colour_of(piece)]
            came = squares & ~self._cached_pieces[12 * perspective + piece]
            left = self._cached_pieces[12 * perspective + piece] & ~squares
            self._cached_pieces[12 * perspective + piece] = squares
            while came | left:
                added = self._row(slot, piece * 64 + bits.lowest(came)) if came else nothing
                removed = self._row(slot, piece * 64 + bits.lowest(left)) if left else nothing
                self._add_sub(cached, cached, added, removed, nothing)
                came &= came - 1
                left &= left - 1
        self._add_sub(slot, cached, nothing, nothing, nothing)
        self._computed[slot] = True

    def _add_sub(self, slot: int, source: int, added: int, removed: int, captured: int) -> None:
        target, source = self._place(slot), self._place(source)
        kernels.add_sub(self._sums, target, source, self._network.weights, added, removed, captured)

    def _prefetch(self, slot: int, man: int) -> None:
        """The start of a row is enough to set the processor fetching the rest."""
        if man != _NOTHING:
            row = self._row(slot, man)
            for line in range(4):
                kernels.prefetch(cython.address(self._network.weights[row + 64 * line]))

    def _row(self, slot: int, man: int) -> int:
        if man == _NOTHING:
            return kernels.NO_ROW
        return kernels.input_row(self._perspectives[slot], man)

    def _place(self, slot: int) -> int:
        return self._start + slot * kernels.WIDTH
