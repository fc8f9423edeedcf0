"""Rooms in Redis or Valkey, which any number of replicas share."""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import Any

import redis

from chess_service.rooms.stores.store import (
    PURGED_AT_ONCE,
    TIMEOUT_S,
    Record,
    StoreFull,
    StoreLost,
    Usage,
    Writes,
)

_ROOM = "chess:room:"  # and its id: a hash of `version`, `data` and `creator`
_ROOMS = "chess:rooms"  # every id, by the time of its last write and `_SCORE_OFFSET_MS`
_CREATORS = "chess:creators"  # a hash of how many rooms each has
_NOTE = "chess:note"
_CHANNEL = "chess:writes:"  # and a room's id: its new versions, or 0 once it is deleted
_SCORE_OFFSET_MS = 30 * 24 * 3600 * 1000  # as in format 1, where the score was the time of expiry
_CONNECTIONS = 32  # of each process
_PING_S = 1
_RESUBSCRIBE_S = 0.05  # the longest that a new stream waits to hear of other processes

# Replicas' clocks differ, so the time is the store's. A script is atomic and one round trip.
_READ = f"""
local time, rooms = redis.call('TIME'), {{}}
for index, key in ipairs(KEYS) do rooms[index] = redis.call('HGET', key, 'data') end
return {{rooms, redis.call('GET', '{_NOTE}'), time[1] * 1000 + math.floor(time[2] / 1000)}}
"""
_USAGE = f"""
local info = redis.pcall('INFO', 'memory')  -- which a hosted Redis may forbid
local function bytes(name)
    return type(info) == 'string' and tonumber(info:match('\\n' .. name .. ':(%d+)')) or 0
end
local own = tonumber(redis.call('HGET', '{_CREATORS}', ARGV[1]) or 0)
return {{redis.call('ZCARD', '{_ROOMS}'), own, bytes('used_memory'), bytes('maxmemory')}}
"""
# Redis lets a script go on past `maxmemory` once it has written, and never refuses `PERSIST`. So
# games go on in a full store, and only the service's own count refuses new rooms. `PERSIST` also
# lifts the expiry that a room of format 1 has by the store's own time.
_WRITE = f"""
local id, version, data, score, creator, most = unpack(ARGV)
local stored = tonumber(redis.call('HGET', KEYS[1], 'version'))
if stored ~= (not creator and version - 1 or nil) then return 0 end
if tonumber(most) and redis.call('ZCARD', '{_ROOMS}') >= tonumber(most) then return -1 end
redis.call('PERSIST', KEYS[1])
redis.call('HSET', KEYS[1], 'version', version, 'data', data)
redis.call('ZADD', '{_ROOMS}', score, id)
if not creator then
    redis.call('PUBLISH', '{_CHANNEL}' .. id, version)
elseif creator ~= '' then
    redis.call('HSET', KEYS[1], 'creator', creator)
    redis.call('HINCRBY', '{_CREATORS}', creator, 1)
end
return 1
"""
_REPLACE_NOTE = f"""
if (redis.call('GET', KEYS[1]) or '') ~= ARGV[1] then return 0 end
redis.call('PERSIST', KEYS[1])
if ARGV[1] == '' then
    for _, id in ipairs(redis.call('ZRANGE', '{_ROOMS}', 0, -1)) do
        redis.call('PERSIST', '{_ROOM}' .. id)
    end
end
redis.call('SET', KEYS[1], ARGV[2])
return 1
"""
_DELETING = f"""
local function delete(id)
    local creator = redis.call('HGET', '{_ROOM}' .. id, 'creator')
    redis.call('DEL', '{_ROOM}' .. id)
    redis.call('ZREM', '{_ROOMS}', id)
    if creator and redis.call('HINCRBY', '{_CREATORS}', creator, -1) <= 0 then
        redis.call('HDEL', '{_CREATORS}', creator)
    end
    redis.call('PUBLISH', '{_CHANNEL}' .. id, 0)
end
"""
_DELETE = _DELETING + "delete(ARGV[1])"
_PURGE = f"""{_DELETING}
local ids = redis.call('ZRANGEBYSCORE', KEYS[1], '-inf', ARGV[1], 'LIMIT', 0, {PURGED_AT_ONCE})
for _, id in ipairs(ids) do delete(id) end
return #ids
"""
_WRITTEN, _FULL = 1, -1


class RedisStore:
    """It connects on first use, so the service starts while Redis is still away."""

    def __init__(self, url: str) -> None:
        self._url = url
        try:
            self._new_pool().make_connection()  # checks the options, and does not connect
        except (TypeError, ValueError, redis.RedisError):  # its message may quote the password
            raise ValueError("has a port or an option that redis-py does not accept") from None

    def read(self, ids: Sequence[str]) -> tuple[list[bytes | None], bytes | None, int]:
        rooms, note, wall_ms = self._run(_READ, [_ROOM + id for id in ids])
        return rooms, note, wall_ms

    def create(self, record: Record, creator: str | None, max_rooms: int | None) -> bool:
        if (outcome := self._write(record, creator or "", max_rooms or "")) == _FULL:
            raise StoreFull
        return outcome == _WRITTEN

    def replace(self, record: Record) -> bool:
        return self._write(record) == _WRITTEN

    def delete(self, id: str) -> None:
        self._run(_DELETE, [], id)

    def note(self, before: bytes | None, after: bytes) -> bool:
        return bool(self._run(_REPLACE_NOTE, [_NOTE], before or "", after))

    def purge(self, before_ms: int) -> bool:
        return int(self._run(_PURGE, [_ROOMS], before_ms + _SCORE_OFFSET_MS)) == PURGED_AT_ONCE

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

    def ids(self) -> list[str]:
        with _reaching():
            return list(
                {id.decode(): None for id, _ in self._client.zscan_iter(_ROOMS, count=1000)}
            )

    def last_write_ms(self) -> int | None:
        with _reaching():
            last = self._client.zrange(_ROOMS, -1, -1, withscores=True)
        return int(last[0][1]) - _SCORE_OFFSET_MS if last else None

    def usage(self, creator: str | None = None) -> Usage:
        rooms, own_rooms, used, limit = self._run(_USAGE, [], creator or "")
        return Usage(rooms, own_rooms, used / limit if limit else 0)

    def close(self) -> None:
        self._client.connection_pool.disconnect()

    def _write(self, record: Record, *of_a_new_room: int | str) -> int:
        id, version, data, written_ms = record
        score = written_ms + _SCORE_OFFSET_MS
        return int(self._run(_WRITE, [_ROOM + id], id, version, data, score, *of_a_new_room))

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
        return [(id, int(message["data"]) or None)]
    return [(id, None)] if id and message["type"] == "subscribe" else []


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (redis.RedisError, OSError) as error:
        raise StoreLost(str(error)) from error
