"""What the pieces on one board do to each other."""

from collections.abc import Iterator
from typing import NamedTuple

from chess_ai.engine import exchange
from chess_rules.inner import Board, attacks, bits, movegen

_KING_CP = 10_000  # more than all else, since a king must always be saved first
_SLIDERS = (bits.BISHOP, bits.ROOK, bits.QUEEN)


class Alignment(NamedTuple):
    """A bishop, rook or queen attacks `front`, and would attack `back` if `front` were gone."""

    slider: int
    front: int
    back: int

    @property
    def ray(self) -> int:
        """The squares on which `front` still shields `back`, or has taken the slider."""
        return attacks.between(self.slider, self.back) | bits.bit(self.slider)


def squares_in(squares: int) -> Iterator[int]:
    while squares:
        yield bits.lowest(squares)
        squares &= squares - 1


def men(board: Board, colour: int) -> int:
    return sum(board.pieces(kind, colour) for kind in range(bits.NO_KIND))


def kind_on(board: Board, square: int) -> int:
    return bits.kind_of(board.piece_at(square))


def worth_cp(board: Board, square: int) -> int:
    kind = kind_on(board, square)
    return _KING_CP if kind == bits.KING else exchange.value_cp(kind)


def balance_cp(board: Board, colour: int) -> int:
    """How much more material `colour` has than its opponent."""
    return sum(
        exchange.value_cp(kind)
        * (bits.count(board.pieces(kind, colour)) - bits.count(board.pieces(kind, colour ^ 1)))
        for kind in range(bits.KING)
    )


def reach(board: Board, square: int) -> int:
    """The squares that the piece on `square` attacks or defends."""
    return attacks.of_piece(board.piece_at(square), square, board.occupied())


def victims(board: Board, square: int) -> int:
    """The enemy pieces that the piece on `square` attacks."""
    return reach(board, square) & men(board, bits.colour_of(board.piece_at(square)) ^ 1)


def defenders(board: Board, square: int, gone: int = 0) -> int:
    """The pieces that could take back on `square`, once those on `gone` have left."""
    colour = bits.colour_of(board.piece_at(square))
    return board.attackers(square, colour, board.occupied() & ~gone)


def is_threat(board: Board, attacker: int, target: int, gone: int = 0) -> bool:
    """Whether `target` is worth taking: it is the dearer piece, or has no defender."""
    is_dearer = worth_cp(board, target) > worth_cp(board, attacker)
    return is_dearer or not defenders(board, target, gone | bits.bit(attacker))


def sliders(board: Board, colour: int) -> Iterator[int]:
    return squares_in(sum(board.pieces(kind, colour) for kind in _SLIDERS))


def alignments(board: Board, colour: int) -> Iterator[Alignment]:
    """Each pair of enemy pieces that stand in line before a piece of `colour`."""
    enemies = men(board, colour ^ 1)
    for slider in sliders(board, colour):
        seen = reach(board, slider)
        for front in squares_in(seen & enemies):
            without = board.occupied() ^ bits.bit(front)
            if back := attacks.of_piece(board.piece_at(slider), slider, without) & ~seen & enemies:
                yield Alignment(slider, front, bits.lowest(back))


def pins(board: Board, colour: int) -> Iterator[Alignment]:
    """The alignments in which the piece behind is the dearer one, and would be lost."""
    for slider, front, back in alignments(board, colour):
        is_dearer = worth_cp(board, back) > worth_cp(board, front)
        if is_dearer and is_threat(board, slider, back, gone=bits.bit(front)):
            yield Alignment(slider, front, back)


def after(board: Board, move: int) -> Board:
    board = board.copy()
    board.make(move)
    return board


def exchange_cp(board: Board, move: int) -> int:
    """What a move wins if the cheapest pieces then take on its square for as long as that pays.

    Unlike the search's estimate, this plays only legal moves, and so sees pins and checks.
    """
    onward, square = after(board, move), bits.target_of(move)
    origins = onward.attackers(square, onward.turn, onward.occupied())
    takers = [m for m in movegen.legal_moves(onward, origins) if bits.target_of(m) == square]
    if not takers or bits.flag_of(move) == bits.CASTLING:
        return exchange.gain_cp(board, move)
    cheapest = min(takers, key=lambda m: (worth_cp(onward, bits.origin_of(m)), -bits.flag_of(m)))
    return exchange.gain_cp(board, move) - max(exchange_cp(onward, cheapest), 0)
