"""What a search learns as it goes: which moves tend to work, and where the evaluation errs."""

import cython

from chess_ai.engine import scores
from chess_rules.core import bits
from chess_rules.core.board import Board

_LIMIT = 16_384
_MAX_BONUS = 2000
_BONUS_PER_DEPTH = 250
_BONUS_OFFSET = 150

_CORRECTION_LIMIT = 1024
_CORRECTION_PER_CP = 22  # table units, summed over the three tables, for one centipawn

_PASS = 768  # in place of piece * 64 + target


class History:
    def __init__(self) -> None:
        if not cython.compiled:
            self._quiet = [0] * (2 * 4 * 4096)  # by side, threats to both squares, and move
            self._follow_up = [0] * (769 * 768)  # by an earlier move, and this one
            self._noisy = [0] * (768 * 7)  # by move and victim
            self._corrections = [0] * (2 * 3 * 16_384)  # by side, feature, and its hash
            self.killers = [0] * (scores.MAX_PLY + 2)
            self._threats = [0] * scores.MAX_PLY
            self._line = [0] * (scores.MAX_PLY + 2)  # the moves to here, after two passes
        self.clear()

    def clear(self) -> None:
        for index in range(2 * 4 * 4096):
            self._quiet[index] = 0
        for index in range(769 * 768):
            self._follow_up[index] = 0
        for index in range(768 * 7):
            self._noisy[index] = 0
        for index in range(2 * 3 * 16_384):
            self._corrections[index] = 0
        for index in range(scores.MAX_PLY + 2):
            self.killers[index] = bits.NO_MOVE
            self._line[index] = _PASS

    def note_threats(self, board: Board, ply: int) -> None:
        """Needed before quiet moves are scored or rewarded at `ply`."""
        self._threats[ply] = board.attacked_by(board.turn ^ 1, board.occupied())

    def note_move(self, board: Board, move: int, ply: int) -> None:
        self._line[ply + 2] = _PASS if move == bits.NO_MOVE else _arrival(board, move)

    def follows_pass(self, ply: int) -> bool:
        return self._line[ply + 1] == _PASS

    def quiet_score(self, board: Board, move: int, ply: int) -> int:
        arrival = _arrival(board, move)
        return (
            self._quiet[self._quiet_index(board, move, ply)]
            + self._follow_up[self._line[ply + 1] * 768 + arrival]
            + self._follow_up[self._line[ply] * 768 + arrival]
        )

    def noisy_score(self, board: Board, move: int) -> int:
        return self._noisy[_arrival(board, move) * 7 + board.captured_kind(move)]

    def reward(self, board: Board, move: int, ply: int, depth: int, sign: int) -> None:
        """Remembers that a move caused a cut-off (`sign` 1) or was tried in vain (-1)."""
        bonus = sign * min(_BONUS_PER_DEPTH * depth - _BONUS_OFFSET, _MAX_BONUS)
        arrival, victim = _arrival(board, move), board.captured_kind(move)
        if victim != bits.NO_KIND or bits.promotes(move):
            _nudge(self._noisy, arrival * 7 + victim, bonus, _LIMIT)
            return
        _nudge(self._quiet, self._quiet_index(board, move, ply), bonus, _LIMIT)
        _nudge(self._follow_up, self._line[ply + 1] * 768 + arrival, bonus, _LIMIT)
        _nudge(self._follow_up, self._line[ply] * 768 + arrival, bonus, _LIMIT)

    def correction_cp(self, board: Board) -> int:
        """How far searches have differed from the evaluation in positions like this one."""
        total = 0
        for feature in range(3):
            total += self._corrections[_correction_index(board, feature)]
        return bits.divide(total, _CORRECTION_PER_CP)

    def correct(self, board: Board, error_cp: int, depth: int) -> None:
        most = _CORRECTION_LIMIT // 4
        bonus = scores.clamp(bits.divide(error_cp * depth, 3), -most, most)
        for feature in range(3):
            _nudge(self._corrections, _correction_index(board, feature), bonus, _CORRECTION_LIMIT)

    def _quiet_index(self, board: Board, move: int, ply: int) -> int:
        flees = self._threats[ply] >> bits.origin_of(move) & 1
        dares = self._threats[ply] >> bits.target_of(move) & 1
        return (board.turn * 4 + flees * 2 + dares) * 4096 + (move & 4095)


def _arrival(board: Board, move: int) -> int:
    return board.squares[bits.origin_of(move)] * 64 + bits.target_of(move)


def _correction_index(board: Board, feature: int) -> int:
    """The features are White's officers, Black's officers, and the pawns."""
    pawns = board.kinds[bits.PAWN]
    if feature == 2:
        squares = pawns + 2 * (pawns & board.colours[bits.WHITE])
    else:
        squares = board.colours[feature] & ~pawns
    return (board.turn * 3 + feature) * 16_384 + (bits.scramble(squares) & 16_383)


def _nudge(table: list[int], index: int, bonus: int, limit: int) -> None:
    """The nearer an entry is to ±`limit`, the less it moves that way, so it never passes it."""
    table[index] += bonus - bits.divide(table[index] * abs(bonus), limit)
