"""The moves of a game and the position they lead to, replayed without leaving the core."""

from collections.abc import Callable, Container, Iterable, Sequence

import cython

from chess_rules.core import bits, notation, pattern
from chess_rules.core.board import Board
from chess_rules.core.move import Move
from chess_rules.core.movegen import MoveList
from chess_rules.core.pattern import Pattern


class Record:
    """A `Game` extends a copy and never changes its own, which makes it safe to share.

    A record itself holds only its latest moves, at most `CHUNK_PLIES` of them. The rest are in a
    chain of chunks that all its copies share. So copying, and going back a move, cost the same at
    any length.
    """

    def __init__(self, start: Board) -> None:
        if not cython.compiled:
            self._moves = [0] * bits.CHUNK_PLIES
            self._keys = [0] * bits.CHUNK_PLIES  # of the position before each of those moves
        self.start = start
        self.board = start.copy()
        self.length = 0
        self.reversible_plies = 0  # those of its moves that follow the last capture or pawn move
        self.digest = start.key  # a hash of the start and the moves
        self._chunk: Chunk | None = None

    @property
    def moves(self) -> list[int]:
        """A new list of every move."""
        return self._all_moves()

    def _all_moves(self) -> list[int]:
        moves = []
        for chunk in self.chunks():
            for slot in range(chunk.own_plies()):
                moves.append(chunk.moves[slot])
        return moves

    def chunks(self) -> list["Chunk"]:
        """All its moves, oldest first. The last chunk is a new one, and may not be full."""
        found, chunk = [Chunk(self)], self._chunk
        while chunk is not None:
            found.append(chunk)
            chunk = chunk.earlier
        found.reverse()
        return found

    @property
    def keys(self) -> list[int]:
        """A new list of the key of each position since the last capture or pawn move."""
        keys = [self._keys[slot] for slot in range(self._own_plies() - 1, -1, -1)]
        chunk = self._chunk
        while chunk is not None and len(keys) < self.reversible_plies:
            for slot in range(bits.CHUNK_PLIES - 1, -1, -1):
                keys.append(chunk.keys[slot])
            chunk = chunk.earlier
        return [*reversed(keys[: self.reversible_plies]), self.board.key]

    def occurrences(self, key: int) -> int:
        """How often a position has stood. It must be the board's, or one that can follow it."""
        found = 1 if self.board.key == key else 0
        for slot in range(self._own_plies()):
            found += self._keys[slot] == key
        # No position comes back after a capture or pawn move, so a few keys too many do no harm.
        chunk, first_ply = self._chunk, self.length - self.reversible_plies
        while chunk is not None and chunk.length > first_ply:
            for slot in range(bits.CHUNK_PLIES):
                found += chunk.keys[slot] == key
            chunk = chunk.earlier
        return found

    def last_ply_among(self, keys: Container[int]) -> int:
        """How many moves lead to the latest position that has one of those keys, or else -1."""
        if self.board.key in keys:
            return self.length
        chunk: Chunk | None = Chunk(self)
        while chunk is not None:
            for slot in range(chunk.own_plies() - 1, -1, -1):
                if chunk.keys[slot] in keys:
                    return chunk.length - chunk.own_plies() + slot
            chunk = chunk.earlier
        return -1

    def copy(self) -> "Record":
        copy = Record(self.board)
        copy.start = self.start
        copy.length = self.length
        copy.reversible_plies = self.reversible_plies
        copy.digest = self.digest
        copy._chunk = self._chunk
        for slot in range(bits.CHUNK_PLIES):
            copy._moves[slot] = self._moves[slot]
            copy._keys[slot] = self._keys[slot]
        return copy

    def push(self, move: int) -> None:
        if self._own_plies() == bits.CHUNK_PLIES:
            self._chunk = Chunk(self)
        slot = self._own_plies()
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
        # At least one move is replayed, so that the board can unmake it for `last_move`.
        base, following = self._chunk, None
        while base is not None and base.length >= length:
            base, following = base.earlier, base
        record = Record(self.start) if base is None else base.resume(self.start)
        for slot in range(length - record.length):
            record.push(self._moves[slot] if following is None else following.moves[slot])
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

    def replay(self, entries: Sequence[object], parse: Callable[[object], Pattern | None]) -> int:
        """`extend(map(parse, entries))`, but the UCI that we write is matched without parsing."""
        scratch, named = MoveList(), MoveList()
        for first in range(0, len(entries), bits.MAX_MOVES):
            batch = list(entries[first : first + bits.MAX_MOVES])
            # A loop of its own lets the processor fetch many of a caller's strings at once.
            for index in range(len(batch)):
                named.moves[index] = pattern.read_plain_uci(batch[index])
            for index in range(len(batch)):
                move = pattern.find_plain_uci(self.board, named.moves[index], scratch)
                if move == bits.NO_MOVE:
                    parsed = parse(batch[index])
                    move = bits.NO_MOVE if parsed is None else parsed.find_with(self.board, scratch)
                if move == bits.NO_MOVE:
                    return first + index
                self.push(move)
        return len(entries)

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
        move = self._moves[self._own_plies() - 1]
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

    def _own_plies(self) -> int:
        """How many of the moves are in no chunk."""
        return self.length if self._chunk is None else self.length - self._chunk.length


class Chunk:
    """`CHUNK_PLIES` moves of a record, and how it stood after them.

    A `Board` is ten times its size, so it makes one only when a game goes back to it. The longest
    game is a chain of 624 chunks, few enough to be freed recursively.
    """

    def __init__(self, record: Record) -> None:
        if not cython.compiled:
            self.moves = [0] * bits.CHUNK_PLIES
            self.keys = [0] * bits.CHUNK_PLIES
            self._squares = [0] * 64
        self._board: Board | None = None
        self._take_from(record)

    def _take_from(self, record: Record) -> None:
        self.earlier: Chunk | None = record._chunk
        self.length: int = record.length
        for slot in range(bits.CHUNK_PLIES):
            self.moves[slot] = record._moves[slot]
            self.keys[slot] = record._keys[slot]
        self._reversible_plies = record.reversible_plies
        self._digest = record.digest
        self._turn = record.board.turn
        self._castling = record.board.castling
        self._passed_square = record.board.passed_square
        for square in range(64):
            self._squares[square] = record.board.squares[square]

    def own_plies(self) -> int:
        return self.length if self.earlier is None else self.length - self.earlier.length

    def resume(self, start: Board) -> Record:
        """The record as it stood, except for its board's counters."""
        # Threads that race here store equal boards.
        if self._board is None:
            board = Board()
            board.chess960, board.free = start.chess960, start.free
            pieces = [self._squares[square] for square in range(64)]
            board.set_up(pieces, self._turn, self._castling, self._passed_square)
            self._board = board
        record = Record(self._board)
        record.start = start
        record.length = self.length
        record.reversible_plies = self._reversible_plies
        record.digest = self._digest
        record._chunk = self
        return record
