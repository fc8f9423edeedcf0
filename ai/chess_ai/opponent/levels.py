"""The eight levels. Each is a budget of nodes, not of time, so that play can be repeated."""

from dataclasses import dataclass
from typing import Any

from chess_ai.engine.deepening import MAX_DEPTH
from chess_ai.values import LIMITS
from chess_rules.inner import Board, bits, read_integer

DEFAULT_LEVEL = LIMITS.default_level

_FINISHING_NODES = 3000
_OFFICERS = (bits.KNIGHT, bits.BISHOP, bits.ROOK, bits.QUEEN)


@dataclass(frozen=True, slots=True)
class Level:
    """`elo` is on the scale of engine rating lists."""

    level: int
    name: str
    elo: int

    @property
    def nodes(self) -> int:
        """Its budget for a move, which is a measure of what the move costs."""
        return style_of(self.level).nodes

    def to_dict(self) -> dict[str, Any]:
        return {"level": self.level, "name": self.name, "elo": self.elo}


@dataclass(frozen=True, slots=True)
class Style:
    """How a level plays.

    `noise_cp` blurs its judgement of each position. Of 100 captures that are easy to miss, it
    misses `oversights` on the board and `miscalculations` further down a line. `whim_cp` is how
    much it will pay for variety in the opening.
    """

    nodes: int
    depth: int = MAX_DEPTH
    noise_cp: int = 0
    oversights: int = 0
    miscalculations: int = 0
    whim_cp: int = 30

    def in_position(self, board: Board) -> "Style":
        """Against a king and pawns, every level looks far enough ahead to finish the game."""
        them = board.turn ^ 1
        has_officers = any(board.pieces(kind, board.turn) for kind in _OFFICERS)
        if not has_officers or any(board.pieces(kind, them) for kind in _OFFICERS):
            return self
        return Style(nodes=max(self.nodes, _FINISHING_NODES), whim_cp=self.whim_cp)


# Missed captures carry most of the handicap. They are rare and large, so a game between
# neighbouring levels stays open; noise makes many small errors, and the weaker level always loses.
_STYLES = {
    Level(1, "First steps", 370): Style(
        300, depth=1, noise_cp=285, oversights=95, miscalculations=95, whim_cp=80
    ),
    Level(2, "Beginner", 720): Style(
        300, depth=1, noise_cp=118, oversights=83, miscalculations=83, whim_cp=70
    ),
    Level(3, "Casual", 1110): Style(
        600, depth=2, noise_cp=45, oversights=58, miscalculations=58, whim_cp=60
    ),
    Level(4, "Club player", 1540): Style(
        3000, noise_cp=10, oversights=22, miscalculations=38, whim_cp=50
    ),
    Level(5, "Expert", 1960): Style(15_000, oversights=3, miscalculations=24, whim_cp=40),
    Level(6, "Master", 2360): Style(35_000, miscalculations=8),
    Level(7, "Grandmaster", 2790): Style(57_000),
    Level(8, "Full strength", 3160): Style(600_000),
}
LEVELS = tuple(_STYLES)


def style_of(level: int) -> Style:
    return _STYLES[LEVELS[read_integer(level, 1, len(LEVELS), "level") - 1]]
