"""Applies the rules to stored rooms."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from chess_rules import InvalidRequest
from chess_service.errors import Busy, NotFound
from chess_service.meter import Meter
from chess_service.rooms import rules, space
from chess_service.rooms.news import Follower, News, Reading
from chess_service.rooms.room import Room
from chess_service.rooms.stored import format_room, parse_room, upgraded
from chess_service.rooms.stores.store import Record, Store, StoreFull, StoreLost
from chess_service.rooms.timekeeper import LIFETIME_MS, Timekeeper
from chess_service.rooms.timeline import Moment

Rule = Callable[[Room, int], Room]  # of a room and the game time

_ID = re.compile(f"[0-9a-f]{{{rules.ID_LENGTH}}}")
_UNKNOWN = "There is no such room. A room lasts 30 days from its last change."
_LATEST_START_MS = LIFETIME_MS - 24 * 3600 * 1000
_TRIES = 50  # each one that fails is another request's success
_WARNING_INTERVAL_S = 60
_log = logging.getLogger(__name__)


class Keeper:
    """It holds no room of its own, so any process's keeper can answer any request."""

    def __init__(self, store: Store, max_rooms: int, meter: Meter) -> None:
        self.store = store
        self.timekeeper = Timekeeper(store)
        self._max_rooms = max_rooms
        self._meter = meter
        self._news = News(store, self.read_all)
        self._quiet_until: dict[str, float] = {}

    def create(self, room: Room) -> Reading:
        _, moment = self._read([])
        if (room.starts_wall_ms or 0) > moment.wall_ms + _LATEST_START_MS:
            detail = "`starts_at` must be within 29 days, since an untouched room lasts only 30."
            raise InvalidRequest(detail, field="starts_at")
        room = rules.settle(replace(room, created_wall_ms=moment.wall_ms), moment)
        return self._add(replace(room, version=1), moment)

    def read(self, id: str) -> Reading:
        return self.change(id, lambda room, now_ms: room)

    def read_all(self, ids: Sequence[str]) -> list[Reading | None]:
        """With None for each unknown room."""
        known = list(dict.fromkeys(filter(_ID.fullmatch, ids)))
        found, moment = self._read(known)
        readings = {id: self._settled(each, moment) for id, each in zip(known, found, strict=True)}
        return [readings.get(id) for id in ids]

    def change(self, id: str, rule: Rule) -> Reading:
        """Applies `rule`, and again if another request wrote first."""
        if not _ID.fullmatch(id):
            raise NotFound(_UNKNOWN)
        for _ in range(_TRIES):
            (stored,), moment = self._read([id])
            if stored is None:
                raise NotFound(_UNKNOWN)
            room = parse_room(stored)
            # A fallen flag is stored before anybody hears of it, so no late move can undo it.
            if (settled := rules.settle(room, moment)) is not room:
                self._replace(room, settled, moment)
            elif (changed := rule(room, moment.now_ms)) is room:
                return Reading(stored, room.version, moment)
            elif reading := self._replace(room, changed, moment):
                return reading
        raise Busy("The room is changing too fast. Try again in a moment.")

    def delete(self, id: str) -> None:
        with self._reaching():
            self.store.delete(id)
        self._news.end(id)

    @contextmanager
    def follow(self, id: str) -> Iterator[Follower]:
        """It has the room at once, and again after each change."""
        with self._news.follow(id) as follower:
            self._news.publish(id, self.read(id))  # any error comes while it can still be the reply
            self._meter.count_streams(1)
            try:
                yield follower
            finally:
                self._meter.count_streams(-1)

    def end_streams(self) -> None:
        """For a shutdown. Their clients reconnect to another process."""
        self._news.end_streams()

    def close(self) -> None:
        self.end_streams()
        self.timekeeper.stop()
        self.store.close()

    def _read(self, ids: Sequence[str]) -> tuple[list[bytes | None], Moment]:
        self.timekeeper.start()
        with self._reaching():
            found, moment = self.timekeeper.read(ids)
        return [each and upgraded(each, moment.game_time_of) for each in found], moment

    def _settled(self, stored: bytes | None, moment: Moment) -> Reading | None:
        if stored is None:
            return None
        room = parse_room(stored)
        if rules.settle(room, moment) is room:
            return Reading(stored, room.version, moment)
        try:
            return self.read(room.id)
        except NotFound:
            return None

    def _add(self, room: Room, moment: Moment, is_rematch: bool = False) -> Reading:
        with self._reaching():
            usage = self.store.usage(room.creator)
            if refusal := space.refusal(usage, self._max_rooms, is_rematch):
                raise StoreFull(refusal)
            record = self._record_of(room, moment)
            self.store.create(record, room.creator, None if is_rematch else self._max_rooms)
        return Reading(record.data, room.version, moment)

    def _replace(self, before: Room, room: Room, moment: Moment) -> Reading | None:
        """None if another request wrote first."""
        if room.rematch and not before.rematch:  # first, so that the id never leads nowhere
            rematch = replace(rules.rematch_of(room), created_wall_ms=moment.wall_ms)
            self._add(rematch, moment, is_rematch=True)
        with self._reaching():
            record = self._record_of(room, moment)
            if not self.store.replace(record):
                return None
        reading = Reading(record.data, room.version, moment)
        self._news.publish(room.id, reading)  # this process's streams need not wait for the store
        return reading

    def _record_of(self, room: Room, moment: Moment) -> Record:
        """Also makes sure that game time is exact for as long as the room's clock can run."""
        self.timekeeper.expect_clock(rules.clock_runs_until_ms(room, moment), moment)
        return Record(room.id, room.version, format_room(room), moment.now_ms)

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        try:
            yield
        except StoreFull as error:
            refusal = str(error) or space.FULL
            self._warn(refusal, "New rooms are being refused.")
            raise Busy(f"{refusal} Try again later.", "rooms") from None
        except StoreLost as error:
            refusal = "The store of rooms is out of reach."
            self._warn(refusal, str(error))
            raise Busy(f"{refusal} Try again in a moment.", "store") from None

    def _warn(self, trouble: str, details: str) -> None:
        """Once in a while for each trouble, and not for each request."""
        if (now := time.monotonic()) >= self._quiet_until.get(trouble, now):
            self._quiet_until[trouble] = now + _WARNING_INTERVAL_S
            _log.warning("%s %s", trouble, details)
