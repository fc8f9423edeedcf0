"""What the AI hands out, and the limits on what it is asked."""

import math
from dataclasses import dataclass
from typing import Annotated

from chess_rules import Game, Move
from chess_rules.inner import Value

_WIN_CHANCE_SLOPE_PER_CP = 0.00368208  # Lichess's


@dataclass(frozen=True, slots=True)
class ArgumentLimits:
    """`depth`, `lines` and `seed` are the highest that those arguments may be.

    Only the service applies `lines` and `max_time_ms`, since its callers share its time.
    """

    depth: int = 64
    lines: int = 5
    seed: int = 2**32 - 1
    min_time_ms: int = 10
    max_time_ms: int = 10_000
    default_time_ms: int = 3000
    default_level: int = 4
    review_plies: int = 600
    min_elo: int = 300
    max_elo: int = 3400
    max_rating: int = 10_000
    default_rating: int = 1500


LIMITS = ArgumentLimits()


def win_chance(score: int) -> float:
    """From 0 for a certain loss to 100 for a certain win."""
    return 100 / (1 + math.exp(-_WIN_CHANCE_SLOPE_PER_CP * score))


@dataclass(frozen=True, slots=True)
class SearchInfo(Value):
    """What a search found in the position before the move."""

    score_cp: Annotated[
        int | None, "Centipawns from White's side, within ±10,000; null for a mate."
    ]
    mate: Annotated[int | None, "Moves to mate; negative if Black gives it."]
    depth: Annotated[int, "Plies searched."]
    nodes: Annotated[int, "Positions visited."]
    time_ms: Annotated[int, "Time taken."]
    pv: Annotated[tuple[str, ...], "The expected line, in UCI."]
    pv_san: Annotated[tuple[str, ...], "The same in SAN."]
    truncated: Annotated[bool, "Whether it was cut short, so that another run may differ."]
    win_chance: Annotated[float, "White's winning chances, from 0 to 100."]


@dataclass(frozen=True, slots=True)
class Line(Value):
    """One line of an analysis."""

    move: Annotated[Move, "The line's first move."]
    search: Annotated[SearchInfo, "Its score and continuation."]


@dataclass(frozen=True, slots=True)
class PredictedMove(Value):
    move: Annotated[Move, "A legal move."]
    probability: Annotated[float, "That such a person plays it, from 0 to 1."]


@dataclass(frozen=True, slots=True)
class Prediction(Value):
    """What a person would play."""

    rating: Annotated[int, "The rating that was used, from 1100 to 1900."]
    moves: Annotated[tuple[PredictedMove, ...], "Every legal move, likeliest first."]


@dataclass(frozen=True, slots=True)
class Choice(Value):
    """The AI's move. The same `elo` and `seed` repeat it."""

    move: Annotated[Move, "The move that was played."]
    game: Annotated[Game, "The game after it."]
    level: Annotated[int, "The level that played, or the one nearest to `elo`."]
    seed: Annotated[int, "Send it again to repeat this move."]
    search: Annotated[SearchInfo, "About the position before the move."]
    elo: Annotated[int, "The rating that played, which is at most level 8's."]
