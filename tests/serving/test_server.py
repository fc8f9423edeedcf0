"""The real server, spoken to in raw bytes."""

import contextlib
import os
import select
import signal
import socket
import subprocess
import sys
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest

from chess_service import create_app
from support.servers import Server, read_reply, serving, wait_for

POST = b"POST /v1/status HTTP/1.1\r\nHost: x\r\n"
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
HEALTH = b"GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"
MIB = 1 << 20

REFUSED = {
    "long URL": (b"GET /" + b"a" * 40_000 + b" HTTP/1.1\r\n\r\n", 414, "too_large"),
    "long header": (POST + b"Cookie: " + b"a" * 9000 + b"\r\n\r\n", 431, "too_large"),
    "many headers": (POST + b"A: b\r\n" * 101 + b"\r\n", 431, "too_large"),
    "repeated header": (POST + b"Accept: %b\r\n" % (b"a," * 4000) * 2 + b"\r\n", 431, "too_large"),
    "space in URL": (b"GET /v1/status?moves=e4 e5 HTTP/1.1\r\n\r\n", 400, "invalid_request"),
    "not HTTP": (b"\x16\x03\x01<script>\r\n\r\n", 400, "invalid_request"),
    "bad length": (POST + b"Content-Length: -1\r\n\r\n", 400, "invalid_request"),
    "unknown coding": (POST + b"Transfer-Encoding: x\r\n\r\n", 400, "invalid_request"),
    "bad chunk size": (CHUNKED + b"zz\r\n{}\r\n0\r\n\r\n", 400, "invalid_json"),
    "overlong chunk": (CHUNKED + b"1\r\n{}\r\n0\r\n\r\n", 400, "invalid_json"),
    "bad trailer": (CHUNKED + b"2\r\n{}\r\n0\r\nno colon\r\n\r\n", 400, "invalid_json"),
    "promised too much": (POST + b"Content-Length: 9999999999\r\n\r\n", 413, "too_large"),
    "sent too much": (
        POST + b"Connection: close\r\nContent-Length: %d\r\n\r\n" % (9 * MIB) + b" " * 9 * MIB,
        413,
        "too_large",
    ),
}


@pytest.fixture(scope="module", params=["parser in C", "parser in Python"])
def server(request, tmp_path_factory):
    modules = tmp_path_factory.mktemp("modules")
    if request.param == "parser in Python":  # as where the portable wheel is installed
        (modules / "gunicorn_h1c.py").write_text("raise ImportError")
    with serving("--client-timeout", "2", PYTHONPATH=str(modules)) as server:
        yield server
        assert "error" not in {entry["level"] for entry in server.log_entries()}


@pytest.mark.parametrize("name", REFUSED)
def test_every_refusal_is_a_short_problem(server, name):
    data, status, code = REFUSED[name]
    reply = server.send_raw(data)
    assert (reply.status, reply.json["status"], reply.json["code"]) == (status, status, code)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert reply.headers["Access-Control-Allow-Origin"] == "*"
    assert reply.headers["X-Request-ID"]
    assert len(reply.body) < 300


def test_an_endless_url_is_refused(server):
    """The parser in C cannot tell it from endless headers."""
    reply = server.send_raw(b"GET /" + b"a" * MIB)
    assert (reply.status, reply.json["code"]) in [(414, "too_large"), (431, "too_large")]


def test_a_long_game_fits_in_a_url(server):
    history = "%2C".join(["g1f3", "g8f6", "f3g1", "f6g8"] * 1000)
    assert server.get(f"/v1/status?history={history}").json["status"]["repetitions"] == 1001


