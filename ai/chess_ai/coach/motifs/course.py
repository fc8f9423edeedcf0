"""Follows the pieces through a line, to see what becomes of them."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from chess_ai.coach.motifs.geometry import after, balance_cp
from chess_ai.coach.values import MotifName
from chess_ai.engine import exchange
from chess_rules import Game
from chess_rules.inner import bits, movegen, record_of

# A motif has borne fruit within this many plies, which leaves time for one check in between.
_FRUIT_PLIES = 4
_PAWNS_ONLY_CP = 200


class Sighting(NamedTuple):
    """A motif that the move at `ply` makes or uses.

    `pieces` are squares, in an order that each motif fixes, and that its sentence relies on.
    """

    name: MotifName
    ply: int
    pieces: tuple[int, ...]


class Course:
    """A line whose first move is the winner's. `boards[ply]` is the position before that move."""

    def __init__(self, game: Game, moves: Sequence[int]) -> None:
        self.game, self.moves = game, moves
        self.boards = list(accumulate(moves, after, initial=record_of(game).board))
        self.winner = self.boards[0].turn
        end = self.boards[-1]
        self.mates = bool(end.turn != self.winner and end.checkers and not movegen.count_moves(end))
        self.gain_cp = self._gain_cp(0, len(moves))

    def origin(self, ply: int) -> int:
        return bits.origin_of(self.moves[ply]) if ply < len(self.moves) else bits.NO_SQUARE

    def target(self, ply: int) -> int:
        return bits.target_of(self.moves[ply]) if ply < len(self.moves) else bits.NO_SQUARE

    def captures(self, ply: int) -> bool:
        moves = self.moves
        return ply < len(moves) and self.boards[ply].captured_kind(moves[ply]) != bits.NO_KIND

    def fall_of(self, square: int, ply: int) -> int | None:
        """The ply at which the piece that stands on `square` after `ply` is won, if soon."""
        for later in range(ply + 1, min(ply + _FRUIT_PLIES + 1, len(self.moves))):
            if later % 2 and self.origin(later) == square:
                square = self.target(later)
            elif not later % 2 and self.target(later) == square:
                return later if self.pays(later, since=ply + 1) else None
        return None

    def wins_next(self, ply: int, taker: int, victim: int) -> bool:
        """Whether the winner's move after the one at `ply` is that capture, and pays."""
        is_played = (self.origin(ply + 2), self.target(ply + 2)) == (taker, victim)
        return is_played and self.pays(ply + 2, since=ply + 1)

    def bears_fruit(self, ply: int) -> bool:
        """Whether the winner wins something within its two moves after the one at `ply`."""
        return any(self.pays(ply + later, since=ply) for later in range(2, _FRUIT_PLIES + 1, 2))

    def pays(self, ply: int, since: int) -> bool:
        """Whether the capture at `ply`, with its recaptures, leaves the winner richer than before.

        A pawn counts only in a line that wins no more than pawns.
        """
        if not self.captures(ply):
            return False
        end = ply + 1
        while self.target(end) == self.target(ply):
            end += 1
        if self.gain_cp <= _PAWNS_ONLY_CP and not self.mates:
            return self._gain_cp(since, end) > 0
        is_pawn = exchange.gain_cp(self.boards[ply], self.moves[ply]) <= exchange.value_cp(
            bits.PAWN
        )
        return not is_pawn and self._gain_cp(since, end) > 0

    def _gain_cp(self, start: int, end: int) -> int:
        first, last = self.boards[start], self.boards[end]
        return balance_cp(last, self.winner) - balance_cp(first, self.winner)
