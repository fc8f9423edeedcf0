"""Reads FEN and EPD. Text becomes a `Setup`, and only validation turns that into a board."""

import re
from dataclasses import dataclass
from functools import lru_cache

from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import PIECE_LETTERS, SQUARE_NAMES, format_fen
from chess_rules.errors import ImpossiblePosition, InvalidFen, quoted
from chess_rules.messages.wording import SIDES, name_pieces
from chess_rules.notation.typography import plain
from chess_rules.values import Variant

STARTING_FEN = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
SQUARES = {name: square for square, name in enumerate(SQUARE_NAMES)}

# The longest FEN has about 100 characters; the rest is room for spacing.
_MAX_LENGTH = 512
_MAX_EPD_LENGTH = 16_384
_TURNS = {"w": bits.WHITE, "white": bits.WHITE, "b": bits.BLACK, "black": bits.BLACK}
_RANK_CONTENT = {letter: [piece] for piece, letter in enumerate(PIECE_LETTERS)} | {
    str(gap): [bits.EMPTY] * gap for gap in range(1, 9)
}
_PIECES_BY_COLOUR = [
    [bits.piece_of(kind, colour) for kind in range(bits.NO_KIND)] for colour in range(2)
]
_KINGS = frozenset(pieces[bits.KING] for pieces in _PIECES_BY_COLOUR)
_TWO_DIGITS = re.compile("[1-8]{2}")
_CASTLING = re.compile("[KQA-Hkqa-h-]{1,4}")
_COUNTER = re.compile("[0-9]{1,6}")
_FIELDS = "pieces, side to move, castling, en passant, halfmove clock, move number"

# An EPD line is a FEN, usually without its counters, and then operations such as `bm e4;`.
# What follows the fields must look like an operation, or a damaged counter would pass for one.
_EPD = r"""
    (?P<fen> [^\s,;]++ (?: \s++ [^\s,;]++ ){3} (?: \s++ [0-9]++ ){0,2}+ )
    (?= \s*+ ; [\s;]*+ [A-Za-z]\w*+ (?![^\s;])                         # as perft suites write it
      | \s++ (?!moves\b) [A-Za-z]\w++ (?: ; | [ \t] [^,;"\r\n]*+ [;"] )
      | \s++ (?: acd | acn | acs | am | bm | ce | dm | id | pm | pv | sm ) [ \t]   # left unclosed
    )
    # The operations end with the line, or where another position starts outside a string.
    (?: (?! (?: [,;]\ ?["'`] | [\s,;] ) (?: \w{1,8}+ / ){3} ) (?: "[^"\r\n]*+" | [^\r\n] ) )*+
"""
_EPD_LINE = re.compile(_EPD, re.VERBOSE)
_LIST_ENTRY = re.compile(rf"{_EPD} | [^\s,;] [^,;\r\n]*+", re.VERBOSE)


@dataclass(frozen=True, slots=True)
class Setup:
    """The fields of a FEN, not yet known to make a position."""

    pieces: list[int]
    turn: int
    castling: str
    passed_square: int
    halfmove_clock: int | None
    fullmove_number: int | None

    @property
    def lacks_a_king(self) -> bool:
        return not _KINGS.issubset(self.pieces)

    def set_counters(self, board: Board) -> None:
        """Gives `board` those move counters that the FEN had."""
        if self.halfmove_clock is not None:
            board.halfmove_clock = self.halfmove_clock
        if self.fullmove_number is not None:
            board.fullmove_number = max(self.fullmove_number, 1)


