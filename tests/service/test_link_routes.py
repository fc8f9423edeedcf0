"""Links, the board's picture, and the play page's files."""

import re
from xml.etree import ElementTree

import pytest

from support.contract import answer, client, documented, problem, send

SVG = "{http://www.w3.org/2000/svg}"


def opened(token, **query):
    return documented("/v1/links/{token}", client().get(f"/v1/links/{token}", query_string=query))


def picture(**query):
    return ElementTree.fromstring(send("board.svg", 200, "GET", query_string=query))


def place(element):
    return int(element.get("x")) // 100, int(element.get("y")) // 100


def marks(root, fill):
    return {place(each) for each in root.findall(f"{SVG}rect") if each.get("fill") == fill}


def test_a_link_opens_as_the_turn_of_its_game():
    game = {"history": "e4 e5", "draw_rules": "fide", "ending": {"action": "agree_draw"}}
    link = answer("links", **game)
    assert opened(link["token"], plies="true") == answer("legal-moves", **game, plies=True)
    assert link["url"] == f"/?game={link['token']}"


def test_bad_links():
    assert opened(answer("links")["token"][:-1])["code"] == "invalid_link"
    assert problem("links", history=["Nc3", "Nc6", "Nb1", "Nb8"] * 501)["field"] == "history"


@pytest.mark.parametrize(
    ("orientation", "queen", "origin", "king", "labels"),
    [
        ("white", (7, 3), (3, 7), (4, 0), "8a7b6c5d4e3f2g1h"),
        ("black", (0, 4), (4, 0), (3, 7), "1h2g3f4e5d6c7b8a"),
    ],
)
def test_the_picture_shows_pieces_last_move_and_check(orientation, queen, origin, king, labels):
    root = picture(moves="e4,f6,Qh5", orientation=orientation)
    placed = {place(each): each.get("href") for each in root.iter(f"{SVG}use")}
    assert (len(placed), placed[queen], placed[king]) == (32, "#wq", "#bk")
    assert set(placed.values()) == {f"#{each.get('id')}" for each in root.iterfind(f"*/{SVG}g")}
    assert marks(root, "#f2cd4b") == {origin, queen}
    assert marks(root, "url(#check)") == {king}
    assert "".join(each.text for each in root.iter(f"{SVG}text")) == labels


def test_castling_in_chess960_marks_where_the_king_lands():
    root = picture(fen="4k3/8/8/8/8/8/8/1K5R w K - 0 1", variant="chess960", moves="O-O")
    assert marks(root, "#f2cd4b") == {(1, 7), (6, 7)}


@pytest.mark.parametrize(
    ("query", "code"), [({"orientation": "up"}, "invalid_request"), ({"fen": "<a>"}, "invalid_fen")]
)
def test_a_bad_picture_request(query, code):
    assert send("board.svg", 422, "GET", query_string=query)["code"] == code


def test_the_page_has_a_strict_policy_and_its_files_are_served():
    with client().get("/") as page:
        policy = page.headers["Content-Security-Policy"]
        files = re.findall(r'(?:href|src)="(play/[^"]+)"', page.text)
    assert set(re.findall(r" ([^ ;]+)(?:;|$)", policy)) == {"'none'", "'self'"}
    assert "unsafe" not in policy
    assert files
    for name in files:
        with client().get(f"/{name}") as reply:
            assert reply.status_code == 200


@pytest.mark.parametrize("path", ["pieces/wx.svg", "scripts/none.js", "scripts/../../../page.py"])
def test_other_files_are_not_served(path):
    assert client().get(f"/play/{path}").json["code"] == "not_found"
