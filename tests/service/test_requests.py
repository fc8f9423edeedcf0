"""How bodies and queries are read, alone and inside another application."""

import gzip
import json

import pytest
from flask import Flask, request
from hypothesis import given, settings
from hypothesis import strategies as st

from chess_rules.notation import typography
from chess_service import create_app, create_blueprint
from chess_service.api import OPERATIONS
from support import invariants
from support.contract import answer, client, documented, problem, send
from support.games import BUSY, json_values, mangled

BODY = '{"moves": ["c4"]}'
RULES = [each for each in OPERATIONS if "POST" in each.methods and "/ai/" not in each.path]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("content_type", [None, "text/plain", "application/x-www-form-urlencoded"])
def test_a_body_is_json_whatever_it_is_labelled(encoding, content_type):
    reply = send("status", 200, data=BODY.encode(encoding), content_type=content_type)
    assert reply["status"]["turn"] == "black"


def test_empty_means_absent():
    expected = answer("status")
    assert send("status", 200, data=b"") == send("status", 200, data=b" \r\n") == expected
    assert answer("status", fen="", history=[], ending=None, variant=[]) == expected


def test_a_whole_number_may_have_a_point():
    assert answer("undo", moves="c4 c5", count=2.0) == answer("legal-moves")


@pytest.mark.parametrize(
    "body",
    [
        b"{",
        b"moves=c4",
        b"\xff",
        b"[" * 50_000,
        b'{"fen": "\\ud800"}',
        b'{"a": %s}' % (b"9" * 5000),
    ],
    ids=lambda body: ascii(body[:12]),
)
def test_a_body_that_is_not_json(body):
    assert send("status", 400, data=body)["code"] == "invalid_json"


@pytest.mark.parametrize(
    ("route", "members", "field", "words"),
    [
        ("status", {"move_s": "c4"}, "move_s", "Did you mean `moves`"),
        ("status", {"game": {}}, "game", "top level"),
        ("status", {"x" * 100_000: 1}, "x" * 64, "not a known member"),
        ("status", {"fen": 1}, "fen", "must be text"),
        ("status", {"moves": ["c4"] * 20_001}, "moves", "20000"),
        ("status", {"variant": "960"}, "variant", '"chess960"'),
        ("move", {}, "move", "is missing"),
        ("legal-moves", {"plies": "yes"}, "plies", "true or false"),
        ("legal-moves", {"square": "i9"}, "square", "a1"),
        ("end", {"action": "resign"}, "by", "is missing"),
        ("undo", {}, "count", "only 0 plies"),
    ],
)
def test_a_bad_member_is_named(route, members, field, words):
    found = problem(route, **members)
    assert (found["code"], found["field"]) == ("invalid_request", field)
    assert words in found["detail"]
    invariants.check_message(found["detail"])


def test_no_member_is_passed_over():
    assert "commas" in send("status", 422, "GET", query_string="moves=c4&moves=c5")["detail"]
    assert "body" in send("status", 422, query_string="moves=c4")["detail"]
    assert "object" in send("status", 422, json=["c4"])["detail"]


def test_the_size_limit():
    body = BODY.encode().ljust(1 << 20)
    assert send("status", 200, data=body)["status"]["turn"] == "black"
    assert send("status", 413, data=body + b" ")["code"] == "too_large"


