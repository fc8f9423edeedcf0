"""Checks the arguments that several of the AI's functions take."""

from chess_ai.values import LIMITS
from chess_rules import Game, GameOver
from chess_rules.inner import read_integer, require_game


def read_time_ms(max_time_ms: int) -> int:
    return read_integer(max_time_ms, LIMITS.min_time_ms, LIMITS.max_time_ms, "max_time_ms")


def require_running(game: Game) -> None:
    require_game(game)
    if game.status.over:
        raise GameOver(game)
