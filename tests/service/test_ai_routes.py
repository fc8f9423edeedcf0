import pytest

from chess_ai import predict
from chess_rules import Game
from support.contract import answer, problem, send

MATE_IN_ONE = "g4 e6 f3"


def test_a_move_comes_with_the_turn_after_it():
    reply = answer("ai/move", moves=MATE_IN_ONE, level=1, plies=True)
    assert (reply["move"]["san"], reply["status"]["winner"]) == ("Qh4#", "black")
    assert (reply["search"]["mate"], reply["search"]["score_cp"]) == (-1, None)
    assert (reply["level"], len(reply["plies"])) == (1, 4)


def test_the_echoed_seed_repeats_the_move():
    first = answer("ai/move", moves="c4", level=2)
    again = answer("ai/move", moves="c4", level=2, seed=first["seed"])
    assert (again["move"], again["search"]["nodes"]) == (first["move"], first["search"]["nodes"])


def test_a_rating_stands_in_for_a_level():
    casual = send("ai/levels", 200, "GET")["levels"][2]
    named = answer("ai/move", moves="c4", level=3, elo=None, seed=5)
    rated = answer("ai/move", moves="c4", level=None, elo=casual["elo"], seed=5)
    assert (rated["move"], rated["level"], rated["elo"]) == (named["move"], 3, named["elo"])
    between = answer("ai/move", moves="c4", elo=casual["elo"] + 50)
    assert (between["level"], between["elo"]) == (3, casual["elo"] + 50)
    assert answer("ai/move", moves=MATE_IN_ONE)["level"] == 4
    assert answer("ai/draw-offer", moves=MATE_IN_ONE, by="white", elo=900) == {"accept": False}


@pytest.mark.parametrize(("route", "more"), [("ai/move", {}), ("ai/draw-offer", {"by": "white"})])
def test_a_level_and_a_rating_together_are_refused(route, more):
    refusal = problem(route, level=4, elo=1500, **more)
    assert (refusal["code"], refusal["field"]) == ("invalid_request", "elo")


def test_levels_are_listed_in_order():
    levels = send("ai/levels", 200, "GET")["levels"]
    assert [level["level"] for level in levels] == list(range(1, 9))


def test_analysis_gives_different_lines_best_first():
    lines = answer("ai/analysis", moves=MATE_IN_ONE, lines=3, depth=3)["lines"]
    assert lines[0]["search"]["pv_san"] == ["Qh4#"]
    assert len({line["move"]["uci"] for line in lines}) == 3


def test_analysis_takes_candidates_and_nodes_in_an_ended_game():
    asked = {"moves": "e4 e5", "ending": {"action": "resign", "by": "white"}, "nodes": 5000}
    sound, losing = answer("ai/analysis", **asked, candidates=["Ba6", "a2a3"], lines=3)["lines"]
    assert (sound["move"]["san"], losing["move"]["san"]) == ("a3", "Ba6")
    assert sound["search"]["nodes"] == 5000
    assert losing["search"]["win_chance"] < 30 < sound["search"]["win_chance"]
    refusal = problem("ai/analysis", **asked, candidates="a3 e5")
    assert [refusal[name] for name in ("code", "field", "index")] == [
        "illegal_move",
        "candidates",
        1,
    ]


def test_a_prediction_is_the_librarys():
    reply = answer("ai/predict", moves="e4 d5", rating=900, language="de")
    assert reply == predict(Game(moves="e4 d5", language="de"), 1100).to_dict()
    assert answer("ai/predict")["rating"] == 1500


def test_the_coach():
    assert answer("ai/hint", moves=MATE_IN_ONE)["theme"] == "mate"
    review = answer("ai/review", moves="g4 e6", move="f3")
    assert (review["verdict"], review["reply"]["san"]) == ("blunder", "Qh4#")
    assert answer("ai/draw-offer", moves=MATE_IN_ONE, by="white") == {"accept": False}


@pytest.mark.parametrize(
    ("route", "name", "values"),
    [
        ("ai/move", "level", [0, 9, 1.5, "4", True]),
        ("ai/move", "elo", [0, 299, 3401, 1500.5, "1500", True]),
        ("ai/move", "seed", [-1, 2**32]),
        ("ai/move", "max_time_ms", [9, 10_001]),
        ("ai/analysis", "lines", [0, 6]),
        ("ai/analysis", "depth", [0, 65]),
        ("ai/analysis", "nodes", [0, 10**9 + 1]),
        ("ai/analysis", "max_time_ms", [9, 10_001]),
        ("ai/predict", "rating", [-1, 10_001, "1500"]),
    ],
)
def test_numbers_out_of_range(route, name, values):
    for value in values:
        found = problem(route, **{name: value})
        assert (found["code"], found["field"]) == ("invalid_request", name)
