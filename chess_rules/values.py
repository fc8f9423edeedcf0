"""The immutable values that a game hands out. Each enum member equals its text in the API."""

from dataclasses import dataclass, field
from enum import StrEnum, auto
from typing import Annotated, Any

from chess_rules.core.castling import Castling as Castling
from chess_rules.core.move import Move as Move
from chess_rules.declarations import OMITTED, OPEN_SET, Value, declare, one_of


@dataclass(frozen=True, slots=True)
class _Limits:
    """The most that is accepted. Anything larger is an `InvalidRequest`."""

    plies: int = 20_000  # in a game
    link_plies: int = 2000  # in a link
    tags: int = 1000  # of a game in PGN
    tag_length: int = 1_000_000  # in characters, of all those tags' values together


LIMITS = _Limits()


class Colour(StrEnum):
    WHITE = auto()
    BLACK = auto()

    @property
    def opponent(self) -> "Colour":
        return Colour.BLACK if self is Colour.WHITE else Colour.WHITE


COLOURS = (Colour.WHITE, Colour.BLACK)  # by the core's number for each


class Variant(StrEnum):
    STANDARD = auto()
    CHESS960 = auto()
    FREE = auto()


class DrawRules(StrEnum):
    AUTOMATIC = auto()
    FIDE = auto()
    OFF = auto()


class Result(StrEnum):
    WHITE_WINS = "1-0"
    BLACK_WINS = "0-1"
    DRAW = "1/2-1/2"
    UNDECIDED = "*"


RESULTS = (Result.WHITE_WINS, Result.BLACK_WINS, Result.DRAW)  # of a finished game


class Termination(StrEnum):
    CHECKMATE = auto()
    STALEMATE = auto()
    INSUFFICIENT_MATERIAL = auto()
    DEAD_POSITION = auto()
    FIVEFOLD_REPETITION = auto()
    SEVENTY_FIVE_MOVES = auto()
    THREEFOLD_REPETITION = auto()
    FIFTY_MOVES = auto()
    RESIGNATION = auto()
    TIMEOUT = auto()
    AGREEMENT = auto()
    ADJUDICATION = auto()


class Action(StrEnum):
    RESIGN = auto()
    TIMEOUT = auto()
    AGREE_DRAW = auto()
    CLAIM_DRAW = auto()
    ADJUDICATE = auto()


class ReasonCode(StrEnum):
    GAME_OVER = auto()
    UNREADABLE_MOVE = auto()
    NO_PIECE = auto()
    NOT_YOUR_TURN = auto()
    CASTLING_RIGHTS_LOST = auto()
    CASTLING_BLOCKED = auto()
    CASTLING_OUT_OF_CHECK = auto()
    CASTLING_THROUGH_CHECK = auto()
    CASTLING_INTO_CHECK = auto()
    OWN_PIECE = auto()
    WRONG_SHAPE = auto()
    PATH_BLOCKED = auto()
    PAWN_CANNOT_CAPTURE_FORWARD = auto()
    EN_PASSANT_UNAVAILABLE = auto()
    PAWN_NEEDS_CAPTURE = auto()
    KING_INTO_CHECK = auto()
    CHECK_NOT_ANSWERED = auto()
    PINNED = auto()
    PROMOTION_REQUIRED = auto()
    PROMOTION_NOT_ALLOWED = auto()
    AMBIGUOUS_MOVE = auto()
    NO_SUCH_MOVE = auto()


# It is compiled, and so keeps no annotations.
declare(
    Move,
    {
        "from": Annotated[str, "The square that the piece leaves."],
        "to": Annotated[str, "Its target. For castling in `chess960`, the rook's square."],
        "uci": Annotated[str, "Such as `e7e8q`."],
        "san": Annotated[str, "Such as `e8=Q+`."],
        "local_san": Annotated[
            str, "With `language`: `san` in its letters, such as `e8=D+`.", OMITTED
        ],
        "piece": Annotated[str, "The piece that moves.", one_of("pnbrqk")],
        "promotion": Annotated[str, "What a pawn becomes.", one_of("nbrq"), OMITTED],
        "captured": Annotated[str, "The piece taken.", one_of("pnbrq"), OMITTED],
        "captured_square": Annotated[
            str, "Where it stood, which is not `to` for en passant.", OMITTED
        ],
        "castling": Annotated[Castling, "Both pieces' squares.", OMITTED],
    },
)


@dataclass(frozen=True, slots=True)
class Ply(Value):
    """A move of the history, with the position after it."""

    move: Annotated[Move, "A move of the history."]
    fen: Annotated[str, "The position after it."]
    check_square: Annotated[str | None, "The square of the king that it checks."]


@dataclass(frozen=True, slots=True)
class Reason(Value):
    """Why a move is illegal: a sentence for a beginner, and the squares to highlight."""

    code: Annotated[ReasonCode, "The first that applies.", OPEN_SET]
    message: Annotated[str, "A sentence for a beginner."]
    squares: Annotated[tuple[str, ...], "What a board should highlight."] = ()


@dataclass(frozen=True, slots=True)
class Validation(Value):
    """The `move` if it is legal, and else the `reason`. True when legal."""

    move: Annotated[Move | None, "If it can be played.", OMITTED] = None
    reason: Annotated[Reason | None, "If it cannot.", OMITTED] = None
    # No property, since FastAPI writes only a dataclass's fields from a route without a type.
    legal: Annotated[bool, "Whether the move can be played."] = field(init=False, repr=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "legal", self.move is not None)

    def __bool__(self) -> bool:
        return self.legal


@dataclass(frozen=True, slots=True)
class Claim(Value):
    """A draw that can be claimed: now if `move` is None, and else by announcing that move."""

    reason: Annotated[
        Termination,
        "The ground.",
        one_of([Termination.THREEFOLD_REPETITION, Termination.FIFTY_MOVES]),
    ]
    move: Annotated[
        str | None, "Null if it holds now; else the move (UCI) that brings it about."
    ] = None


@dataclass(frozen=True, slots=True)
class Ending(Value):
    """How a game ended where the board cannot show it."""

    action: Annotated[Action, "How the game was ended."]
    by: Annotated[Colour | None, "Who resigned or ran out of time.", OMITTED] = None
    result: Annotated[Result | None, "The adjudicated result.", one_of(RESULTS), OMITTED] = None


@dataclass(frozen=True, init=False)
class Status(Value):
    fen: Annotated[str, "The position."]
    turn: Annotated[Colour, "The side to move."]
    check: Annotated[bool, "Whether that side is in check."]
    check_square: Annotated[str | None, "The checked king's square."]
    checkers: Annotated[tuple[str, ...], "The squares of the pieces that give check."]
    over: Annotated[bool, "Whether the game has ended."]
    result: Annotated[Result, "`*` while it runs."]
    winner: Annotated[Colour | None, "Null in a drawn or running game."]
    termination: Annotated[Termination | None, "Why it ended.", OPEN_SET]
    claims: Annotated[tuple[Claim, ...], "Draws that can be claimed under `fide`."]
    repetitions: Annotated[int, "How often this position has stood, now included."]
    halfmove_clock: Annotated[int, "Plies since the last capture or pawn move."]
    fullmove_number: Annotated[int, "The move number."]
    last_move: Annotated[Move | None, "The move that led here."]

    def __init__(self, **members: Any) -> None:
        """A frozen dataclass's own would take longer over these fields than the rules do."""
        vars(self).update(members)
