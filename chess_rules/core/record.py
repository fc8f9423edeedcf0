"""The moves of a game and the position they lead to, replayed without leaving the core."""

from collections.abc import Callable, Iterable

import cython

from chess_rules.core import bits, notation, pattern
from chess_rules.core.board import Board
from chess_rules.core.move import Move
from chess_rules.core.movegen import MoveList
from chess_rules.core.pattern import Pattern


class Record:
    """A `Game` extends a copy and never changes its own, which makes it safe to share.

    A record holds only its latest moves, at most `LEG_PLIES` of them. The rest are in `_earlier`,
    the record as it stood before those, which is never changed and is shared by all copies. So
    copying, and going back a move, cost the same at any length. The longest game is a chain of 625
    records, which is short enough to be freed recursively.
    """

    def __init__(self, start: Board) -> None:
        if not cython.compiled:
            self._moves = [0] * bits.LEG_PLIES  # by ply % LEG_PLIES
            self._keys = [0] * bits.LEG_PLIES  # of the position before each of those moves
        self.start = start
        self.board = start.copy()
        self.length = 0
        self.reversible_plies = 0  # those of its moves that follow the last capture or pawn move
        self.digest = start.key  # a hash of the start and the moves
        self._earlier: Record | None = None

    @property
    def moves(self) -> list[int]:
        """A new list of every move."""
        moves, leg = [], self
        for ply in range(self.length - 1, -1, -1):
            leg = leg._leg_with(ply)
            moves.append(leg._moves[ply % bits.LEG_PLIES])
        moves.reverse()
        return moves

    @property
    def keys(self) -> list[int]:
        """A new list of the key of each position since the last capture or pawn move."""
        keys, leg = [self.board.key], self
        for back in range(self.reversible_plies):
            ply = self.length - 1 - back
            leg = leg._leg_with(ply)
            keys.append(leg._keys[ply % bits.LEG_PLIES])
        keys.reverse()
        return keys

    def occurrences(self, key: int) -> int:
        """How many of `keys` are that key."""
        found, leg = 1 if self.board.key == key else 0, self
        for back in range(self.reversible_plies):
            ply = self.length - 1 - back
            leg = leg._leg_with(ply)
            if leg._keys[ply % bits.LEG_PLIES] == key:
                found += 1
        return found

    def copy(self) -> "Record":
        twin = Record(self.board)
        twin.start = self.start
        twin.length = self.length
        twin.reversible_plies = self.reversible_plies
        twin.digest = self.digest
        twin._earlier = self._earlier
        for slot in range(bits.LEG_PLIES):
            twin._moves[slot] = self._moves[slot]
            twin._keys[slot] = self._keys[slot]
        return twin

    def push(self, move: int) -> None:
        slot = self.length % bits.LEG_PLIES
        if slot == 0 and self.length:
            self._earlier = self.copy()
        self._moves[slot] = move
        self._keys[slot] = self.board.key
        self.board.make(move)
        self.length += 1
        self.reversible_plies = self.reversible_plies + 1 if self.board.halfmove_clock else 0
        self.digest = bits.scramble(self.digest ^ move)

    def before(self, count: int) -> "Record":
        """A new record without the last `count` moves, of which there must be that many."""
        length = self.length - count
        if count == 0:
            return self.copy()
        if length == 0:
            return Record(self.start)
        leg = self._leg_with(length - 1)
        record = Record(self.start) if leg._earlier is None else leg._earlier.copy()
        for slot in range(length - record.length):
            record.push(leg._moves[slot])
        record.count_back_from(self)
        return record

    def count_back_from(self, later: "Record") -> None:
        """Sets the board's counters from those of a record that continues this one.

        A `fen` may have given `later` counters that its moves do not, so they are worked back from
        there wherever that makes sense, and are otherwise counted from the start.
        """
        board, start, end = self.board, self.start, later.board
        plies_left = later.length - self.length
        board.fullmove_number = end.fullmove_number - (plies_left + board.turn) // 2
        if board.fullmove_number < 1:
            board.fullmove_number = start.fullmove_number + (self.length + start.turn) // 2
        if plies_left <= min(later.reversible_plies, end.halfmove_clock):
            board.halfmove_clock = end.halfmove_clock - plies_left
        elif self.reversible_plies == self.length:
            board.halfmove_clock = start.halfmove_clock + self.length
        else:
            board.halfmove_clock = self.reversible_plies

    def extend(self, patterns: Iterable[Pattern | None]) -> int:
        """Plays moves up to the first that is unreadable or illegal; gives how many it played."""
        scratch = MoveList()
        played = 0
        for each in patterns:
            move = bits.NO_MOVE if each is None else each.find_with(self.board, scratch)
            if move == bits.NO_MOVE:
                break
            self.push(move)
            played += 1
        return played

    def replay(self, entries: Iterable[object], parse: Callable[[object], Pattern | None]) -> int:
        """`extend(map(parse, entries))`, but the UCI that we write is matched without parsing."""
        scratch = MoveList()
        played = 0
        for entry in entries:
            move = pattern.find_plain_uci(self.board, entry, scratch)
            if move == bits.NO_MOVE:
                parsed = parse(entry)
                move = bits.NO_MOVE if parsed is None else parsed.find_with(self.board, scratch)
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

    def last_move(self) -> Move | None:
        if not self.length:
            return None
        move = self._moves[(self.length - 1) % bits.LEG_PLIES]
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

    def _leg_with(self, ply: int) -> "Record":
        """The record of the chain that itself holds the move with that index."""
        leg = self
        while leg._earlier is not None and ply < leg._earlier.length:
            leg = leg._earlier
        return leg
