"""The teacher plays itself, looking one move ahead, and the quiet positions that it sees are kept.

They include moves that it rejects, since most of what a search evaluates is no best play either.
"""

import numpy as np

from chess_ai.engine cimport exchange
from chess_rules.core cimport bits, mating, movegen
from chess_rules.core.bits cimport u16, u64
from chess_rules.core.board cimport Board
from training.network cimport strips
from training.network.teacher cimport Teacher

cdef enum:
    MAX_SCORE_CP = 3000
    MAX_CAPTURES = 6  # in a row, when a position is played out until it is quiet
    MAX_PLIES = 300
    MAX_QUIET_PLIES = 30
    KEPT_PER_PLY = 5
    LEAST_TRIED = 3
    MAX_TOLERANCE_CP = 6  # by so much, at most, each move that disappoints lowers its hope
    DECIDED_CP = 400
    # Chances, in thousandths.
    SACRIFICE_RATE = 40
    RANDOM_MOVE_RATE = 5
    RESIGNATION_RATE = 120
    STUBBORN_RATE = 100  # of games that are played on when they are decided


cdef class SelfPlay:
    """Fills `size` strips. The same seed and starts give the same strips."""

    cdef readonly object strips
    cdef u16[:, ::1] _words
    cdef Teacher _teacher
    cdef Board _board
    cdef u64 _dice
    cdef u64[12] _written  # the men of the strip's last position
    cdef int _strip, _word, _wanted

    def __init__(self, Teacher teacher, int size, u64 seed):
        self._words = self.strips = np.full((size, strips.LENGTH), strips.END, np.uint16)
        self._teacher, self._dice = teacher, seed

    def is_full(self):
        return self._strip == len(self._words)

    def play(self, Board start):
        cdef int tolerance_cp = 1 + self._roll(MAX_TOLERANCE_CP), score_cp = 0
        cdef int hopeless_cp = MAX_SCORE_CP // 2 if self._roll(1000) < STUBBORN_RATE else DECIDED_CP
        board = self._board = start.copy()
        seen = set()
        while len(seen) < MAX_PLIES and board.key not in seen:
            seen.add(board.key)
            move = self._choose(tolerance_cp, &score_cp)
            if move == bits.NO_MOVE:
                return
            board.make(move)
            if (
                board.halfmove_clock > MAX_QUIET_PLIES
                or (abs(score_cp) > hopeless_cp and self._roll(1000) < RESIGNATION_RATE)
                or mating.lacks_material(board, bits.BOTH_SIDES)
            ):
                return

    cdef int _choose(self, int tolerance_cp, int* score_cp):
        """Tries every capture, then other moves at random until one is about as good as hoped."""
        cdef u16[bits.MAX_MOVES] moves
        cdef Board board = self._board
        cdef int noisy = movegen.generate(board, bits.NOISY, bits.EVERYWHERE, moves, 0)
        cdef int count = movegen.generate(board, bits.QUIET, bits.EVERYWHERE, moves, noisy)
        cdef int best = -2 * MAX_SCORE_CP, hope = MAX_SCORE_CP, tried = 0, index, other
        if count == 0:
            return bits.NO_MOVE
        cdef int any_move = moves[self._roll(count)], best_move = any_move
        self._wanted = 1
        if not board.checkers:
            hope = self._settle(-MAX_SCORE_CP, MAX_SCORE_CP, 0)
        self._wanted += KEPT_PER_PLY - 1
        for index in range(count):
            if index >= noisy:
                if best >= hope - tried * tolerance_cp and tried >= LEAST_TRIED:
                    break
                other = index + self._roll(count - index)
                moves[index], moves[other] = moves[other], moves[index]
            move = moves[index]
            if exchange.wins_at_least(board, move, 0) or self._roll(1000) < SACRIFICE_RATE:
                tried += 1
                board.make(move)
                score = -self._settle(-MAX_SCORE_CP, MAX_SCORE_CP if self._wanted else -best, 0)
                board.unmake(move)
                if score > best:
                    best, best_move = score, move
        score_cp[0] = best if tried else 0
        return any_move if self._roll(1000) < RANDOM_MOVE_RATE else best_move

    cdef int _settle(self, int alpha, int beta, int captures):
        """The score once captures are played out. Keeps the first position if none gains."""
        cdef u16[bits.MAX_MOVES] moves
        cdef Board board = self._board
        cdef int standing = -MAX_SCORE_CP, index
        cdef bint is_safe = not board.checkers
        if is_safe or captures >= MAX_CAPTURES:
            standing = max(-MAX_SCORE_CP, min(self._teacher.score_cp(board), MAX_SCORE_CP))
        if standing >= beta or captures >= MAX_CAPTURES:
            return standing
        cdef int best = standing, wanted = bits.NOISY if is_safe else bits.ALL_MOVES
        for index in range(movegen.generate(board, wanted, bits.EVERYWHERE, moves, 0)):
            move = moves[index]
            if best < beta and (not is_safe or exchange.wins_at_least(board, move, 1)):
                board.make(move)
                best = max(best, -self._settle(-beta, -max(alpha, best), captures + 1))
                board.unmake(move)
        if self._wanted and is_safe and best == standing and captures == 0:
            self._wanted -= 1
            self._keep(standing)
        return best

    cdef void _keep(self, int score_cp):
        cdef u64[12] men
        cdef int piece, words = 1
        for piece in range(12):
            men[piece] = self._board.pieces(bits.kind_of(piece), bits.colour_of(piece))
            words += bits.count(men[piece] ^ self._written[piece])
        if self._word + words > strips.LENGTH:
            self._strip, self._word = self._strip + 1, 0
            for piece in range(12):
                self._written[piece] = 0
        if self._strip == self._words.shape[0]:
            return
        for piece in range(12):
            changed = men[piece] ^ self._written[piece]
            self._written[piece] = men[piece]
            while changed:
                self._write(piece * 64 + bits.lowest(changed))
                changed &= changed - 1
        turn = strips.BLACK_TO_MOVE * self._board.turn
        self._write(strips.SCORE + turn + strips.ZERO_CP + score_cp)

    cdef void _write(self, int word) noexcept:
        self._words[self._strip, self._word] = word
        self._word += 1

    cdef int _roll(self, int sides) noexcept:
        self._dice = bits.scramble(self._dice)
        return (self._dice >> 32) * sides >> 32
