import io
import json
import os
import signal
import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest
from flask import Flask

from chess_service.blueprint import build_blueprint
from chess_service.operation import Effort
from chess_service.serving import admission
from chess_service.serving.settings import Settings
from support.servers import serving

SHUFFLE = ["g1f3", "g8f6", "f3g1", "f6g8"]
ONE_AT_A_TIME = ("--heavy-slots", "1", "--heavy-queue", "0")


def efforts_of(*request, **options):
    efforts = []
    host = Flask(__name__)
    host.register_blueprint(build_blueprint(lambda effort, work: efforts.append(effort) or {}))
    host.test_client().open(*request, **options)
    return efforts


@pytest.mark.parametrize(
    ("path", "members", "effort"),
    [
        ("/v1/legal-moves", {"history": SHUFFLE * 200}, Effort.INSTANT),
        ("/v1/legal-moves", {"history": SHUFFLE * 50, "plies": True}, Effort.INSTANT),
        ("/v1/legal-moves", {"history": SHUFFLE * 200, "plies": True}, Effort.BULKY),
        ("/v1/status", {"history": SHUFFLE * 5000}, Effort.BULKY),
        ("/v1/status", {"history": ["8/8/8/8/8/8/8/K6k w - - 0 1"] * 10_000}, Effort.HEAVY),
        ("/v1/batch", {"requests": [{"body": {"history": SHUFFLE * 20}}] * 100}, Effort.BULKY),
        ("/v1/ai/move", {"history": SHUFFLE * 500, "level": 8}, Effort.HEAVY),
    ],
)
def test_size_raises_the_effort_however_the_body_is_sent(path, members, effort):
    assert efforts_of(path, method="POST", json=members) == [effort]
    stream = io.BytesIO(json.dumps(members).encode())
    chunked = {"wsgi.input": stream, "wsgi.input_terminated": True}
    chunked["HTTP_TRANSFER_ENCODING"] = "chunked"
    assert efforts_of(path, method="POST", environ_overrides=chunked) == [effort]


def test_a_long_query_raises_the_effort():
    assert efforts_of("/v1/status?history=" + ",".join(SHUFFLE * 1000)) == [Effort.BULKY]


def test_a_lane_runs_some_queues_some_and_refuses_the_rest():
    lane = admission.lanes(Settings(heavy_slots=1, heavy_queue=2))[Effort.HEAVY]
    go, running, most = threading.Event(), [], []

    def work():
        running.append(1)
        go.wait(30)
        most.append(len(running))
        running.pop()

    with ThreadPoolExecutor(4) as pool:
        (refused,), admitted = wait(
            [pool.submit(lane.run, work) for _ in range(4)], return_when=FIRST_COMPLETED
        )
        go.set()
    assert isinstance(refused.exception(), admission.Busy)
    assert [each.exception() for each in admitted] == [None] * 3
    assert most == [1, 1, 1]


@pytest.mark.parametrize("effort", [Effort.BRIEF, Effort.HEAVY])
def test_waiting_has_an_end_and_failures_leak_no_place(monkeypatch, effort):
    monkeypatch.setattr(admission, "MAX_WAIT_S", 0.01)
    lane = admission.lanes(Settings(heavy_slots=1, heavy_queue=1))[effort]
    for _ in range(3):
        with pytest.raises(admission.Busy):
            lane.run(lambda: lane.run(list))
    assert lane.run(lambda: "done") == "done"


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
