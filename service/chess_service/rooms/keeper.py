"""Applies the rules to stored rooms, and follows a room for a stream."""

import logging
import re
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from chess_rules import Colour, Game
from chess_service.http.problems import Busy, Refusal
from chess_service.rooms import rules
from chess_service.rooms.clock import Clock
from chess_service.rooms.news import Channel, News, Reading
from chess_service.rooms.room import Player, Room
from chess_service.rooms.stored import format_room, parse_room
from chess_service.rooms.stores.store import Store, StoreFull, StoreLost

HEARTBEAT_S = 10
LIMITS = ("rooms", "store", "streams")  # what a request can be refused for

_ID = re.compile(f"[0-9a-f]{{{rules.ID_LENGTH}}}")
_UNKNOWN = "There is no such room. A room lasts 30 days from its last change."
_RETRY_S = 1
_TRIES = 50  # each one that fails is another request's success
_log = logging.getLogger(__name__)


class Meter:
    """Is told what happens, for a server's metrics. This one keeps no count."""

    def count_refusal(self, lane: str) -> None:
        """One of `LIMITS`."""

    def count_streams(self, change: int) -> None:
        """A stream has opened (1) or closed (-1)."""

    def count_event(self) -> None:
        """A stream is about to send a room."""


class Keeper:
    """It holds no room of its own, so any process's keeper can answer any request."""

    def __init__(self, store: Store, max_rooms: int, max_streams: int, meter: Meter) -> None:
        self.store = store
        self._max_rooms = max_rooms
        self._max_streams = max_streams
        self._meter = meter
        self._news = News(store)
        self._streams: set[threading.Event] = set()
        self._is_closing = self._is_lost = False

    def create(self, game: Game, colour: Colour, player: Player, clock: Clock | None) -> Reading:
        id = secrets.token_hex(rules.ID_LENGTH // 2)
        room = rules.new_room(id, game, {colour: player}, clock)
        with self._reaching():
            self.store.create(id, format_room(room), self._max_rooms)
        return Reading(room, 0)  # no clock runs yet, so any time will do

    def read(self, id: str) -> Reading:
        return self.change(id, lambda room, now_ms: room)

    def change(self, id: str, rule: Callable[[Room, int], Room]) -> Reading:
        """Applies `rule` to the room and the time, and again if another request wrote first."""
        if not _ID.fullmatch(id):
            raise Refusal("not_found", _UNKNOWN)
        for _ in range(_TRIES):
            with self._reaching():
                data, now_ms = self.store.read(id)
            if data is None:
                raise Refusal("not_found", _UNKNOWN)
            room = parse_room(data)
            # A fallen flag is stored before anybody hears of it, so no late move can undo it.
            if (settled := rules.settle(room, now_ms)) is not room:
                self._replace(room, Reading(settled, now_ms))
                continue
            reading = Reading(rule(room, now_ms), now_ms)
            if reading.room is room or self._replace(room, reading):
                return reading
        raise Busy("The room is changing too fast. Try again in a moment.")

    @contextmanager
    def follow(self, id: str) -> Iterator[Iterator[Reading | None]]:
        """The room at once and after each change, with None when a heartbeat is due."""
        if len(self._streams) >= self._max_streams:
            self._meter.count_refusal("streams")
            raise Busy("Too many streams are open. Try again in a moment.")
        with self._news.listen(id) as (channel, bell):
            self._streams.add(bell)
            self._meter.count_streams(1)
            try:
                channel.publish(self.read(id))  # any error comes while it can still be the reply
                yield self._readings(id, channel, bell)
            finally:
                self._streams.remove(bell)
                self._meter.count_streams(-1)

    def end_streams(self) -> None:
        """For a shutdown. Their clients reconnect to another process."""
        self._is_closing = True
        self._news.ring_all()

    def _readings(
        self, id: str, channel: Channel, bell: threading.Event
    ) -> Iterator[Reading | None]:
        version, beat_at = None, time.monotonic() + HEARTBEAT_S
        while not self._is_closing:
            bell.clear()
            try:
                reading = channel.latest(lambda: self.read(id))
            except Busy:  # the stream outlasts the outage, since a browser gives up on a 503
                wait_s: float = _RETRY_S
            except Refusal:  # the room has expired
                return
            else:
                if reading.room.version != version:
                    version, beat_at = reading.room.version, time.monotonic() + HEARTBEAT_S
                    self._meter.count_event()
                    yield reading
                wait_s = reading.valid_for_s
            if time.monotonic() >= beat_at:
                beat_at = time.monotonic() + HEARTBEAT_S
                yield None
            bell.wait(max(min(wait_s, beat_at - time.monotonic()), 0))

    def _replace(self, before: Room, reading: Reading) -> bool:
        room = reading.room
        with self._reaching():
            if room.rematch and not before.rematch:  # first, so that the id never leads nowhere
                rematch = format_room(rules.rematch_of(room))
                self.store.create(room.rematch, rematch, self._max_rooms)
            is_written = self.store.replace(room.id, format_room(room), room.version)
        if is_written:
            self._news.publish(reading)
        return is_written

    @contextmanager
    def _reaching(self) -> Iterator[None]:
        """Logs an outage once, and not for each request."""
        try:
            yield
        except StoreFull:
            self._meter.count_refusal("rooms")
            raise Busy("The service holds as many rooms as it may. Try again later.") from None
        except StoreLost as error:
            self._meter.count_refusal("store")
            if not self._is_lost:
                _log.warning("The store of rooms is out of reach: %s", error)
            self._is_lost = True
            raise Busy("The store of rooms is out of reach. Try again in a moment.") from None
        self._is_lost = False
