"""`language` on every route that takes it."""

import json
import subprocess
import sys

import pytest

from chess_service.api import OPERATIONS
from support.contract import answer, client, problem, send

ABOUT_A_GAME = [each for each in OPERATIONS if each.request and "fen" in each.request.fields]


def moves_in(reply):
    if isinstance(reply, dict):
        if "piece" in reply and "uci" in reply:
            yield reply
        reply = list(reply.values())
    for each in reply if isinstance(reply, list) else ():
        yield from moves_in(each)


@pytest.mark.parametrize("operation", ABOUT_A_GAME, ids=lambda each: each.path)
def test_any_request_about_a_game_takes_it(operation):
    members = {"moves": "Sf3 Sf6", "language": "de"}
    more = {"move": "Sc3", "plies": True, "depth": 2, "action": "agree_draw", "by": "white"}
    members |= {name: more[name] for name in more.keys() & operation.request.fields}
    method, route = operation.methods[0], operation.path.removeprefix("/v1/")
    place = "json" if method == "POST" else "query_string"
    for move in moves_in(send(route, operation.status, method, **{place: members})):
        assert move["local_san"] == move["san"].translate(str.maketrans("QRBN", "DTLS"))
    assert send(route, 422, method, **{place: members | {"language": "xx"}})["field"] == "language"


def test_only_a_stated_language_adds_local_san():
    assert "local_san" not in answer("move", move="Nf3")["move"]
    assert answer("move", move="Nf3", language="en")["move"]["local_san"] == "Nf3"
    asked = send("validate", 200, json={"move": "Nf4"}, headers={"Accept-Language": "de"})
    assert asked == answer("validate", move="Nf4")


def test_a_problem_has_a_local_reason_and_an_english_detail():
    refused = problem("move", move="Cf4", language="es")
    assert refused["reason"]["message"] == "Ningún caballo blanco puede ir a f4."
    assert refused["detail"] == "No white knight can move to f4."


def test_levels_imports_and_links():
    assert (
        send("ai/levels", 200, "GET", query_string={"language": "fr"})["levels"][5]["name"]
        == "Maître"
    )
    (entry,) = send("pgn/import", 200, data="1. Cf3 *", query_string={"language": "es"})["games"]
    assert (entry["san"], entry["status"]["last_move"]["local_san"]) == (["Nf3"], "Cf3")
    token = answer("links", **entry["game"])["token"]
    opened = client().get(f"/v1/links/{token}?language=de").json
    assert opened["status"]["last_move"]["local_san"] == "Sf3"


def test_a_batch_gives_its_language_to_entries_without_one():
    bodies = [{"move": "Sf3"}, {"move": "Cf3", "language": "fr"}]
    requests = [{"path": "/v1/move", "body": body} for body in bodies]
    responses = answer("batch", requests=requests, language="de")["responses"]
    assert [each["body"]["move"]["local_san"] for each in responses] == ["Sf3", "Cf3"]


def test_each_player_of_a_room_has_a_language_of_their_own():
    fen = "7k/8/8/8/8/8/R7/4K3 w - -"
    created = send("rooms", 201, json={"fen": fen, "colour": "white", "language": "de"})
    path = f"/v1/rooms/{created['room']['id']}"
    move = {"seat": created["seat"], "move": "Re2", "ply": 0}
    assert client().post(f"{path}/move", json=move | {"language": "xx"}).status_code == 422
    for _ in range(2):
        assert client().post(f"{path}/move", json=move | {"language": "fr"}).status_code == 200
    for query, local_san in [("?language=es", "Re2"), ("", None), ("?language=de", "Ke2")]:
        last = client().get(path + query).json["room"]["status"]["last_move"]
        assert (last["uci"], last.get("local_san")) == ("e1e2", local_san)
    with client().get(f"{path}/events?language=fr") as stream:
        event = next(stream.response).partition(b"data: ")[2]
    assert json.loads(event)["status"]["last_move"]["local_san"] == "Re2"
    early = client().post(f"{path}/move", json=move | {"ply": 1, "move": "e2e3", "language": "de"})
    assert early.json["reason"]["message"] == "Schwarz ist am Zug, nicht Weiß."


def test_a_review_has_local_notes_in_standard_pgn():
    review = answer("ai/game-review", moves="f3 e5 g4 Dh4", language="de")
    assert review["plies"][2]["notes"][0]["message"].startswith("Schwarz kann die Dame von d8")
    assert "Schwarz kann" in review["pgn"]
    assert "Qh4#" in review["pgn"]


def test_the_review_command_reads_english_or_the_language():
    command = [sys.executable, "-m", "chess_service", "review", "--language", "fr", "-"]
    written = subprocess.check_output(
        command, input=b"1. f3 e5 2. g4 Dh4 0-1 1. f3 e5 2. g4 Qh4 0-1"
    )
    words = " ".join(written.decode().split())
    assert words.count("Les Noirs peuvent jouer la dame") == words.count("Qh4# 0-1") == 2
