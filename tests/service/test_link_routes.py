"""Links, and the play page's files."""

import re

import pytest

from support.contract import answer, client, documented, problem


def opened(token, **query):
    return documented("/v1/links/{token}", client().get(f"/v1/links/{token}", query_string=query))


def test_a_link_opens_as_the_turn_of_its_game():
    game = {"history": "e4 e5", "draw_rules": "fide", "ending": {"action": "agree_draw"}}
    link = answer("links", **game)
    assert opened(link["token"], plies="true") == answer("legal-moves", **game, plies=True)
    assert link["url"] == f"/?game={link['token']}"


def test_bad_links():
    assert opened(answer("links")["token"][:-1])["code"] == "invalid_link"
    assert problem("links", history=["Nc3", "Nc6", "Nb1", "Nb8"] * 501)["field"] == "history"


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
