"""A chess clock as a value. No process runs it: what is left follows from the time of asking."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from chess_rules import Colour

MAX_LAG_MS = 500  # that is forgiven for each move


@dataclass(frozen=True, slots=True, kw_only=True)
class Clock:
    """`banked_ms` is what each side had at `since_ms`. Only the `running` side has less now.

    `times_ms` is the mover's time after each move, where that is known. `first_ms` is what each
    side had before the first of its moves that has one.
    """

    initial_s: int
    increment_s: int
    first_ms: Mapping[Colour, int]
    banked_ms: Mapping[Colour, int]
    times_ms: tuple[int | None, ...] = ()
    running: Colour | None = None
    since_ms: int = 0

    @classmethod
    def unstarted(cls, initial_s: int, increment_s: int) -> "Clock":
        full_ms = dict.fromkeys(Colour, 1000 * initial_s)
        return cls(
            initial_s=initial_s, increment_s=increment_s, first_ms=full_ms, banked_ms=full_ms
        )

    @property
    def falls_at_ms(self) -> int | None:
        """A while after it shows zero, since a move that was made in time may be on its way."""
        return self.since_ms + self.banked_ms[self.running] + MAX_LAG_MS if self.running else None

    def left_ms(self, colour: Colour, now_ms: int) -> int:
        spent_ms = max(now_ms - self.since_ms, 0) if colour is self.running else 0
        return max(self.banked_ms[colour] - spent_ms, 0)

    def moved_at_ms(self, arrived_ms: int, think_ms: int | None) -> int:
        """When a move was made, by its player's word as far as that is believed."""
        if think_ms is None:
            return arrived_ms
        return min(max(self.since_ms + think_ms, arrived_ms - MAX_LAG_MS), arrived_ms)

    def after_move(self, mover: Colour, moved_ms: int) -> "Clock":
        """Stopped. A move made before the clocks start earns no increment."""
        left_ms = self.left_ms(mover, moved_ms) + (1000 * self.increment_s if self.running else 0)
        banked_ms, times_ms = {**self.banked_ms, mover: left_ms}, (*self.times_ms, left_ms)
        return replace(self, banked_ms=banked_ms, times_ms=times_ms, running=None)

    def taken_back(self, plies: int, turn: Colour) -> "Clock":
        """Stopped, as it stood that many plies ago, when it was the `turn` of that side."""
        times_ms, banked_ms = self.times_ms[:-plies], dict(self.first_ms)
        for colour, time_ms in zip((turn.opponent, turn), reversed(times_ms), strict=False):
            if time_ms is not None:
                banked_ms[colour] = time_ms
        return replace(self, banked_ms=banked_ms, times_ms=times_ms, running=None)

    def switched(self, running: Colour | None, now_ms: int) -> "Clock":
        banked_ms = {colour: self.left_ms(colour, now_ms) for colour in Colour}
        return replace(self, banked_ms=banked_ms, running=running, since_ms=now_ms)
