"""Questions about the board: what stands where, and what it attacks, defends and pins."""

from collections.abc import Mapping
from dataclasses import dataclass
from types import MappingProxyType
from typing import Annotated, Any

from chess_rules import diagrams
from chess_rules.arguments import read_choice, read_kind, read_square
from chess_rules.core import attacks, bits
from chess_rules.core.board import Board
from chess_rules.core.notation import KIND_LETTERS, SQUARE_NAMES, format_fen, square_names
from chess_rules.declarations import Value, one_of
from chess_rules.notation.fen import SQUARES, build_board, parse_fen
from chess_rules.pydantic_support import Check
from chess_rules.values import COLOURS, Colour, Variant

_POINTS = {bits.PAWN: 1, bits.KNIGHT: 3, bits.BISHOP: 3, bits.ROOK: 5, bits.QUEEN: 9}


@dataclass(frozen=True, slots=True)
class Piece(Value):
    """A piece where it stands. Squares are sorted, and a pinned piece still attacks and defends."""

    piece: Annotated[str, "Its kind.", one_of("pnbrqk")]
    colour: Annotated[Colour, "Its side."]
    attacks: Annotated[
        tuple[str, ...], "The squares that it attacks, whether empty or held by either side."
    ]
    attackers: Annotated[tuple[str, ...], "The squares of the enemy pieces that attack it."]
    defenders: Annotated[tuple[str, ...], "The squares of the friendly pieces that defend it."]
    pinned_by: Annotated[
        str | None, "The square of the piece from which it alone shields its king."
    ]


@dataclass(frozen=True, slots=True)
class Material(Value):
    """Each side's points: 1 for a pawn, 3 for a knight or bishop, 5 for a rook, 9 for a queen."""

    white: Annotated[int, "White's points."]
    black: Annotated[int, "Black's points."]

    def __getitem__(self, colour: str) -> int:
        chosen = read_choice(colour, Colour, "colour")
        return self.white if chosen is Colour.WHITE else self.black


class Position(Value):
    """A game's board, without its past. Positions are equal when their keys are.

    >>> from chess_rules import Game
    >>> position = Game("4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1").position
    >>> position.piece_at("e2").pinned_by, position.attackers("d1", "white")
    ('e8', ('e1',))
    """

    __slots__ = ("_board", "_pieces")

    def __init__(self, board: Board) -> None:
        self._board = board  # shared with the game, so it is only read
        self._pieces: Mapping[str, Piece] | None = None

    @property
    def pieces(
        self,
    ) -> Annotated[Mapping[str, Piece], "Every piece by its square, in their order."]:
        # Threads that race here store equal values.
        if self._pieces is None:
            names = square_names(self._board.occupied())
            self._pieces = MappingProxyType({name: self._describe(SQUARES[name]) for name in names})
        return self._pieces

    @property
    def material(
        self,
    ) -> Annotated[Material, "A pawn counts 1, a knight or bishop 3, a rook 5 and a queen 9."]:
        return Material(self._points(bits.WHITE), self._points(bits.BLACK))

    @property
    def key(
        self,
    ) -> Annotated[str, "Equal exactly where the repetition rules see the same position."]:
        """The FEN without its counters."""
        return format_fen(self._board).rsplit(" ", 2)[0]

    @property
    def castling_rooks(self) -> tuple[str, ...]:
        """The squares of the rooks that have kept the right to castle."""
        return square_names(self._board.castling)

    @property
    def en_passant_square(self) -> str | None:
        """Where a pawn can legally capture en passant."""
        return SQUARE_NAMES[self._board.passed_square] if self._board.en_passant_takers else None

    def piece_at(self, square: str) -> Piece | None:
        index = read_square(square, "square")
        return None if self._board.piece_at(index) == bits.EMPTY else self._describe(index)

    def attackers(self, square: str, by: str) -> tuple[str, ...]:
        """The squares of the pieces of the colour `by` that attack `square`, even if pinned."""
        return self._attackers(read_square(square, "square"), _read_side(by, "by"))

    def squares_of(self, piece: str, colour: str) -> tuple[str, ...]:
        """Where that colour's pieces of one kind stand. `piece` is a letter or an English name."""
        kind, side = read_kind(piece, "piece"), _read_side(colour, "colour")
        return square_names(self._board.pieces(kind, side))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Position) and self.key == other.key

    def __hash__(self) -> int:
        return hash(self._board.key)

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.key, self._board.chess960)

    def __repr__(self) -> str:
        return f"<Position {self.key!r}>"

    def __str__(self) -> str:
        return diagrams.as_text(self._board)

    def _repr_html_(self) -> str:
        return diagrams.as_html(self._board)

    @classmethod
    def _from_dict(cls, data: Any, check: Check) -> "Position":
        return _unpickle(check(data)["key"], chess960=True)  # which reads any castling rights

    def _describe(self, square: int) -> Piece:
        board = self._board
        piece = board.piece_at(square)
        side = bits.colour_of(piece)
        return Piece(
            piece=KIND_LETTERS[bits.kind_of(piece)],
            colour=COLOURS[side],
            attacks=square_names(attacks.of_piece(piece, square, board.occupied())),
            attackers=self._attackers(square, side ^ 1),
            defenders=self._attackers(square, side),
            pinned_by=self._pinner(square, side),
        )

    def _attackers(self, square: int, side: int) -> tuple[str, ...]:
        return square_names(self._board.attackers(square, side, self._board.occupied()))

    def _pinner(self, square: int, side: int) -> str | None:
        """The one piece, if any, that would newly attack the king were `square` empty."""
        board = self._board
        uncovered = board.king_attackers(side, board.occupied() ^ bits.bit(square))
        pinners = uncovered & ~board.king_attackers(side, board.occupied())
        return SQUARE_NAMES[bits.lowest(pinners)] if pinners else None

    def _points(self, side: int) -> int:
        board = self._board
        return sum(bits.count(board.pieces(kind, side)) * each for kind, each in _POINTS.items())


def _read_side(colour: object, field: str) -> int:
    return COLOURS.index(read_choice(colour, Colour, field))


def _unpickle(key: str, chess960: bool) -> Position:
    """Stored pickles name this function and its arguments."""
    setup = parse_fen(key)
    if setup.lacks_a_king:
        return Position(build_board(setup, Variant.FREE))
    return Position(build_board(setup, Variant.CHESS960 if chess960 else Variant.STANDARD))
