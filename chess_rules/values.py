"""The immutable values that a game hands out. Each enum member equals its text in the API."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

# Stored pickles look for both here.
from chess_rules.core.move import Castling as Castling
from chess_rules.core.move import Move as Move


@dataclass(frozen=True, slots=True)
class _Limits:
    """The most that is accepted. Anything larger is an `InvalidRequest`."""

    plies: int = 20_000  # in a game
    link_plies: int = 2000  # in a link
    tags: int = 100  # given to `write_pgn`
    tag_length: int = 255  # the PGN standard's limit for a tag's name and for its value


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


class DrawRules(StrEnum):
    AUTOMATIC = auto()
    FIDE = auto()
    OFF = auto()


class Result(StrEnum):
    WHITE_WINS = "1-0"
    BLACK_WINS = "0-1"
    DRAW = "1/2-1/2"
    UNDECIDED = "*"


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


@dataclass(frozen=True, slots=True)
class Ply:
    """A move of the history, with the position after it."""

    move: Move
    fen: str
    check_square: str | None

    def to_dict(self) -> dict[str, Any]:
        return {"move": self.move.to_dict(), "fen": self.fen, "check_square": self.check_square}


@dataclass(frozen=True, slots=True)
class Reason:
    """Why a move is illegal: a sentence for a beginner, and the squares to highlight."""

    code: ReasonCode
    message: str
    squares: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "squares": list(self.squares)}


@dataclass(frozen=True, slots=True)
class Validation:
    """The `move` if it is legal, and else the `reason`. True when legal."""

    move: Move | None = None
    reason: Reason | None = None

    @property
    def legal(self) -> bool:
        return self.move is not None

    def __bool__(self) -> bool:
        return self.legal

    def to_dict(self) -> dict[str, Any]:
        members: dict[str, Any] = {"legal": self.legal}
        if self.move:
            members["move"] = self.move.to_dict()
        if self.reason:
            members["reason"] = self.reason.to_dict()
        return members


@dataclass(frozen=True, slots=True)
class Claim:
    """A draw that can be claimed: now if `move` is None, and else by announcing that move."""

    reason: Termination
    move: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {"reason": self.reason, "move": self.move}


@dataclass(frozen=True, slots=True)
class Ending:
    """How a game ended where the board cannot show it."""

    action: Action
    by: Colour | None = None
    result: Result | None = None

    def to_dict(self) -> dict[str, Any]:
        members = {"action": self.action, "by": self.by, "result": self.result}
        return {name: value for name, value in members.items() if value}


@dataclass(frozen=True, slots=True)
class Status:
    fen: str
    turn: Colour
    check: bool
    check_square: str | None
    checkers: tuple[str, ...]
    over: bool
    result: Result
    winner: Colour | None
    termination: Termination | None
    claims: tuple[Claim, ...]
    repetitions: int
    halfmove_clock: int
    fullmove_number: int
    last_move: Move | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "fen": self.fen,
            "turn": self.turn,
            "check": self.check,
            "check_square": self.check_square,
            "checkers": list(self.checkers),
            "over": self.over,
            "result": self.result,
            "winner": self.winner,
            "termination": self.termination,
            "claims": [claim.to_dict() for claim in self.claims],
            "repetitions": self.repetitions,
            "halfmove_clock": self.halfmove_clock,
            "fullmove_number": self.fullmove_number,
            "last_move": self.last_move.to_dict() if self.last_move else None,
        }
