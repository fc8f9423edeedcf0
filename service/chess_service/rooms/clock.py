"""A chess clock as a value. No process runs it: what is left follows from the time of asking."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from chess_rules import Colour


@dataclass(frozen=True, slots=True, kw_only=True)
class Clock:
    """`banked_ms` is what each side had at `since_ms`. Only the `running` side has less now."""

    initial_s: int
    increment_s: int
    banked_ms: Mapping[Colour, int]
    running: Colour | None = None
    since_ms: int = 0

    @classmethod
    def unstarted(cls, initial_s: int, increment_s: int) -> "Clock":
        banked_ms = dict.fromkeys(Colour, 1000 * initial_s)
        return cls(initial_s=initial_s, increment_s=increment_s, banked_ms=banked_ms)

    @property
    def falls_at_ms(self) -> int | None:
        return self.since_ms + self.banked_ms[self.running] if self.running else None

    def left_ms(self, colour: Colour, now_ms: int) -> int:
        # The store's time can step back, and that must not give anybody time.
        spent_ms = max(now_ms - self.since_ms, 0) if colour is self.running else 0
        return max(self.banked_ms[colour] - spent_ms, 0)

    def switched(self, running: Colour | None, now_ms: int) -> "Clock":
        banked_ms = {colour: self.left_ms(colour, now_ms) for colour in Colour}
        return replace(self, banked_ms=banked_ms, running=running, since_ms=now_ms)

    def with_increment(self) -> "Clock":
        """For the side that is running. A move made before the clocks start earns none."""
        if not self.running:
            return self
        earned_ms = self.banked_ms[self.running] + 1000 * self.increment_s
        return replace(self, banked_ms={**self.banked_ms, self.running: earned_ms})