def test_a_connection_outlives_unread_bodies_and_replies_without_one(server):
    with server.connect() as link:
        link.sendall(b"POST /nowhere HTTP/1.1\r\nHost: x\r\nContent-Length: 3\r\n\r\nabc")
        assert read_reply(link).status == 404
        link.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 2\r\n\r\n")
        assert link.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        link.sendall(b"{}")
        assert read_reply(link).status == 200
        link.sendall(HEALTH.replace(b"GET", b"HEAD") + HEALTH + b"GET /healthz HTTP/1.0\r\n\r\n")
        rest = b"".join(iter(lambda: link.recv(MIB), b""))
    assert (rest.count(b"HTTP/1.1 200 OK"), rest.count(b'{"status":"ok"}')) == (3, 2)


def test_the_application_sees_the_path_and_headers_as_they_were_meant(server):
    def get(path, headers=b""):
        return server.send_raw(b"GET %b HTTP/1.1\r\nHost: x\r\n%b\r\n" % (path, headers))

    assert get(b"/v1/st%61tus?moves=e4").json["status"]["turn"] == "black"
    assert get(b"http://x/v1/status").status == 200
    assert "/é" in get(b"/%C3%A9").json["detail"]
    reply = get(b"/healthz", b"X_Request_ID: forged\r\nSCRIPT_NAME: /healthz\r\n")
    assert reply.status == 200
    assert reply.headers["X-Request-ID"] != "forged"
    tags = [b'"a"', get(b"/").headers["ETag"].encode(), b'"b"']
    assert get(b"/", b"".join(b"If-None-Match: %b\r\n" % tag for tag in tags)).status == 304


def test_an_old_client_is_not_told_to_continue(server):
    with server.connect() as link:
        link.sendall(POST.replace(b"1.1", b"1.0") + b"Expect: 100-continue\r\n\r\n")
        assert link.recv(100).startswith(b"HTTP/1.1 200 OK")


def test_files_arrive_whole_and_can_be_revalidated(server):
    reply = server.get("/docs/swagger-ui-bundle.js")
    assert len(reply.body) == int(reply.headers["Content-Length"]) > MIB
    again = {"If-None-Match": reply.headers["ETag"]}
    assert server.send("GET", "/docs/swagger-ui-bundle.js", headers=again).status == 304


def test_stalled_clients_block_nobody_and_are_cut_off(server):
    halves = [b"", POST + b"Ho", POST + b"Content-Length: 9\r\n\r\n{", CHUNKED + b"9\r\n{"] * 25
    with contextlib.ExitStack() as stack:
        idle = stack.enter_context(server.connect())
        idle.sendall(HEALTH)
        read_reply(idle)
        stalled = [stack.enter_context(server.connect()) for _ in halves]
        for link, half in zip(stalled, halves, strict=True):
            link.sendall(half)
        assert server.post("/v1/status").status == 200
        assert select.select(stalled, [], [], 0)[0] == []
        for link, half in zip(stalled, halves, strict=True):
            if half.endswith(b"{"):
                assert read_reply(link).json["code"] == "invalid_json"
            assert link.recv(1) == b""
        idle.sendall(HEALTH)
        assert read_reply(idle).status == 200


def test_trickling_does_not_extend_the_deadline(server):
    with server.connect() as link:
        link.sendall(POST + b"Content-Length: 100\r\n\r\n")
        while not select.select([link], [], [], 0.1)[0]:
            link.sendall(b" ")
        assert read_reply(link).status == 400


def test_a_client_that_stops_reading_is_cut_off(server):
    with socket.socket() as link:
        link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
        link.settimeout(30)
        link.connect(("127.0.0.1", server.port))
        requests = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: x\r\n\r\n" * 500_000
        with pytest.raises(ConnectionError):
            link.sendall(requests)


