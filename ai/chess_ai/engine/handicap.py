"""What makes a weak level weak. It depends only on the seed and the position, so play repeats."""

from chess_rules.core import attacks, bits
from chess_rules.core.board import Board

_NOISY_MEN = 5
# How easily a capture is missed, by the kind at stake: on the board, and further down a line.
_OVERLOOKED_PERCENT = [100, 100, 100, 60, 0]
_MISCALCULATED_PERCENT = [100, 100, 100, 80, 40]


class Handicap:
    def __init__(self) -> None:
        self.set(0, 0, 0, 0)

    def set(self, seed: int, noise_cp: int, oversights: int, miscalculations: int) -> None:
        """`chess_ai.opponent.levels.Style` explains the amounts."""
        self._seed = self._salt = bits.scramble(seed)
        self._noise_cp = noise_cp
        self._oversights = oversights
        self._miscalculations = miscalculations
        self.misses_captures = oversights + miscalculations > 0

    def set_root(self, board: Board) -> None:
        """Each move gets new dice, or a level that returned to a position would go in circles."""
        self._salt = bits.scramble(self._seed ^ board.key ^ board.fullmove_number)

    def error_cp(self, board: Board) -> int:
        """By how much the side to move is overrated."""
        return self._noise(board) + self._queen_premium(board) if self._noise_cp else 0

    def overlooks(self, board: Board, move: int, ply: int) -> bool:
        """Whether the search is blind to this capture.

        The dice do not depend on the line, so a capture missed on the board stays missed further
        down. A king's captures and answers to check are always seen.
        """
        victim = board.captured_kind(move)
        origin, target = bits.origin_of(move), bits.target_of(move)
        if victim == bits.NO_KIND or board.checkers or origin == board.king(board.turn):
            return False
        if ply >= 2:
            chance = self._miscalculations * _MISCALCULATED_PERCENT[victim]
        else:
            chance = self._oversights * _OVERLOOKED_PERCENT[victim]
            # Only a beginner misses a capture next door, or a chance of its own.
            if attacks.KING[origin] & bits.bit(target):
                chance = chance * self._oversights // 100
            if ply == 0:
                chance = chance * self._oversights // 200
        dice = bits.scramble(self._salt ^ move) % 10_000
        return dice < chance

    def _noise(self, board: Board) -> int:
        """It fades as the weaker side's men leave the board, so that a won game gets finished."""
        dice = bits.scramble(board.key ^ self._salt)
        # The sum of two dice, from -255 to 255, makes small errors the common ones.
        first, second = dice & 255, dice >> 8 & 255
        men = min(bits.count(board.colours[0]), bits.count(board.colours[1]), _NOISY_MEN)
        return bits.divide((first - second) * self._noise_cp * men, 128 * _NOISY_MEN)

    def _queen_premium(self, board: Board) -> int:
        """A queen is prized by more than the noise can hide, so that she is not just given away."""
        ours = bits.count(board.pieces(bits.QUEEN, board.turn))
        theirs = bits.count(board.kinds[bits.QUEEN]) - ours
        return 2 * self._noise_cp * (ours - theirs)
