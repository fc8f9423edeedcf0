"""Proves short mates by trying every move. It runs without the GIL.

The main search prunes quiet moves, sacrifices and zugzwang, which are what composed problems are
made of. This search prunes nothing that could matter, and neither reads nor writes the main one's
tables. In it, `count` is the number of moves that the mating side may still make.
"""

import cython

from chess_ai.engine import kernels
from chess_ai.engine.position import Position
from chess_rules.core import attacks, bits, movegen

_MAX_COUNT = 5  # each further move costs some thirty times as much
_PLIES = 2 * _MAX_COUNT + 1  # the loser may move first, and is seen to have no move last
_NODES_PER_CLOCK_READING = 1024 if cython.compiled else 256  # more than any position has moves


class Prover:
    """Works on the root of `position`. Once `stopped` is set, it proves nothing more."""

    def __init__(self, position: Position) -> None:
        if not cython.compiled:
            self._moves = [0] * (_PLIES * bits.MAX_MOVES)
            self._killers = [0] * _PLIES  # the move that last settled a position at each ply
            self._check_squares = [0] * 6  # by kind, the squares from which it would check
            self._root_moves = [0] * bits.MAX_MOVES
            self._distances = [0] * bits.MAX_MOVES  # in plies, and 0 while no mate is proved
            self._lines = [0] * (bits.MAX_MOVES * _PLIES)
        self._position = position
        self._board = position.board
        self.begin(0, 0.0, bytearray(1))

    def begin(self, node_limit: int, time_ms: float, stop_flag: bytearray) -> None:
        self.nodes = 0
        self.stopped = self.out_of_time = False
        self._node_limit = node_limit
        self._deadline_ms = kernels.now_ms() + time_ms
        self._stop_flag = stop_flag
        for ply in range(_PLIES):
            self._killers[ply] = bits.NO_MOVE

    def prove(self, moves: list[int], count: int, wanted: int) -> list[tuple[int, list[int]]]:
        """The plies to mate, and the line, of up to `wanted` of the root's `moves`.

        They are those that mate soonest, or all the moves if every one is mated. So the plies are
        odd for a win, and even for a loss. Only a stop leaves a line short of its mate.
        """
        total = len(moves)
        for index in range(total):
            self._root_moves[index] = moves[index]
            self._distances[index] = 0
        with cython.nogil:
            count = min(count, _MAX_COUNT)
            is_proved = self._find_wins(total, count, wanted) or self._find_losses(total, count)
        if not is_proved:
            return []
        return [
            (self._distances[index], self._line(index))
            for index in range(total)
            if self._distances[index]
        ]

    def _find_wins(self, total: int, most: int, wanted: int) -> bool:
        found = 0
        for count in range(1, most + 1):
            for index in range(total):
                if found == wanted or self._distances[index]:
                    continue
                if self._forces_mate(self._root_moves[index], count, 0):
                    self._record(index, 2 * count - 1)
                    found += 1
        return found > 0

    def _find_losses(self, total: int, most: int) -> bool:
        """Whether every move is mated. It gives up at the first that is not."""
        for index in range(total):
            count = 1
            while not self._allows_mate(self._root_moves[index], count, 0):
                if count >= most:
                    return False
                count += 1
            self._record(index, 2 * count)
        return True

    def _forces_mate(self, move: int, count: int, ply: int) -> bool:
        """Whether `move`, which is one of the `count`, mates against every defence."""
        if not self._count_node():
            return False
        if count == 1:  # checkmate comes before any draw, so the board alone decides
            self._board.make(move)
            is_forced = self._board.checkers != 0 and not self._has_moves(ply + 1)
            self._board.unmake(move)
            return is_forced
        self._position.make(move, ply)
        if self._is_drawn(ply + 1):
            is_forced = self._board.checkers != 0 and not self._has_moves(ply + 1)
        else:
            is_forced = self._is_lost(count - 1, ply + 1)
        self._position.unmake(move)
        return is_forced

    def _is_lost(self, count: int, ply: int) -> bool:
        first, end = ply * bits.MAX_MOVES, self._generate(ply)
        if count > 1:
            self._set_check_squares()
            self._put_checks_first(first, end)  # they leave few answers, so are cheap to confirm
        for index in range(first, end):
            if not self._allows_mate(self._moves[index], count, ply):
                self._killers[ply] = self._moves[index]
                return False
        return end > first or self._board.checkers != 0

    def _allows_mate(self, move: int, count: int, ply: int) -> bool:
        if not self._count_node():
            return False
        self._position.make(move, ply)
        allows = not self._is_drawn(ply + 1) and self._key_move(count, ply + 1) != bits.NO_MOVE
        self._position.unmake(move)
        return allows

    def _key_move(self, count: int, ply: int) -> int:
        """A move that mates within `count`, or NO_MOVE."""
        end = self._generate(ply) if count > 1 else self._generate_checks(ply)
        for index in range(ply * bits.MAX_MOVES, end):
            move = self._moves[index]
            if self._forces_mate(move, count, ply):
                self._killers[ply] = move
                return move
        return bits.NO_MOVE

    def _generate_checks(self, ply: int) -> int:
        """Like `_generate`, for the moves that may check. Most pieces need not be looked at."""
        self._set_check_squares()
        first = ply * bits.MAX_MOVES
        origins = self._blockers | self._board.kinds[bits.PAWN]
        if self._board.castling:
            origins |= self._board.kinds[bits.KING]
        pieces = self._board.colours[self._board.turn] & ~origins & ~self._board.kinds[bits.KING]
        while pieces:
            square = bits.lowest(pieces)
            pieces &= pieces - 1
            reach = attacks.of_piece(self._board.squares[square], square, self._board.occupied())
            if reach & self._check_squares[bits.kind_of(self._board.squares[square])]:
                origins |= bits.bit(square)
        end = movegen.generate(self._board, bits.ALL_MOVES, origins, self._moves, first)
        return self._put_checks_first(first, end)

    def _put_checks_first(self, first: int, end: int) -> int:
        """Gives the end of the moves that may check, by what `_set_check_squares` has found."""
        for index in range(first, end):
            move = self._moves[index]
            if self._may_check(move):
                self._moves[index] = self._moves[first]
                self._moves[first] = move
                first += 1
        return first

    def _set_check_squares(self) -> None:
        us, occupied = self._board.turn, self._board.occupied()
        king = self._board.king(us ^ 1)
        diagonal, straight = attacks.bishop(king, occupied), attacks.rook(king, occupied)
        self._check_squares[bits.PAWN] = attacks.PAWN[(us ^ 1) * 64 + king]
        self._check_squares[bits.KNIGHT] = attacks.KNIGHT[king]
        self._check_squares[bits.BISHOP] = diagonal
        self._check_squares[bits.ROOK] = straight
        self._check_squares[bits.QUEEN] = diagonal | straight
        self._check_squares[bits.KING] = 0
        # A piece that stands between the king and a slider of ours may uncover a check.
        ours = self._board.colours[us]
        blockers = (diagonal | straight) & ours
        sliders = ours & (
            attacks.bishop(king, occupied ^ blockers) & self._board.diagonal_sliders()
            | attacks.rook(king, occupied ^ blockers) & self._board.straight_sliders()
        )
        self._blockers = 0
        while sliders:
            self._blockers |= attacks.BETWEEN[king * 64 + bits.lowest(sliders)]
            sliders &= sliders - 1

    def _may_check(self, move: int) -> bool:
        """True of every check, and of few other moves."""
        origin = bits.origin_of(move)
        if bits.flag_of(move) != bits.PLAIN or self._blockers & bits.bit(origin):
            return True
        kind = bits.kind_of(self._board.squares[origin])
        return self._check_squares[kind] & bits.bit(bits.target_of(move)) != 0

    def _generate(self, ply: int) -> int:
        """Lists the moves in that ply's part of `_moves`, the killer first, and gives their end."""
        first = ply * bits.MAX_MOVES
        end = movegen.generate(self._board, bits.ALL_MOVES, bits.EVERYWHERE, self._moves, first)
        for index in range(first, end):
            if self._moves[index] == self._killers[ply]:
                self._moves[index] = self._moves[first]
                self._moves[first] = self._killers[ply]
                break
        return end

    def _has_moves(self, ply: int) -> bool:
        """The king's moves cost the most to list, so they come last."""
        first, kings = ply * bits.MAX_MOVES, self._board.kinds[bits.KING]
        return (
            movegen.generate(self._board, bits.ALL_MOVES, ~kings, self._moves, first) > first
            or movegen.generate(self._board, bits.ALL_MOVES, kings, self._moves, first) > first
        )

    def _is_drawn(self, ply: int) -> bool:
        """A shortest mate never repeats a position, so the search's strict view loses none."""
        return self._position.is_drawn(ply) or self._position.is_move_count_draw()

    def _count_node(self) -> bool:
        """Whether it may go on."""
        if self.stopped:
            return False
        self.nodes += 1
        if self.nodes % _NODES_PER_CLOCK_READING == 0:
            self.out_of_time = self._stop_flag[0] != 0 or kernels.now_ms() >= self._deadline_ms
        self.stopped = self.out_of_time or self.nodes >= self._node_limit
        return not self.stopped

    def _record(self, index: int, plies: int) -> None:
        """Follows the mate of a root move to its end, along the longest defence."""
        self._distances[index] = plies
        start, move, ply = index * _PLIES, self._root_moves[index], 0
        while move != bits.NO_MOVE:
            self._lines[start + ply] = move
            self._position.make(move, ply)
            ply += 1
            left = plies - ply
            if left & 1:
                move = self._key_move((left + 1) >> 1, ply)
            else:
                move = self._longest_defence(left >> 1, ply)
        self._lines[start + ply] = bits.NO_MOVE
        while ply:
            ply -= 1
            self._position.unmake(self._lines[start + ply])

    def _longest_defence(self, count: int, ply: int) -> int:
        """A move that is not mated in fewer than `count`, or NO_MOVE at the mate or a stop."""
        for index in range(ply * bits.MAX_MOVES, self._generate(ply)):
            if count == 1 or not self._allows_mate(self._moves[index], count - 1, ply):
                return bits.NO_MOVE if self.stopped else self._moves[index]
        return bits.NO_MOVE

    def _line(self, index: int) -> list[int]:
        line = [self._lines[index * _PLIES + ply] for ply in range(_PLIES)]
        return line[: line.index(bits.NO_MOVE)]
