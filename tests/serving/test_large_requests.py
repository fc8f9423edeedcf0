"""Long replies stream, and a worker holds only so much for its clients."""

import contextlib
import json
import socket

import pytest

from chess_service import create_app
from support.servers import read_reply, serving, wait_for

MIB = 1 << 20
LONG_GAME = {"history": "Nf3 Nf6 Ng1 Ng8 " * 500, "draw_rules": "off", "plies": True}
BATCH = {"requests": [{"path": "/v1/legal-moves", "body": LONG_GAME}, {"path": "/v1/none"}] * 2}
UPLOAD = b"POST /v1/pgn/import HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % (5 * MIB)


@pytest.fixture(scope="module")
def server():
    with serving("--client-timeout", "60") as server:
        yield server
        assert "error" not in {entry["level"] for entry in server.log_entries()}


def request_for(batch, version=b"1.1"):
    body = json.dumps(batch).encode()
    head = b"POST /v1/batch HTTP/%b\r\nHost: x\r\nConnection: keep-alive\r\n" % version
    return head + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def test_a_long_batch_streams_and_leaves_the_connection_usable(server):
    alone = server.post("/v1/legal-moves", **LONG_GAME).json
    with server.connect() as link:
        for _ in range(2):
            link.sendall(request_for(BATCH))
            reply = read_reply(link)
            assert reply.headers["Transfer-Encoding"] == "chunked"
            assert [each["status"] for each in reply.json["responses"]] == [200, 422] * 2
            assert reply.json["responses"][2]["body"] == alone


def test_a_stream_for_an_old_client_ends_with_its_connection(server):
    reply = server.send_raw(request_for(BATCH, b"1.0"))
    assert (reply.headers["Connection"], reply.headers["Transfer-Encoding"]) == ("close", None)
    assert len(reply.json["responses"]) == 4


def test_a_large_import_has_its_length_and_is_refused_as_a_whole(server):
    reply = server.send("POST", "/v1/pgn/import", b"1. c4 e5 *\n" * 1000)
    assert (len(reply.json["games"]), len(reply.body)) == (
        1000,
        int(reply.headers["Content-Length"]),
    )
    assert server.send("POST", "/v1/pgn/import", b"1. c4 *\n" * 10_001).status == 422


def test_bodies_in_hand_are_bounded_shared_and_freed(server):
    def status_of_an_upload(caller=server):
        return caller.send("POST", "/v1/pgn/import", b"1. c4 *".ljust(5 * MIB)).status

    def is_full_after_another_stall():
        """A fixed number might not fill it, since uploads that race can all be refused."""
        stack.enter_context(server.connect()).sendall(UPLOAD + b" " * (5 * MIB - 1))
        return status_of_an_upload() == 503

    with contextlib.ExitStack() as stack:
        wait_for(is_full_after_another_stall)
        assert status_of_an_upload(server.called_by("198.51.100.7")) == 200
        assert server.post("/v1/status").status == 200
        assert b'chess_refusals_total{lane="memory"} 0.0' not in server.get("/metrics").body
    wait_for(lambda: status_of_an_upload() == 200)


def test_replies_that_nobody_reads_are_bounded_and_freed(server):
    entry = {"path": "/v1/legal-moves", "body": LONG_GAME | {"history": LONG_GAME["history"] * 10}}
    statuses = []
    with contextlib.ExitStack() as stack:
        for _ in range(8):
            link = stack.enter_context(socket.socket())
            link.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            link.connect(("127.0.0.1", server.port))
            link.sendall(request_for({"requests": [entry] * 3}))
            statuses.append(link.recv(12, socket.MSG_WAITALL)[-3:])
    assert (statuses[0], statuses[-1]) == (b"200", b"503")
    wait_for(lambda: server.post("/v1/batch", requests=[entry] * 2).status == 200)


def test_long_headers_are_bounded_and_freed(server):
    head = b"GET /healthz HTTP/1.1\r\nHost: x\r\n" + (b"A: " + b"a" * 8000 + b"\r\n") * 90
    with contextlib.ExitStack() as stack:
        for _ in range(5):
            stack.enter_context(server.connect()).sendall(head)
        wait_for(lambda: server.send_raw(head + b"\r\n").status == 503)
        assert server.get("/healthz").status == 200
    wait_for(lambda: server.send_raw(head + b"\r\n").status == 200)


def test_a_stream_that_is_read_or_closed_frees_its_place():
    client = create_app().test_client()
    batch = {"requests": [{"path": "/v1/status", "body": {"fen": " " * 9000}}]}
    for _ in range(70):
        assert client.post("/v1/batch", json=batch).json["responses"]
        client.post("/v1/batch", json=batch).close()
