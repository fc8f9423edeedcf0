"""Both stores under the same tests. Two objects stand for two processes."""

import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import chain, count

import pytest

from chess_rules import Colour, Game
from chess_service.meter import Meter
from chess_service.rooms import news, rules
from chess_service.rooms.clock import Clock
from chess_service.rooms.keeper import Keeper
from chess_service.rooms.room import Player
from chess_service.rooms.stores import open_store, sqlite
from chess_service.rooms.stores.store import Record, StoreFull, StoreLost
from chess_service.rooms.timekeeper import Timekeeper
from support.rooms import STORES, Redis, needs_redis, store_url
from support.servers import wait_for


def record(id, data=b"room", version=1, written_ms=1000):
    return Record(id, version, data, written_ms)


@pytest.fixture(params=STORES)
def connect(request, tmp_path):
    with store_url(request.param, tmp_path) as url, ExitStack() as stack:
        yield lambda: stack.enter_context(closing(open_store(url)))


def test_a_room_is_written_only_over_the_version_before(connect):
    one, other = connect(), connect()
    assert one.read(["a"])[0][0] is None
    assert not one.replace(record("a", b"of nothing", 2))
    one.create(record("a", b"first"), None, 9)
    other.create(record("a", b"again"), None, 9)
    assert other.read(["a"])[0][0] == b"first"
    assert not other.replace(record("a", b"too far", 3))
    assert other.replace(record("a", b"second \x00\xff", 2))
    assert not one.replace(record("a", b"too late", 2))
    (data,), _, now_ms = one.read(["a"])
    assert data == b"second \x00\xff"
    assert abs(now_ms / 1000 - time.time()) < 5


def test_of_racing_writers_one_wins(connect):
    stores = [connect(), connect()] * 3
    stores[0].create(record("a", b"first"), None, 9)
    with ThreadPoolExecutor(len(stores)) as pool:
        for version in range(2, 12):
            tries = [
                pool.submit(s.replace, record("a", b"%d" % n, version))
                for n, s in enumerate(stores)
            ]
            (winner,) = (number for number, each in enumerate(tries) if each.result())
            assert stores[1].read(["a"])[0][0] == b"%d" % winner


def test_racing_creators_cannot_pass_the_limit(connect):
    stores = [connect(), connect()] * 4
    with ThreadPoolExecutor(len(stores)) as pool:
        tries = [pool.submit(each.create, record(str(n)), None, 3) for n, each in enumerate(stores)]
    assert sum(isinstance(each.exception(), StoreFull) for each in tries) == 5
    assert stores[0].usage().rooms == 3


def test_a_room_lasts_from_its_last_write_and_then_frees_its_place(connect):
    store = connect()
    for id in ("kept", "left"):
        store.create(record(id), "creator", 2)
    assert store.replace(record("kept", b"changed", 2, written_ms=5000))
    assert not store.purge(before_ms=4000)
    assert store.read(["kept", "left"])[0] == [b"changed", None]
    assert (store.ids(), store.usage("creator")[:2], store.last_write_ms()) == (
        ["kept"],
        (1, 1),
        5000,
    )
    assert not store.replace(record("left", b"revived", 2))
    assert store.create(record("new"), None, 2)


def test_a_note_replaces_only_the_one_that_was_read(connect):
    one, other = connect(), connect()
    assert [one.note(None, b"first"), other.note(None, b"rival")] == [True, False]
    assert [other.note(b"first", b"second"), one.note(b"first", b"late")] == [True, False]
    assert one.read([])[1] == b"second"


def test_another_processs_writes_are_reported(connect):
    writer = connect()
    writer.create(record("a", b"room"), None, 9)
    writer.replace(record("a", b"before", 2))
    with closing(connect().writes(lambda: {"a"})) as writes:
        heard = chain.from_iterable(writes)
        assert next(heard) == ("a", None)
        for version in (3, 4):
            writer.replace(record("a", b"after", version))
            assert ("a", version) in heard
        writer.delete("a")
        assert ("a", None) in heard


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
            store.create(record(id, b"room"), None, 9)
            store.replace(record(id, b"changed", 2))
        assert next(heard) == [("b", 2)]
        redis.process.send_signal(signal.SIGSTOP)
        with pytest.raises(StoreLost, match="does not answer"):
            next(heard)


def new_room(keeper, clock=None):
    room = rules.new_room("0" * 32, Game(), {Colour.WHITE: Player(None, "white")}, clock)
    return keeper.create(room).room.id


def deaf(store):
    """It reports no write."""
    store.writes = lambda wanted: (time.sleep(0.01) or [] for _ in count())
    return store


def test_a_quiet_stream_has_heartbeats_and_survives_a_lost_wake_up(connect, monkeypatch):
    monkeypatch.setattr(news, "HEARTBEAT_S", 0.01)
    monkeypatch.setattr(news, "_TRUSTED_S", 0.2)
    monkeypatch.setattr(Timekeeper, "start", lambda self: None)
    near, far = (Keeper(deaf(connect()), 9, Meter()) for _ in range(2))
    id = new_room(far)
    with near.follow(id) as follower:
        assert follower.take().version == 1
        assert follower.wait()
        assert not follower.has_news
        far.change(id, lambda room, ms: rules.move(room, "white", rules.SentMove("e4", 0), ms))
        wait_for(lambda: follower.has_news)
        assert follower.take().room.game.history == ("e2e4",)
        far.delete(id)
        wait_for(lambda: not follower.wait())


@pytest.mark.parametrize("clock", [None, Clock.unstarted(60, 0)], ids=["untimed", "timed"])
def test_heartbeats_are_quick_only_until_a_timed_game_ends(clock, tmp_path):
    def next_pause_s():
        follower.take()
        return follower.heartbeat_s

    with closing(Keeper(open_store(f"sqlite:///{tmp_path}/rooms.db"), 9, Meter())) as keeper:
        id = new_room(keeper, clock)
        with keeper.follow(id) as follower:
            assert next_pause_s() == (1 if clock else 10)
            keeper.change(id, lambda room, ms: rules.act(room, "white", rules.RoomAction.ABORT, ms))
            assert next_pause_s() == 10


def test_a_creators_rooms_are_counted_for_as_long_as_they_last(connect):
    store = connect()
    for id, creator in ["aA", "bA", "cB"]:
        store.create(record(id, b"room"), creator, 9)
    assert store.replace(record("a", b"changed", 2))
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
        store.create(record("a", b"room"), None, 9)
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreLost, match="locked"):
            store.replace(record("a", b"changed", 2))
        assert store.read(["a"])[0][0] == b"room"
        other.rollback()
        assert store.replace(record("a", b"changed", 2))
