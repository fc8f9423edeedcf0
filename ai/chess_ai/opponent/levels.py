"""The rating scale, and the eight levels that are named points on it."""

from bisect import bisect_right
from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from chess_ai.values import LIMITS
from chess_rules.inner import Value, read_integer, read_language, say


@dataclass(frozen=True, slots=True)
class Level(Value):
    level: Annotated[int, "From 1."]
    name: Annotated[str, "For people to read."]
    elo: Annotated[int, "Measured, on the scale of engine rating lists."]

    @property
    def nodes(self) -> int:
        """Its budget for a move, which is a measure of what the move costs."""
        return style_at(self.elo).nodes


class Style(NamedTuple):
    """How the opponent plays at one rating. `preferences.py` puts these to use."""

    imitated_rating: int  # of the people whom it imitates, on Lichess's scale
    temperature: int  # in percent: 100 varies as they do, and 0 always prefers their favourite move
    policy_weight_cp: int  # what it pays for a move that is e times as likely as another
    nodes: int  # a budget of nodes, not of time, so that play can be repeated


LEVELS = (
    # Translators: the names of the computer's levels, weakest first.
    Level(1, say("First steps"), 370),
    Level(2, say("Beginner"), 770),
    Level(3, say("Casual"), 1140),
    Level(4, say("Club player"), 1540),
    Level(5, say("Expert"), 1960),
    Level(6, say("Master"), 2360),
    Level(7, say("Grandmaster"), 2790),
    Level(8, say("Full strength"), 3280),
)

# Measured points of the scale. Between two of them, each setting changes in a straight line.
_STYLES = {
    300: Style(1100, 212, 2400, 50),
    370: Style(1100, 194, 2400, 50),
    770: Style(1100, 137, 2000, 50),
    1140: Style(1200, 85, 1150, 50),
    1540: Style(1600, 52, 440, 220),
    1960: Style(1900, 26, 170, 1100),
    2360: Style(1900, 20, 56, 3400),
    2790: Style(1900, 20, 0, 14_000),
    2910: Style(1900, 20, 0, 28_000),
    3030: Style(1900, 20, 0, 58_000),
    3160: Style(1900, 20, 0, 135_000),
    3280: Style(1900, 20, 0, 300_000),
}
_POINTS = tuple(_STYLES)


def levels(language: str | None = None) -> tuple[Level, ...]:
    """`LEVELS`, with their names in that language.

    >>> levels("de")[5].name
    'Meister'
    """
    words = read_language(language).words
    return tuple(replace(level, name=words(level.name)) for level in LEVELS)


def read_elo(level: int, elo: int | None) -> int:
    """The rating to play at: `elo` if it is given, and else the level's."""
    named = LEVELS[read_integer(level, 1, len(LEVELS), "level") - 1]
    if elo is None:
        return named.elo
    return min(read_integer(elo, LIMITS.min_elo, LIMITS.max_elo, "elo"), LEVELS[-1].elo)


def nearest_level(elo: int) -> int:
    """The number of the level that is nearest to a rating from 300 to 3400."""
    read_integer(elo, LIMITS.min_elo, LIMITS.max_elo, "elo")
    return min(LEVELS, key=lambda each: abs(each.elo - elo)).level


def style_at(elo: int) -> Style:
    """`elo` is a result of `read_elo`."""
    above = min(bisect_right(_POINTS, elo), len(_POINTS) - 1)
    low, high = _POINTS[above - 1], _POINTS[above]
    pairs = zip(_STYLES[low], _STYLES[high], strict=True)
    return Style(*(start + (end - start) * (elo - low) // (high - low) for start, end in pairs))
