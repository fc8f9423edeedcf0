"""Rooms on real Gunicorn, while requests race and processes die."""

import os
import signal
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from http.client import HTTPException
from itertools import count

import pytest

from chess_service.sharing.callers import short_hash
from support.rooms import STORES, Redis, Table, needs_redis, store_url
from support.servers import serving, wait_for

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]


@pytest.fixture(scope="module", params=STORES)
def url(request, tmp_path_factory):
    with store_url(request.param, tmp_path_factory.mktemp("store")) as url:
        yield url


@pytest.fixture(scope="module")
def server(url):
    with serving("--rooms", url, workers=2) as server:
        wait_for(lambda: len(server.worker_ids()) == 2)
        yield server


def test_a_move_reaches_the_streams_of_every_worker(server):
    table, workers = Table(server), server.worker_ids()
    with ExitStack() as stack:
        streams = []
        for paused in workers:  # so that the other one takes the connection
            os.kill(paused, signal.SIGSTOP)
            try:
                streams.append(stack.enter_context(table.events()))
            finally:
                os.kill(paused, signal.SIGCONT)
        assert [next(each)["version"] for each in streams] == [2, 2]
        assert server.metric("chess_room_streams") == 2
        for move in SHUFFLE:
            room = table.play(move)
            assert [next(each) for each in streams] == [room, room]
        assert server.metric("chess_room_events_total") >= 10
        assert server.metric("chess_rooms") >= 1


def test_of_racing_requests_one_wins(server):
    def winners(path, bodies):
        replies = list(pool.map(lambda body: server.post(path, **body), bodies))
        assert {each.status for each in replies} == {200, 409}
        return [each.json for each in replies if each.status == 200]

    with ThreadPoolExecutor(6) as pool:
        for _ in range(5):
            created = server.post("/v1/rooms", colour="white").json
            path, seat = f"/v1/rooms/{created['room']['id']}", created["seat"]
            assert len(winners(f"{path}/join", [{}] * 6)) == 1
            moves = [{"seat": seat, "move": f"{file}3", "ply": 0} for file in "abcdef"]
            assert winners(f"{path}/move", moves) == [server.get(path).json]


def test_a_flag_falls_with_or_without_anybody_connected(server):
    unwatched, watched = (Table(server, clock={"initial_s": 1}) for _ in range(2))
    unwatched.play("e4 e5")
    with watched.events() as rooms:
        last = watched.play("e4 e5")
        room = next(each for each in rooms if each["status"]["over"])
    assert (room["status"]["termination"], room["status"]["result"]) == ("timeout", "0-1")
    assert (room["version"], room["clock"]["white_ms"]) == (last["version"] + 1, 0)
    assert unwatched.move("Nf3", 2).json["game_status"]["termination"] == "timeout"


def test_no_answered_move_is_lost_when_a_server_is_killed(url, server):
    def play(table):
        with suppress(OSError, HTTPException):
            for ply in count():
                assert table.move(SHUFFLE[ply % 4], ply).status == 200
                answered[table] = ply + 1

    with ThreadPoolExecutor(3) as pool, serving("--rooms", url) as doomed:
        answered = {Table(doomed, draw_rules="off"): 0 for _ in range(3)}
        games = [pool.submit(play, table) for table in answered]
        wait_for(lambda: min(answered.values()) >= 10)
    for (table, plies), game in zip(answered.items(), games, strict=True):
        game.result()
        table.server = server
        assert len(table.room()["game"]["history"]) in (plies, plies + 1)
        # Whether or not the last move arrived, sending it again plays it once.
        assert (
            len(table.move(SHUFFLE[plies % 4], plies).json["room"]["game"]["history"]) == plies + 1
        )


@needs_redis
def test_a_lost_redis_spoils_only_rooms_and_they_all_come_back(tmp_path):
    with Redis(tmp_path) as redis, serving("--rooms", redis.url) as server:
        table = Table(server)
        with table.events() as rooms:
            table.play("e4")
            assert next(each for each in rooms if each["version"] == 3)
            for fail in (lambda: redis.process.send_signal(signal.SIGSTOP), redis.kill):
                fail()
                refusal = table.move("e5", 1)
                assert (refusal.status, refusal.headers["Retry-After"]) == (503, "1")
                assert server.post("/v1/move", move="e4").status == 200
                assert server.get("/readyz").status == server.get("/v1/features").status == 200
            assert server.metric('chess_refusals_total{lane="store"}') >= 2
            assert server.metric("chess_rooms") is None
            redis.start()
            assert table.move("e5", 1).status == 200
            assert next(rooms)["game"]["history"] == ["e2e4", "e7e5"]
        assert server.log_path.read_text().count("out of reach") == 1


