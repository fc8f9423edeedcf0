"""What a move's text says about it, and the legal move that fits."""

from chess_rules.core import bits, movegen, notation
from chess_rules.core.board import Board
from chess_rules.core.movegen import MoveList


class Pattern:
    """Never changed once made, so that the reader can cache it.

    `kind` and `promotion` are NO_KIND where the text names none. `wing` is 1 for O-O and -1 for
    O-O-O, which have no `target`. A `lenient` pattern ignores a needless promotion. `otherwise`
    is a second reading, for when no legal move fits this one.

    No move is found for a pawn's text that its writer may have meant otherwise: if a legal move
    fits the `rival`, which reads its capital as another language's piece, or if the file is
    `doubled`, as in "dd4".
    """

    def __init__(
        self,
        kind: int,
        origins: int,
        target: int,
        promotion: int = bits.NO_KIND,
        wing: int = 0,
        lenient: bool = False,
        otherwise: "Pattern | None" = None,
        rival: "Pattern | None" = None,
        doubled: bool = False,
    ) -> None:
        self.kind = kind
        self.origins = origins
        self.target = target
        self.promotion = promotion
        self.wing = wing
        self.lenient = lenient
        self.otherwise = otherwise
        self.rival = rival
        self.doubled = doubled

    def find(self, board: Board) -> int:
        """The one legal move that fits, or NO_MOVE if none or several do."""
        return self.find_with(board, MoveList())

    def find_with(self, board: Board, scratch: MoveList) -> int:
        if self.doubled or (self.rival is not None and self.rival.fitting_origins(board) != 0):
            return bits.NO_MOVE
        found = bits.NO_MOVE
        for index in range(scratch.fill(board, self._candidates(board))):
            if self._fits(scratch.moves[index], board.chess960):
                if found != bits.NO_MOVE:
                    return bits.NO_MOVE
                found = scratch.moves[index]
        if found == bits.NO_MOVE and self.otherwise is not None:
            return self.otherwise.find_with(board, scratch)
        return found

    def fitting_origins(self, board: Board) -> int:
        origins = 0
        for move in movegen.legal_moves(board, self._candidates(board)):
            if self._fits(move, board.chess960):
                origins |= bits.bit(bits.origin_of(move))
        return origins

    def _candidates(self, board: Board) -> int:
        return self.origins if self.kind == bits.NO_KIND else self.origins & board.kinds[self.kind]

    def _fits(self, move: int, chess960: bool) -> bool:
        target, flag = bits.target_of(move), bits.flag_of(move)
        if self.wing:
            return flag == bits.CASTLING and (target > bits.origin_of(move)) == (self.wing > 0)
        if target != self.target and (
            flag != bits.CASTLING or notation.shown_target(move, chess960) != self.target
        ):
            return False
        if bits.promotes(move):
            return flag == self.promotion
        return self.promotion == bits.NO_KIND or self.lenient


def read_plain_uci(entry: object) -> int:
    """The two squares of an entry that is exactly like "g1f3", as a plain move, or else NO_MOVE."""
    if type(entry) is not str:
        return bits.NO_MOVE
    text = entry
    if len(text) != 4:
        return bits.NO_MOVE
    origin, target = _square(ord(text[0]), ord(text[1])), _square(ord(text[2]), ord(text[3]))
    if origin == bits.NO_SQUARE or target == bits.NO_SQUARE:
        return bits.NO_MOVE
    return bits.move_of(origin, target, bits.PLAIN)


def find_plain_uci(board: Board, named: int, scratch: MoveList) -> int:
    """The legal move that is written with the squares of `named`, or else NO_MOVE."""
    if named == bits.NO_MOVE:
        return bits.NO_MOVE
    origin, target = bits.origin_of(named), bits.target_of(named)
    if movegen.is_plainly_legal(board, origin, target):
        return named
    for index in range(scratch.fill(board, bits.bit(origin))):
        move = scratch.moves[index]
        if notation.shown_target(move, board.chess960) == target and not bits.promotes(move):
            return move
    return bits.NO_MOVE


def _square(letter: int, digit: int) -> int:
    file, rank = letter - ord("a"), digit - ord("1")
    return rank * 8 + file if 0 <= file < 8 and 0 <= rank < 8 else bits.NO_SQUARE
