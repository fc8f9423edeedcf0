"""One caller takes all that it can of a real server, and another is still served."""

import gc
import json
import os
import resource
import signal
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest
import redis

from chess_service import create_app
from chess_service.serving import framing
from support.rooms import STORES, Redis, Table, needs_redis, store_url
from support.servers import read_reply, serving, wait_for

OTHER = "198.51.100.7"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
ROOMS = ("--rooms", "sqlite:///rooms.db")


def long_game(plies):
    return {"history": ("Nf3 Nf6 Ng1 Ng8 " * plies).split()[:plies], "draw_rules": "off"}


def begin(server, links, path, body):
    link = links.enter_context(server.connect())
    head = b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (
        path,
        len(body),
    )
    link.sendall(head + body)
    return link


def statuses(server):
    return [entry.get("status") for entry in server.log_entries()]


@contextmanager
def stopped(pid):
    os.kill(pid, signal.SIGSTOP)
    try:
        yield
    finally:
        os.kill(pid, signal.SIGCONT)


@pytest.mark.parametrize(
    ("path", "members", "count", "logged"),
    [
        ("/v1/ai/analysis", {"max_time_ms": 10_000}, 9, 1),
        ("/v1/ai/game-review", long_game(600), 17, 3),  # two are logged as their streams begin
    ],
)
def test_a_newcomer_is_served_before_long_work_ends(path, members, count, logged):
    with serving() as server, ExitStack() as links:
        for _ in range(count):
            begin(server, links, path.encode(), json.dumps(members).encode())
        wait_for(lambda: sum(each.get("path") == path for each in server.log_entries()) == logged)
        assert 503 in statuses(server)
        before = len(statuses(server))
        brief = {"depth": 1} if "max_time_ms" in members else {"moves": "e4"}
        assert server.called_by(OTHER).post(path, **brief).status == 200
        assert server.log_entries()[before]["client"] == OTHER


def test_newcomers_are_served_by_a_worker_that_has_none_of_the_greedy_requests():
    with serving(workers=2) as server, ExitStack() as links, ThreadPoolExecutor(3) as pool:
        wait_for(lambda: len(server.worker_ids()) == 2)
        first, second = server.worker_ids()
        with stopped(first):
            for _ in range(9):
                begin(server, links, b"/v1/ai/analysis", b'{"max_time_ms": 10000}')
            wait_for(lambda: 503 in statuses(server))
        with stopped(second):
            assert server.post("/v1/ai/analysis", depth=1).status == 503
            others = [server.called_by(f"198.51.100.{number}") for number in range(3)]
            replies = pool.map(lambda each: each.post("/v1/ai/analysis", max_time_ms=100), others)
            assert [reply.status for reply in replies] == [200] * 3


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux has a niceness for each thread")
def test_a_swamping_callers_searches_yield_the_processor_once_there_is_another_caller():
    def nicest():
        threads = Path(f"/proc/{worker}/task").iterdir()
        return max(os.getpriority(os.PRIO_PROCESS, int(each.name)) for each in threads) - os.nice(0)

    with serving() as server, ExitStack() as links:
        (worker,) = server.worker_ids()
        for _ in range(9):
            begin(server, links, b"/v1/ai/analysis", b'{"max_time_ms": 10000}')
        wait_for(lambda: 503 in statuses(server) and nicest() == 5)
        assert server.called_by(OTHER).post("/v1/ai/move", level=5).status == 200
        wait_for(lambda: nicest() == 12)


