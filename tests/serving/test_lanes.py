import io
import json
import os
import signal
import socket
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest
from flask import Flask

from chess_service import create_blueprint
from chess_service.errors import Busy
from chess_service.http.context import Context
from chess_service.sharing.lanes import Effort, Lane
from support.servers import read_reply, serving, wait_for

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]
ONE_AT_A_TIME = ("--heavy-slots", "1", "--heavy-queue", "0")


@pytest.fixture
def client():
    host = Flask(__name__)
    host.register_blueprint(create_blueprint())
    return host.test_client()


@pytest.fixture
def efforts_of(client, monkeypatch):
    def efforts_of(*request, **options):
        efforts = []

        def run(context, effort, work, is_patient=False):
            if effort is Effort.INSTANT:
                return work()
            efforts.append(effort)
            raise Busy("Full.")

        monkeypatch.setattr(Context, "run", run)
        client.open(*request, **options)
        return efforts or [Effort.INSTANT]

    return efforts_of


def post(path, **members):
    body = json.dumps(members).encode()
    return b"POST %b HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n%b" % (path, len(body), body)


@pytest.mark.parametrize(
    ("path", "members", "effort"),
    [
        ("/v1/legal-moves", {"history": SHUFFLE * 200}, Effort.INSTANT),
        ("/v1/legal-moves", {"history": SHUFFLE * 50, "plies": True}, Effort.INSTANT),
        ("/v1/legal-moves", {"history": SHUFFLE * 200, "plies": True}, Effort.BULKY),
        ("/v1/status", {"history": SHUFFLE * 5000}, Effort.BULKY),
        ("/v1/status", {"history": ["8/8/8/8/8/8/8/K6k w - - 0 1"] * 10_000}, Effort.HEAVY),
        ("/v1/batch", {"requests": [{"body": {"history": SHUFFLE * 20}}] * 100}, Effort.BULKY),
        ("/v1/batch", {"requests": [{"body": {"history": SHUFFLE * 99}}] * 100}, Effort.BULKY),
        ("/v1/ai/move", {"level": 4}, Effort.INSTANT),
        ("/v1/ai/move", {"level": 5}, Effort.BRIEF),
        ("/v1/ai/move", {"level": 6}, Effort.BRIEF),
        ("/v1/ai/move", {"level": 7}, Effort.HEAVY),
        ("/v1/ai/move", {"history": SHUFFLE * 500, "level": 8}, Effort.HEAVY),
    ],
)
def test_size_raises_the_effort_however_the_body_is_sent(efforts_of, path, members, effort):
    assert efforts_of(path, method="POST", json=members) == [effort]
    stream = io.BytesIO(json.dumps(members).encode())
    chunked = {"wsgi.input": stream, "wsgi.input_terminated": True}
    chunked["HTTP_TRANSFER_ENCODING"] = "chunked"
    assert efforts_of(path, method="POST", environ_overrides=chunked) == [effort]


def test_a_long_query_raises_the_effort(efforts_of):
    assert efforts_of("/v1/status?history=" + ",".join(SHUFFLE * 1000)) == [Effort.BULKY]


def occupy_the_slot(server, pool):
    """Of two long searches, one is refused. Gives that refusal, and the other, still running."""
    searches = [pool.submit(server.post, "/v1/ai/analysis", max_time_ms=10_000) for _ in range(2)]
    (refused,), (running,) = wait(searches, return_when=FIRST_COMPLETED)
    return refused.result(), running


def test_all_workers_refuse_heavy_work_while_the_rest_goes_on():
    with ThreadPoolExecutor(8) as pool, serving(*ONE_AT_A_TIME, workers=2) as server:
        refusal, running = occupy_the_slot(server, pool)
        assert (refusal.status, refusal.json["code"]) == (503, "busy")
        assert refusal.headers["Retry-After"] == "1"
        more = pool.map(lambda _: server.post("/v1/ai/move", level=8).status, range(30))
        assert set(more) == {503}
        assert server.post("/v1/legal-moves").status == 200
        assert server.post("/v1/legal-moves", history=SHUFFLE * 1000).status == 200
        assert server.post("/v1/ai/move", level=5).status == 200
        assert b'chess_refusals_total{lane="heavy"} 31.0' in server.get("/metrics").body
        assert not running.done()


def test_a_killed_worker_is_replaced_and_frees_its_slot():
    with ThreadPoolExecutor(2) as pool, serving(*ONE_AT_A_TIME) as server:
        _, running = occupy_the_slot(server, pool)
        (worker,) = server.worker_ids()
        os.kill(worker, signal.SIGKILL)
        assert isinstance(running.exception(), ConnectionError)
        assert server.post("/v1/ai/analysis", depth=2).status == 200


def test_a_handful_of_players_wait_their_turn_and_errors_stay_quiet():
    with serving() as server, ThreadPoolExecutor(8) as pool:
        replies = pool.map(lambda _: server.post("/v1/ai/move", level=8, max_time_ms=50), range(24))
        assert {reply.status for reply in replies} == {200}
        assert server.post("/v1/ai/move", level=8, moves="e5").json["code"] == "illegal_move"
        assert {entry["level"] for entry in server.log_entries()} == {"info"}


def test_searches_stop_when_their_callers_go():
    def abandoned():
        return [each for each in server.log_entries() if each.get("status") == 499]

    with serving("--heavy-slots", "1", "--heavy-queue", "3") as server:
        callers = [server.connect() for _ in range(4)]
        for caller in callers:
            caller.sendall(post(b"/v1/ai/analysis", max_time_ms=10_000))
        assert server.get("/healthz").status == 200
        for caller in callers:
            caller.close()
        wait_for(lambda: len(abandoned()) == 4)
        assert server.post("/v1/ai/analysis", depth=1).status == 200


def test_a_client_that_only_stops_sending_gets_its_whole_search():
    with serving() as server, server.connect() as link:
        link.sendall(post(b"/v1/ai/analysis", max_time_ms=400))
        link.shutdown(socket.SHUT_WR)
        reply = read_reply(link)
    assert reply.status == 200
    assert reply.json["lines"][0]["search"]["pv"]


@pytest.mark.parametrize(
    ("path", "members"), [("move", {"level": 8}), ("analysis", {"depth": 12})], ids=str
)
def test_the_callers_going_reaches_the_search(client, monkeypatch, path, members):
    monkeypatch.setattr(Lane, "run", lambda lane, job, work, _: job.stop.request() or work())
    reply = client.post(f"/v1/ai/{path}", json=members | {"max_time_ms": 10_000}).json
    assert reply.get("lines", [reply])[0]["search"]["truncated"]
