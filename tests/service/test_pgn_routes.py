import pytest

from support.contract import answer, problem, send

FILE = '[White "Zoë"]\n\n1. c4 e5 1-0\n\n[White "Al"]\n\n1. c5 *\n'


@pytest.mark.parametrize("content_type", [None, "application/json", "multipart/form-data"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_file_is_read_whatever_it_is_labelled(content_type, encoding):
    reply = send("pgn/import", 200, data=FILE.encode(encoding), content_type=content_type)
    good, bad = reply["games"]
    if encoding == "cp1252":
        assert "Windows-1252" in good["warnings"].pop()["detail"]
    assert reply == answer("pgn/import", pgn=FILE)
    assert (good["tags"], good["san"]) == ({"White": "Zoë"}, ["c4", "e5"])
    assert answer("status", **good["game"])["status"] == good["status"]
    assert (bad["error"]["code"], bad["error"]["line"]) == ("illegal_move", 7)


@pytest.mark.parametrize(
    ("charset", "query"), [("windows-1251", ""), ("latin1", "encoding=cp1251")]
)
def test_a_file_may_name_its_encoding(charset, query):
    file, label = '[White "Пётр"] c4 *'.encode("cp1251"), f"text/plain; charset={charset}"
    (game,) = send("pgn/import", 200, data=file, content_type=label, query_string=query)["games"]
    assert (game["tags"], game["warnings"]) == ({"White": "Пётр"}, [])
    wrong = send("pgn/import", 422, data=file, content_type="text/plain; charset=x")
    assert wrong["field"] == "encoding"


@pytest.mark.compiled_only
def test_export_takes_the_largest_tree_that_import_gives():
    pgn = "e4" + "(d4 {[%clk 0:00:01] é\n\nb} d5 c4)" * 9_999 + "e5 c3"
    (game,) = answer("pgn/import", pgn=pgn, annotations=True)["games"]
    assert answer("pgn/export", tree=game["tree"])["pgn"].count("é\n\nb}") == 9_999
    game["tree"] += [{"san": "d5"}]
    assert "at most 30000 moves" in problem("pgn/export", tree=game["tree"])["detail"]


def test_a_review_takes_a_tree_as_export_does():
    tree = [{"san": "f3", "comment": "Mine", "score_cp": 5}, {"san": "e5"}]
    members = {"tree": tree, "comment": "Intro", "ending": {"action": "agree_draw"}}
    pgn = answer("ai/game-review", **members)["pgn"]
    (game,) = answer("pgn/import", pgn=pgn, annotations=True)["games"]
    assert (game["comment"], game["status"]["result"]) == ("Intro", "1/2-1/2")
    assert (game["tree"][0]["comment"][:4], game["tree"][0]["score_cp"]) == ("Mine", 5)
    assert "{Intro} 1. e4" in answer("ai/game-review", moves="e4", comment="Intro")["pgn"]
    assert problem("ai/game-review", tree=[{"san": "e5"}])["code"] == "illegal_move"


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


def test_annotations_come_in_and_go_out():
    pgn = "{Hello} 1. c4! {[%clk 0:01:00] calm} (1. e4 -- 2. Ke3) e5 ) 1-0"
    reply = send("pgn/import", 200, data=pgn, query_string="annotations=true")
    assert reply == answer("pgn/import", pgn=pgn, annotations=True)
    (game,) = reply["games"]
    variation = [{"san": "e4", "uci": "e2e4"}, {"san": "--", "uci": "0000"}]
    notes = {"comment": "calm", "nags": [1], "clock_ms": 60_000, "variations": [variation]}
    assert game["tree"][0] == {"san": "c4", "uci": "c2c4", **notes}
    assert {warning["code"] for warning in game["warnings"]} == {"illegal_move", "stray_mark"}
    assert answer("pgn/import", pgn=pgn)["games"][0].keys() == game.keys() - {"tree", "comment"}

    resigned = {"action": "resign", "by": "black"}
    written = answer("pgn/export", tree=game["tree"], comment=game["comment"], ending=resigned)
    movetext = "{Hello} 1. c4 $1 {[%clk 0:01:00] calm} (1. e4 --) 1... e5 1-0"
    assert written["pgn"].splitlines()[-2] == movetext


def test_a_tree_starts_at_fen_and_is_ended_after_its_last_move():
    tree = [{"san": san} for san in ["Kd8", "Ra2", "Ke8", "Ra1"] * 2]
    members = {"fen": "4k3/8/8/8/8/8/8/R3K3 b - - 0 7", "draw_rules": "fide", "tree": tree}
    pgn = answer("pgn/export", **members, ending={"action": "claim_draw"})["pgn"]
    assert pgn.splitlines()[-2].startswith("7... Kd8 8. Ra2")
    assert pgn.endswith("11. Ra1 1/2-1/2\n\n")
    assert problem("pgn/export", **members, moves="Kd8")["field"] == "moves"


@pytest.mark.parametrize("query", ["annotations=maybe", "anotations=true", "pgn=e4"])
def test_a_wrong_query_beside_a_file(query):
    assert send("pgn/import", 422, data="1. c4", query_string=query)["code"] == "invalid_request"


def test_a_huge_game_gives_up_its_turn_however_it_ends():
    """Otherwise the next would wait for ever."""
    padding = " " * 500_000
    assert problem("pgn/import", pgn=f"{padding}no game")["code"] == "invalid_pgn"
    games = answer("pgn/import", pgn=f"1. c4{padding}* " * 2)["games"]
    assert [game["san"] for game in games] == [["c4"], ["c4"]]
