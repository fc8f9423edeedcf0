"""Applies the rules to stored rooms."""

import logging
import re
import secrets
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from chess_rules import Colour, Game
from chess_service.errors import Busy, NotFound
from chess_service.meter import Meter
from chess_service.rooms import rules, space
from chess_service.rooms.clock import Clock
from chess_service.rooms.news import Follower, News, Reading
from chess_service.rooms.room import Player, Room, hash_of
from chess_service.rooms.stored import format_room, parse_room
from chess_service.rooms.stores.store import Store, StoreFull, StoreLost
from chess_service.sharing.callers import Caller

_ID = re.compile(f"[0-9a-f]{{{rules.ID_LENGTH}}}")
_UNKNOWN = "There is no such room. A room lasts 30 days from its last change."
_TRIES = 50  # each one that fails is another request's success
_WARNING_INTERVAL_S = 60
_CREATOR_LENGTH = 16
_log = logging.getLogger(__name__)


class Keeper:
    """It holds no room of its own, so any process's keeper can answer any request."""

    def __init__(self, store: Store, max_rooms: int, meter: Meter) -> None:
        self.store = store
        self._max_rooms = max_rooms
        self._meter = meter
        self._news = News(store, self.read_all)
        self._quiet_until: dict[str, float] = {}

    def create(
        self, game: Game, colour: Colour, player: Player, clock: Clock | None, caller: Caller
    ) -> Reading:
        id = secrets.token_hex(rules.ID_LENGTH // 2)
        creator = hash_of(f"{caller.address} {caller.key}")[:_CREATOR_LENGTH]
        return self._add(rules.new_room(id, game, {colour: player}, clock, creator))

    def read(self, id: str) -> Reading:
        return self.change(id, lambda room, now_ms: room)

    def read_all(self, ids: Sequence[str]) -> list[Reading | None]:
        """With None for each unknown room."""
        with self._reaching():
            found, now_ms = self.store.read(ids)
        return [self._settled(stored, now_ms) if stored else None for stored in found]

    def change(self, id: str, rule: Callable[[Room, int], Room]) -> Reading:
        """Applies `rule` to the room and the time, and again if another request wrote first."""
        if not _ID.fullmatch(id):
            raise NotFound(_UNKNOWN)
        for _ in range(_TRIES):
            with self._reaching():
                (stored,), now_ms = self.store.read([id])
            if stored is None:
                raise NotFound(_UNKNOWN)
            room = parse_room(stored)
            # A fallen flag is stored before anybody hears of it, so no late move can undo it.
            if (settled := rules.settle(room, now_ms)) is not room:
                self._replace(room, settled, now_ms)
            elif (changed := rule(room, now_ms)) is room:
                return Reading(stored, room.version, now_ms)
            elif reading := self._replace(room, changed, now_ms):
                return reading
        raise Busy("The room is changing too fast. Try again in a moment.")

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

    def _settled(self, stored: bytes, now_ms: int) -> Reading:
        room = parse_room(stored)
        if rules.settle(room, now_ms) is room:
            return Reading(stored, room.version, now_ms)
        return self.read(room.id)

    def _add(self, room: Room, is_rematch: bool = False) -> Reading:
        stored = format_room(room)
        with self._reaching():
            usage = self.store.usage(room.creator)
            if refusal := space.refusal(usage, self._max_rooms, is_rematch):
                raise StoreFull(refusal)
            self.store.create(
                room.id, stored, room.creator, None if is_rematch else self._max_rooms
            )
        return Reading(stored, room.version, 0)  # no clock runs yet, so any time will do

    def _replace(self, before: Room, room: Room, now_ms: int) -> Reading | None:
        """None if another request wrote first."""
        if room.rematch and not before.rematch:  # first, so that the id never leads nowhere
            self._add(rules.rematch_of(room), is_rematch=True)
        reading = Reading(format_room(room), room.version, now_ms)
        with self._reaching():
            if not self.store.replace(room.id, reading.stored, room.version):
                return None
        self._news.publish(room.id, reading)  # this process's streams need not wait for the store
        return reading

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
