"""The chess AI and its coach. The names in `__all__` are public; submodules are not."""

from chess_ai.coach.draws import accepts_draw
from chess_ai.coach.hints import hint
from chess_ai.coach.reviews import review
from chess_ai.coach.values import Hint, Note, NoteCode, Review, Theme, Verdict
from chess_ai.opponent.levels import LEVELS, Level
from chess_ai.opponent.play import analyse, choose_move
from chess_ai.values import Choice, Line, SearchInfo

__all__ = [
    "LEVELS",
    "Choice",
    "Hint",
    "Level",
    "Line",
    "Note",
    "NoteCode",
    "Review",
    "SearchInfo",
    "Theme",
    "Verdict",
    "accepts_draw",
    "analyse",
    "choose_move",
    "hint",
    "review",
]
