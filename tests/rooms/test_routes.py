"""The routes in process, with every reply held to `openapi.yaml`."""

import json
from contextlib import closing
from datetime import UTC, datetime, timedelta, timezone

import pytest
import zxingcpp
from flask import Flask
from PIL import Image, ImageOps

from chess_rules import read_pgn
from chess_service import create_app, create_blueprint
from chess_service.api import rooms
from support.contract import answer, client, documented, problem, send

ROUTES = [(each.methods[0], each.path) for each in rooms.OPERATIONS if "rooms" in each.path]
PAIR = {"white": {"name": 'Ann "A"'}, "black": {}}


def create(**members):
    return send("rooms", 201, json=members)


def post(room, route, status=200, **members):
    reply = client().post(f"/v1/rooms/{room['id']}/{route}", json=members)
    assert reply.status_code == status, reply.text
    return documented(f"/v1/rooms/{{id}}/{route}", reply)


def read(room, **query):
    reply = client().get(f"/v1/rooms/{room['id']}", query_string=query)
    return documented("/v1/rooms/{id}", reply)["room"]


def test_a_game_and_its_rematch():
    created = create(name="Ann", colour=" White", clock={"initial_s": 300})
    room, white = created["room"], created["seat"]
    assert room["players"] == {"white": {"name": "Ann"}, "black": None}
    post(room, "move", seat=white, move="f3", ply=0)
    black = post(room, "join")["seat"]
    for ply, move in enumerate(["e5", "g4", "Qh4"], 1):
        room = post(room, "move", seat=[white, black][ply % 2], move=move, ply=ply)["room"]
    assert (room["version"], room["clock"]["running"]) == (6, None)
    assert read(room, plies=1).items() >= answer("legal-moves", **room["game"], plies=True).items()
    assert post(room, "move", 409, seat=white, move="a3", ply=4)["code"] == "game_over"

    offer = post(room, "act", seat=white, action="offer_rematch", version=6)["room"]["offer"]
    assert offer == {"kind": "rematch", "by": "white"}
    rematch = {"id": post(room, "act", seat=black, action="offer_rematch")["room"]["rematch"]}
    assert post(rematch, "join", seat=white)["colour"] == "black"
    assert read(rematch)["players"] == {"white": {"name": None}, "black": {"name": "Ann"}}


def test_an_organiser_pairs_rules_reads_and_deletes():
    starts_at = (datetime.now(UTC) + timedelta(days=1)).replace(microsecond=0)
    later = create(
        players=PAIR, starts_at=starts_at.astimezone(timezone(timedelta(hours=2))).isoformat()
    )
    assert datetime.fromisoformat(later["room"]["starts_at"]) == starts_at
    assert 23 * 3_600_000 < later["room"]["starts_in_ms"] <= 24 * 3_600_000
    move = {"move": "Nc6", "ply": 1}
    assert (
        post(later["room"], "move", 409, seat=later["seats"]["white"], move="e4", ply=0)["code"]
        == "not_started"
    )

    board = create(players=PAIR, history="e4", clock={"initial_s": 60, "increment_s": 2})
    room, secret = board["room"], {"organiser": board["organiser"]}
    assert (room["starts_in_ms"], room["given_plies"]) == (None, 1)
    assert board["urls"]["black"] == f"{room['url']}#seat={board['seats']['black']}"
    assert post(room, "move", seat=board["seats"]["black"], **move)["room"]["times_ms"] == [60_000]
    post(room, "act", 403, organiser=later["organiser"], action="delete")
    post(room, "act", **secret, action="adjudicate", result="0-1")
    pgn = documented("/v1/rooms/{id}/pgn", client().get(f"/v1/rooms/{room['id']}/pgn"))["pgn"]
    (entry,) = read_pgn(pgn, annotations=True)
    assert [node.clock_ms for node in entry.tree] == [None, 60_000]
    tags = {
        "White": 'Ann "A"',
        "Result": "0-1",
        "TimeControl": "60+2",
        "Termination": "Adjudication",
    }
    assert entry.tags.items() >= tags.items()
    assert "?" not in entry.tags["Date"]

    ids = {"ids": f"{room['id']}, none,{later['room']['id']}"}
    states = [
        each and each["state"] for each in send("rooms", 200, "GET", query_string=ids)["rooms"]
    ]
    assert states == ["finished", None, "waiting"]
    post(room, "act", **secret, action="delete")
    assert send("rooms", 200, "GET", query_string=ids)["rooms"][0] is None
    assert send("rooms", 422, "GET", query_string={"ids": "a," * 101})["field"] == "ids"