@needs_redis
def test_a_redis_that_hangs_holds_up_neither_heartbeats_nor_a_shutdown(tmp_path):
    with Redis(tmp_path) as redis, serving("--rooms", redis.url) as server, ExitStack() as stack:
        table = Table(server, clock={"initial_s": 1})
        links = [stack.enter_context(server.connect()) for _ in range(30)]
        for link in links:
            link.sendall(f"GET {table.path}/events HTTP/1.1\r\nHost: x\r\n\r\n".encode())
        wait_for(lambda: server.metric("chess_room_streams") == 30)
        table.play("e4 e5")  # so that the room must be read again while Redis hangs
        redis.process.send_signal(signal.SIGSTOP)
        for link in links:
            with link.makefile("rb") as lines:
                assert b":\n" in lines
        server.process.terminate()
        assert server.process.wait(60) == 0
        assert "graceful timeout" not in server.log_path.read_text()


def test_a_store_that_refuses_writes_is_logged_once(tmp_path):
    with (
        serving("--rooms", f"sqlite:///{tmp_path}/rooms.db", "--max-rooms", "1") as server,
        closing(sqlite3.connect(tmp_path / "rooms.db")) as other,
    ):
        table = Table(server)
        other.execute(
            "CREATE TRIGGER no BEFORE UPDATE ON rooms BEGIN SELECT raise(FAIL, 'no'); END"
        )
        for _ in range(3):
            assert (table.move("e4", 0).status, server.post("/v1/rooms").status) == (503, 503)
        warnings = [each["message"] for each in server.log_entries() if each["level"] == "warning"]
    assert [each.partition(".")[0] for each in warnings] == [
        "The store of rooms is out of reach",
        "The store of rooms is full",
    ]


def test_a_locked_file_spoils_only_writes(tmp_path):
    with (
        serving("--rooms", f"sqlite:///{tmp_path}/rooms.db") as server,
        closing(sqlite3.connect(tmp_path / "rooms.db")) as other,
        ThreadPoolExecutor(1) as pool,
    ):
        table = Table(server)
        other.execute("BEGIN IMMEDIATE")
        move = pool.submit(table.move, "e4", 0)
        time.sleep(0.2)
        assert (table.room()["version"], server.get("/healthz").status) == (2, 200)
        assert not move.done()
        assert move.result().json["code"] == "busy"
        other.rollback()
        assert table.move("e4", 0).status == 200


def test_streams_need_a_key_and_neither_starve_a_server_nor_hold_up_its_shutdown():
    settings = {"SCRIPT_NAME": "/chess", "CHESS_API_KEYS": "key", "CHESS_MAX_STREAMS": "20"}
    key = {"Authorization": "Bearer key"}
    with serving("--rooms", "sqlite:///rooms.db", **settings) as server, ExitStack() as stack:
        table = Table(server, "/chess", key, history=SHUFFLE * 100, draw_rules="off")
        assert server.get(f"{table.path}/events").status == 401
        assert server.get("/chess" + table.room()["url"]).status == 200
        streams = [stack.enter_context(table.events(query="?plies=true")) for _ in range(20)]
        assert {len(next(each)["plies"]) for each in streams} == {400}
        assert server.send("GET", f"{table.path}/events", headers=key).json["code"] == "busy"
        assert b'{lane="streams"} 1.0' in server.send("GET", "/chess/metrics", headers=key).body
        table.play("e4")
        assert {len(next(each)["plies"]) for each in streams} == {401}

        server.process.terminate()
        assert [list(each) for each in streams] == [[]] * 20
        assert server.process.wait(15) == 0  # it would force them after 25 seconds
        log = server.log_path.read_text()
    assert f"/v1/rooms/#{short_hash(table.id)}/move" in log
    assert not any(secret in log for secret in [table.id, *table.seats, "Bearer"])
