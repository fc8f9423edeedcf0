"""The service behind deploy/nginx.conf."""

import os
import re
import signal
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait
from contextlib import ExitStack

import pytest
from werkzeug.exceptions import NotFound
from werkzeug.serving import make_server

from support.nginx import CONFIGURATION, needs_nginx, proxy_before
from support.servers import serving, wait_for

ONE_SLOT = ("--heavy-slots", "1", "--heavy-queue", "0")

pytestmark = needs_nginx


@pytest.fixture(scope="module")
def replica():
    with serving(*ONE_SLOT) as server:
        yield server


@pytest.fixture
def proxy(replica, tmp_path):
    with proxy_before([replica], tmp_path) as server:
        yield server


def test_no_request_fails_when_a_replica_is_killed_during_a_game(replica, tmp_path):
    with (
        serving(*ONE_SLOT) as doomed,
        proxy_before([doomed, replica], tmp_path) as proxy,
        ThreadPoolExecutor(1) as pool,
    ):
        game = play(proxy, {}, 10)
        # The replicas take turns, so one of the next requests is in its hands when it dies.
        os.killpg(doomed.process.pid, signal.SIGSTOP)
        rest = pool.submit(play, proxy, game, 10)
        wait([rest], timeout=0.3)
        os.killpg(doomed.process.pid, signal.SIGKILL)
        assert len(rest.result()["history"]) == 20
        tried = {entry["replicas"] for entry in proxy.log_entries()}
    assert f"127.0.0.1:{doomed.port}, 127.0.0.1:{replica.port}" in tried


def play(proxy, game, plies):
    for _ in range(plies):
        reply = proxy.post("/v1/ai/move", **game, level=4, seed=1)
        assert reply.status == 200
        game = reply.json["game"]
    return game


def test_a_busy_replica_passes_a_search_on(replica, tmp_path):
    with (
        ThreadPoolExecutor(2) as pool,
        serving(*ONE_SLOT) as busy,
        proxy_before([busy, replica], tmp_path) as proxy,
    ):
        searches = [pool.submit(busy.post, "/v1/ai/analysis", max_time_ms=10_000) for _ in range(2)]
        wait(searches, return_when=FIRST_COMPLETED)
        assert proxy.post("/v1/ai/analysis", depth=2).status == 200
        assert [entry.get("status") for entry in busy.log_entries()].count(503) == 2


def test_a_request_keeps_its_id_from_proxy_to_replica(proxy, replica):
    request_id = proxy.get("/v1/status").headers["X-Request-ID"]
    wait_for(lambda: proxy.log_entries())
    assert proxy.log_entries()[-1]["request_id"] == request_id
    assert replica.log_entries()[-1]["request_id"] == request_id


def test_a_preview_names_the_proxy(proxy):
    assert f'content="{proxy.url}/v1/board.png?'.encode() in proxy.get("/").body


def test_the_services_own_limits_fit_through(proxy):
    history = ",".join(["g1f3", "g8f6", "f3g1", "f6g8"] * 1500)
    assert proxy.get(f"/v1/status?history={history}").status == 200
    assert proxy.send("POST", "/v1/pgn/import", b"1. e4 *".ljust(5 << 20)).status == 200


def test_its_own_refusals_are_problems(proxy):
    large = proxy.send("POST", "/v1/status", headers={"Content-Length": str(6 << 20)})
    long = proxy.get("/" + "a" * 40_000)
    for reply, status, code in [
        (large, 413, "too_large"),
        (long, 414, "too_large"),
        (proxy.get("/metrics"), 404, "not_found"),
    ]:
        assert (reply.status, reply.json["status"], reply.json["code"]) == (status, status, code)
        assert reply.headers["Content-Type"] == "application/problem+json"
        assert reply.headers["Access-Control-Allow-Origin"] == "*"


def test_a_class_can_open_the_page_from_one_address(proxy):
    files = re.findall(r'="(play/[^"]+)"', proxy.get("/").body.decode())
    with ThreadPoolExecutor(6) as pool:
        replies = pool.map(proxy.get, [f"/{name}" for name in files] * 10)
        assert {reply.status for reply in replies} == {200}
    assert proxy.get("/v1/status").status == 200


def test_a_page_finds_its_files_among_replicas_of_another_release(replica, tmp_path):
    other_release = make_server("127.0.0.1", 0, NotFound())
    with ThreadPoolExecutor(1) as pool:
        pool.submit(other_release.serve_forever, 0.01)
        try:
            with proxy_before([other_release] * 4 + [replica], tmp_path) as proxy:
                files = re.findall(r'="(play/[^"]+)"', replica.get("/").body.decode())
                assert {proxy.get(f"/{name}").status for name in files[:10]} == {200}
        finally:
            other_release.shutdown()


def test_one_address_cannot_flood_it(proxy):
    replies = (proxy.post("/v1/status") for _ in range(5000))
    refusal = next(reply for reply in replies if reply.status != 200)
    assert (refusal.status, refusal.json["code"]) == (503, "busy")
    assert refusal.headers["Retry-After"] == "1"


def test_behind_a_tls_proxy_each_visitor_is_a_caller(proxy, replica, tmp_path):
    greedy = (proxy.called_by(f"2001:db8::{n:x}").get("/v1/links/secret") for n in range(5000))
    assert any(reply.status == 503 for reply in greedy)
    assert proxy.called_by("203.0.113.9, 2001:db8:0:1::7").get("/v1/status").status == 200
    assert replica.log_entries()[-1]["client"] == "2001:db8:0:1::/64"
    assert not [log for log in tmp_path.glob("*.log") if "secret" in log.read_text()]


def test_uploads_that_trickle_take_only_their_callers_share(proxy):
    upload = b"POST /%b HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"
    with ExitStack() as stack:
        # More than the limit, since the first probe may briefly take the place of one.
        for _ in range(220):
            stack.enter_context(proxy.connect()).sendall(upload % b"play/file")
        wait_for(lambda: proxy.get("/v1/status").status == 503)
        assert proxy.send_raw(upload % b"v1/status").status == 503
        assert proxy.called_by("198.51.100.7").get("/v1/status").status == 200


def test_all_tries_together_fit_in_the_timeout_that_the_manual_advises():
    text = CONFIGURATION.read_text()
    limits = dict(re.findall(r"proxy_(connect|read|next_upstream)_timeout (\d+)s", text))
    assert len(limits) == 3
    assert sum(map(int, limits.values())) < 30