def test_an_aborted_game_says_so_to_a_move():
    created = create(colour="white")
    post(created["room"], "act", seat=created["seat"], action="abort")
    sent = {"seat": created["seat"], "move": "e4", "ply": 0}
    refusal = post(created["room"], "move", 409, **sent)
    assert (refusal["code"], refusal["detail"]) == ("game_over", "The game was called off.")


def test_each_refusal_is_documented():
    created = create(colour="black")
    room, seat = created["room"], created["seat"]
    post(room, "join")
    for route, status, members, code in [
        ("join", 409, {}, "room_full"),
        ("join", 422, {"seat": "too short"}, "invalid_request"),
        ("move", 403, {"seat": "x", "move": "e4", "ply": 0}, "wrong_seat"),
        ("move", 409, {"seat": seat, "move": "e5", "ply": 1}, "stale"),
        ("move", 422, {"seat": seat, "move": "e5", "ply": 0}, "illegal_move"),
        ("move", 422, {"seat": seat, "move": "e5"}, "invalid_request"),
        ("act", 409, {"seat": seat, "action": "resign", "version": 1}, "stale"),
        ("act", 422, {"seat": seat, "action": "claim_draw"}, "no_claim"),
        ("act", 422, {"seat": seat, "action": "timeout"}, "invalid_request"),
    ]:
        refusal = post(room, route, status, **members)
        assert refusal["code"] == code
        assert seat not in str(refusal)
    assert read(room)["version"] == 2


def test_a_move_out_of_turn_blames_a_member_of_the_request():
    created = create(colour="black")
    refusal = post(created["room"], "move", 422, seat=created["seat"], move="e4", ply=0)
    assert (refusal["reason"]["code"], refusal["field"]) == ("not_your_turn", "move")


@pytest.mark.parametrize("id", ["0" * 32, "none", "%00", "é" * 5000])
def test_an_unknown_room_is_not_found(id):
    assert post({"id": id}, "join", 404)["code"] == "not_found"
    reply = client().get(f"/v1/rooms/{id}/events")
    assert documented("/v1/rooms/{id}/events", reply)["code"] == "not_found"


@pytest.mark.parametrize(
    ("members", "cause"),
    [
        ({"name": "x" * 41}, "at most 40 characters"),
        ({"seat": "x" * 21}, "22 to 256 characters"),
        ({"starts_at": "2030-01-01T00:00:00Z"}, "needs `players`"),
        ({"name": "Ann", "players": PAIR}, "cannot go with `players`"),
        ({"players": {"white": {}}}, "`black` is missing"),
        ({"starts_at": "2030-01-01T00:00:00", "players": PAIR}, "with its offset"),
        ({"starts_at": "9999-01-01t00:00:00z", "players": PAIR}, "within 29 days"),
        ({"colour": "red"}, '"random"'),
        ({"clock": "5+3"}, "must be an object"),
        ({"clock": {"increment_s": 3}}, "`initial_s` is missing"),
        ({"clock": {"initial_s": 0}}, "from 1 to 10800"),
        ({"clock": {"initial_s": 60, "increment_s": 181}}, "from 0 to 180"),
        ({"clock": {"initial_s": 60, "increment": 1}}, "Did you mean `increment_s`?"),
        ({"history": "Nf3 Nf6 Ng1 Ng8 " * 5000, "draw_rules": "off"}, "fewer than 2,000 plies"),
    ],
)
def test_a_bad_room_is_explained(members, cause):
    refusal = problem("rooms", **members)
    assert cause in refusal["detail"]
    assert refusal["field"] == next(iter(members))


