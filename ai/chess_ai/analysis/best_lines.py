"""Finds the best lines of a position."""

from chess_ai.arguments import read_time_ms, require_running
from chess_ai.engine.deepening import SHORT_MATE, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.stop import Stop
from chess_ai.engine.variations import line_of
from chess_ai.values import LIMITS, Line
from chess_rules import Game
from chess_rules.inner import read_integer


def analyse(
    game: Game,
    *,
    lines: int = 1,
    depth: int | None = None,
    max_time_ms: int = LIMITS.default_time_ms,
    stop: Stop | None = None,
) -> list[Line]:
    """The best `lines` (1 to 5) at full strength, to `depth` (1 to 64) or until time is up.

    A requested `stop` ends the search as the time would.
    """
    read_integer(lines, 1, LIMITS.lines, "lines")
    limits = Limits(
        depth=LIMITS.depth if depth is None else read_integer(depth, 1, LIMITS.depth, "depth"),
        time_ms=read_time_ms(max_time_ms),
        proof_moves=SHORT_MATE,
    )
    require_running(game)
    with borrowed_engine(stop=stop) as engine:
        result = engine.think(game, limits, lines=lines)
    return [line_of(game, variation, result) for variation in result.variations]
