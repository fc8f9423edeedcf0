"""The position under search: a board, the line that led to it, and how good it looks."""

import cython

from chess_ai.engine import endgames, scores
from chess_ai.engine.network import Accumulators, Network
from chess_rules.core import attacks, bits, mating
from chess_rules.core.board import Board

# Earlier positions than this cannot recur before the seventy-five-move rule ends the game.
_REMEMBERED_PLIES = 150
_FIFTY_MOVES_PLIES = 100
_NOISY_MEN = 5
_UNNOTICED_PERCENT = [100, 80, 80, 50, 6]  # by the kind at stake
_FADE_PLIES = 220  # an advantage would fade to nothing after this many plies without progress


class Position:
    def __init__(self, network: Network) -> None:
        if not cython.compiled:
            self._keys = [0] * (_REMEMBERED_PLIES + scores.MAX_PLY + 1)
            self._reversible = [0] * (scores.MAX_PLY + 1)  # plies in which it may have stood
        self.board = Board()
        self._accumulators = Accumulators(network)
        self._draws_apply = True
        self.set_handicap(0, 0, 0)

    def set_handicap(self, seed: int, noise_cp: int, oversight_percent: int) -> None:
        """Weakens play in ways that depend only on the seed and the position."""
        self._salt = bits.scramble(seed)
        self._noise_cp = noise_cp
        self.oversight_percent = oversight_percent

    def set_root(self, board: Board, keys: list[int], draws_apply: bool) -> None:
        """`keys` are the game's positions since the last capture or pawn move, ending in this."""
        self.board.assign(board)
        self._accumulators.set_root(board)
        self._draws_apply = draws_apply
        self._reversible[0] = min(len(keys) - 1, _REMEMBERED_PLIES) if draws_apply else 0
        for back in range(self._reversible[0] + 1):
            self._keys[_REMEMBERED_PLIES - back] = keys[len(keys) - 1 - back]

    def make(self, move: int, ply: int) -> None:
        """Plays the move from `ply`, or passes for NO_MOVE."""
        self._accumulators.note_move(self.board, move, ply + 1)
        self._reversible[ply + 1] = 0
        if move == bits.NO_MOVE:
            self.board.make_null()
        else:
            self.board.make(move)
            if self.board.halfmove_clock:
                self._reversible[ply + 1] = self._reversible[ply] + 1
        self._keys[_REMEMBERED_PLIES + ply + 1] = self.board.key

    def unmake(self, move: int) -> None:
        if move == bits.NO_MOVE:
            self.board.unmake_null()
        else:
            self.board.unmake(move)

    def is_drawn(self, ply: int) -> bool:
        """By repetition or material. What can be repeated once within the search can be again."""
        stood_before = False
        back = 4
        while back <= self._reversible[ply]:
            if self._keys[_REMEMBERED_PLIES + ply - back] == self.board.key:
                if back < ply or stood_before:
                    return True
                stood_before = True
            back += 2
        return not self.board.kinds[bits.PAWN] and mating.lacks_material(
            self.board, bits.BOTH_SIDES
        )

    def fifty_moves_passed(self) -> bool:
        return self._draws_apply and self.board.halfmove_clock >= _FIFTY_MOVES_PLIES

    def has_officers(self) -> bool:
        """Whether the side to move has more than its king and pawns."""
        men = self.board.colours[self.board.turn]
        return bits.several(men & ~self.board.kinds[bits.PAWN])

    def evaluate(self, ply: int) -> int:
        """Depends on the position alone, so that it can be stored under the position's key."""
        score = endgames.against_bare_king(self.board)
        if score == scores.NO_SCORE:
            score = self._accumulators.evaluate(self.board, ply)
            if self._noise_cp:
                score += self._noise() + self._queen_premium()
        return scores.clamp(score, -scores.MAX_EVALUATION, scores.MAX_EVALUATION)

    def overlooks(self, move: int, ply: int) -> bool:
        """Whether a handicapped search is blind to this capture, wherever it meets it.

        As with people, a capture from afar is the easiest to miss and a threat to the queen the
        hardest, and one's own chances are seen sooner than the opponent's. A king's captures and
        answers to check are always seen.
        """
        victim = self.board.captured_kind(move)
        origin, target = bits.origin_of(move), bits.target_of(move)
        if (
            victim == bits.NO_KIND
            or self.board.checkers
            or origin == self.board.king(self.board.turn)
        ):
            return False
        chance = self.oversight_percent * _UNNOTICED_PERCENT[victim]
        if attacks.KING[origin] & bits.bit(target):
            chance >>= 1
        if ply == 0:
            chance //= 3
        dice = bits.scramble(self._keys[_REMEMBERED_PLIES] ^ self._salt ^ move) % 10_000
        return dice < chance

    def _noise(self) -> int:
        """It fades as the opponent's men leave the board, so that a won game gets finished."""
        dice = bits.scramble(self.board.key ^ self._salt)
        # The sum of two dice, from -255 to 255, makes small errors the common ones.
        first, second = dice & 255, dice >> 8 & 255
        men = min(bits.count(self.board.colours[0]), bits.count(self.board.colours[1]), _NOISY_MEN)
        return bits.divide((first - second) * self._noise_cp * men, 128 * _NOISY_MEN)

    def _queen_premium(self) -> int:
        """A queen is prized by more than the noise can hide, so that she is not just given away."""
        ours = bits.count(self.board.pieces(bits.QUEEN, self.board.turn))
        theirs = bits.count(self.board.kinds[bits.QUEEN]) - ours
        return 2 * self._noise_cp * (ours - theirs)

    def faded(self, score: int) -> int:
        """Shrinks as the fifty-move rule nears, which makes the side that is ahead get on."""
        clock = min(self.board.halfmove_clock, _FIFTY_MOVES_PLIES)
        return bits.divide(score * (_FADE_PLIES - clock), _FADE_PLIES)
