"""A mutable position with make and unmake, and its hash."""

import cython

from chess_rules.core import attacks, bits

_PIECE_KEYS = [bits.scramble(index) for index in range(12 * 64)]  # by piece * 64 + square
_CASTLING_KEYS = [bits.scramble(1000 + square) for square in range(64)]
_EN_PASSANT_KEYS = [bits.scramble(2000 + square) for square in range(64)]
_BLACK_KEY = bits.scramble(3000)


class Board:
    """Two boards have the same `key` when the repetition rules call them the same position."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.squares = [0] * 64
            self.kinds = [0] * 6
            self.colours = [0] * 2
            self._keys = [0] * bits.UNDO_PLIES
            self._castlings = [0] * bits.UNDO_PLIES
            self._checkers = [0] * bits.UNDO_PLIES
            self._clocks = [0] * bits.UNDO_PLIES
            self._passed_squares = [0] * bits.UNDO_PLIES
            self._captured = [0] * bits.UNDO_PLIES
        for square in range(64):
            self.squares[square] = bits.EMPTY
        self.turn = bits.WHITE
        self.castling = 0  # the squares of the rooks that may still castle
        self.passed_square = bits.NO_SQUARE  # behind a double step, whether playable or not
        self.en_passant_takers = 0  # the pawns that can legally capture there
        self.halfmove_clock = 0
        self.fullmove_number = 1
        self.chess960 = False
        self.free = False  # the variant in which a side may lack its king
        self.checkers = 0
        self.key = 0
        self._undo_count = 0

    def set_up(self, pieces: list[int], turn: int, castling: int, passed_square: int) -> None:
        """Fills a new board. A side has at most one king, and `castling` needs it and its rooks."""
        for square in range(64):
            if pieces[square] != bits.EMPTY:
                self._put(pieces[square], square)
        self.turn = turn
        self.castling = castling
        self.key ^= _castling_key(castling) ^ (_BLACK_KEY if turn == bits.BLACK else 0)
        self.checkers = self.king_attackers(turn, self.occupied())
        self._set_passed_square(passed_square)

    def copy(self) -> "Board":
        """The same position, on which the last move alone can be unmade."""
        copy = Board()
        copy.assign(self)
        return copy

    def assign(self, other: "Board") -> None:
        for square in range(64):
            self.squares[square] = other.squares[square]
        for kind in range(6):
            self.kinds[kind] = other.kinds[kind]
        for colour in range(2):
            self.colours[colour] = other.colours[colour]
        self.turn = other.turn
        self.castling = other.castling
        self.passed_square = other.passed_square
        self.en_passant_takers = other.en_passant_takers
        self.halfmove_clock = other.halfmove_clock
        self.fullmove_number = other.fullmove_number
        self.chess960 = other.chess960
        self.free = other.free
        self.checkers = other.checkers
        self.key = other.key
        last = (other._undo_count - 1) & (bits.UNDO_PLIES - 1)
        self._undo_count = 1
        self._keys[0] = other._keys[last]
        self._castlings[0] = other._castlings[last]
        self._checkers[0] = other._checkers[last]
        self._clocks[0] = other._clocks[last]
        self._passed_squares[0] = other._passed_squares[last]
        self._captured[0] = other._captured[last]

    def piece_at(self, square: int) -> int:
        return self.squares[square]

    def pieces(self, kind: int, colour: int) -> int:
        return self.kinds[kind] & self.colours[colour]

    def occupied(self) -> int:
        return self.colours[bits.WHITE] | self.colours[bits.BLACK]

    def king(self, colour: int) -> int:
        """There must be one, which a `free` board does not promise."""
        return bits.lowest(self.pieces(bits.KING, colour))

    def diagonal_sliders(self) -> int:
        return self.kinds[bits.BISHOP] | self.kinds[bits.QUEEN]

    def straight_sliders(self) -> int:
        return self.kinds[bits.ROOK] | self.kinds[bits.QUEEN]

    def has_non_pawn_material(self, colour: int) -> bool:
        return bits.several(self.colours[colour] & ~self.kinds[bits.PAWN])

    def captured_kind(self, move: int) -> int:
        flag = bits.flag_of(move)
        if flag == bits.EN_PASSANT:
            return bits.PAWN
        if flag == bits.CASTLING:
            return bits.NO_KIND
        return bits.kind_of(self.squares[bits.target_of(move)])

    def attackers(self, square: int, colour: int, occupied: int) -> int:
        """The pieces of `colour` that would attack `square` if only `occupied` held pieces."""
        pawns = attacks.PAWN[(colour ^ 1) * 64 + square] & self.kinds[bits.PAWN]
        return (pawns | self._piece_attackers(square, occupied)) & occupied & self.colours[colour]

    def king_attackers(self, colour: int, occupied: int) -> int:
        """The `attackers` of that colour's king, or none if it has no king."""
        kings = self.pieces(bits.KING, colour)
        return self.attackers(bits.lowest(kings), colour ^ 1, occupied) if kings else 0

    def all_attackers(self, square: int, occupied: int) -> int:
        pawns = attacks.PAWN[bits.BLACK * 64 + square] & self.colours[bits.WHITE]
        pawns |= attacks.PAWN[bits.WHITE * 64 + square] & self.colours[bits.BLACK]
        return occupied & (pawns & self.kinds[bits.PAWN] | self._piece_attackers(square, occupied))

    def _piece_attackers(self, square: int, occupied: int) -> int:
        return (
            attacks.KNIGHT[square] & self.kinds[bits.KNIGHT]
            | attacks.KING[square] & self.kinds[bits.KING]
            | attacks.bishop(square, occupied) & self.diagonal_sliders()
            | attacks.rook(square, occupied) & self.straight_sliders()
        )

    def attacked_by(self, colour: int, occupied: int) -> int:
        """Every square that `colour` attacks, with sliders stopped by `occupied`."""
        attacked = bits.sideways(bits.forward(self.pieces(bits.PAWN, colour), colour))
        origins = self.pieces(bits.KING, colour)
        if origins:
            attacked |= attacks.KING[bits.lowest(origins)]
        origins = self.pieces(bits.KNIGHT, colour)
        while origins:
            attacked |= attacks.KNIGHT[bits.lowest(origins)]
            origins &= origins - 1
        origins = self.diagonal_sliders() & self.colours[colour]
        while origins:
            attacked |= attacks.bishop(bits.lowest(origins), occupied)
            origins &= origins - 1
        origins = self.straight_sliders() & self.colours[colour]
        while origins:
            attacked |= attacks.rook(bits.lowest(origins), occupied)
            origins &= origins - 1
        return attacked

    def likely_key_after(self, move: int) -> int:
        """Right for most moves and a pass, which is enough for a search to prefetch by."""
        key = self.key ^ _BLACK_KEY
        if move == bits.NO_MOVE:
            return key
        origin, target = bits.origin_of(move), bits.target_of(move)
        piece, victim = self.squares[origin], self.squares[target]
        if victim != bits.EMPTY:
            key ^= _PIECE_KEYS[victim * 64 + target]
        return key ^ _PIECE_KEYS[piece * 64 + origin] ^ _PIECE_KEYS[piece * 64 + target]

    def make(self, move: int) -> None:
        """Plays a legal move."""
        origin, target, flag = bits.origin_of(move), bits.target_of(move), bits.flag_of(move)
        us, piece = self.turn, self.squares[origin]
        passed_square = bits.NO_SQUARE
        slot = self._save()
        self._take(origin)
        if flag == bits.CASTLING:
            self._put(self._take(target), bits.castled_rook(origin, target))
            self._put(piece, bits.castled_king(origin, target))
        else:
            if self.squares[target] != bits.EMPTY:
                self._captured[slot] = self._take(target)
                self.halfmove_clock = 0
            if bits.kind_of(piece) == bits.PAWN:
                self.halfmove_clock = 0
                if flag == bits.EN_PASSANT:
                    self._take(target ^ 8)
                elif flag != bits.PLAIN:
                    piece = bits.piece_of(flag, us)
                elif origin ^ target == 16:
                    passed_square = target ^ 8
            self._put(piece, target)

        touched = bits.bit(origin) | bits.bit(target)
        if bits.kind_of(piece) == bits.KING:
            touched |= bits.RANK_1 << bits.relative(0, us)
        if self.castling & touched:
            self.key ^= _castling_key(self.castling & touched)
            self.castling &= ~touched
        self._pass_turn(passed_square)
        self.checkers = self.king_attackers(us ^ 1, self.occupied())

    def unmake(self, move: int) -> None:
        """Takes back the move that was made last."""
        origin, target, flag = bits.origin_of(move), bits.target_of(move), bits.flag_of(move)
        us = self.turn ^ 1
        if flag == bits.CASTLING:
            king = self._take(bits.castled_king(origin, target))
            self._put(self._take(bits.castled_rook(origin, target)), target)
            self._put(king, origin)
        else:
            piece = self._take(target)
            self._put(piece if flag == bits.PLAIN else bits.piece_of(bits.PAWN, us), origin)
            captured = self._captured[(self._undo_count - 1) & (bits.UNDO_PLIES - 1)]
            if captured != bits.EMPTY:
                self._put(captured, target)
            elif flag == bits.EN_PASSANT:
                self._put(bits.piece_of(bits.PAWN, us ^ 1), target ^ 8)
        self.unmake_null()

    def make_null(self) -> None:
        """Lets the side to move, which must not be in check, pass."""
        self._save()
        self._pass_turn(bits.NO_SQUARE)

    def unmake_null(self) -> None:
        """Restores everything but the pieces."""
        self._undo_count -= 1
        slot = self._undo_count & (bits.UNDO_PLIES - 1)
        self.turn ^= 1
        self.fullmove_number -= self.turn
        self.castling = self._castlings[slot]
        self.checkers = self._checkers[slot]
        self.halfmove_clock = self._clocks[slot]
        self._set_passed_square(self._passed_squares[slot])
        self.key = self._keys[slot]

    def _save(self) -> int:
        slot = self._undo_count & (bits.UNDO_PLIES - 1)
        self._undo_count += 1
        self._keys[slot] = self.key
        self._castlings[slot] = self.castling
        self._checkers[slot] = self.checkers
        self._clocks[slot] = self.halfmove_clock
        self._passed_squares[slot] = self.passed_square
        self._captured[slot] = bits.EMPTY
        self.halfmove_clock += 1
        return slot

    def _pass_turn(self, passed_square: int) -> None:
        self.fullmove_number += self.turn
        self.turn ^= 1
        self.key ^= _BLACK_KEY
        if self.en_passant_takers:
            self.key ^= _EN_PASSANT_KEYS[self.passed_square]
        self._set_passed_square(passed_square)

    def _set_passed_square(self, square: int) -> None:
        """Only a playable en passant capture makes positions differ, so it is settled here."""
        self.passed_square = square
        self.en_passant_takers = 0
        if square == bits.NO_SQUARE:
            return
        us, victim = self.turn, bits.bit(square ^ 8)
        takers = bits.sideways(victim) & self.pieces(bits.PAWN, us)
        while takers:
            taker = bits.bit(bits.lowest(takers))
            takers ^= taker
            after = self.occupied() ^ taker ^ victim ^ bits.bit(square)
            if not self.king_attackers(us, after):
                self.en_passant_takers |= taker
        if self.en_passant_takers:
            self.key ^= _EN_PASSANT_KEYS[square]

    def _put(self, piece: int, square: int) -> None:
        self.squares[square] = piece
        self._toggle(piece, square)

    def _take(self, square: int) -> int:
        piece = self.squares[square]
        self.squares[square] = bits.EMPTY
        self._toggle(piece, square)
        return piece

    def _toggle(self, piece: int, square: int) -> None:
        self.kinds[bits.kind_of(piece)] ^= bits.bit(square)
        self.colours[bits.colour_of(piece)] ^= bits.bit(square)
        self.key ^= _PIECE_KEYS[piece * 64 + square]


def _castling_key(rooks: int) -> int:
    key = 0
    while rooks:
        key ^= _CASTLING_KEYS[bits.lowest(rooks)]
        rooks &= rooks - 1
    return key
