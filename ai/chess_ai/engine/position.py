"""The position under search: a board, the line that led to it, and how good it looks."""

import cython

from chess_ai.engine import endgames, fortresses, scores, tablebase
from chess_ai.engine.network import Accumulators, Network
from chess_ai.engine.tablebase import Tablebase
from chess_rules.core import bits, mating
from chess_rules.core.board import Board

# Earlier positions than this cannot recur before that rule ends the game.
_REMEMBERED_PLIES = bits.SEVENTY_FIVE_MOVES_PLIES
_MOST_FORTRESS_MEN = 9


class Position:
    def __init__(self, network: Network) -> None:
        if not cython.compiled:
            self._keys = [0] * (_REMEMBERED_PLIES + scores.MAX_PLY + 1)
            self._reversible = [0] * (scores.MAX_PLY + 1)  # plies in which it may have stood
        self.board = Board()
        self.knows_endings = False  # by the tablebase, and as fortresses
        self._accumulators = Accumulators(network)
        self._tablebase = Tablebase()
        self._draws_apply = True
        self._clock_limit = bits.FIFTY_MOVES_PLIES

    def set_root(self, board: Board, keys: list[int], draws_apply: bool) -> None:
        """`keys` are the game's positions since the last capture or pawn move, ending in this."""
        self.board.assign(board)
        self._accumulators.set_root(board)
        self._draws_apply = draws_apply
        # Past fifty moves nobody has claimed the draw, so there is time to play for a win.
        self._clock_limit = bits.FIFTY_MOVES_PLIES
        if board.halfmove_clock >= bits.FIFTY_MOVES_PLIES:
            self._clock_limit = bits.SEVENTY_FIVE_MOVES_PLIES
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

    def is_move_count_draw(self) -> bool:
        return self._draws_apply and self.board.halfmove_clock >= self._clock_limit

    def is_known_draw(self) -> bool:
        if not self._may_know():
            return False
        if tablebase.covers(self.board):
            return self._tablebase.result(self.board) == scores.DRAW
        return fortresses.is_proved_draw(self.board)

    def evaluate(self, ply: int) -> int:
        """Depends on the position alone, so that it can be stored under the position's key."""
        may_know = self._may_know()
        if may_know and tablebase.covers(self.board):
            result = self._tablebase.result(self.board)
            winner = self.board.turn ^ (result == scores.LOSS)
            return 0 if result == scores.DRAW else endgames.won_by(self.board, winner)
        score = endgames.against_bare_king(self.board)
        if score == scores.NO_SCORE:
            score = self._accumulators.evaluate(self.board, ply)
        leader = self.board.turn ^ (score < 0)
        if may_know and fortresses.holds_against(self.board, leader):
            return 0
        return scores.clamp(score, -scores.MAX_EVALUATION, scores.MAX_EVALUATION)

    def _may_know(self) -> bool:
        """This is all that a position with many men pays for the knowledge of endings."""
        men = self.board.colours[bits.WHITE] | self.board.colours[bits.BLACK]
        return self.knows_endings and bits.count(men) <= _MOST_FORTRESS_MEN
