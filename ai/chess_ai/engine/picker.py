"""Hands out a position's moves, likeliest first, generating each kind only when it is reached."""

import cython

from chess_ai.engine import exchange, scores
from chess_ai.engine.heuristics import History
from chess_rules.core import attacks, bits, movegen
from chess_rules.core.board import Board

_HASH_MOVE, _GENERATE_NOISY, _GOOD_NOISY, _GENERATE_QUIET, _QUIET, _BAD_NOISY = range(6)

_KILLER_SCORE = 70_000  # above any other quiet move
_UNDERPROMOTION_SCORE = -30_000


class Picker:
    """Each ply has its own state and its own MAX_MOVES places in `_moves`."""

    def __init__(self, history: History) -> None:
        if not cython.compiled:
            self._moves = [0] * (scores.MAX_PLY * bits.MAX_MOVES)
            self._scores = [0] * (scores.MAX_PLY * bits.MAX_MOVES)
            self._check_squares = [0] * (scores.MAX_PLY * 6)  # by ply and kind
            self._stage = [0] * scores.MAX_PLY
            self._hash_move = [0] * scores.MAX_PLY
            self._next = [0] * scores.MAX_PLY
            self._end = [0] * scores.MAX_PLY
            self._bad_end = [0] * scores.MAX_PLY
        self._history = history

    def start(self, ply: int, hash_move: int) -> None:
        """`hash_move`, which is tried first, must be legal or NO_MOVE."""
        self._hash_move[ply] = hash_move
        self._stage[ply] = _GENERATE_NOISY if hash_move == bits.NO_MOVE else _HASH_MOVE

    def is_legal(self, board: Board, move: int, ply: int) -> bool:
        """Like `has_moves`, this overwrites the moves of `ply`."""
        first, origin = ply * bits.MAX_MOVES, bits.bit(bits.origin_of(move))
        end = movegen.generate(board, bits.ALL_MOVES, origin, self._moves, first)
        while end > first and self._moves[end - 1] != move:
            end -= 1
        return end > first

    def has_moves(self, board: Board, ply: int) -> bool:
        first = ply * bits.MAX_MOVES
        return movegen.generate(board, bits.ALL_MOVES, bits.EVERYWHERE, self._moves, first) > first

    def is_safe_check(self, board: Board, move: int, ply: int) -> bool:
        """Whether a quiet move, generated at `ply`, checks directly and loses no material."""
        kind = bits.kind_of(board.squares[bits.origin_of(move)])
        if not self._check_squares[6 * ply + kind] & bits.bit(bits.target_of(move)):
            return False
        return exchange.wins_at_least(board, move, 0)

    def pick(self, board: Board, ply: int, with_quiets: bool, with_bad_noisy: bool) -> int:
        """The next move, or NO_MOVE when all that are wanted have been given."""
        if self._stage[ply] == _HASH_MOVE:
            self._stage[ply] = _GENERATE_NOISY
            return self._hash_move[ply]
        if self._stage[ply] == _GENERATE_NOISY:
            self._generate_noisy(board, ply)
        while self._stage[ply] == _GOOD_NOISY:
            move = self._take_best(ply)
            if move == bits.NO_MOVE:
                self._stage[ply] = _GENERATE_QUIET
                break
            # A capture that has often worked keeps its turn even if it seems to lose a little.
            allowance = max(self._scores[self._next[ply] - 1], 0) >> 6 if with_bad_noisy else 0
            if exchange.wins_at_least(board, move, -allowance):
                return move
            # Losing captures wait in the places of moves already given.
            self._moves[self._bad_end[ply]] = move
            self._bad_end[ply] += 1
        if self._stage[ply] != _BAD_NOISY:
            if with_quiets:
                if self._stage[ply] == _GENERATE_QUIET:
                    self._generate_quiet(board, ply)
                move = self._take_best(ply)
                if move != bits.NO_MOVE:
                    return move
            self._stage[ply] = _BAD_NOISY
            self._next[ply] = ply * bits.MAX_MOVES
        if not with_bad_noisy or self._next[ply] == self._bad_end[ply]:
            return bits.NO_MOVE
        self._next[ply] += 1
        return self._moves[self._next[ply] - 1]

    def _generate_noisy(self, board: Board, ply: int) -> None:
        first = ply * bits.MAX_MOVES
        self._stage[ply] = _GOOD_NOISY
        self._next[ply] = self._bad_end[ply] = first
        self._end[ply] = movegen.generate(board, bits.NOISY, bits.EVERYWHERE, self._moves, first)
        for index in range(first, self._end[ply]):
            move = self._moves[index]
            score = self._history.settings.victim_weight * exchange.gain_cp(board, move)
            if bits.promotes(move) and bits.flag_of(move) != bits.QUEEN:
                score = _UNDERPROMOTION_SCORE
            self._scores[index] = score + (self._history.noisy_score(board, move) >> 1)

    def _generate_quiet(self, board: Board, ply: int) -> None:
        first = self._next[ply]
        self._stage[ply] = _QUIET
        self._end[ply] = movegen.generate(board, bits.QUIET, bits.EVERYWHERE, self._moves, first)
        self._set_check_squares(board, ply)
        for index in range(first, self._end[ply]):
            move = self._moves[index]
            score = self._history.quiet_score(board, move, ply)
            if move == self._history.killers[ply]:
                score = _KILLER_SCORE
            elif self.is_safe_check(board, move, ply):
                score += self._history.settings.check_score
            self._scores[index] = score

    def _set_check_squares(self, board: Board, ply: int) -> None:
        them, occupied = board.turn ^ 1, board.occupied()
        king = board.king(them)
        diagonal, straight = attacks.bishop(king, occupied), attacks.rook(king, occupied)
        self._check_squares[6 * ply + bits.PAWN] = attacks.PAWN[them * 64 + king]
        self._check_squares[6 * ply + bits.KNIGHT] = attacks.KNIGHT[king]
        self._check_squares[6 * ply + bits.BISHOP] = diagonal
        self._check_squares[6 * ply + bits.ROOK] = straight
        self._check_squares[6 * ply + bits.QUEEN] = diagonal | straight

    def _take_best(self, ply: int) -> int:
        """A cut-off usually comes early, so selecting one by one beats sorting."""
        while self._next[ply] < self._end[ply]:
            first = self._next[ply]
            self._next[ply] += 1
            # With its place in the low bits, the best is a plain maximum, free of branches.
            best = self._scores[first] * bits.MAX_MOVES
            for index in range(first + 1, self._end[ply]):
                best = max(best, self._scores[index] * bits.MAX_MOVES + index - first)
            best = first + (best & (bits.MAX_MOVES - 1))
            move = self._moves[best]
            self._moves[best] = self._moves[first]
            self._scores[best], self._scores[first] = self._scores[first], self._scores[best]
            if move != self._hash_move[ply]:
                return move
        return bits.NO_MOVE
