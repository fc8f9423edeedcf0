"""Killer moves, and the main, continuation, capture and correction histories of a search."""

import cython

from chess_ai.engine import kernels, scores
from chess_ai.engine.settings import Settings
from chess_rules.core import bits
from chess_rules.core.board import Board

_LIMIT = 16_384

_CORRECTION_LIMIT = 1024
_CORRECTION_FEATURES = 4

_NULL_MOVE = 768  # in place of piece * 64 + target
_NOT_QUIET = -1


class History:
    def __init__(self, settings: Settings) -> None:
        if not cython.compiled:
            self._main = [0] * (2 * 4 * 4096)  # by side, threats to both squares, and move
            self._continuation = [0] * (769 * 768)  # by an earlier move, and this one
            self._capture = [0] * (768 * 7)  # by move and victim
            self._corrections = [0] * (2 * _CORRECTION_FEATURES * 16_384)  # by side and hash
            # Clearing these two whole would cost a weak level more than its search.
            self._used_continuations = [False] * 769
            self._used_corrections = [False] * (2 * _CORRECTION_FEATURES * 64)  # by 256 entries
            self._patterns = [0] * (_CORRECTION_FEATURES * scores.MAX_PLY)  # in `_corrections`
            self.killers = [0] * (scores.MAX_PLY + 2)
            self._threats = [0] * scores.MAX_PLY
            self._line = [0] * (scores.MAX_PLY + 2)  # the moves to here, after two null moves
            self._last_index = [0] * (scores.MAX_PLY + 2)  # a place in `_main`, or _NOT_QUIET
        self.settings = settings
        self.clear()

    def clear(self) -> None:
        for index in range(2 * 4 * 4096):
            self._main[index] = 0
        self._used_continuations[_NULL_MOVE] = True
        _clear_used_rows(self._continuation, self._used_continuations, 769, 768)
        for index in range(768 * 7):
            self._capture[index] = 0
        _clear_used_rows(
            self._corrections, self._used_corrections, 2 * _CORRECTION_FEATURES * 64, 256
        )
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
            self._used_continuations[self._line[ply + 2]] = True
            if is_quiet(board, move):
                self._last_index[ply + 1] = self._main_index(board, move, ply)

    def follows_null_move(self, ply: int) -> bool:
        return self._line[ply + 1] == _NULL_MOVE

    def quiet_score(self, board: Board, move: int, ply: int) -> int:
        piece_to, main = _piece_to(board, move), self._main[self._main_index(board, move, ply)]
        return (
            (self.settings.main_history_sixteenths * main >> 4)
            + self._continuation[self._line[ply + 1] * 768 + piece_to]
            + self._continuation[self._line[ply] * 768 + piece_to]
            + (self._continuation[self._line[max(ply - 2, 0)] * 768 + piece_to] >> 1)
        )

    def noisy_score(self, board: Board, move: int) -> int:
        return self._capture[_piece_to(board, move) * 7 + board.captured_kind(move)]

    def reward(self, board: Board, move: int, ply: int, depth: int, sign: int) -> None:
        """Remembers that a move caused a cut-off (`sign` 1) or was tried in vain (-1)."""
        bonus = self._bonus(depth)
        if sign < 0:
            bonus = -(self.settings.malus_sixteenths * bonus >> 4)
        piece_to, victim = _piece_to(board, move), board.captured_kind(move)
        if victim != bits.NO_KIND or bits.promotes(move):
            _gravity(self._capture, piece_to * 7 + victim, bonus, _LIMIT)
            return
        earliest = self._line[max(ply - 2, 0)]
        _gravity(self._main, self._main_index(board, move, ply), bonus, _LIMIT)
        _gravity(self._continuation, self._line[ply + 1] * 768 + piece_to, bonus, _LIMIT)
        _gravity(self._continuation, self._line[ply] * 768 + piece_to, bonus, _LIMIT)
        _gravity(self._continuation, earliest * 768 + piece_to, bonus >> 1, _LIMIT)

    def reward_last(self, ply: int, depth: int, is_surprise: bool) -> None:
        """Remembers that the move that led to `ply` had no answer, if it was quiet."""
        if self._last_index[ply] != _NOT_QUIET:
            eighths = self.settings.fail_low_eighths + self.settings.surprise_eighths * is_surprise
            bonus, piece_to = eighths * self._bonus(depth) >> 3, self._line[ply + 1]
            _gravity(self._main, self._last_index[ply], bonus, _LIMIT)
            _gravity(self._continuation, self._line[ply] * 768 + piece_to, bonus, _LIMIT)
            _gravity(self._continuation, self._line[ply - 1] * 768 + piece_to, bonus, _LIMIT)

    def reward_last_by_eval(self, ply: int, loss_cp: int) -> None:
        """Remembers what the move that led to `ply` did to the evaluation, if it was quiet."""
        if self._last_index[ply] != _NOT_QUIET:
            bonus = self.settings.bonus_per_cp * (self.settings.usual_loss_cp - loss_cp)
            most = self.settings.max_evaluation_bonus
            _gravity(self._main, self._last_index[ply], scores.clamp(bonus, -most, most), _LIMIT)

    def note_position(self, board: Board, ply: int) -> None:
        """Needed before the evaluation is corrected at `ply`. Called early, it fills the cache."""
        for feature in range(_CORRECTION_FEATURES):
            index = self._correction_index(board, ply, feature)
            self._patterns[_CORRECTION_FEATURES * ply + feature] = index
            if cython.compiled:
                kernels.prefetch(cython.address(self._corrections[index]))

    def correction_cp(self, ply: int) -> int:
        """How far searches have differed from the evaluation in positions like this one."""
        total = 0
        for feature in range(_CORRECTION_FEATURES):
            total += self._corrections[self._patterns[_CORRECTION_FEATURES * ply + feature]]
        return bits.divide(total, self.settings.correction_per_cp)

    def correct(self, ply: int, error_cp: int, depth: int) -> None:
        most = _CORRECTION_LIMIT // 4
        bonus = bits.divide(self.settings.correction_percent * error_cp * depth, 100)
        bonus = scores.clamp(bonus, -most, most)
        for feature in range(_CORRECTION_FEATURES):
            index = self._patterns[_CORRECTION_FEATURES * ply + feature]
            self._used_corrections[index >> 8] = True
            _gravity(self._corrections, index, bonus, _CORRECTION_LIMIT)

    def _bonus(self, depth: int) -> int:
        bonus = self.settings.bonus_per_depth * depth - self.settings.bonus_offset
        return min(bonus, self.settings.max_bonus)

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


def _clear_used_rows(table: list[int], used: list[bool], rows: int, length: int) -> None:
    for row in range(rows):
        if used[row]:
            used[row] = False
            for index in range(row * length, (row + 1) * length):
                table[index] = 0


def _gravity(table: list[int], index: int, bonus: int, limit: int) -> None:
    """History gravity: an entry moves less the nearer it is to ±`limit`, and never passes it."""
    table[index] += bonus - bits.divide(table[index] * abs(bonus), limit)
