"""How much of a clock to spend on a move."""

from typing import NamedTuple

from chess_ai.engine.settings import Settings

_STABLE_DEPTHS = 8


class Allotment(NamedTuple):
    target_ms: float
    most_ms: float  # which leaves time for the moves to come


def allot_time(
    clock_ms: float, increment_ms: float, moves_to_go: int, settings: Settings
) -> Allotment:
    usable_ms = max(clock_ms, 1)
    moves = min(moves_to_go or settings.expected_moves, settings.expected_moves)
    share_ms = usable_ms / moves + settings.increment_percent / 100 * increment_ms
    most_ms = min(settings.most_percent / 100 * share_ms, usable_ms * (0.8 if moves == 1 else 0.5))
    return Allotment(min(settings.target_percent / 100 * share_ms, 0.6 * most_ms), most_ms)


def target_scale(stable_depths: int, node_share: float, fall_cp: int, settings: Settings) -> float:
    """More while the best move changes, has rivals for the nodes, or falls in score."""
    stability = min(stable_depths / _STABLE_DEPTHS, 1)
    falling = 100 + 100 * fall_cp / settings.fall_cp
    return (
        (settings.unstable_percent * (1 - stability) + settings.stable_percent * stability)
        * (settings.rivalled_percent * (1 - node_share) + settings.unrivalled_percent * node_share)
        * min(max(falling, settings.rising_percent), settings.falling_percent)
    ) / 100**3