def parse_fen(text: str) -> Setup:
    fields = _fields_of(text)
    if not fields:
        raise InvalidFen(f'The FEN is empty. The standard start is "{STARTING_FEN}".')
    pieces = _parse_placement(fields[0])
    if len(fields) == 1:
        raise InvalidFen('The side to move is missing: add " w - -" or " b - -" after the pieces.')
    if not 4 <= len(fields) <= 6:
        raise InvalidFen(
            f"A FEN has four to six fields ({_FIELDS}), but this has {len(fields)}. "
            'Write "-" for no castling and for no en passant.'
        )
    turn, castling, en_passant = fields[1].lower(), fields[2], fields[3].lower()
    if turn not in _TURNS:
        raise InvalidFen(f'The side to move must be "w" or "b", not {quoted(fields[1])}.')
    rights = castling.replace("-", "")
    if not _CASTLING.fullmatch(castling) or len(set(rights)) < len(rights):
        raise InvalidFen(
            f'Castling must be "-" or letters from "KQkq", each once, not {quoted(castling)}.'
        )
    if en_passant != "-" and en_passant not in SQUARES:
        raise InvalidFen(f'En passant must be "-" or a square, not {quoted(fields[3])}.')
    return Setup(
        pieces,
        _TURNS[turn],
        rights,
        SQUARES.get(en_passant, bits.NO_SQUARE),
        _parse_counter(fields[4], "halfmove clock") if len(fields) > 4 else None,
        _parse_counter(fields[5], "move number") if len(fields) > 5 else None,
    )


def split_fens(text: str) -> list[str]:
    """The FENs or EPD lines in a list that is separated by commas, semicolons or line ends."""
    return [entry[0] for entry in _LIST_ENTRY.finditer(text.replace("_", " "))]


def _fields_of(text: str) -> list[str]:
    if len(text) <= _MAX_EPD_LENGTH:
        # URLs write the spaces as underscores, and pasted text brings its quotes along.
        line = plain(text).replace("_", " ").strip().lstrip("\"'`; ")
        if epd := _EPD_LINE.fullmatch(line):
            return epd["fen"].split()
        if len(text) <= _MAX_LENGTH:
            return line.rstrip("\"'`;").split()
    raise InvalidFen(
        f"A FEN is at most {_MAX_LENGTH} characters long, and an EPD line at most "
        f"{_MAX_EPD_LENGTH}; this has {len(text)}."
    )


def _parse_placement(text: str) -> list[int]:
    ranks = text.removesuffix("/").split("/")
    if len(ranks) != 8:
        raise InvalidFen(
            f'A FEN starts with eight ranks separated by "/", but {quoted(text)} has {len(ranks)}.'
        )
    pieces: list[int] = []
    for number, rank in enumerate(reversed(ranks), 1):
        pieces += _parse_rank(rank, number)
    return pieces


@lru_cache(maxsize=4096)  # a history of FENs repeats most ranks from ply to ply
def _parse_rank(rank: str, number: int) -> bytes:
    pieces: list[int] = []
    for letter in rank:
        if letter not in _RANK_CONTENT:
            raise InvalidFen(
                f"Rank {number} holds {quoted(letter)}, which is neither a piece "
                '("PNBRQK" or "pnbrqk") nor a digit from 1 to 8.'
            )
        pieces += _RANK_CONTENT[letter]
    if len(pieces) != 8:
        raise InvalidFen(f"Rank {number}, {quoted(rank)}, covers {len(pieces)} squares, not 8.")
    if digits := _TWO_DIGITS.search(rank):
        raise InvalidFen(f"Write a run of empty squares as one digit, not {quoted(digits[0])}.")
    return bytes(pieces)


def _parse_counter(text: str, name: str) -> int:
    if not _COUNTER.fullmatch(text):
        raise InvalidFen(
            f"The {name} must be a whole number from 0 to {bits.MAX_COUNTER}, not {quoted(text)}."
        )
    return int(text)


