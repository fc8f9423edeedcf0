"""Keeps a store's game time going, and removes the rooms that have expired by it."""

import logging
import os
import threading
import time
import weakref
from collections.abc import Sequence
from contextlib import suppress

from chess_service.rooms.stores.store import Store, StoreLost
from chess_service.rooms.timeline import Moment, Timeline

LIFETIME_MS = 30 * 24 * 3600 * 1000  # of a room, from its last change

_TICK_S = 0.25
_PURGE_INTERVAL_S = 60
_SLACK_MS = 600_000  # so that few moves need a note of their own
_log = logging.getLogger(__name__)


class Timekeeper:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._running_in: int | None = None  # a process's id, since no thread survives a fork
        self._purge_at = 0.0

    def start(self) -> None:
        """From now on this process counts as one that could take a move."""
        if self._running_in != os.getpid():
            self._running_in = os.getpid()
            keep = threading.Thread(
                target=_keep, args=[weakref.ref(self)], name="time", daemon=True
            )
            keep.start()

    def stop(self) -> None:
        self._running_in = None

    def read(self, ids: Sequence[str] = ()) -> tuple[list[bytes | None], Moment]:
        while True:
            rooms, note, wall_ms = self._store.read(ids)
            if note:
                return rooms, Moment(Timeline.parse(note), wall_ms)
            self._store.note(None, Timeline.begun(wall_ms, self._store.last_write_ms()).format())

    def expect_clock(self, until_ms: int, moment: Moment) -> None:
        """Comes before a room is written whose clock can run until then."""
        while moment.timeline.clocks_until_ms < until_ms:
            if self._note(moment, until_ms + _SLACK_MS):
                return
            moment = self.read()[1]

    def tick(self) -> None:
        moment = self.read()[1]
        if moment.timeline.is_note_due(moment.wall_ms):
            self._note(moment)
        if time.monotonic() >= self._purge_at and not self._store.purge(
            moment.now_ms - LIFETIME_MS
        ):
            self._purge_at = time.monotonic() + _PURGE_INTERVAL_S

    def _note(self, moment: Moment, clocks_until_ms: int = 0) -> bool:
        noted = moment.timeline.noted(moment.wall_ms, clocks_until_ms)
        return self._store.note(moment.timeline.format(), noted.format())


def _keep(reference: "weakref.ref[Timekeeper]") -> None:
    """It ends with its timekeeper, so a program need not close what it has opened."""
    while (timekeeper := reference()) and timekeeper._running_in:
        try:
            with suppress(StoreLost):  # which is an outage, and the requests report it
                timekeeper.tick()
        except Exception:
            _log.exception("Keeping the time of rooms failed.")
        del timekeeper
        time.sleep(_TICK_S)