@pytest.mark.parametrize("value", [b"[]", b"{}", b"0", b"[" * 500 + b"]" * 500], ids=len)
@pytest.mark.parametrize("route", ["status", "pgn/import"])
def test_too_many_values_are_refused_unparsed(route, value):
    body = b'{"a":[%b0' % ((value + b",") * (1_000_000 // (len(value) + 1)))
    assert "values" in send(route, 413, data=body)["detail"]


def test_brackets_and_commas_in_a_text_are_no_values():
    text = '[Event "a\\\\"]\n1. c4 {' + '[%clk "1"], ' * 300_000 + "} *"
    assert answer("pgn/import", pgn=text)["games"][0]["san"] == ["c4"]


@pytest.mark.parametrize("move", ["e4", {"from": "g1", "to": "f3"}], ids=str)
def test_the_densest_batch_is_within_the_limits(move):
    count = (1 << 20) // 100 // (len(json.dumps(move, separators=(",", ":"))) + 2) - 10
    entry = {"path": "/v1/status", "body": {"moves": [move] * count}}
    body = json.dumps({"requests": [entry] * 100}, separators=(",", ":"))
    assert len(send("batch", 200, data=body)["responses"]) == 100


@pytest.mark.parametrize("headers", [{}, {"Content-Encoding": "gzip"}])
@pytest.mark.parametrize("route", ["status", "pgn/import"])
def test_a_compressed_body_is_named(route, headers):
    assert "gzip" in send(route, 400, data=gzip.compress(b"{}"), headers=headers)["detail"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_pgn_within_json_keeps_its_letters(encoding):
    body = json.dumps({"pgn": '[White "Müller 🙂"] 1. c4 *'}, ensure_ascii=False).encode(encoding)
    assert send("pgn/import", 200, data=body)["games"][0]["tags"] == {"White": "Müller 🙂"}


def test_a_range_past_the_end_of_a_file():
    reply = client().get("/docs/start.js", headers={"Range": "bytes=999999-"})
    assert (reply.status_code, reply.json["status"]) == (416, 416)
    assert reply.headers["Content-Range"].startswith("bytes */")


def test_unknown_routes_and_methods_are_problems():
    missing, wrong = client().get("/v1/nothing"), client().get("/v1/move")
    invariants.check_reply(missing)
    assert (missing.json["code"], wrong.json["code"]) == ("not_found", "method_not_allowed")
    assert "POST" in wrong.headers["Allow"]


@settings(max_examples=200)
@given(st.sampled_from(RULES), st.data())
def test_any_members_get_a_documented_reply(operation, data):
    words = st.sampled_from([BUSY, "c4", "g1", "white", "fide", "resign", "/v1/status"])
    names = st.sampled_from(sorted(operation.request.fields))
    members = operation.example | data.draw(st.dictionaries(names, json_values(words), max_size=2))
    reply = client().post(operation.path, json=members)
    invariants.check_reply(reply)
    documented(operation.path, reply)


@settings(max_examples=200)
@given(st.sampled_from(RULES), st.data())
def test_any_body_gets_a_documented_reply(operation, data):
    text = data.draw(mangled([json.dumps(operation.example)], '{}[]",:\\1'))
    reply = client().post(operation.path, data=text.encode(errors="surrogatepass"))
    invariants.check_reply(reply)
    documented(operation.path, reply)


@pytest.fixture
def host():
    app = Flask("host")
    app.config["MAX_CONTENT_LENGTH"] = 4 << 20
    app.post("/upload")(lambda: {"size": len(request.data), "a": 1})
    app.register_error_handler(404, lambda error: ("the host's page", 404))
    configuration = dict(app.config)
    app.register_blueprint(create_blueprint(), url_prefix="/chess")
    assert app.config == configuration
    return app


def test_mounted_routes_keep_their_replies_errors_and_limits(host):
    post = host.test_client().post
    assert post("/chess/v1/status", data=BODY).json == answer("status", moves="c4")
    assert post("/chess/v1/move", json={"move": "c5"}).json == problem("move", move="c5")
    assert post("/chess/v1/ai/move", json={"level": 1}).json["status"]["turn"] == "black"
    assert post("/chess/v1/status", data=b" " * (2 << 20)).json["code"] == "too_large"
    assert post("/chess/v1/pgn/import", data=b"1. c4".ljust(5 << 20)).status_code == 200


def test_mounting_changes_nothing_for_the_host(host):
    visitor = host.test_client()
    assert visitor.post("/upload", data=b" " * (2 << 20)).text == '{"a":1,"size":2097152}\n'
    assert visitor.get("/nothing").text == "the host's page"


@pytest.mark.parametrize("change", ["header", "body", "status", "closing"])
def test_a_host_may_change_a_reply(host, change):
    closed = []

    @host.after_request
    def alter(response):
        match change:
            case "header":
                response.location = "/café"
            case "body":
                response.response = [response.get_data(as_text=True)]
            case "status":
                response.status_code = 204
            case "closing":
                response.call_on_close(lambda: closed.append(True))
        return response

    with host.test_client().post("/chess/v1/status", data=BODY) as reply:
        assert (b'"turn":"black"' in reply.data) == (change != "status")
        assert reply.location == ("/caf%C3%A9" if change == "header" else None)
    assert bool(closed) == (change == "closing")
    assert host.test_client().head("/chess/v1/status").data == b""


def test_a_host_may_read_the_body_first(host):
    seen = []
    host.before_request(lambda: seen.append(request.get_data(as_text=True)))
    assert host.test_client().post("/chess/v1/status", data=BODY).json["status"]["turn"] == "black"
    assert seen == [BODY]


@pytest.mark.parametrize(
    ("path", "member"),
    [("rooms", "colour"), ("rooms/0/act", "action"), ("end", "action"), ("status", "variant")],
)
def test_a_word_is_bounded_before_it_is_tidied(path, member, tmp_path, monkeypatch):
    tidied = []
    monkeypatch.setattr(typography, "plain", lambda text: tidied.append(len(text)) or text)
    app = create_app(rooms=f"sqlite:///{tmp_path}/rooms.db")
    sent = {member: "a" + "\u0301\u0316" * 50_000} | ({"seat": "s"} if "act" in path else {})
    assert app.test_client().post(f"/v1/{path}", json=sent).json["field"] == member
    assert max(tidied, default=0) < 100
