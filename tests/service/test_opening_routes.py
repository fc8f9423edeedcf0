from support.contract import answer, problem, send

GRUNFELD = ["d4", "Nf6", "c4", "g6", "Nc3", "d5", "a3"]
NAMED = {"opening": {"eco": "D80", "name": "Grünfeld Defense", "ply": 6}}


def test_post_get_and_a_batch_name_the_opening():
    assert answer("opening", moves=GRUNFELD) == NAMED
    assert send("opening", 200, "GET", query_string={"history": ",".join(GRUNFELD)}) == NAMED
    batch = answer("batch", requests=[{"path": "/v1/opening", "body": {"history": GRUNFELD}}])
    assert batch["responses"] == [{"status": 200, "body": NAMED}]


def test_a_game_without_a_named_position_gets_null():
    assert answer("opening") == {"opening": None}
    assert answer("opening", fen="4k3/8/8/8/8/8/4P3/4K3 w - -") == {"opening": None}


def test_a_bad_game_is_refused():
    assert problem("opening", moves="e4 e4")["code"] == "illegal_move"
