"""Shallow tactics for the policy's features: hanging men, a mate in one, and quiescence."""

import cython

from chess_ai.engine import exchange, scores
from chess_ai.engine.network import Network
from chess_ai.engine.position import Position
from chess_rules.core import attacks, bits, movegen
from chess_rules.core.board import Board

# These bound the cost, however many captures the board holds.
_LAST_PLY = 5
_MOVES_TRIED = 3


class Hanging:
    """The men of one side that hang: attacked, and unguarded or worth more than the attacker."""

    def find(self, board: Board, colour: int) -> None:
        """`square` holds the man that would cost most, and `attacker` the one that takes it."""
        occupied = board.occupied()
        self.men = self.loss_cp = 0
        self.square = self.attacker = bits.NO_SQUARE
        self.victim_kind = self.attacker_kind = bits.NO_KIND
        self.attacked = board.attacked_by(colour ^ 1, occupied)
        victims = self.attacked & board.colours[colour] & ~board.kinds[bits.KING]
        while victims:
            square = first_of(victims, colour)
            victims ^= bits.bit(square)
            attackers = board.attackers(square, colour ^ 1, occupied)
            kind, attacker_kind = bits.kind_of(board.squares[square]), cheapest(board, attackers)
            loss_cp = exchange.value_cp(kind)
            if board.attackers(square, colour, occupied):
                loss_cp -= (
                    loss_cp if attacker_kind == bits.KING else exchange.value_cp(attacker_kind)
                )
            if loss_cp > 0:
                self.men |= bits.bit(square)
            if loss_cp > self.loss_cp:
                self.loss_cp, self.square, self.victim_kind = loss_cp, square, kind
                self.attacker = first_of(attackers & board.kinds[attacker_kind], colour)
                self.attacker_kind = attacker_kind


class Tactics:
    """Unlike the search it remembers nothing, so an answer depends on the position alone."""

    def __init__(self, network: Network) -> None:
        if not cython.compiled:
            self._moves = [0] * ((_LAST_PLY + 1) * bits.MAX_MOVES)
        self.position = Position(network)
        self._board = self.position.board

    def quiesce(self, alpha: int, beta: int, ply: int) -> int:
        """The score once the likeliest captures are played out and checks are answered."""
        board, start = self._board, ply * bits.MAX_MOVES
        best, wanted = ply - scores.MATE, bits.ALL_MOVES
        if ply == _LAST_PLY or not board.checkers:
            best, wanted = self.position.evaluate(ply), bits.NOISY
            if ply == _LAST_PLY or best >= beta:
                return best
        end = movegen.generate(board, wanted, bits.EVERYWHERE, self._moves, start)
        for _ in range(min(end - start, _MOVES_TRIED)):
            move = self._pop_best_capture(start, end)
            end -= 1
            if board.checkers or exchange.wins_at_least(board, move, 0):
                self.position.make(move, ply)
                best = max(best, -self.quiesce(-beta, -max(alpha, best), ply + 1))
                self.position.unmake(move)
                if best >= beta:
                    break
        return best

    def count_moves(self) -> int:
        return movegen.generate(self._board, bits.ALL_MOVES, bits.EVERYWHERE, self._moves, 0)

    def can_mate(self) -> bool:
        """Whether the side to move has a mate in one, by a direct check."""
        board, count = self._board, self.count_moves()
        king, occupied = board.king(board.turn ^ 1), board.occupied()
        lines = attacks.bishop(king, occupied) | attacks.rook(king, occupied) | attacks.KNIGHT[king]
        for index in range(count):
            move = self._moves[index]
            if lines & bits.bit(bits.target_of(move)):
                board.make(move)
                mates = board.checkers != 0 and count == movegen.generate(
                    board, bits.ALL_MOVES, bits.EVERYWHERE, self._moves, count
                )
                board.unmake(move)
                if mates:
                    return True
        return False

    def threatens_mate(self) -> bool:
        """Whether the side that has just moved could mate if it moved again."""
        if self._board.checkers:
            return False
        self._board.make_null()
        found = self.can_mate()
        self._board.unmake_null()
        return found

    def _pop_best_capture(self, start: int, end: int) -> int:
        """Removes from the list the move that takes most without loss, with the cheapest man."""
        chosen, highest = start, -scores.INFINITE
        for index in range(start, end):
            move = self._moves[index]
            score = exchange.gain_cp(self._board, move) - self._board.squares[bits.origin_of(move)]
            score += 1000 * exchange.wins_at_least(self._board, move, 0)
            if score > highest:
                chosen, highest = index, score
        move = self._moves[chosen]
        self._moves[chosen] = self._moves[end - 1]
        return move


def cheapest(board: Board, men: int) -> int:
    """The lowest kind among the men, or NO_KIND."""
    kind = bits.PAWN
    while kind < bits.NO_KIND and not men & board.kinds[kind]:
        kind += 1
    return kind


def first_of(squares: int, colour: int) -> int:
    """The first of the squares, counted from that side's own first rank."""
    rank = bits.RANK_1 << bits.relative(0, colour)
    while not squares & rank:
        rank = bits.forward(rank, colour)
    return bits.lowest(squares & rank)