def test_shutdown_finishes_the_request_in_hand_and_waits_for_no_idle_client():
    one_slot = ("--heavy-slots", "1", "--heavy-queue", "0")
    with serving(*one_slot) as server, server.connect() as idle, ThreadPoolExecutor(2) as pool:
        idle.sendall(HEALTH)
        read_reply(idle)
        searches = [pool.submit(server.post, "/v1/ai/analysis", max_time_ms=1500) for _ in range(2)]
        _, (in_hand,) = wait(searches, return_when=FIRST_COMPLETED)
        server.process.send_signal(signal.SIGTERM)
        assert in_hand.result().status == 200
        assert server.process.wait(60) == 0
        assert {entry["level"] for entry in server.log_entries()} == {"info"}
        assert list(server.log_path.parent.iterdir()) == [server.log_path]


def test_ctrl_c_stops_it_without_a_traceback():
    with serving(workers=2) as server:
        wait_for(lambda: len(server.worker_ids()) == 2)
        assert server.post("/v1/ai/analysis", depth=2).status == 200
        os.killpg(server.process.pid, signal.SIGINT)
        assert server.process.wait(60) == 0
        assert "Traceback" not in server.log_path.read_text()


STOP_THE_FIRST_WORKER_AT_BIRTH = """
import os, pathlib, signal

def stop():
    if not (born := pathlib.Path(__file__).with_name("born")).exists():
        born.write_text(str(os.getpid()))
        os.kill(os.getpid(), signal.{})

os.register_at_fork(after_in_child=stop)
"""


@pytest.mark.parametrize("name", ["SIGQUIT", "SIGTERM"])
def test_a_worker_that_is_still_starting_can_be_stopped(tmp_path, name):
    (tmp_path / "sitecustomize.py").write_text(STOP_THE_FIRST_WORKER_AT_BIRTH.format(name))
    with serving(workers=1, PYTHONPATH=str(tmp_path)) as server:
        first = int((tmp_path / "born").read_text())
        wait_for(lambda: first not in server.worker_ids())


def test_it_can_be_mounted_under_a_prefix():
    with serving(SCRIPT_NAME="/chess") as server:
        assert server.get("/chess/v1/status").status == 200
        assert server.get("/chess/").status == 200
        assert server.get("/v1/status").json["code"] == "not_found"
        assert server.get("/chess?game=1").headers["Location"] == "/chess/?game=1"
        assert server.get("/chess/docs/").headers["Location"] == "../docs"


@pytest.mark.parametrize("kind", ["gthread", "gevent"])
def test_the_application_keeps_its_settings_and_limits_under_another_server(kind, monkeypatch):
    monkeypatch.setenv("CHESS_HEAVY_SLOTS", "1")
    monkeypatch.setenv("CHESS_HEAVY_QUEUE", "0")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        command = [sys.executable, "-m", "gunicorn", "chess_service:create_app()", "--threads=4"]
        command += [f"--bind=fd://{listener.fileno()}", f"-k{kind}", "--no-control-socket"]
        process = subprocess.Popen(command, pass_fds=[listener.fileno()])
        server = Server(listener.getsockname()[1], process, None)
    with process, ThreadPoolExecutor(2) as pool:
        try:
            assert server.send_raw(REFUSED["bad chunk size"][0]).json["code"] == "invalid_json"
            replies = pool.map(lambda _: server.post("/v1/ai/analysis", max_time_ms=1000), range(2))
            assert sorted(reply.status for reply in replies) == [200, 503]
        finally:
            process.terminate()


def test_a_failure_of_the_applications_own_files_is_no_hang_up(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "from chess_service.serving import logs\n"
        "logs.log_request = lambda environ, *_: environ['QUERY_STRING'] and open('/no/such/file')"
    )
    with serving(PYTHONPATH=str(tmp_path)) as server:
        assert server.get("/v1/status?moves=e4").json["code"] == "internal_error"
        assert "FileNotFoundError" in server.log_entries()[-1]["exception"]


def test_a_chunked_body_that_the_server_withholds_is_refused():
    client = create_app().test_client()
    reply = client.post(
        "/v1/status", headers={"Transfer-Encoding": "chunked"}, json={"moves": "e4"}
    )
    assert (reply.status_code, reply.json["code"]) == (411, "invalid_request")
