"""What the AI hands out, and the limits on what it is asked."""

from dataclasses import dataclass
from typing import Annotated

from chess_rules import Game, Move
from chess_rules.inner import Value


@dataclass(frozen=True, slots=True)
class ArgumentLimits:
    """`depth`, `lines` and `seed` are the highest that those arguments may be."""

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


LIMITS = ArgumentLimits()


@dataclass(frozen=True, slots=True)
class SearchInfo(Value):
    """What a search found in the position before the move."""

    score_cp: Annotated[int | None, "Centipawns from White's side; null for a mate."]
    mate: Annotated[int | None, "Moves to mate; negative if Black gives it."]
    depth: Annotated[int, "Plies searched."]
    nodes: Annotated[int, "Positions visited."]
    time_ms: Annotated[int, "Time taken."]
    pv: Annotated[tuple[str, ...], "The expected line, in UCI."]
    pv_san: Annotated[tuple[str, ...], "The same in SAN."]
    truncated: Annotated[bool, "Whether it was cut short, so that another run may differ."]


@dataclass(frozen=True, slots=True)
class Line(Value):
    """One line of an analysis."""

    move: Annotated[Move, "The line's first move."]
    search: Annotated[SearchInfo, "Its score and continuation."]


@dataclass(frozen=True, slots=True)
class Choice(Value):
    """The AI's move. The same `elo` and `seed` repeat it."""

    move: Annotated[Move, "The move that was played."]
    game: Annotated[Game, "The game after it."]
    level: Annotated[int, "The level that played, or the one nearest to `elo`."]
    seed: Annotated[int, "Send it again to repeat this move."]
    search: Annotated[SearchInfo, "About the position before the move."]
    elo: Annotated[int, "The rating that played, which is at most level 8's."]
