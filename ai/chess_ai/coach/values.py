"""What the coach hands out."""

from dataclasses import asdict, dataclass
from enum import StrEnum, auto
from typing import Any

from chess_rules import Move, Opening


class Theme(StrEnum):
    MATE = auto()
    WIN_MATERIAL = auto()
    DEFEND = auto()
    CENTRE = auto()
    DEVELOP = auto()
    CASTLE = auto()
    IMPROVE = auto()


class Verdict(StrEnum):
    """From best to worst."""

    BEST = auto()
    GOOD = auto()
    INACCURACY = auto()
    MISTAKE = auto()
    BLUNDER = auto()


class NoteCode(StrEnum):
    TAKES_CENTRE = auto()
    DEVELOPS = auto()
    CASTLES = auto()
    EARLY_QUEEN = auto()
    BAD_CAPTURE = auto()
    LOSES_MATERIAL = auto()
    ALLOWS_MATE = auto()
    MISSES_MATE = auto()
    STALEMATES = auto()
    MISSES_MATERIAL = auto()
    ALLOWS_DRAW = auto()
    LOSES_GROUND = auto()


@dataclass(frozen=True, slots=True)
class Hint:
    move: Move
    theme: Theme
    message: str

    def to_dict(self) -> dict[str, Any]:
        return {"move": self.move.to_dict(), "theme": self.theme, "message": self.message}


@dataclass(frozen=True, slots=True)
class Note:
    """A sentence for a beginner about a move, and the squares to highlight."""

    code: NoteCode
    message: str
    squares: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, "squares": list(self.squares)}


def note(code: NoteCode, message: str, *squares: str) -> Note:
    return Note(code, message, tuple(sorted(set(squares))))


@dataclass(frozen=True, slots=True)
class Review:
    """`reply` is the opponent's best answer, or None if `move` ends the game.

    One of `score_cp` and `mate` (in moves) is None. Both are after the move and from White's side,
    and `mate` is 0 if the move is checkmate.
    """

    move: Move
    verdict: Verdict
    best: Move
    reply: Move | None
    notes: tuple[Note, ...]
    score_cp: int | None = None
    mate: int | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "move": self.move.to_dict(),
            "verdict": self.verdict,
            "best": self.best.to_dict(),
            "reply": self.reply.to_dict() if self.reply else None,
            "notes": [note.to_dict() for note in self.notes],
            "score_cp": self.score_cp,
            "mate": self.mate,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class PlyReview(Review):
    """A move within the review of a game. `best_line` is in SAN, and begins with `best`."""

    best_line: tuple[str, ...]
    accuracy: float

    def to_dict(self) -> dict[str, Any]:
        return Review.to_dict(self) | {"best_line": list(self.best_line), "accuracy": self.accuracy}


@dataclass(frozen=True, slots=True)
class SideReview:
    """How one colour played. `accuracy` runs from 0 to 100, and is None without a move."""

    accuracy: float | None
    inaccuracies: int
    mistakes: int
    blunders: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class GameReview:
    """`plies` has one entry for each move of the game's history."""

    plies: tuple[PlyReview, ...]
    white: SideReview
    black: SideReview
    opening: Opening | None
    pgn: str

    def to_dict(self) -> dict[str, Any]:
        return {
            "plies": [ply.to_dict() for ply in self.plies],
            "white": self.white.to_dict(),
            "black": self.black.to_dict(),
            "opening": self.opening.to_dict() if self.opening else None,
            "pgn": self.pgn,
        }


@dataclass(frozen=True, slots=True)
class Progress:
    """How many of a game's plies have been reviewed."""

    done: int
    total: int

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)
