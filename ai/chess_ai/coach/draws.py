"""Answers an offer of a draw."""

from chess_ai.arguments import require_running
from chess_ai.coach.searcher import Searcher
from chess_ai.engine import scores
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_ai.opponent.levels import read_elo, style_at
from chess_ai.values import LIMITS
from chess_rules import Colour, Game
from chess_rules.inner import bits, read_choice, record_of

_FEWEST_NODES, _MOST_NODES = 2000, 100_000
_WORSE_CP = -100
_LEVEL_CP = 30
_LATE_MOVE = 30
_ENDING_MEN = 14


def accepts_draw(
    game: Game,
    by: str,
    level: int = LIMITS.default_level,
    *,
    elo: int | None = None,
    stop: Stop | None = None,
) -> bool:
    """Whether the AI at `level` or `elo` takes the draw that the colour `by` offers.

    It does when it stands worse, or level late in the game. Raises `GameOver` in a finished game.
    A requested `stop` cuts the search short, and the answer is then a guess.
    """
    offering = read_choice(by, Colour, "by")
    nodes = scores.clamp(style_at(read_elo(level, elo)).nodes, _FEWEST_NODES, _MOST_NODES)
    require_running(game)
    with borrowed_engine(nodes, stop) as engine:
        score = Searcher(engine).search(game, nodes).score
    board = record_of(game).board
    is_late = board.fullmove_number >= _LATE_MOVE or bits.count(board.occupied()) <= _ENDING_MEN
    own_score = -score if game.status.turn is offering else score
    return own_score <= (_LEVEL_CP if is_late else _WORSE_CP)
