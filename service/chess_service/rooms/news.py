"""Tells a process's streams when their rooms change, with one watcher of the store for them all."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from chess_service.rooms.room import Room
from chess_service.rooms.stores.store import Store, StoreLost

# A wake-up only says "read again". If one is lost, the room is read after this long anyway.
_TRUSTED_S = 30
_RETRY_S = 0.5
_log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Reading:
    """A room, and the store's time when it was read."""

    room: Room
    read_at_ms: int
    _taken: float = field(default_factory=time.monotonic)

    @property
    def now_ms(self) -> int:
        return self.read_at_ms + int(1000 * (time.monotonic() - self._taken))

    @property
    def valid_for_s(self) -> float:
        """Until a flag falls, or it is time to read again."""
        ends_ms = self.read_at_ms + 1000 * _TRUSTED_S
        if falls_at_ms := self.room.clock and self.room.clock.falls_at_ms:
            ends_ms = min(ends_ms, falls_at_ms)
        return (ends_ms - self.now_ms) / 1000


class Channel:
    """All streams of one room in this process. They share each read of the store."""

    def __init__(self) -> None:
        self.bells: set[threading.Event] = set()
        self._reading: Reading | None = None
        self._in_doubt = False
        self._reader = threading.Lock()
        self._publisher = threading.Lock()

    def latest(self, read: Callable[[], Reading]) -> Reading:
        with self._reader:
            known = self._reading
            if known is None or self._in_doubt or known.valid_for_s <= 0:
                self._in_doubt = False
                try:
                    self.publish(read(), instead_of=known)
                except Exception:
                    self._in_doubt = True
                    raise
            assert self._reading
            return self._reading

    def publish(self, reading: Reading, instead_of: Reading | None = None) -> None:
        """Keeps the later version. `instead_of` yields to any, since a store can be restored."""
        with self._publisher:
            known = self._reading
            if known and known is not instead_of and known.room.version >= reading.room.version:
                return
            self._reading = reading
        self.ring()

    def doubt(self, version: int | None) -> None:
        """The store holds that version, or with None, perhaps any."""
        known = self._reading
        if known is None or known.room.version != version:
            self._in_doubt = True
            self.ring()

    def ring(self) -> None:
        for bell in list(self.bells):
            bell.set()


class News:
    """The watcher runs only while the process has streams. Under gevent it is a greenlet."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._channels: dict[str, Channel] = {}
        self._is_watching = False
        # It may date from before gevent's patches, so nothing may wait while holding it.
        self._mutex = threading.Lock()

    @contextmanager
    def listen(self, id: str) -> Iterator[tuple[Channel, threading.Event]]:
        """The room's channel, and a bell that rings when there may be something new in it."""
        bell = threading.Event()
        with self._mutex:
            channel = self._channels.setdefault(id, Channel())
            channel.bells.add(bell)
            was_watching, self._is_watching = self._is_watching, True
        try:
            if not was_watching:
                threading.Thread(target=self._watch, name="rooms", daemon=True).start()
            yield channel, bell
        finally:
            with self._mutex:
                channel.bells.remove(bell)
                if not channel.bells:
                    del self._channels[id]

    def publish(self, reading: Reading) -> None:
        """This process's own streams need not wait for the store to tell them."""
        if channel := self._channels.get(reading.room.id):
            channel.publish(reading)

    def ring_all(self) -> None:
        for channel in list(self._channels.values()):
            channel.ring()

    def _watch(self) -> None:
        while self._is_needed():
            try:
                return self._pass_writes_on()
            except StoreLost:
                pass
            except Exception:
                _log.exception("Watching the store of rooms failed.")
            time.sleep(_RETRY_S)
        return None

    def _pass_writes_on(self) -> None:
        with closing(self._store.writes(lambda: set(self._channels))) as news:
            while self._is_needed():
                for id, version in next(news):
                    if channel := self._channels.get(id):
                        channel.doubt(version)

    def _is_needed(self) -> bool:
        with self._mutex:
            self._is_watching = bool(self._channels)
            return self._is_watching
