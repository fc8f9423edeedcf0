"""Looks up positions of up to four men. `tablebase_file.py` describes the tables.

Results are for the side to move, with no regard to the fifty-move rule or to earlier positions.
"""

from collections.abc import Sequence

import cython

from chess_ai.engine import scores, tablebase_file
from chess_rules.core import bits, movegen
from chess_rules.core.board import Board

_MOST_MEN = 4
_NO_MAN = tablebase_file.NO_MAN
_BLOCK_BITS = tablebase_file.BLOCK_BITS
_SHIFTS = 3
_ANCHOR_SHIFT = 18
# Two promotions and two captures can follow each other, and no position has over 16 such moves.
_NOISY_MOVES = 5 * 16


def covers(board: Board) -> bool:
    return bits.count(board.occupied()) <= _MOST_MEN and not board.castling


class Tablebase:
    """One thread's view of the tables. It takes a board that they cover, and restores it."""

    def __init__(self) -> None:
        if not cython.compiled:
            self._moves = [0] * _NOISY_MOVES
            self._squares = [0] * _SHIFTS
            self._is_open = [False] * tablebase_file.MATERIALS
            self._blocks: list[Sequence[int]] = [[]] * tablebase_file.MATERIALS
            self._runs: list[Sequence[int]] = [[]] * tablebase_file.MATERIALS
        self._opened: list[object] = []  # keeps what the compiled form only points into
        self._material = self._anchor = 0

    def result(self, board: Board) -> int:
        """WIN, DRAW or LOSS."""
        return self._result(board, 0)

    def distance(self, board: Board) -> int:
        """For a lost position without en passant: the moves that the winner still needs.

        With three men they lead to mate, and with four to a mate, a capture or a pawn's move.
        It is always 0 for a bare king against a queen or a rook and one more man.
        """
        self._locate(board)
        part = tablebase_file.distances(self._material, self._anchor)
        return part[_SHIFTS + self._number(part[0], part[1], part[2])] if part else 0

    def _result(self, board: Board, first: int) -> int:
        """Where a capture or a promotion is best, a table may hold any worse result."""
        if board.occupied() == board.kinds[bits.KING]:
            return scores.DRAW
        best, end = (
            scores.LOSS,
            movegen.generate(board, bits.NOISY, bits.EVERYWHERE, self._moves, first),
        )
        for index in range(first, end):
            board.make(self._moves[index])
            result = -self._result(board, end)
            board.unmake(self._moves[index])
            if result == scores.WIN:
                return result
            best = max(best, result)
        return max(best, self._stored(board))

    def _stored(self, board: Board) -> int:
        self._locate(board)
        if not self._is_open[self._material]:
            with cython.gil:
                self._open()
        blocks, runs = self._blocks[self._material], self._runs[self._material]
        number = self._anchor << _ANCHOR_SHIFT | self._number(blocks[0], blocks[1], blocks[2])
        block, place = number >> _BLOCK_BITS, number & (1 << _BLOCK_BITS) - 1
        low, high = blocks[_SHIFTS + block], blocks[_SHIFTS + block + 1]
        while high - low > 1:
            middle = (low + high) >> 1
            if runs[middle] >> 2 <= place:
                low = middle
            else:
                high = middle
        return (runs[low] & 3) + scores.LOSS

    def _open(self) -> None:
        parts = tablebase_file.results(self._material)
        self._opened.append(parts)
        blocks, runs = parts
        if cython.compiled:
            self._blocks[self._material] = cython.address(blocks[0])
            self._runs[self._material] = cython.address(runs[0])
        else:
            self._blocks[self._material], self._runs[self._material] = blocks, runs
        self._is_open[self._material] = True

    def _locate(self, board: Board) -> None:
        """Sets the material, the anchor, and the squares of the other king and the further men."""
        us = board.turn
        king, other_king = board.king(us), board.king(us ^ 1)
        mirror, is_transposed = bits.relative(0, us), False
        if bits.file_of(king) > 3:
            mirror ^= 7
        if not board.kinds[bits.PAWN]:
            # Without pawns, the king can be turned into the triangle of a1, d1 and d4.
            if bits.rank_of(king ^ mirror) > 3:
                mirror ^= 56
            deciding = king if _transposed(king ^ mirror) != king ^ mirror else other_king
            is_transposed = _transposed(deciding ^ mirror) < deciding ^ mirror
        king = _turned(king, mirror, is_transposed)
        self._anchor = 4 * bits.rank_of(king) + bits.file_of(king)
        self._squares[0] = _turned(other_king, mirror, is_transposed)

        men = board.occupied() ^ board.kinds[bits.KING]
        first = bits.lowest(men)
        if not bits.several(men):
            self._material = (board.squares[first] ^ us) * (_NO_MAN + 1) + _NO_MAN
            self._squares[2] = 0
        else:
            second = bits.lowest(men & (men - 1))
            if board.squares[first] ^ us > board.squares[second] ^ us:
                first, second = second, first
            self._material = (board.squares[first] ^ us) * (_NO_MAN + 1)
            self._material += board.squares[second] ^ us
            self._squares[2] = _turned(second, mirror, is_transposed)
        self._squares[1] = _turned(first, mirror, is_transposed)

    def _number(self, king_shift: int, first_shift: int, second_shift: int) -> int:
        number = self._squares[0] << king_shift | self._squares[1] << first_shift
        return number | self._squares[2] << second_shift


def _turned(square: int, mirror: int, is_transposed: bool) -> int:
    return _transposed(square ^ mirror) if is_transposed else square ^ mirror


def _transposed(square: int) -> int:
    return bits.file_of(square) * 8 + bits.rank_of(square)
