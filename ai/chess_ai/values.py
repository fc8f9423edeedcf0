"""What the AI hands out, and the limits on what it is asked."""

from dataclasses import dataclass
from typing import Any

from chess_rules import Game, Move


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
class SearchInfo:
    """What a search found in the position before the move.

    One of `score_cp` and `mate` (in moves) is None; both are from White's side. `truncated` says
    that the deadline or a `Stop` ended the search, so another run may differ.
    """

    score_cp: int | None
    mate: int | None
    depth: int
    nodes: int
    time_ms: int
    pv: tuple[str, ...]
    pv_san: tuple[str, ...]
    truncated: bool

    def to_dict(self) -> dict[str, Any]:
        return {
            "score_cp": self.score_cp,
            "mate": self.mate,
            "depth": self.depth,
            "nodes": self.nodes,
            "time_ms": self.time_ms,
            "pv": list(self.pv),
            "pv_san": list(self.pv_san),
            "truncated": self.truncated,
        }


@dataclass(frozen=True, slots=True)
class Line:
    """One line of an analysis."""

    move: Move
    search: SearchInfo

    def to_dict(self) -> dict[str, Any]:
        return {"move": self.move.to_dict(), "search": self.search.to_dict()}


@dataclass(frozen=True, slots=True)
class Choice:
    """The AI's `move` and the `game` after it. The same `elo` and `seed` repeat it.

    `elo` is the rating that it played at, and `level` the level nearest to that.
    """

    move: Move
    game: Game
    level: int
    seed: int
    search: SearchInfo
    elo: int = 0  # the default is for callers who build a `Choice` without it
