"""What the coach hands out."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Any

from chess_rules import Move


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
