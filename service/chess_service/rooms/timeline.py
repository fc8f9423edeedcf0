"""Game time, which passes only while some process could take a move. Clocks and expiry follow it.

Processes keep noting in the store that they are there. Game time follows the store's own for a
short while after each note, and then stands. So neither an outage nor a step of the system's time
moves it by more than that while.
"""

from dataclasses import dataclass

import orjson

# How often a note is due, and for how long one is believed. While no clock runs, only the expiry of
# rooms depends on them, and an idle service should leave its disk alone.
_WITH_CLOCKS_MS = (750, 1500)
_WITHOUT_CLOCKS_MS = (600_000, 900_000)
_RESUMPTIONS_KEPT = 32
_LONGEST_GAME_MS = 24 * 3600 * 1000


@dataclass(frozen=True, slots=True)
class Timeline:
    """A name that ends in `wall_ms` is of the store's own time, and any other of game time."""

    noted_wall_ms: int
    noted_ms: int
    clocks_until_ms: int  # by then every running clock has run out
    resumptions: tuple[tuple[int, int], ...]  # both times at the end of each outage, oldest first

    @classmethod
    def begun(cls, wall_ms: int, last_write_wall_ms: int | None) -> "Timeline":
        """In a store that has rooms but no notes, the last write is the last sign of life."""
        start = wall_ms if last_write_wall_ms is None else last_write_wall_ms
        clocks_until_ms = 0 if last_write_wall_ms is None else start + _LONGEST_GAME_MS
        return cls(start, start, clocks_until_ms, ((start, start),)).noted(wall_ms)

    @classmethod
    def parse(cls, data: bytes) -> "Timeline":
        *times, resumptions = orjson.loads(data)
        return cls(*times, resumptions=tuple(map(tuple, resumptions)))  # type: ignore[misc]

    def format(self) -> bytes:
        return orjson.dumps(
            [self.noted_wall_ms, self.noted_ms, self.clocks_until_ms, self.resumptions]
        )

    def now_ms(self, wall_ms: int) -> int:
        return self.noted_ms + min(max(wall_ms - self.noted_wall_ms, 0), self._pace_ms[1])

    def then_ms(self, earlier_wall_ms: int, wall_ms: int) -> int:
        """The game time of an earlier moment."""
        latest_ms = self.now_ms(wall_ms)
        for resumed_wall_ms, resumed_ms in reversed(self.resumptions):
            then_ms = min(resumed_ms + earlier_wall_ms - resumed_wall_ms, latest_ms)
            if earlier_wall_ms >= resumed_wall_ms:
                break
            latest_ms = resumed_ms
        return then_ms

    def is_note_due(self, wall_ms: int) -> bool:
        return not 0 <= wall_ms - self.noted_wall_ms < self._pace_ms[0]

    def noted(self, wall_ms: int, clocks_until_ms: int = 0) -> "Timeline":
        now_ms, resumptions = self.now_ms(wall_ms), self.resumptions
        if now_ms - self.noted_ms != wall_ms - self.noted_wall_ms:
            resumptions = (*resumptions, (wall_ms, now_ms))[-_RESUMPTIONS_KEPT:]
        clocks_until_ms = max(clocks_until_ms, self.clocks_until_ms)
        return Timeline(wall_ms, now_ms, clocks_until_ms, resumptions)

    @property
    def _pace_ms(self) -> tuple[int, int]:
        return _WITH_CLOCKS_MS if self.noted_ms < self.clocks_until_ms else _WITHOUT_CLOCKS_MS


@dataclass(frozen=True, slots=True)
class Moment:
    """When the store was read."""

    timeline: Timeline
    wall_ms: int

    @property
    def now_ms(self) -> int:
        return self.timeline.now_ms(self.wall_ms)

    def game_time_of(self, earlier_wall_ms: int) -> int:
        return self.timeline.then_ms(earlier_wall_ms, self.wall_ms)
