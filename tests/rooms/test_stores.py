"""Both stores under the same tests. Two objects stand for two processes."""

import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import count

import pytest

from chess_rules import Colour, Game
from chess_service.meter import Meter
from chess_service.rooms import news, rules
from chess_service.rooms.keeper import Keeper
from chess_service.rooms.room import Player
from chess_service.rooms.stores import open_store, sqlite
from chess_service.rooms.stores.store import StoreFull, StoreLost
from chess_service.sharing.callers import Caller
from support.rooms import STORES, Redis, needs_redis, store_url
from support.servers import wait_for


@pytest.fixture(params=STORES)
def connect(request, tmp_path):
    with store_url(request.param, tmp_path) as url, ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(open_store(url, **options)))


def test_a_room_is_written_only_over_the_version_before(connect):
    one, other = connect(), connect()
    assert one.read(["a"])[0][0] is None
    assert not one.replace("a", b"of nothing", 2)
    one.create("a", b"first", None, 9)
    other.create("a", b"again", None, 9)
    assert other.read(["a"])[0][0] == b"first"
    assert not other.replace("a", b"too far", 3)
    assert other.replace("a", b"second \x00\xff", 2)
    assert not one.replace("a", b"too late", 2)
    (data,), now_ms = one.read(["a"])
    assert data == b"second \x00\xff"
    assert abs(now_ms / 1000 - time.time()) < 5


def test_of_racing_writers_one_wins(connect):
    stores = [connect(), connect()] * 3
    stores[0].create("a", b"first", None, 9)
    with ThreadPoolExecutor(len(stores)) as pool:
        for version in range(2, 12):
            tries = [pool.submit(s.replace, "a", b"%d" % n, version) for n, s in enumerate(stores)]
            (winner,) = (number for number, each in enumerate(tries) if each.result())
            assert stores[1].read(["a"])[0][0] == b"%d" % winner


def test_racing_creators_cannot_pass_the_limit(connect):
    stores = [connect(), connect()] * 4
    with ThreadPoolExecutor(len(stores)) as pool:
        tries = [
            pool.submit(each.create, str(n), b"room", None, 3) for n, each in enumerate(stores)
        ]
    assert sum(isinstance(each.exception(), StoreFull) for each in tries) == 5
    assert stores[0].usage().rooms == 3


def test_a_room_lasts_from_its_last_write_and_then_frees_its_place(connect):
    store = connect(lifetime_s=2)
    store.create("kept", b"room", None, 2)
    store.create("left", b"room", None, 2)
    time.sleep(1)
    assert store.replace("kept", b"changed", 2)
    wait_for(lambda: store.read(["left"])[0][0] is None)
    assert (store.read(["kept"])[0][0], store.usage().rooms) == (b"changed", 1)
    assert not store.replace("left", b"revived", 2)
    store.create("new", b"room", None, 2)


def test_another_processs_writes_are_reported(connect):
    writer = connect()
    writer.create("a", b"room", None, 9)
    writer.replace("a", b"before", 2)
    with closing(connect().writes(lambda: {"a"})) as writes:
        assert next(filter(None, writes)) == [("a", None)]
        for version in (3, 4):
            writer.replace("a", b"after", version)
            assert next(filter(None, writes)) == [("a", version)]


@needs_redis
def test_a_process_hears_from_redis_only_of_the_rooms_that_it_wants(tmp_path):
    wanted = {"a"}
    with (
        Redis(tmp_path) as redis,
        closing(open_store(redis.url)) as store,
        closing(store.writes(wanted.copy)) as writes,
    ):
        heard = filter(None, writes)
        assert next(heard) == [("a", None)]
        wanted ^= {"a", "b"}
        assert next(heard) == [("b", None)]
        for id in "ab":
            store.create(id, b"room", None, 9)
            store.replace(id, b"changed", 2)
        assert next(heard) == [("b", 2)]
        redis.process.send_signal(signal.SIGSTOP)
        with pytest.raises(StoreLost, match="does not answer"):
            next(heard)


def new_room(keeper):
    return keeper.create(Game(), Colour.WHITE, Player(None, "white"), None, Caller("::1")).room.id


def deaf(store):
    """It reports no write."""
    store.writes = lambda wanted: (time.sleep(0.01) or [] for _ in count())
    return store


def test_a_quiet_stream_has_heartbeats_and_survives_a_lost_wake_up(connect, monkeypatch):
    monkeypatch.setattr(news, "HEARTBEAT_S", 0.01)
    monkeypatch.setattr(news, "_TRUSTED_S", 0.2)
    near, far = (Keeper(deaf(connect()), 9, Meter()) for _ in range(2))
    id = new_room(far)
    with near.follow(id) as follower:
        assert follower.take().version == 1
        assert follower.wait()
        assert not follower.has_news
        far.change(id, lambda room, now_ms: rules.move(room, "white", "e4", 0, now_ms))
        wait_for(lambda: follower.has_news)
        assert follower.take().room.game.history == ("e2e4",)


def test_a_stream_ends_when_its_room_expires(connect, monkeypatch):
    monkeypatch.setattr(news, "_TRUSTED_S", 0.1)
    rooms = Keeper(deaf(connect(lifetime_s=2)), 9, Meter())
    with rooms.follow(new_room(rooms)) as follower:
        assert follower.take().version == 1
        assert not follower.wait()


def test_a_creators_rooms_are_counted_for_as_long_as_they_last(connect):
    store = connect()
    for id, creator in ["aA", "bA", "cB"]:
        store.create(id, b"room", creator, 9)
    assert store.replace("a", b"changed", 2)
    assert [store.usage(each)[:2] for each in "ABC"] == [(3, 2), (3, 1), (3, 0)]


def test_a_start_waits_for_another_process_that_is_setting_the_file_up(tmp_path):
    with closing(sqlite3.connect(tmp_path / "rooms.db")) as other, ThreadPoolExecutor(1) as pool:
        other.execute("BEGIN IMMEDIATE")
        opening = pool.submit(open_store, f"sqlite:///{tmp_path}/rooms.db")
        time.sleep(0.1)
        other.rollback()
        with closing(opening.result()) as store:
            assert store.usage().rooms == 0


def test_a_locked_file_stops_writes_and_not_reads(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite, "TIMEOUT_S", 0.05)
    with (
        closing(open_store(f"sqlite:///{tmp_path}/rooms.db")) as store,
        closing(sqlite3.connect(tmp_path / "rooms.db")) as other,
    ):
        store.create("a", b"room", None, 9)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreLost, match="locked"):
            store.replace("a", b"changed", 2)
        assert store.read(["a"])[0][0] == b"room"
        other.rollback()
        assert store.replace("a", b"changed", 2)
