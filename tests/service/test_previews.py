"""What a chat program sees of a link."""

from html.parser import HTMLParser

import pytest

from chess_rules import Game, write_link
from chess_service import board_svg, create_app
from support.contract import client

SHUFFLE = "Nf3 Nf6 Ng1 Ng8 "


def tags_of(reply):
    tags = {}

    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            found = dict(attributes)
            if tag == "meta":
                tags[found.get("property", found.get("name"))] = found.get("content")

    assert reply.status_code == 200
    Reader().feed(reply.text.partition("</head>")[0])
    return tags


def drawing_of(tags):
    return client().get(tags["og:image"].replace(".png", ".svg")).text


@pytest.mark.parametrize(
    ("game", "title", "last_move", "bottom"),
    [
        (Game(), "White to move", "", "white"),
        (Game(moves="e4 f6 Qh5"), "Black to move", "2. Qh5+", "black"),
        (Game(moves="f3 e5 g4 Qh4"), "Black won", "2... Qh4#", "white"),
        (Game(moves="e4").end("resign", by="black"), "White won", "1. e4", "white"),
        (Game(history=SHUFFLE * 400 + "Nf3"), "The game was drawn", "801. Nf3", "white"),
        (
            Game("4k3/8/8/8/8/8/8/1K5R w K - 0 1", variant="chess960", moves="O-O"),
            "Black to move",
            "1. O-O",
            "black",
        ),
    ],
)
def test_a_link_shows_its_board(game, title, last_move, bottom):
    tags = tags_of(client().get(f"/?game={write_link(game)}"))
    assert tags["og:title"] == title
    assert last_move in tags["og:description"]
    assert len(tags["og:image"]) < 250
    assert drawing_of(tags) == board_svg(game, orientation=bottom, size=int(tags["og:image:width"]))


def test_the_picture_is_a_png():
    tags = tags_of(client().get("/"))
    assert tags["twitter:image"] == tags["og:image"]
    assert client().get(tags["og:image"]).mimetype == tags["og:image:type"] == "image/png"


@pytest.mark.parametrize(
    ("script_name", "headers", "base"),
    [
        ("", {}, "http://inner:8000"),
        ("/chess", {"X-Forwarded-Proto": "https", "Host": "a.org"}, "https://a.org/chess"),
        ("/chess", {"X-Forwarded-Prefix": "/chess/"}, "http://inner:8000/chess"),
        (
            "",
            {
                "X-Forwarded-Proto": "https, http",
                "X-Forwarded-Host": "a.org:8443, proxy",
                "X-Forwarded-Prefix": "/games/chess",
            },
            "https://a.org:8443/games/chess",
        ),
        ("", {"Forwarded": 'for=x;Proto=https;host="a.org:81", proto=http'}, "https://a.org:81"),
        ("", {"X-Forwarded-Proto": "data", "X-Forwarded-Host": '"><b>'}, 'http://"><b>'),
    ],
)
def test_the_pictures_url_is_the_one_that_the_visitor_can_reach(script_name, headers, base):
    reply = client().get("/", base_url=f"http://inner:8000{script_name}", headers=headers)
    assert tags_of(reply)["og:image"].startswith(f"{base}/v1/board.png?")
    assert reply.headers["Cache-Control"] == "no-cache"


@pytest.mark.parametrize("token", ["1", "<b>", "é" * 3000], ids=["short", "markup", "long"])
def test_a_damaged_link_still_opens_the_page(token):
    assert "og:image" not in tags_of(client().get("/", query_string={"game": token}))


def test_a_room_shows_its_players_and_board_and_gives_no_seat_away(monkeypatch, tmp_path):
    monkeypatch.setenv("CHESS_ROOMS", f"sqlite:///{tmp_path}/rooms.db")
    service, name = create_app().test_client(), '"><script>{0}&amp;'
    made = service.post("/v1/rooms", json={"name": name, "colour": "white"}).json
    url, route = made["room"]["url"], f"/v1/rooms/{made['room']['id']}"
    page = service.get(url)
    assert "<script>{0}" not in page.text
    assert tags_of(page)["og:title"] == f"{name} invites you to play chess"
    assert drawing_of(tags_of(page)) == board_svg(Game(), orientation="black", size=800)
    shuffled = service.post("/v1/rooms", json={"variant": "chess960"}).json["room"]["url"]
    assert tags_of(service.get(shuffled))["og:title"] == "An invitation to play Chess960"

    assert service.post(f"{route}/join").json["colour"] == "black"
    service.post(f"{route}/move", json={"seat": made["seat"], "move": "e4", "ply": 0})
    tags = tags_of(service.get(url, headers={"If-None-Match": page.headers["ETag"]}))
    assert tags["og:title"] == f"{name} against Black"
    assert tags["og:description"] == "Black to move. The last move was 1. e4."
    assert drawing_of(tags) == board_svg(Game(moves="e4"), size=800)

    for without_the_room in (service.get("/?room=%00%ff"), client().get(url)):
        assert "og:image" not in tags_of(without_the_room)


def test_with_keys_a_preview_tells_nothing(monkeypatch):
    monkeypatch.setenv("CHESS_API_KEYS", "secret")
    closed = create_app().test_client()
    tags = tags_of(closed.get(f"/?game={write_link(Game(moves='e4'))}"))
    assert tags == tags_of(closed.get("/"))
    assert "og:image" not in tags
