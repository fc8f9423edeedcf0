"""The chess AI. The names in `__all__` are public; submodules are not."""

from chess_ai.levels import LEVELS, Level
from chess_ai.play import analyse, choose_move
from chess_ai.values import Choice, Line, SearchInfo

__all__ = ["LEVELS", "Choice", "Level", "Line", "SearchInfo", "analyse", "choose_move"]
