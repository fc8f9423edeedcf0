"""The engine plays itself with tiny searches, and quiet positions near its games are kept.

Most come from a few plausible moves to one side, as do most of those that a search evaluates.
"""

import numpy as np

from chess_ai.engine.deepening import Engine
from chess_ai.engine.memory import allocate

from chess_ai.engine cimport exchange, heuristics, scores
from chess_ai.engine.search cimport Search
from chess_rules.core cimport bits, mating, movegen
from chess_rules.core.bits cimport u8, u16, u64
from chess_rules.core.board cimport Board

cdef enum:
    TABLE_ENTRIES = 8192
    RECENT_KEYS = 8192
    MAX_PLIES = 300
    MAX_QUIET_PLIES = 30
    LEAST_NODES = 35  # no further depth is begun after this many, times up to four in some games
    OPENING_PLIES = 12
    OPENING_NOISE_CP = 48
    NOISE_CP = 12
    DECIDED_CP = 420
    HOPELESS_CP = 1800
    WALKS_PER_PLY = 5
    QUIET_PER_WALK = 4
    MAX_WALK_PLIES = 8
    RIVALS = 3  # a walk takes the move with the best history among so many
    # Chances, in thousandths.
    SACRIFICE_RATE = 40
    RESIGNATION_RATE = 250
    STUBBORN_RATE = 80  # of games that are played on when they are decided


cdef class SelfPlay:
    """Fills `size` positions. The same seed and starts give the same positions.

    A position is 32 bytes, each the pieces on two squares, the lower in its low half. The colours
    are swapped if need be, so that White is to move.
    """

    cdef readonly object positions
    cdef u8[:, ::1] _bytes
    cdef Search _search
    cdef Board _board
    cdef u64[RECENT_KEYS] _recent
    cdef u64 _dice
    cdef int _count

    def __init__(self, int size, u64 seed):
        self._bytes = self.positions = np.empty((size, 32), np.uint8)
        self._search, self._dice = Engine(allocate(1)).search, seed

    def is_full(self):
        return self._count == len(self._bytes)

    def play(self, Board start):
        cdef int nodes = LEAST_NODES << self._roll(3), ply, _
        cdef int decided_cp = HOPELESS_CP if self._roll(1000) < STUBBORN_RATE else DECIDED_CP
        self._search.table.clear(TABLE_ENTRIES)
        self._search.history.clear()
        board = self._board = start.copy()
        keys = [board.key]
        for ply in range(MAX_PLIES):
            move = self._choose(keys, nodes, OPENING_NOISE_CP if ply < OPENING_PLIES else NOISE_CP)
            if move == bits.NO_MOVE:
                return
            for _ in range(WALKS_PER_PLY):
                self._walk(0, QUIET_PER_WALK)
            board.make(move)
            keys = [*keys, board.key] if board.halfmove_clock else [board.key]
            if (
                board.halfmove_clock > MAX_QUIET_PLIES
                or keys.count(board.key) > 1
                or mating.lacks_material(board, bits.BOTH_SIDES)
                or abs(self._search.root_score) > decided_cp and self._roll(1000) < RESIGNATION_RATE
            ):
                return

    cdef int _choose(self, list keys, int nodes, int noise_cp):
        cdef Search search = self._search
        cdef int best = bits.NO_MOVE, depth
        if not (moves := movegen.legal_moves(self._board)):
            return best
        search.position.set_root(self._board, keys, True)
        search.set_root_moves({move: self._roll(noise_cp) for move in moves})
        search.table.new_search()
        search.begin(1 << 62, 1 << 62)
        for depth in range(1, 9):
            search.run(depth, -scores.INFINITE, scores.INFINITE, best)
            best = search.pv()[0]
            if search.nodes >= nodes:
                break
        return best

    cdef void _walk(self, int ply, int wanted) noexcept:
        """Takes whatever hangs, and otherwise keeps the position and makes a plausible move."""
        cdef u16[bits.MAX_MOVES] moves
        cdef Board board = self._board
        cdef int count = movegen.generate(board, bits.NOISY, bits.EVERYWHERE, moves, 0)
        cdef int move = bits.NO_MOVE, most_cp = 0, index
        for index in range(count):
            gain_cp = exchange.gain_cp(board, moves[index])
            if gain_cp > most_cp and exchange.wins_at_least(board, moves[index], 1):
                move, most_cp = moves[index], gain_cp
        if move == bits.NO_MOVE:
            count = movegen.generate(board, bits.QUIET, bits.EVERYWHERE, moves, count)
            if count and not board.checkers:
                self._keep()
                wanted -= 1
            if count and wanted:
                move = self._plausible(moves, count)
        if move != bits.NO_MOVE and ply < MAX_WALK_PLIES:
            board.make(move)
            self._walk(ply + 1, wanted)
            board.unmake(move)

    cdef int _plausible(self, const u16* moves, int count) noexcept:
        cdef Board board = self._board
        cdef int best = bits.NO_MOVE, best_score = -(1 << 30), rivals = 0, score, _
        self._search.history.note_threats(board, 0)
        for _ in range(3 * RIVALS):
            move = moves[self._roll(count)]
            if exchange.wins_at_least(board, move, 0) or self._roll(1000) < SACRIFICE_RATE:
                score = 0
                if heuristics.is_quiet(board, move):
                    score = self._search.history.quiet_score(board, move, 0)
                if score > best_score:
                    best, best_score = move, score
                rivals += 1
                if rivals == RIVALS:
                    break
        return best

    cdef void _keep(self) noexcept:
        cdef u8[64] seen
        cdef int turn = self._board.turn, square
        cdef u64 key = self._board.key
        if self._count == self._bytes.shape[0] or self._recent[key % RECENT_KEYS] == key:
            return
        self._recent[key % RECENT_KEYS] = key
        for square in range(64):
            piece = self._board.squares[square]
            seen[bits.relative(square, turn)] = piece if piece == bits.EMPTY else piece ^ turn
        for square in range(32):
            self._bytes[self._count, square] = seen[2 * square] | seen[2 * square + 1] << 4
        self._count += 1

    cdef int _roll(self, int sides) noexcept:
        self._dice = bits.scramble(self._dice)
        return (self._dice >> 32) * sides >> 32
