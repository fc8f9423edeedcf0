"""Killer moves, and the main, continuation, capture and correction histories of a search."""

import cython

from chess_ai.engine import scores
from chess_rules.core import bits
from chess_rules.core.board import Board

_LIMIT = 16_384
_MAX_BONUS = 2000
_BONUS_PER_DEPTH = 275
_BONUS_OFFSET = 165

_CORRECTION_LIMIT = 1024
_CORRECTION_FEATURES = 4
_CORRECTION_PER_CP = 25  # table units, summed over the features, for one centipawn

_USUAL_LOSS_CP = 20  # of a quiet move, by the evaluation, which counts having the move
_BONUS_PER_CP = 32
_MAX_EVALUATION_BONUS = 1400

_NULL_MOVE = 768  # in place of piece * 64 + target
_NOT_QUIET = -1


class History:
    def __init__(self) -> None:
        if not cython.compiled:
            self._main = [0] * (2 * 4 * 4096)  # by side, threats to both squares, and move
            self._continuation = [0] * (769 * 768)  # by an earlier move, and this one
            self._capture = [0] * (768 * 7)  # by move and victim
            self._corrections = [0] * (2 * _CORRECTION_FEATURES * 16_384)  # by side and hash
            self.killers = [0] * (scores.MAX_PLY + 2)
            self._threats = [0] * scores.MAX_PLY
            self._line = [0] * (scores.MAX_PLY + 2)  # the moves to here, after two null moves
            self._last_index = [0] * (scores.MAX_PLY + 2)  # a place in `_main`, or _NOT_QUIET
        self.clear()

    def clear(self) -> None:
        for index in range(2 * 4 * 4096):
            self._main[index] = 0
        for index in range(769 * 768):
            self._continuation[index] = 0
        for index in range(768 * 7):
            self._capture[index] = 0
        for index in range(2 * _CORRECTION_FEATURES * 16_384):
            self._corrections[index] = 0
        for index in range(scores.MAX_PLY + 2):
            self.killers[index] = bits.NO_MOVE
            self._line[index] = _NULL_MOVE

    def note_threats(self, board: Board, ply: int) -> None:
        """Needed before quiet moves are scored or rewarded at `ply`."""
        self._threats[ply] = board.attacked_by(board.turn ^ 1, board.occupied())

    def note_move(self, board: Board, move: int, ply: int) -> None:
        self._line[ply + 2], self._last_index[ply + 1] = _NULL_MOVE, _NOT_QUIET
        if move != bits.NO_MOVE:
            self._line[ply + 2] = _piece_to(board, move)
            if is_quiet(board, move):
                self._last_index[ply + 1] = self._main_index(board, move, ply)

    def follows_null_move(self, ply: int) -> bool:
        return self._line[ply + 1] == _NULL_MOVE

    def quiet_score(self, board: Board, move: int, ply: int) -> int:
        piece_to = _piece_to(board, move)
        return (
            (5 * self._main[self._main_index(board, move, ply)] >> 3)
            + self._continuation[self._line[ply + 1] * 768 + piece_to]
            + self._continuation[self._line[ply] * 768 + piece_to]
            + (self._continuation[self._line[max(ply - 2, 0)] * 768 + piece_to] >> 1)
        )

    def noisy_score(self, board: Board, move: int) -> int:
        return self._capture[_piece_to(board, move) * 7 + board.captured_kind(move)]

    def reward(self, board: Board, move: int, ply: int, depth: int, sign: int) -> None:
        """Remembers that a move caused a cut-off (`sign` 1) or was tried in vain (-1)."""
        bonus = _bonus(depth) if sign > 0 else -(3 * _bonus(depth) >> 1)
        piece_to, victim = _piece_to(board, move), board.captured_kind(move)
        if victim != bits.NO_KIND or bits.promotes(move):
            _gravity(self._capture, piece_to * 7 + victim, bonus, _LIMIT)
            return
        earliest = self._line[max(ply - 2, 0)]
        _gravity(self._main, self._main_index(board, move, ply), bonus, _LIMIT)
        _gravity(self._continuation, self._line[ply + 1] * 768 + piece_to, bonus, _LIMIT)
        _gravity(self._continuation, self._line[ply] * 768 + piece_to, bonus, _LIMIT)
        _gravity(self._continuation, earliest * 768 + piece_to, bonus >> 1, _LIMIT)

    def reward_last(self, ply: int, depth: int, eighths: int) -> None:
        """Gives so many eighths of a bonus to the move that led to `ply`, if it was quiet."""
        if self._last_index[ply] != _NOT_QUIET:
            bonus, piece_to = eighths * _bonus(depth) >> 3, self._line[ply + 1]
            _gravity(self._main, self._last_index[ply], bonus, _LIMIT)
            _gravity(self._continuation, self._line[ply] * 768 + piece_to, bonus, _LIMIT)
            _gravity(self._continuation, self._line[ply - 1] * 768 + piece_to, bonus, _LIMIT)

    def reward_last_by_eval(self, ply: int, loss_cp: int) -> None:
        """Remembers what the move that led to `ply` did to the evaluation, if it was quiet."""
        if self._last_index[ply] != _NOT_QUIET:
            bonus = _BONUS_PER_CP * (_USUAL_LOSS_CP - loss_cp)
            bonus = scores.clamp(bonus, -_MAX_EVALUATION_BONUS, _MAX_EVALUATION_BONUS)
            _gravity(self._main, self._last_index[ply], bonus, _LIMIT)

    def correction_cp(self, board: Board, ply: int) -> int:
        """How far searches have differed from the evaluation in positions like this one."""
        total = 0
        for feature in range(_CORRECTION_FEATURES):
            total += self._corrections[self._correction_index(board, ply, feature)]
        return bits.divide(total, _CORRECTION_PER_CP)

    def correct(self, board: Board, ply: int, error_cp: int, depth: int) -> None:
        most = _CORRECTION_LIMIT // 4
        bonus = scores.clamp(bits.divide(2 * error_cp * depth, 5), -most, most)
        for feature in range(_CORRECTION_FEATURES):
            index = self._correction_index(board, ply, feature)
            _gravity(self._corrections, index, bonus, _CORRECTION_LIMIT)

    def _main_index(self, board: Board, move: int, ply: int) -> int:
        from_threat = self._threats[ply] >> bits.origin_of(move) & 1
        to_threat = self._threats[ply] >> bits.target_of(move) & 1
        return (board.turn * 4 + from_threat * 2 + to_threat) * 4096 + (move & 4095)

    def _correction_index(self, board: Board, ply: int, feature: int) -> int:
        """The features are each side's non-pawn pieces, the pawns, and the last two moves."""
        pawns = board.kinds[bits.PAWN]
        if feature == 3:
            pattern = self._line[ply] * 1024 + self._line[ply + 1]
        elif feature == 2:
            pattern = pawns + 2 * (pawns & board.colours[bits.WHITE])
        else:
            pattern = board.colours[feature] & ~pawns
        return (2 * feature + board.turn) * 16_384 + (bits.scramble(pattern) & 16_383)


def is_quiet(board: Board, move: int) -> bool:
    if bits.flag_of(move) == bits.PLAIN:
        return board.squares[bits.target_of(move)] == bits.EMPTY
    return bits.flag_of(move) == bits.CASTLING


def _piece_to(board: Board, move: int) -> int:
    return board.squares[bits.origin_of(move)] * 64 + bits.target_of(move)


def _bonus(depth: int) -> int:
    return min(_BONUS_PER_DEPTH * depth - _BONUS_OFFSET, _MAX_BONUS)


def _gravity(table: list[int], index: int, bonus: int, limit: int) -> None:
    """History gravity: an entry moves less the nearer it is to ±`limit`, and never passes it."""
    table[index] += bonus - bits.divide(table[index] * abs(bonus), limit)