@pytest.mark.parametrize(
    "filler", [b"$1", b"(d4)" * 20_000 + b" *\n1. e4 "], ids=["glyphs", "games"]
)
def test_an_import_stops_when_its_sender_goes(filler):
    """Each file takes seconds to read."""
    with serving("--heavy-slots", "1", "--heavy-queue", "0") as server:
        with ExitStack() as links:
            file = b"1. e4 " + filler * (5_000_000 // len(filler))
            for _ in range(2):
                begin(server, links, b"/v1/pgn/import?annotations=true", file)
            wait_for(lambda: 503 in statuses(server))  # so the other one has the slot
        wait_for(lambda: 499 in statuses(server))


@pytest.mark.parametrize(
    "sent",
    [
        b"",
        HEALTH,
        HEALTH[:-2],
        b"POST /v1/status HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{",
    ],
)
def test_connections_give_way(sent):
    def allow_few_files():
        resource.setrlimit(resource.RLIMIT_NOFILE, (200, 200))

    with (
        serving("--client-timeout", "60", preexec_fn=allow_few_files) as server,
        server.connect() as modest,
        ExitStack() as links,
    ):
        health = HEALTH.replace(b"Host", b"X-Forwarded-For: %b\r\nHost" % OTHER.encode())
        modest.sendall(health)
        read_reply(modest)
        for _ in range(400):
            links.enter_context(server.connect()).sendall(sent)
        assert server.send_raw(HEALTH).status == 200
        modest.sendall(health)
        assert read_reply(modest).status == 200
        assert {entry["level"] for entry in server.log_entries()} == {"info"}


def test_many_busy_connections_get_no_more_turns_than_one():
    request = b"GET /v1/status HTTP/1.1\r\nHost: x\r\n\r\n"
    with serving() as server, ExitStack() as links:
        greedy = [links.enter_context(server.connect()) for _ in range(500)]
        for link in [*greedy, modest := links.enter_context(server.connect())]:
            link.sendall(HEALTH)
            read_reply(link)
        with stopped(*server.worker_ids()):
            for link in greedy:
                link.sendall(request)
            modest.sendall(request.replace(b"Host", b"X-Forwarded-For: 198.51.100.7\r\nHost"))
        for link in [*greedy, modest]:
            read_reply(link)
        clients = [
            each["client"] for each in server.log_entries() if each.get("path") == "/v1/status"
        ]
    assert clients.index(OTHER) < 100


def test_the_oldest_stream_of_the_caller_with_most_gives_way():
    with serving(*ROOMS, "--max-streams", "3") as server, ExitStack() as stack:
        table = Table(server)
        oldest, *others = (stack.enter_context(table.events()) for _ in range(3))
        others.append(stack.enter_context(table.events(server.called_by(OTHER))))
        assert [room["version"] for room in oldest] == [2]
        assert server.get(f"{table.path}/events").status == 503
        table.play("e4")
        for stream in others:
            assert any(room["version"] == 3 for room in stream)


@pytest.mark.parametrize("plies", [310, 1998])
def test_every_stream_of_a_long_game_gets_a_move(plies):
    with serving(*ROOMS) as server, ExitStack() as stack:
        table = Table(server, **long_game(plies))
        streams = [stack.enter_context(table.events(query="?plies=true")) for _ in range(100)]
        assert {len(next(each)["plies"]) for each in streams} == {plies}
        table.play("e4")
        assert {len(next(each)["plies"]) for each in streams} == {plies + 1}


@pytest.mark.compiled_only
def test_an_idle_stream_keeps_neither_its_last_event_nor_its_room(tmp_path, monkeypatch):
    class Measured(Exception):
        pass

    def follow(count):
        """Opens each stream while all before it are idle."""
        if not count:
            gc.collect()
            raise Measured(tracemalloc.get_traced_memory()[0])
        room = client.post("/v1/rooms", json=long_game(1000 + count)).json["room"]["id"]
        with closing(client.get(f"/v1/rooms/{room}/events?plies=true").response) as pieces:
            waits.append(lambda: follow(count - 1))
            framing.send_reply(len, "200 OK", [], pieces, close=False)

    def wait(follower):
        return follower.has_news or waits.pop()()

    def bytes_with(streams):
        with pytest.raises(Measured) as caught:
            follow(streams)
        return caught.value.args[0]

    monkeypatch.setattr("chess_service.rooms.news.Follower.wait", wait)
    app, waits = create_app(rooms=f"sqlite:///{tmp_path}/rooms.db", access_log=False), []
    client = app.test_client()
    tracemalloc.start()
    try:
        assert (-bytes_with(20) + bytes_with(50)) / 30 < 30_000
    finally:
        tracemalloc.stop()


def rematch(table):
    for seat in table.seats:
        table.post("/act", seat=seat, action="resign")
    replies = [table.post("/act", seat=seat, action="offer_rematch") for seat in table.seats]
    if replies[-1].status == 200:
        table.path = f"/v1/rooms/{replies[-1].json['room']['rematch']}"
    return replies[-1].status


@pytest.mark.parametrize("kind", STORES)
def test_one_caller_cannot_fill_the_store_even_with_rematches(kind, tmp_path):
    with store_url(kind, tmp_path) as url, serving("--rooms", url, "--max-rooms", "40") as server:
        table = Table(server)
        assert [server.post("/v1/rooms").status for _ in range(20)] == [201] * 19 + [503]
        assert [rematch(table) for _ in range(11)] == [200] * 10 + [503]
        others = [Table(server.called_by(OTHER)) for _ in range(10)]
        assert server.called_by("198.51.100.8").post("/v1/rooms").status == 503
        assert others[0].play("e4")
        assert rematch(others[0]) == 200


@needs_redis
def test_a_redis_without_memory_refuses_only_new_rooms(tmp_path):
    with (
        Redis(tmp_path) as store,
        serving("--rooms", store.url, "--max-rooms", "1000") as server,
        redis.Redis.from_url(store.url) as client,
    ):
        table = Table(server.called_by(OTHER))
        client.config_set("maxmemory", 3 * client.info("memory")["used_memory"])
        assert 503 in (server.post("/v1/rooms", **long_game(1990)).status for _ in range(400))
        assert table.server.post("/v1/rooms").status == 201
        client.config_set("maxmemory", 1)
        assert table.server.post("/v1/rooms").status == 503
        assert table.play("f3 e5 g4 Qh4")["status"]["over"]
        assert rematch(table) == 200
