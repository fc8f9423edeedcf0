"""The chess AI and its coach. The names in `__all__` are public; submodules are not."""

from chess_ai.analysis.best_lines import analyse, analyse_in_steps
from chess_ai.analysis.endgame import Endgame, EndgameMove, endgame
from chess_ai.analysis.prediction import predict
from chess_ai.asynchronous import run_async
from chess_ai.coach.annotations import annotate
from chess_ai.coach.draws import accepts_draw
from chess_ai.coach.game_reviews import accuracy_of, review_game, review_game_in_steps
from chess_ai.coach.hints import hint
from chess_ai.coach.reviews import review
from chess_ai.coach.values import (
    GameReview,
    Hint,
    Motif,
    MotifName,
    Note,
    NoteCode,
    Phase,
    PlyReview,
    Progress,
    Puzzle,
    Review,
    SideReview,
    Theme,
    Verdict,
)
from chess_ai.engine.bench import bench
from chess_ai.engine.stop import Stop
from chess_ai.opponent.levels import LEVELS, Level, levels, nearest_level
from chess_ai.opponent.play import choose_move, load_engine
from chess_ai.uci.session import serve_uci
from chess_ai.values import LIMITS, Choice, Line, PredictedMove, Prediction, SearchInfo
from chess_rules import __version__ as __version__

__all__ = [
    "LEVELS",
    "LIMITS",
    "Choice",
    "Endgame",
    "EndgameMove",
    "GameReview",
    "Hint",
    "Level",
    "Line",
    "Motif",
    "MotifName",
    "Note",
    "NoteCode",
    "Phase",
    "PlyReview",
    "PredictedMove",
    "Prediction",
    "Progress",
    "Puzzle",
    "Review",
    "SearchInfo",
    "SideReview",
    "Stop",
    "Theme",
    "Verdict",
    "accepts_draw",
    "accuracy_of",
    "analyse",
    "analyse_in_steps",
    "annotate",
    "bench",
    "choose_move",
    "endgame",
    "hint",
    "levels",
    "load_engine",
    "nearest_level",
    "predict",
    "review",
    "review_game",
    "review_game_in_steps",
    "run_async",
    "serve_uci",
]
