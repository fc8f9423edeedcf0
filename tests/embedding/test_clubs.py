"""Runs the FastAPI and Django examples, each by the command that it and the manual give."""

import json
import sys
from contextlib import closing
from http.client import HTTPConnection

import pytest

from support.manual import PAGES, ROOT
from support.servers import free_port, running

EXAMPLES = ROOT / "docs/examples"
COMMANDS = {
    "fastapi": ("uvicorn fastapi_club:app --timeout-graceful-shutdown 1", "--port={port}"),
    "django": ("python django_club.py runserver", "{port}"),
}


@pytest.fixture(scope="module", params=COMMANDS)
def club(request):
    (command, option), port = COMMANDS[request.param], free_port()
    assert command in (EXAMPLES / f"{request.param}_club.py").read_text()
    assert command in PAGES["docs/embedding.md"]
    program, first, *rest = command.split()
    start = [EXAMPLES / first] if program == "python" else ["-m", program, first]
    arguments = [sys.executable, *start, *rest, option.format(port=port)]
    with running(arguments, port, PYTHONPATH=str(EXAMPLES)) as server:
        yield server


def post(club, path, **members):
    return club.send("POST", path, json.dumps(members), {"Content-Type": "application/json"})


def test_a_visitor_plays_the_ai(club):
    first = post(club, "/ai", moves="Nf3").json
    assert first["game"]["history"] == ["g1f3", first["reply"]["uci"]]
    second = post(club, "/ai", **first["game"], moves="Ng1").json
    assert (len(second["game"]["history"]), second["status"]["turn"]) == (4, "white")
    won = post(club, "/ai", history="e4 f6 d4 g5", moves="Qh5").json
    assert (won["reply"], won["status"]["result"]) == (None, "1-0")


def test_bad_input_is_refused_with_its_cause(club):
    refused = post(club, "/ai", moves="Qh5")
    assert refused.status == 422
    assert b"cannot jump over the pawn on e2" in refused.body
    for body in ("[]", "{", '{"moves": 5}'):
        assert club.send("POST", "/ai", body, {"Content-Type": "application/json"}).status == 422
    unknown = club.get("/rooms/nowhere/events")
    assert (unknown.status, unknown.json["code"]) == (404, "not_found")


def test_two_members_share_a_room(club):
    ann = post(club, "/rooms", name="Ann").json
    room = f"/rooms/{ann['room']['id']}"
    bo = post(club, f"{room}/join", name="Bo").json
    with closing(HTTPConnection("127.0.0.1", club.port, timeout=30)) as link:
        link.request("GET", f"{room}/events")
        with link.getresponse() as stream:
            shown = (json.loads(line[5:]) for line in stream if line.startswith(b"data:"))
            assert next(shown)["players"]["black"] == {"name": "Bo"}
            for ply, (player, move) in enumerate([(ann, "e2e4"), (bo, "c7c5")]):
                post(club, f"{room}/move", seat=player["seat"], move=move, ply=ply)
                assert any(each["game"]["history"][ply:] == [move] for each in shown)
    late = post(club, f"{room}/move", seat=bo["seat"], move="d6", ply=1)
    assert (late.status, late.json["code"]) == (409, "stale")
