"""An analysis as events: under our server, and in a blueprint under others."""

import http.client
import json
import threading
from contextlib import closing, contextmanager

import pytest
from flask import Flask

import chess_ai
from chess_service import create_blueprint
from support.servers import host_site, serving, wait_for

PATH = "/v1/ai/analysis"
EVENTS = {"Accept": "text/event-stream"}
ASKED = {"moves": "d4 d5 c4", "lines": 2, "depth": 7, "max_time_ms": 10_000}


def events_in(body):
    blocks = (block.split("\n") for block in body.decode().split("\n\n") if block.strip(":"))
    return [(name[len("event: ") :], json.loads(data[len("data: ") :])) for name, data in blocks]


def searches(reply):
    return [line["search"] | {"time_ms": 0} for line in reply["lines"]]


@contextmanager
def streaming(server, path, **members):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)) as link:
        link.request("POST", path, json.dumps(members), EVENTS)
        with link.getresponse() as reply:
            yield reply


@pytest.fixture
def client():
    """Under threads, with one slot and no queue."""
    host = Flask(__name__)
    host.register_blueprint(create_blueprint(heavy_slots=1, heavy_queue=0))
    return host.test_client()


def test_each_depth_is_an_event_and_the_reply_is_the_last(client):
    streamed = client.post(PATH, json=ASKED, headers=EVENTS)
    assert (streamed.mimetype, streamed.headers["X-Accel-Buffering"]) == (EVENTS["Accept"], "no")
    *steps, (name, last) = events_in(streamed.data)
    found = [(name, searches(step)[0]["depth"]) for name, step in steps]
    assert found == [("depth", depth) for depth in range(1, 8)]
    assert (name, searches(last)) == ("analysis", searches(client.post(PATH, json=ASKED).json))


@pytest.mark.parametrize("nodes", [1, 5000])
def test_a_depth_that_is_cut_short_is_no_event(client, nodes):
    *steps, (name, last) = events_in(client.post(PATH, json={"nodes": nodes}, headers=EVENTS).data)
    (search,) = searches(last)
    assert (name, search["depth"], search["nodes"]) == ("analysis", len(steps), nodes)


def test_a_refusal_is_an_ordinary_error_and_frees_the_slot(client):
    for members, status in (({"candidates": "e5"}, 422), ({"moves": "f3 e5 g4 Qh4"}, 409)):
        refused = client.post(PATH, json=members, headers=EVENTS)
        assert (refused.status_code, refused.mimetype) == (status, "application/problem+json")


def test_a_stream_that_nobody_reads_holds_no_slot(client):
    with closing(client.post(PATH, json=ASKED, headers=EVENTS)) as unread:
        wait_for(lambda: client.post(PATH, json={"depth": 1}).status_code == 200)
        assert [name for name, _ in events_in(unread.data)] == ["depth"] * 7 + ["analysis"]


def test_the_search_keeps_its_slot_until_its_stream_is_closed(client, monkeypatch):
    steps, ended = chess_ai.analyse_in_steps, threading.Event()

    def without_a_deadline(game, **options):
        yield from steps(game, **options | {"max_time_ms": 10**9})
        ended.set()

    monkeypatch.setattr(chess_ai, "analyse_in_steps", without_a_deadline)
    with closing(client.post(PATH, json={}, headers=EVENTS)):
        assert client.post(PATH, json={}, headers=EVENTS).json["code"] == "busy"
    assert ended.wait(30)


def test_a_failure_midway_is_not_taken_for_an_end(client, monkeypatch):
    def failing(game, **options):
        yield chess_ai.analyse(game, depth=1)
        raise ZeroDivisionError

    monkeypatch.setattr(chess_ai, "analyse_in_steps", failing)
    with pytest.raises(ZeroDivisionError):
        client.post(PATH, json={}, headers=EVENTS).get_data()


def test_our_server_streams_and_serves_others_meanwhile():
    with serving() as server:
        with streaming(server, PATH, max_time_ms=10_000) as reply:
            assert reply.readline() == b"event: depth\n"
            assert server.post("/v1/legal-moves").status == 200
        with streaming(server, PATH, **ASKED) as reply:
            *_, (_, last) = events_in(reply.read())
        assert searches(last) == searches(server.post(PATH, **ASKED).json)
        assert {entry["level"] for entry in server.log_entries()} == {"info"}


@pytest.mark.parametrize("worker", ["--threads 4", "--worker-class gevent --preload"])
def test_a_mounted_search_stops_when_its_caller_goes(worker):
    """The site has one slot and lifts the deadline, so the second gets in only after a stop."""
    with host_site(*worker.split()) as server:
        with streaming(server, f"/chess{PATH}") as reply:
            assert b":\n" in iter(reply.readline, b"")  # a heartbeat, so the depths are slow by now
        with streaming(server, f"/chess{PATH}", **ASKED) as reply:
            assert [name for name, _ in events_in(reply.read())] == ["depth"] * 7 + ["analysis"]
