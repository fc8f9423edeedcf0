"""Tells a process's streams when their rooms change.

One watcher does all their reading, so a store that hangs holds up no stream.
"""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass, field

from chess_service.errors import Busy
from chess_service.rooms import rules
from chess_service.rooms.room import Room
from chess_service.rooms.stored import parse_room
from chess_service.rooms.stores.store import Store, StoreLost
from chess_service.rooms.timeline import Moment

HEARTBEAT_S = 10
# A dead connection costs time in a game with a clock, which the opponent may start at any moment.
TIMED_HEARTBEAT_S = 1

# The store only says "read again". If that is lost, a room is read after this long anyway.
_TRUSTED_S = 30
_RETRY_S = 0.5
_READ_AT_ONCE = 32
_NOTICEABLE_OUTAGE_MS = 500
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reading:
    """A room, and when it was read.

    Thousands may wait for their streams, so it keeps the stored form, a fraction of the size.
    """

    stored: bytes
    version: int
    moment: Moment
    _taken: float = field(default_factory=time.monotonic)

    @property
    def room(self) -> Room:
        return parse_room(self.stored)

    @property
    def age_ms(self) -> int:
        return int(1000 * (time.monotonic() - self._taken))

    @property
    def now_ms(self) -> int:
        return self.moment.now_ms + self.age_ms

    @property
    def valid_until(self) -> float:
        """When it starts or a flag falls, or else when to read it again, on `time.monotonic`."""
        due_ms = rules.due_in_ms(self.room, self.moment)
        return self._taken + (_TRUSTED_S if due_ms is None else min(_TRUSTED_S, due_ms / 1000))


class Follower:
    """One stream's view of a room. Only the latest reading waits for it."""

    def __init__(self) -> None:
        self.heartbeat_s = HEARTBEAT_S
        self._news: deque[Reading] = deque(maxlen=1)
        self._woken = threading.Event()
        self._version = self._outages_ms = 0
        self._paused_until = 0.0
        self._has_ended = False

    @property
    def has_news(self) -> bool:
        return bool(self._news) and time.monotonic() >= self._paused_until

    def wait(self) -> bool:
        """Until there is news or a heartbeat is due. False once the stream should end."""
        heartbeat_at = time.monotonic() + self.heartbeat_s
        while True:
            self._woken.clear()
            if self._has_ended or self.has_news or (left_s := heartbeat_at - time.monotonic()) <= 0:
                return not self._has_ended
            self._woken.wait(min(left_s, _RETRY_S) if self._news else left_s)

    def take(self) -> Reading:
        return self._news.pop()

    def put_back(self, reading: Reading) -> None:
        """For a stream that cannot send it just now."""
        self._paused_until = time.monotonic() + _RETRY_S
        with suppress(IndexError):  # a later one has come
            self._news.insert(0, reading)

    def tell(self, reading: Reading, may_be_older: bool = False) -> None:
        """After an outage the same version is news again, since its clock has stood still."""
        outages_ms = reading.moment.wall_ms - reading.moment.now_ms
        if reading.version == self._version:
            is_news = abs(outages_ms - self._outages_ms) > _NOTICEABLE_OUTAGE_MS
            is_news = is_news and bool((clock := reading.room.clock) and clock.running)
        else:
            is_news = reading.version > self._version or may_be_older
        if is_news:
            self._version, self._outages_ms = reading.version, outages_ms
            is_timed = (room := reading.room).clock and not room.has_ended
            self.heartbeat_s = TIMED_HEARTBEAT_S if is_timed else HEARTBEAT_S
            self._news.append(reading)
            self._woken.set()

    def end(self) -> None:
        self._has_ended = True
        self._woken.set()


@dataclass(slots=True)
class _Channel:
    """All streams of one room in this process."""

    followers: set[Follower] = field(default_factory=set)
    version: int = 0
    valid_until: float = math.inf


class News:
    """The watcher runs only while the process has streams. Under gevent it is a greenlet."""

    def __init__(
        self, store: Store, read: Callable[[Sequence[str]], Sequence[Reading | None]]
    ) -> None:
        self._store = store
        self._read = read
        self._channels: dict[str, _Channel] = {}
        self._is_watching = self._has_ended = False
        # It may date from before gevent's patches, so nothing may wait while holding it.
        self._mutex = threading.Lock()

    @contextmanager
    def follow(self, id: str) -> Iterator[Follower]:
        """It hears of what is published from now on."""
        follower = Follower()
        with self._mutex:
            channel = self._channels.setdefault(id, _Channel())
            channel.followers.add(follower)
            was_watching, self._is_watching = self._is_watching, True
        try:
            if self._has_ended:
                follower.end()
            if not was_watching:
                threading.Thread(target=self._watch, name="rooms", daemon=True).start()
            yield follower
        finally:
            with self._mutex:
                channel.followers.remove(follower)
                if not channel.followers:
                    del self._channels[id]

    def publish(self, id: str, reading: Reading, instead_of: int | None = None) -> None:
        """Keeps the later version. `instead_of` yields to any, since a store can be restored."""
        if not (channel := self._channels.get(id)):
            return
        valid_until = reading.valid_until
        with self._mutex:
            is_fresh = channel.version == instead_of
            if is_fresh or reading.version > channel.version:
                # Only the watcher may lift a doubt, since another reading can be older than it.
                is_in_doubt = not is_fresh and not channel.valid_until
                channel.version = reading.version
                channel.valid_until = 0 if is_in_doubt else valid_until
            for follower in channel.followers:
                follower.tell(reading, may_be_older=is_fresh)

    def end_streams(self) -> None:
        self._has_ended = True
        for id in list(self._channels):
            self.end(id)

    def end(self, id: str) -> None:
        for follower in list(self._channels.get(id, _Channel()).followers):
            follower.end()

    def _watch(self) -> None:
        while self._is_needed():
            try:
                return self._pass_writes_on()
            except (StoreLost, Busy):
                pass
            except Exception:
                _log.exception("Watching the store of rooms failed.")
            time.sleep(_RETRY_S)
        return None

    def _pass_writes_on(self) -> None:
        self._read_those_due()  # flags fall even if the store cannot report its writes
        with closing(self._store.writes(lambda: set(self._channels))) as news:
            while self._is_needed():
                for id, version in next(news):
                    if (channel := self._channels.get(id)) and channel.version != version:
                        channel.valid_until = 0
                self._read_those_due()

    def _read_those_due(self) -> None:
        now, channels = time.monotonic(), list(self._channels.items())
        due = [(id, each.version) for id, each in channels if each.valid_until <= now]
        for start in range(0, len(due), _READ_AT_ONCE):
            known = dict(due[start : start + _READ_AT_ONCE])
            for id, reading in zip(known, self._read(list(known)), strict=True):
                if reading:
                    self.publish(id, reading, instead_of=known[id])
                else:
                    self.end(id)

    def _is_needed(self) -> bool:
        with self._mutex:
            self._is_watching = bool(self._channels)
            return self._is_watching
