"""Rooms in Redis or Valkey, which any number of replicas share."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

import redis

from chess_service.rooms.stores.store import TIMEOUT_S, StoreFull, StoreLost, Usage, Writes

_ROOM = "chess:room:"  # and its id: a hash of `version`, `data` and `creator`
_EXPIRIES = "chess:rooms"  # every id by its time of expiry, to count them
_CREATED = "chess:created:"  # and a creator: the same for that creator's rooms
_CHANNEL = "chess:writes:"  # and a room's id: its new versions
_CONNECTIONS = 32  # of each process
_PING_S = 1
_RESUBSCRIBE_S = 0.05  # the longest that a new stream waits to hear of other processes

# Replicas' clocks differ, so all times are the store's. A script is atomic and one round trip.
_NOW = """
local time = redis.call('TIME')
local now = time[1] * 1000 + math.floor(time[2] / 1000)
"""
_READ = f"""{_NOW}
local rooms = {{}}
for index, key in ipairs(KEYS) do rooms[index] = redis.call('HGET', key, 'data') or '' end
return {{rooms, now}}
"""
_USAGE = f"""{_NOW}
local function count(key) return redis.call('ZCOUNT', key, now, '+inf') end
-- A hosted Redis may forbid INFO.
local info = redis.pcall('INFO', 'memory')
local function bytes(name)
    return type(info) == 'string' and tonumber(info:match('\\n' .. name .. ':(%d+)')) or 0
end
return {{count(KEYS[1]), count(KEYS[2]), bytes('used_memory'), bytes('maxmemory')}}
"""
_WRITE = f"""{_NOW}
local id, data, version, lifetime = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
local most = tonumber(ARGV[5])
local stored = redis.call('HMGET', KEYS[1], 'version', 'creator')
local creator = stored[2] or ARGV[6]
if tonumber(stored[1] or 0) ~= version - 1 then return 0 end
if most and redis.call('ZCOUNT', KEYS[2], now, '+inf') >= most then return -1 end
-- Redis lets a script go on past `maxmemory` once it has written, and never refuses a removal.
-- So games go on in a full store, and only the service's own count refuses new rooms.
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', now - 1)
redis.call('HSET', KEYS[1], 'version', version, 'data', data, 'creator', creator)
redis.call('PEXPIRE', KEYS[1], lifetime)
redis.call('ZADD', KEYS[2], now + lifetime, id)
if creator ~= '' then
    local own = '{_CREATED}' .. creator
    redis.call('ZREMRANGEBYSCORE', own, '-inf', now - 1)
    redis.call('ZADD', own, now + lifetime, id)
    redis.call('PEXPIRE', own, lifetime)
end
if version > 1 then redis.call('PUBLISH', '{_CHANNEL}' .. id, version) end
return 1
"""
_WRITTEN, _FULL = 1, -1


class RedisStore:
    """It connects on first use, so the service starts while Redis is still away."""

    def __init__(self, url: str, lifetime_s: float) -> None:
        self._url = url
        self._lifetime_ms = round(lifetime_s * 1000)
        try:
            self._new_pool().make_connection()  # checks the options, and does not connect
        except (TypeError, ValueError, redis.RedisError):  # its message may quote the password
            raise ValueError("has a port or an option that redis-py does not accept") from None

    def read(self, ids: Sequence[str]) -> tuple[list[bytes | None], int]:
        rooms, now_ms = self._run(_READ, [_ROOM + id for id in ids])
        return [data or None for data in rooms], now_ms

    def create(self, id: str, data: bytes, creator: str | None, max_rooms: int | None) -> None:
        if self._write(id, data, 1, max_rooms or "", creator or "") == _FULL:
            raise StoreFull

    def replace(self, id: str, data: bytes, version: int) -> bool:
        return self._write(id, data, version) == _WRITTEN

    def writes(self, wanted: Callable[[], set[str]]) -> Generator[Writes, None, None]:
        """One connection, with a channel for each room, so that no replica hears every move."""
        with _reaching(), closing(self._client.pubsub()) as subscription:
            subscription.subscribe(_CHANNEL)  # redis-py reads nothing while it has no channel
            subscribed: set[str] = set()
            heard = pinged = time.monotonic()
            while time.monotonic() - heard < _PING_S + TIMEOUT_S:
                subscribed = _resubscribe(subscription, subscribed, wanted())
                if (now := time.monotonic()) - pinged > _PING_S:
                    subscription.ping()  # a connection that has died looks like one with no news
                    pinged = now
                while (left_s := now + _RESUBSCRIBE_S - time.monotonic()) > 0:
                    if message := subscription.get_message(timeout=left_s):
                        heard = time.monotonic()
                        yield _writes_in(message)
                yield []
        raise StoreLost("the subscription does not answer")

    def usage(self, creator: str | None = None) -> Usage:
        rooms, own_rooms, used, limit = self._run(_USAGE, [_EXPIRIES, _CREATED + (creator or "")])
        return Usage(rooms, own_rooms, used / limit if limit else 0)

    def close(self) -> None:
        self._client.connection_pool.disconnect()

    def _write(
        self, id: str, data: bytes, version: int, most: int | str = "", creator: str = ""
    ) -> int:
        keys = [_ROOM + id, _EXPIRIES]
        return int(self._run(_WRITE, keys, id, data, version, self._lifetime_ms, most, creator))

    def _run(self, script: str, keys: list[str], *arguments: Any) -> Any:
        with _reaching():
            return self._client.register_script(script)(keys, arguments)

    @cached_property
    def _client(self) -> Any:
        """Made in the worker, where the pool's locks are gevent's."""
        return redis.Redis(connection_pool=self._new_pool())

    def _new_pool(self) -> Any:
        # No retries: after a write whose answer was lost, only the caller knows what is safe.
        return redis.BlockingConnectionPool.from_url(
            self._url,
            max_connections=_CONNECTIONS,
            timeout=TIMEOUT_S,
            socket_timeout=TIMEOUT_S,
            socket_connect_timeout=TIMEOUT_S,
            protocol=2,
        )


def _resubscribe(subscription: Any, subscribed: set[str], wanted: set[str]) -> set[str]:
    if added := wanted - subscribed:
        subscription.subscribe(*(_CHANNEL + id for id in added))
    if dropped := subscribed - wanted:
        subscription.unsubscribe(*(_CHANNEL + id for id in dropped))
    return wanted


def _writes_in(message: dict[str, Any]) -> Writes:
    id = (message["channel"] or b"").decode().removeprefix(_CHANNEL)
    if message["type"] == "message":
        return [(id, int(message["data"]))]
    return [(id, None)] if id and message["type"] == "subscribe" else []


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, OSError) as error:
        raise StoreLost(str(error)) from error
