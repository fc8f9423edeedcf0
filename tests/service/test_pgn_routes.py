import pytest

from support.contract import answer, problem, send

FILE = '[White "Zoë"]\n\n1. c4 e5 1-0\n\n[White "Al"]\n\n1. c5 *\n'


@pytest.mark.parametrize("content_type", [None, "application/json", "multipart/form-data"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_is_read_whatever_it_is_labelled(content_type, encoding):
    reply = send("pgn/import", 200, data=FILE.encode(encoding), content_type=content_type)
    assert reply == answer("pgn/import", pgn=FILE)
    good, bad = reply["games"]
    assert (good["tags"], good["san"]) == ({"White": "Zoë"}, ["c4", "e5"])
    assert answer("status", **good["game"])["status"] == good["status"]
    assert (bad["error"]["code"], bad["error"]["line"]) == ("illegal_move", 7)


def test_a_file_may_open_with_a_comment():
    reply = send("pgn/import", 200, data="{Seen at the club} 1. c4 *")
    assert reply["games"][0]["san"] == ["c4"]


@pytest.mark.parametrize("body", [b"", b"no chess here", b"{}", b'{"pgn": ""}'])
def test_a_body_without_a_game(body):
    assert send("pgn/import", 422, data=body)["code"] == "invalid_pgn"


def test_limits_of_a_file():
    assert problem("pgn/import", pgn="c4 * " * 10_001)["code"] == "invalid_request"
    padded = b"1. c4".ljust(5 << 20)
    assert send("pgn/import", 200, data=padded)["games"][0]["san"] == ["c4"]
    assert send("pgn/import", 413, data=padded + b" ")["code"] == "too_large"


def test_a_tag_cannot_break_out_of_its_quotes():
    tags = {"Event": '"]\n[Result "0-1"]\n\n1. d4 *'}
    pgn = answer("pgn/export", moves="c4", tags=tags)["pgn"]
    (found,) = answer("pgn/import", pgn=pgn)["games"]
    assert (found["san"], found["tags"]["Result"]) == (["c4"], "*")
    assert found["tags"]["Event"].split() == tags["Event"].split()
