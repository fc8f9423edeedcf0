"""Checks the arguments that several of the AI's functions take."""

from chess_ai.engine.deepening import UNLIMITED
from chess_ai.values import LIMITS
from chess_rules import Game, GameOver, InvalidRequest
from chess_rules.inner import require_playable


def read_at_least(value: object, lowest: int, field: str) -> int:
    """Any amount is allowed, and what the compiled search could not hold counts as no limit."""
    if not isinstance(value, int) or isinstance(value, bool) or value < lowest:
        raise InvalidRequest(f"`{field}` must be a whole number of {lowest} or more.", field=field)
    return min(value, UNLIMITED)


def read_time_ms(max_time_ms: int) -> int:
    return read_at_least(max_time_ms, LIMITS.min_time_ms, "max_time_ms")


def require_running(game: Game) -> None:
    require_playable(game)
    if game.status.over:
        raise GameOver(game)


def without_ending(game: Game) -> Game:
    """The game as it could go on. Raises `GameOver` if the board itself has ended it."""
    require_playable(game)
    running = game.undo(0) if game.ending else game
    require_running(running)
    return running