def test_the_default_colour_is_either():
    assert {create()["colour"] for _ in range(40)} == {"white", "black"}


def test_a_name_stays_text_on_a_stream():
    name = '<b>"\r\n\ndata: {}\u2028\x00' + "♞" * 23
    room = create(name=name, colour="white", history="e4")["room"]
    with closing(client().get(f"/v1/rooms/{room['id']}/events?plies=true")) as reply:
        version, data, blank = next(reply.response).splitlines()
    assert (reply.mimetype, reply.headers["Cache-Control"]) == ("text/event-stream", "no-store")
    assert (version, blank) == (b"id: 1", b"")
    assert json.loads(data.removeprefix(b"data: ")) == read(room, plies=1)
    assert read(room)["players"]["white"] == {"name": name}


def test_fetching_a_rooms_url_gives_the_page_and_takes_no_seat():
    room = create()["room"]
    page = client().get(room["url"])
    assert (page.status_code, page.mimetype) == (200, "text/html")
    assert read(room) == room


def test_without_a_store_rooms_are_disabled_and_the_service_says_so(monkeypatch):
    monkeypatch.setenv("CHESS_ROOMS", "redis://127.0.0.1:1")
    without = create_app(rooms="none").test_client()
    for method, path in ROUTES:
        reply = without.open(path, method=method)
        assert documented(path, reply)["code"] == "rooms_disabled"
    assert without.get("/v1/features").json == {"rooms": False}
    assert send("features", 200, "GET") == {"rooms": True}


@pytest.mark.filterwarnings("ignore:unclosed database")  # a blueprint lasts as long as its process
def test_a_mounted_blueprint_has_rooms_and_their_limits(tmp_path):
    host = Flask("host")
    blueprint = create_blueprint(rooms=f"sqlite:///{tmp_path}/rooms.db", max_rooms=1, max_streams=1)
    host.register_blueprint(blueprint, url_prefix="/chess")
    caller, seat = host.test_client(), "my own secret, and long enough"
    created = caller.post("/chess/v1/rooms", json={"seat": seat, "colour": "white"})
    path = f"/chess/v1/rooms/{created.json['room']['id']}"
    with closing(caller.get(f"{path}/events")) as stream:
        assert next(stream.response).startswith(b"id: 1\n")
        caller.post(f"{path}/move", json={"seat": seat, "move": "e4", "ply": 0})
        assert next(stream.response).startswith(b"id: 2\n")
        for refused in (caller.get(f"{path}/events"), caller.post("/chess/v1/rooms")):
            assert (refused.status_code, refused.json["code"]) == (503, "busy")
    with closing(caller.head(f"{path}/events")) as again:
        assert again.status_code == 200
    stored = b"".join(each.read_bytes() for each in tmp_path.iterdir())
    assert created.json["room"]["id"].encode() in stored
    assert seat.encode() not in stored


def test_a_seat_gives_its_colour_its_link_and_a_qr_code():
    created = create(colour="black", seat="my own secret/ü, with a full stop.")
    room, seat = created["room"], created["seat"]
    path = f"{room['url']}#seat=my%20own%20secret%2F%C3%BC%2C%20with%20a%20full%20stop%2E"
    assert post(room, "seat", seat=seat) == {"colour": "black", "url": path}

    whole = post(room, "seat", seat=seat, base_url="https://example.com/schäch/")
    assert whole["url"] == f"https://example.com/schäch{path}"
    rows = whole["qr_code"]
    dark = Image.frombytes("L", (len(rows),) * 2, bytes(255 * int(x) for x in "".join(rows)))
    picture = ImageOps.scale(ImageOps.invert(ImageOps.expand(dark, 4)), 4, Image.NEAREST)
    assert zxingcpp.read_barcode(picture).text == whole["url"]

    assert post(room, "seat", 422, seat=seat, base_url="♞" * 256)["field"] == "base_url"
    assert post(room, "seat", 403, seat=seat[:-1])["code"] == "wrong_seat"
    assert read(room) == room
