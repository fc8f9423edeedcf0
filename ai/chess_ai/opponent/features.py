"""Describes a position and each of its moves to the policy network, in play and in training alike.

A feature is a small table, of which one row holds. Each `_put` notes that row and steps past the
table, so any change here needs the network to be trained again. All is seen from the mover's side.
"""

from array import array

import cython

from chess_ai.engine import exchange, scores
from chess_ai.engine.network import Network
from chess_ai.opponent import shape, tactics
from chess_ai.opponent.tactics import Hanging, Tactics
from chess_rules.core import attacks, bits
from chess_rules.core.board import Board

_SEE_STEPS_CP = [-400, -150, 0, 1, 200, 400]
_SCORE_STEPS_CP = [6, 18, 36, 60, 96, 144, 216, 312, 456, 660, 960, 1800]
_BUCKETS = 25  # those steps on either side of zero


class Features:
    """`describe` fills `of_position`, and a stretch of `of_moves` for each move."""

    def __init__(self, network: Network) -> None:
        if not cython.compiled:
            self._scores = [0] * bits.MAX_MOVES
            self._origins = [0] * bits.MAX_MOVES
        self.of_position = array("H", bytes(2 * shape.POSITION_FEATURES))
        self.of_moves = array("H", bytes(2 * shape.MOVE_FEATURES * bits.MAX_MOVES))
        self._tactics = Tactics(network)
        self._board = self._tactics.position.board
        self._before = Board()
        self._ours, self._theirs = Hanging(), Hanging()
        self._ours_after, self._theirs_after = Hanging(), Hanging()

    def describe(self, board: Board, played: list[int], moves: list[int]) -> None:
        """`played` ends with the moves that led to the board. `moves` are legal, and not empty."""
        self._tactics.position.set_root(board, [board.key], False)
        self._before.assign(board)
        self._us, self.count = board.turn, len(moves)
        self._read_last_moves(played)
        self._static_eval = self._tactics.position.evaluate(0)
        self._faces_mate = self._tactics.threatens_mate()
        self._ours.find(board, self._us)
        self._theirs.find(board, self._us ^ 1)

        self._out, self.best_score = self.of_moves, -scores.INFINITE
        for index in range(self.count):
            self._at, self._table = index * shape.MOVE_FEATURES, 0
            self._origins[index] = bits.origin_of(moves[index])
            self._scores[index] = self._describe_move(moves[index])
            self.best_score = max(self.best_score, self._scores[index])
        table, written = self._table, self._at - (self.count - 1) * shape.MOVE_FEATURES
        for index in range(self.count):
            self._at, self._table = index * shape.MOVE_FEATURES + written, table
            self._compare(index)
        assert (self._at, self._table) == (self.count * shape.MOVE_FEATURES, shape.MOVE_ROWS)

        self._out, self._at, self._table = self.of_position, 0, 0
        self._describe_position()
        assert (self._at, self._table) == (shape.POSITION_FEATURES, shape.POSITION_ROWS)

    def _read_last_moves(self, played: list[int]) -> None:
        """Where the last three moves went. What is not known is NO_SQUARE."""
        count = len(played)
        self._last_origin = self._last_target = bits.NO_SQUARE
        self._own_origin = self._own_target = self._earlier_target = bits.NO_SQUARE
        self._last_victim = bits.NO_KIND
        if count >= 1:
            last = played[count - 1]
            self._last_origin, self._last_target = bits.origin_of(last), _landing_square(last)
            earlier = self._before.copy()
            earlier.unmake(last)
            self._last_victim = earlier.captured_kind(last)
        if count >= 2:
            self._own_origin = bits.origin_of(played[count - 2])
            self._own_target = _landing_square(played[count - 2])
        if count >= 4:
            self._earlier_target = _landing_square(played[count - 4])

    def _describe_position(self) -> None:
        board, men, material = self._before, self._before.occupied(), 0
        for _ in range(32):
            man = 12 * 64
            if men:
                square = bits.lowest(men)
                men &= men - 1
                piece = board.squares[square] ^ self._us
                man = piece * 64 + self._relative(square)
                material += exchange.value_cp(bits.kind_of(piece)) * (1 - 2 * (piece & 1))
            self._table = 0  # the men share one table
            self._put(man, 12 * 64 + 1)
        self._put(self._man_on(self._last_target), 6 * 64 + 1)
        self._put(self._man_on(self._own_target), 6 * 64 + 1)
        self._put(self._relative(self._last_origin), 65)
        self._put(self._relative(self._own_origin), 65)
        self._put(self._relative(self._ours.square), 65)
        self._put(self._relative(self._theirs.square), 65)
        self._put(self._last_victim * 4 + (board.checkers != 0) * 2 + self._faces_mate, 28)
        can_castle = board.castling & board.colours[self._us] != 0
        they_can_castle = board.castling & board.colours[self._us ^ 1] != 0
        self._put(self._us * 4 + can_castle * 2 + they_can_castle, 8)
        self._put(_bucket(material), _BUCKETS)
        self._put(_bucket(self.best_score), _BUCKETS)
        self._put(_bucket(self.best_score - self._static_eval), _BUCKETS)
        self._put(min(board.halfmove_clock, 15), 16)

    def _describe_move(self, move: int) -> int:
        """Gives its quiescence score."""
        origin, target = bits.origin_of(move), _landing_square(move)
        self._kind = bits.kind_of(self._before.squares[origin])
        self._tactics.position.make(move, 0)
        self._attacks = _attacks_from(self._board, target)
        self._old_attacks = _attacks_from(self._before, origin)
        self._ours_after.find(self._board, self._us)
        self._theirs_after.find(self._board, self._us ^ 1)
        self._describe_path(origin, target)
        self._describe_captures(move, origin, target)
        self._describe_hanging(target)
        self._describe_last_moves(origin, target)
        score = self._describe_outcome()
        self._tactics.position.unmake(move)
        return score

    def _describe_path(self, origin: int, target: int) -> None:
        """Where it goes. The network's last layer relies on the first two tables."""
        board, us = self._board, self._us
        self._put_by_kind(self._relative(target), 64)
        self._put_by_kind(self._relative(origin), 64)
        self._put_by_kind(self._offset(origin, target), 45)
        self._put_by_kind(self._offset(self._before.king(us), target), 45)
        self._put_by_kind(self._offset(board.king(us ^ 1), target), 45)
        self._put_by_kind(self._pawns_around(target), 32)
        self._put_by_kind(self._pawns_around(origin), 32)
        ahead = bits.forward(bits.bit(target), us)
        self._put_by_kind(board.squares[bits.lowest(ahead)] ^ us if ahead else 14, 15)
        mobility = self._attacks & ~board.colours[us] & ~self._ours_after.attacked
        old_mobility = self._old_attacks & ~self._before.colours[us] & ~self._ours.attacked
        self._put_by_kind(_mobility_bucket(mobility) * 6 + _mobility_bucket(old_mobility), 36)
        gained = bits.count(self._theirs_after.attacked) - bits.count(self._theirs.attacked)
        ceded = bits.count(self._ours_after.attacked) - bits.count(self._ours.attacked)
        self._put((scores.clamp(gained, -5, 5) + 5) * 7 + scores.clamp(ceded, -3, 3) + 3, 77)

    def _describe_captures(self, move: int, origin: int, target: int) -> None:
        """What it takes, attacks and guards, and who contests its two squares."""
        board, before, us = self._board, self._before, self._us
        theirs, exchanges = board.colours[us ^ 1], 0
        while exchanges < 6 and exchange.wins_at_least(before, move, _SEE_STEPS_CP[exchanges]):
            exchanges += 1
        self._put_by_kind(before.captured_kind(move) * 7 + exchanges, 49)
        check = (board.checkers & bits.bit(target) != 0) + 2 * (
            board.checkers & ~bits.bit(target) != 0
        )
        self._put_by_kind(bits.flag_of(move) * 4 + check, 28)
        self._put_by_kind(self._control(board, target), 63)
        self._put_by_kind(self._control(before, origin), 63)
        self._put_by_kind(_kinds_among(board, self._attacks & theirs), 32)
        self._put_by_kind(_kinds_among(board, self._attacks & self._theirs_after.men), 32)
        self._put_by_kind(_kinds_among(before, self._old_attacks & before.colours[us ^ 1]), 32)
        guarded = self._attacks & ~self._old_attacks & board.colours[us]
        self._put_by_kind(_kinds_among(board, guarded), 32)
        self._put(_kinds_among(board, guarded & self._ours.attacked), 32)
        # What stands behind the men that it attacks is pinned against, or skewered.
        through = attacks.of_piece(board.squares[target], target, board.occupied() & ~self._attacks)
        behind = through & ~self._attacks & theirs
        self._put(_kinds_among(board, behind) * 2 + (behind & board.kinds[bits.KING] != 0), 64)
        zone = attacks.KING[board.king(us ^ 1)]
        pressure = min(bits.count(self._attacks & zone), 3) * 4
        self._put_by_kind(pressure + min(bits.count(self._old_attacks & zone), 3), 16)

    def _describe_hanging(self, target: int) -> None:
        """What hangs before and after it, and how easy the capture that punishes it is to see."""
        ours, theirs = self._ours_after, self._theirs_after
        fate = 1 if ours.square == target else 2 * (ours.square == self._ours.square)
        self._put((self._ours.victim_kind * 7 + ours.victim_kind) * 3 + fate, 147)
        is_backward = self._relative(ours.attacker) < self._relative(ours.square)
        distance = min(_distance(ours.attacker, ours.square), 4)
        self._put((ours.attacker_kind * 5 + distance) * 2 + is_backward, 70)
        maker = 1 if theirs.attacker == target else 2 * (theirs.square == self._theirs.square)
        self._put((self._theirs.victim_kind * 7 + theirs.victim_kind) * 3 + maker, 147)
        self._put(min(ours.loss_cp // 100, 6) * 7 + min(theirs.loss_cp // 100, 6), 49)
        counts = _up_to_two(self._ours.men) * 3 + _up_to_two(ours.men)
        self._put(counts * 9 + _up_to_two(self._theirs.men) * 3 + _up_to_two(theirs.men), 81)

    def _describe_last_moves(self, origin: int, target: int) -> None:
        """How it answers the opponent's last move, and follows the mover's own."""
        last, own = self._last_target, self._own_target
        answer = follow_up = 0
        if last != bits.NO_SQUARE:
            threats = _attacks_from(self._before, last)
            answer = 1 if target == last else 2 * _contains(self._attacks, last)
            answer = answer * 4 + _contains(threats, origin) * 2 + _contains(threats, target)
        self._put_by_kind(answer * 2 + (self._last_victim != bits.NO_KIND), 24)
        self._put(_distance(target, last) * 9 + _distance(origin, last), 81)
        if own != bits.NO_SQUARE and own != last:
            follow_up = _contains(_attacks_from(self._before, own), target)
            follow_up += 2 * _contains(attacks.BETWEEN[origin * 64 + target], self._own_origin)
        follow_up = follow_up * 2 + (target == self._own_origin)
        mover = 1 if origin == own else 2 * (origin == self._earlier_target)
        self._put_by_kind(follow_up * 3 + mover, 24)
        self._put(_distance(target, own) * 9 + _distance(origin, own), 81)

    def _describe_outcome(self) -> int:
        replies = min(self._tactics.count_moves(), 4)
        mates = self._faces_mate * 4 + self._tactics.can_mate() * 2 + self._tactics.threatens_mate()
        self._put(mates * 5 + replies, 40)
        self._put(_bucket(-self._tactics.position.evaluate(1) - self._static_eval), _BUCKETS)
        score = 0
        if replies or self._board.checkers:
            score = -self._tactics.quiesce(-scores.INFINITE, scores.INFINITE, 1)
        self._put(_bucket(score - self._static_eval), _BUCKETS)
        return score

    def _compare(self, index: int) -> None:
        """How its score stands among all moves, and among those of the same man."""
        score, better, siblings, best_sibling = self._scores[index], 0, 0, -scores.INFINITE
        for other in range(self.count):
            better += self._scores[other] > score
            if self._origins[other] == self._origins[index]:
                siblings += 1
                best_sibling = max(best_sibling, self._scores[other])
        self._put(_bucket(score - self.best_score) * 4 + min(better, 3), 52)
        self._put(_bucket(score - best_sibling) * 4 + min(siblings >> 1, 3), 52)

    def _put(self, row: int, rows: int) -> None:
        self._out[self._at] = self._table + row
        self._at += 1
        self._table += rows

    def _put_by_kind(self, row: int, rows: int) -> None:
        """A table for each kind of man that moves."""
        self._put(self._kind * rows + row, 6 * rows)

    def _relative(self, square: int) -> int:
        return square if square == bits.NO_SQUARE else bits.relative(square, self._us)

    def _man_on(self, square: int) -> int:
        """One of 385, of which the last is for nobody."""
        kind = bits.kind_of(self._before.squares[square & 63])
        if square == bits.NO_SQUARE or kind == bits.NO_KIND:
            return 6 * 64
        return kind * 64 + self._relative(square)

    def _offset(self, start: int, end: int) -> int:
        """One of 45: up to four files aside, and up to four ranks ahead or behind."""
        ranks = bits.rank_of(self._relative(end)) - bits.rank_of(self._relative(start))
        files = abs(bits.file_of(end) - bits.file_of(start))
        return min(files, 4) * 9 + scores.clamp(ranks, -4, 4) + 4

    def _control(self, board: Board, square: int) -> int:
        """One of 63: the cheapest attacker, and how many men attack and guard the square."""
        attackers = board.attackers(square, self._us ^ 1, board.occupied())
        guards = board.attackers(square, self._us, board.occupied())
        return (
            tactics.cheapest(board, attackers) * 9 + _up_to_two(attackers) * 3 + _up_to_two(guards)
        )

    def _pawns_around(self, square: int) -> int:
        """Five bits: whose pawns stand on the square's file and beside it."""
        ours = self._board.pieces(bits.PAWN, self._us) & ~bits.bit(square)
        theirs = self._board.pieces(bits.PAWN, self._us ^ 1)
        file, ahead = bits.FILE_A << bits.file_of(square), bits.forward(bits.bit(square), self._us)
        for _ in range(6):
            ahead |= bits.forward(ahead, self._us)
        return (
            (ours & file != 0)
            + 2 * (ours & bits.sideways(file & ~ahead) != 0)
            + 4 * (theirs & ahead != 0)
            + 8 * (theirs & bits.sideways(ahead) != 0)
            + 16 * (theirs & file & ~ahead != 0)
        )


def _landing_square(move: int) -> int:
    """Where the man lands. A castling move's own target is the rook."""
    if bits.flag_of(move) == bits.CASTLING:
        return bits.castled_king(bits.origin_of(move), bits.target_of(move))
    return bits.target_of(move)


def _attacks_from(board: Board, square: int) -> int:
    if board.squares[square] == bits.EMPTY:  # a pawn that was taken in passing
        return 0
    return attacks.of_piece(board.squares[square], square, board.occupied())


def _kinds_among(board: Board, men: int) -> int:
    """A bit for each kind but the king."""
    found = 0
    for kind in range(bits.KING):
        found |= (men & board.kinds[kind] != 0) << kind
    return found


def _contains(squares: int, square: int) -> int:
    return squares >> square & 1


def _up_to_two(squares: int) -> int:
    return min(bits.count(squares), 2)


def _mobility_bucket(squares: int) -> int:
    """From 0 to 5, in steps that widen."""
    count = bits.count(squares)
    return (count > 0) + (count > 1) + (count > 3) + (count > 5) + (count > 8)


def _distance(first: int, second: int) -> int:
    """In a king's steps, or 8 if the second square is not known."""
    if second == bits.NO_SQUARE:
        return 8
    files = abs(bits.file_of(first) - bits.file_of(second))
    return max(files, abs(bits.rank_of(first) - bits.rank_of(second)))


def _bucket(score_cp: int) -> int:
    """From 0 to 24, with 12 for a score near zero."""
    steps = 0
    while steps < 12 and abs(score_cp) >= _SCORE_STEPS_CP[steps]:
        steps += 1
    return 12 + steps if score_cp > 0 else 12 - steps
