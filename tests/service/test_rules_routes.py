import pytest

from chess_rules import Game
from support.contract import answer, problem, send
from support.games import BUSY, SHUFFLE
from support.servers import serving

MATE = "g4 e6 f3 Qh4"


def test_a_turn_has_all_that_a_board_needs():
    turn = answer("legal-moves", fen=BUSY, moves="O-O-O a1=Q+", plies=True)
    game = Game(BUSY, moves="O-O-O a1=Q+")
    assert turn["game"] == {"fen": game.fen, "history": ["e1c1", "a2a1q"], "start_fen": BUSY}
    assert (turn["status"]["check_square"], turn["status"]["checkers"]) == ("c1", ["a1"])
    assert [move["san"] for move in turn["legal_moves"]] == ["Kc2", "Bxa1"]
    assert turn["dests"] == {"c1": ["c2"], "c3": ["a1"]}
    assert [ply["check_square"] for ply in turn["plies"]] == [None, "c1"]


def test_square_keeps_one_piece():
    turn = answer("legal-moves", fen=BUSY, square="d5")
    assert (len(turn["legal_moves"]), turn["dests"]) == (2, {"d5": ["c6", "d6"]})
    assert "plies" not in turn


def test_get_takes_the_same_members():
    query = {"fen": BUSY, "moves": "O-O-O,a1=Q+", "draw_rules": "fide", "plies": "true"}
    expected = answer("legal-moves", **query | {"plies": True})
    assert send("legal-moves", 200, "GET", query_string=query) == expected
    assert send("status", 200, "GET") == answer("status")


def test_the_position_is_given_by_post_get_and_batch():
    fen = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"
    found = answer("position", fen=fen)
    assert found == Game(fen).position.to_dict()
    assert (found["pieces"]["e2"]["pinned_by"], found["material"]["black"]) == ("e8", 5)
    assert send("position", 200, "GET", query_string={"fen": fen}) == found
    batch = answer("batch", requests=[{"path": "/v1/position", "body": {"fen": fen}}])
    assert batch["responses"] == [{"status": 200, "body": found}]


def test_validate_answers_either_way():
    assert answer("validate", move="c4")["move"]["uci"] == "c2c4"
    assert answer("validate", move="c4", by="black")["reason"]["code"] == "not_your_turn"
    assert answer("validate", moves=MATE, move="a3")["reason"]["code"] == "game_over"


def test_a_game_sent_back_loses_nothing():
    game = {"fen": "1r2k3/8/8/8/8/8/8/5KR1 w Kq - 3 9", "variant": "chess960", "draw_rules": "fide"}
    moved = answer("move", **game, move={"from": "f1", "to": "g1"})
    assert moved["move"]["castling"] == {"king_to": "g1", "rook_from": "g1", "rook_to": "f1"}
    ended = answer("end", **moved["game"], action="resign", by="black")
    assert answer("legal-moves", **ended["game"]) == ended
    assert answer("undo", **ended["game"]) == answer("legal-moves", **game)


def test_a_claim_with_an_announced_move():
    game = {"history": (SHUFFLE * 2)[:-1], "draw_rules": "fide"}
    (claim,) = answer("status", **game)["status"]["claims"]
    assert problem("end", **game, action="claim_draw")["code"] == "no_claim"
    ended = answer("end", **game, moves=[claim["move"]], action="claim_draw")
    assert ended["status"]["termination"] == "threefold_repetition"


@pytest.mark.parametrize(
    ("route", "members"),
    [
        ("move", {"move": "a3"}),
        ("end", {"action": "agree_draw"}),
        ("status", {"moves": "a3"}),
        ("ai/move", {}),
        ("ai/analysis", {}),
        ("ai/predict", {}),
        ("ai/hint", {}),
        ("ai/review", {"move": "a3"}),
        ("ai/draw-offer", {"by": "white"}),
    ],
)
def test_a_finished_game_comes_back_with_the_refusal(route, members):
    found = problem(route, 409, history=MATE, **members)
    assert (found["game"], found["game_status"]["winner"]) == (Game(moves=MATE).to_dict(), "black")


def test_problems_carry_what_a_frontend_shows():
    found = problem("move", moves="c4 c5", move="c5")
    assert (found["field"], found["reason"]["squares"]) == ("move", ["c5"])
    assert problem("status", history="c4 c5 c5")["index"] == 2
    assert problem("status", history="c4", fen=BUSY)["code"] == "history_mismatch"
    found = problem("status", fen="k7/8/8/8/8/8/8/K7 w K -")
    assert found["suggested_fen"] == "k7/8/8/8/8/8/8/K7 w - - 0 1"


def test_a_batch_answers_as_single_requests_do():
    requests = [
        {"path": "/v1/move", "body": {"move": "c4", "plies": True}},
        {"path": "/v1/status", "body": {"fen": "?"}},
        {"path": "/v1/move", "body": {"moves": MATE, "move": "a3"}},
        {"path": "/v1/legal-moves"},
        {"path": "/v1/validate", "body": {"move": "c5"}},
    ]
    responses = answer("batch", requests=requests)["responses"]
    assert [response["status"] for response in responses] == [200, 422, 409, 200, 200]
    for request, response in zip(requests, responses, strict=True):
        route = request["path"].removeprefix("/v1/")
        assert send(route, response["status"], json=request.get("body", {})) == response["body"]


@pytest.mark.parametrize(
    "entry", [None, {}, {"path": "/v1/ai/move"}, {"path": "/v1/status", "body": "{}"}]
)
def test_a_bad_entry_spoils_no_other(entry):
    bad, good = answer("batch", requests=[entry, {"path": "/v1/status"}])["responses"]
    assert (bad["body"]["code"], good["status"]) == ("invalid_request", 200)


def test_a_batch_holds_a_hundred_requests():
    assert len(answer("batch", requests=[{"path": "/v1/status"}] * 100)["responses"]) == 100
    assert problem("batch", requests=[{"path": "/v1/status"}] * 101)["field"] == "requests"


def test_a_whole_game_through_gunicorn():
    with serving() as server:
        turn = server.post("/v1/legal-moves").json
        while not turn["status"]["over"]:
            if turn["status"]["turn"] == "white":
                reply = server.post("/v1/move", **turn["game"], move=turn["legal_moves"][-1])
            else:
                reply = server.post("/v1/ai/move", **turn["game"], level=4, seed=1)
            assert reply.status == 200, reply.body
            turn = reply.json
        pgn = server.post("/v1/pgn/export", **turn["game"]).json["pgn"]
        (imported,) = server.send("POST", "/v1/pgn/import", pgn.encode()).json["games"]
    assert imported["game"]["history"] == turn["game"]["history"]
    assert imported["status"]["result"] == turn["status"]["result"] != "*"
