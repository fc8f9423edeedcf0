"""The moves of a game and the position they lead to, replayed without leaving the core."""

from collections.abc import Iterable
from typing import Any

from chess_rules.core import bits, notation
from chess_rules.core.board import Board
from chess_rules.core.movegen import MoveList
from chess_rules.core.pattern import Pattern


class Record:
    """A `Game` extends a copy and never changes its own, which makes it safe to share."""

    def __init__(self, start: Board) -> None:
        self.start = start
        self.board = start.copy()
        self.moves: list[int] = []
        self.keys = [start.key]  # of each position since the last capture or pawn move

    def copy(self) -> "Record":
        twin = Record(self.start)
        twin.board.assign(self.board)
        twin.moves = self.moves.copy()
        twin.keys = self.keys.copy()
        return twin

    def push(self, move: int) -> None:
        self.board.make(move)
        self.moves.append(move)
        if self.board.halfmove_clock == 0:
            self.keys.clear()
        self.keys.append(self.board.key)

    def extend(self, patterns: Iterable[Pattern | None]) -> int:
        """Plays moves up to the first that is unreadable or illegal; gives how many it played."""
        scratch = MoveList()
        played = 0
        for pattern in patterns:
            move = bits.NO_MOVE if pattern is None else pattern.find_with(self.board, scratch)
            if move == bits.NO_MOVE:
                break
            self.push(move)
            played += 1
        return played

    def move_to(self, key: int) -> int:
        """The legal move that reaches the position with that key, or NO_MOVE."""
        board, scratch = self.board.copy(), MoveList()
        for index in range(scratch.fill(board, bits.EVERYWHERE)):
            board.make(scratch.moves[index])
            if board.key == key:
                return scratch.moves[index]
            board.unmake(scratch.moves[index])
        return bits.NO_MOVE

    def last_move(self) -> dict[str, Any] | None:
        if not self.moves:
            return None
        move = self.moves[len(self.moves) - 1]
        before = self.board.copy()
        before.unmake(move)
        return notation.describe(before, move)

    def ucis(self) -> list[str]:
        return [notation.format_uci(move, self.start.chess960) for move in self.moves]

    def sans(self) -> list[str]:
        board = self.start.copy()
        texts = []
        for move in self.moves:
            texts.append(notation.format_san(board, move))
            board.make(move)
        return texts