def build_board(setup: Setup, variant: Variant = Variant.STANDARD) -> Board:
    """The position that `setup` describes, or `ImpossiblePosition`."""
    chess960, free = variant is Variant.CHESS960, variant is Variant.FREE
    _check_material(setup.pieces, free)
    castling, unfounded_rights = _castling_rooks(setup, chess960)
    passed_is_sound = setup.passed_square == bits.NO_SQUARE or _follows_double_step(setup)

    board = Board()
    board.chess960, board.free = chess960, free
    passed_square = setup.passed_square if passed_is_sound else bits.NO_SQUARE
    board.set_up(setup.pieces, setup.turn, castling, passed_square)
    setup.set_counters(board)

    waiting = setup.turn ^ 1
    if attackers := board.king_attackers(waiting, board.occupied()):
        raise ImpossiblePosition(
            f"{SIDES[waiting]} is in check from {name_pieces(board, attackers)} "
            f"although {SIDES[setup.turn]} is to move. Check the side to move."
        )
    if unfounded_rights:
        places = (
            "on the back rank" if chess960 else "on their home squares (or the variant chess960)"
        )
        raise ImpossiblePosition(
            f'The castling right "{unfounded_rights[0]}" needs a king and rook {places}. '
            f'Without it, the FEN is "{format_fen(board)}".',
            suggested_fen=format_fen(board),
        )
    if not passed_is_sound:
        raise ImpossiblePosition(
            f"No double step by {SIDES[waiting]} can have left the en passant square "
            f'{SQUARE_NAMES[setup.passed_square]}. Without it, the FEN is "{format_fen(board)}".',
            suggested_fen=format_fen(board),
        )
    return board


def variant_of(board: Board) -> Variant:
    if board.chess960:
        return Variant.CHESS960
    return Variant.FREE if board.free else Variant.STANDARD


def _check_material(pieces: list[int], free: bool) -> None:
    """The core's arrays and tables rely on these limits, in every variant."""
    packed = bytes(pieces)  # which counts much faster than a list
    back_ranks = packed[:8] + packed[56:]
    for colour, side in enumerate(SIDES):
        counts = list(map(packed.count, _PIECES_BY_COLOUR[colour]))
        if counts[bits.KING] > 1:
            raise ImpossiblePosition(f"{side} has {counts[bits.KING]} kings; the most is 1.")
        if not (counts[bits.KING] or free):
            raise ImpossiblePosition(f'{side} has no king, which needs the variant "free".')
        if counts[bits.PAWN] > 8:
            raise ImpossiblePosition(f"{side} has {counts[bits.PAWN]} pawns; the most is 8.")
        if sum(counts) > 16:
            raise ImpossiblePosition(f"{side} has {sum(counts)} pieces; the most is 16.")
        pawn = _PIECES_BY_COLOUR[colour][bits.PAWN]
        if pawn in back_ranks:
            square = max(packed.find(pawn, 0, 8), packed.find(pawn, 56))
            raise ImpossiblePosition(
                f"The pawn on {SQUARE_NAMES[square]} cannot stand on the first or last rank."
            )


def _castling_rooks(setup: Setup, chess960: bool) -> tuple[int, str]:
    """The rooks that the castling field names, and its letters that name none."""
    rooks, unfounded = 0, ""
    wings_taken = set()
    for letter in setup.castling:
        colour = bits.WHITE if letter.isupper() else bits.BLACK
        try:
            king = setup.pieces.index(bits.piece_of(bits.KING, colour))
        except ValueError:
            king = bits.NO_SQUARE
        rook = _castling_rook(setup.pieces, letter.lower(), king, colour, chess960)
        if rook is None or (colour, rook > king) in wings_taken:
            unfounded += letter
        else:
            wings_taken.add((colour, rook > king))
            rooks |= bits.bit(rook)
    return rooks, unfounded


def _castling_rook(
    pieces: list[int], letter: str, king: int, colour: int, chess960: bool
) -> int | None:
    corner = bits.relative(0, colour)
    if king not in (range(corner, corner + 8) if chess960 else [corner + 4]):
        return None
    if letter == "k":
        candidates = list(range(corner + 7, king, -1))
    elif letter == "q":
        candidates = list(range(corner, king))
    else:
        candidates = [corner + "abcdefgh".index(letter)]
    for square in candidates:
        if pieces[square] == bits.piece_of(bits.ROOK, colour):
            return square if chess960 or square in (corner, corner + 7) else None
    return None


def _follows_double_step(setup: Setup) -> bool:
    mover, passed = setup.turn ^ 1, setup.passed_square
    if bits.rank_of(bits.relative(passed, mover)) != 2:
        return False
    step = 8 if mover == bits.WHITE else -8
    path = [setup.pieces[square] for square in (passed - step, passed, passed + step)]
    return path == [bits.EMPTY, bits.EMPTY, bits.piece_of(bits.PAWN, mover)]
