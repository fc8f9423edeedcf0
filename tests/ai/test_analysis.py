import doctest
import importlib
import threading
from dataclasses import replace

import pytest

from chess_ai import Stop, analyse, analyse_in_steps, choose_move, predict
from chess_ai.coach import scale
from chess_ai.engine import scores
from chess_ai.engine.deepening import Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.variations import Variation
from chess_rules import ChessError, Game, GameOver

MIDDLEGAME = Game("4rrk1/3b1ppp/p1pb1n2/3p4/3N4/P1N1P1P1/1PPB1P1P/2K1R2R w - - 10 16")
MORPHY = Game("kbK5/pp6/1P6/8/8/8/8/R7 w - -")  # a mate in two


def untimed(lines):
    return [(line.move, replace(line.search, time_ms=0)) for line in lines]


def depths(lines):
    return [line.search.depth for line in lines]


def test_the_steps_are_the_depths_of_the_same_search():
    steps = list(analyse_in_steps(MIDDLEGAME, lines=3, depth=7))
    assert [depths(step) for step in steps] == [[depth] * 3 for depth in range(1, 8)]
    for depth in (3, 7):
        assert untimed(steps[depth - 1]) == untimed(analyse(MIDDLEGAME, lines=3, depth=depth))


@pytest.mark.parametrize("lines", [1, 4])
def test_a_search_that_is_cut_short_gives_its_last_whole_depth(lines):
    for nodes in range(1000, 20_000, 1900):
        *_, whole, last = analyse_in_steps(MIDDLEGAME, lines=lines, nodes=nodes)
        assert untimed(last) == untimed(analyse(MIDDLEGAME, lines=lines, nodes=nodes))
        assert [
            (each.move, replace(each.search, nodes=nodes, time_ms=0)) for each in whole
        ] == untimed(last)
        found = [line.search.score_cp for line in last]
        assert (found, len(found)) == (sorted(found, reverse=True), lines)


def test_the_engine_never_mixes_depths_for_any_caller():
    for nodes in range(1000, 20_000, 1900):
        with borrowed_engine() as engine:
            found = engine.think(MIDDLEGAME, Limits(nodes=nodes), lines=4).variations
        assert [each.depth for each in found] == [found[0].depth] * 4
        assert found == sorted(found, key=lambda each: -each.score)


def test_proved_mates_have_the_depth_of_the_other_lines():
    assert depths(analyse(MORPHY, lines=3, depth=6)) == [6, 6, 6]
    mates = analyse(Game("7k/8/6K1/8/8/8/8/R7 w - -", draw_rules="off"), lines=3)
    assert len({line.search.mate for line in mates}) > 1
    assert len(set(depths(mates))) == 1


@pytest.mark.parametrize("nodes", [1, 10, 60, 200])
def test_a_tiny_budget_is_kept_and_still_gives_a_line(nodes):
    lines = analyse(MIDDLEGAME, lines=5, nodes=nodes)
    assert len(set(depths(lines))) == 1
    assert (lines[0].search.nodes, lines[0].search.truncated) == (nodes, False)


def test_an_abandoned_generator_leaves_nothing_running():
    before = threading.active_count()
    steps = analyse_in_steps(MIDDLEGAME, max_time_ms=10**9)
    assert (depths(next(steps)), threading.active_count()) == ([1], before)


def test_a_stop_between_steps_ends_them():
    stop = Stop()
    steps = analyse_in_steps(MIDDLEGAME, max_time_ms=10**9, stop=stop)
    assert not next(steps)[0].search.truncated
    stop.request()
    assert [line.search.truncated for (line,) in steps] == [True]


def test_the_library_has_no_cap_on_lines_or_time():
    lines = analyse(Game(), lines=10**30, depth=2, nodes=10**30, max_time_ms=10**400)
    assert sorted(line.move.uci for line in lines) == [move.uci for move in Game().legal_moves()]


def test_candidates_are_a_set_of_moves_in_any_spelling():
    game = Game(moves="f3 e5 g4", language="de")
    forms = ("Sc6 a7a6", ["a6", game.validate("Sc6").move, {"from": "a7", "to": "a6"}])
    first, second = (untimed(analyse(game, lines=5, candidates=each, depth=5)) for each in forms)
    assert first == second
    assert {move.local_san for move, _ in first} == {"Sc6", "a6"}
    assert analyse(game, candidates=[], depth=5)[0].move.san == "Qh4#"


@pytest.mark.parametrize("function", [analyse, analyse_in_steps])
@pytest.mark.parametrize(
    ("arguments", "fault"),
    [
        ({"candidates": ["e4", "e5"]}, ("illegal_move", "candidates", 1)),
        ({"candidates": [None]}, ("invalid_request", "candidates", 0)),
        ({"candidates": 4}, ("invalid_request", "candidates", None)),
        ({"nodes": 0}, ("invalid_request", "nodes", None)),
        ({"lines": True}, ("invalid_request", "lines", None)),
        ({"max_time_ms": 1e4}, ("invalid_request", "max_time_ms", None)),
        ({"stop": True}, ("invalid_request", "stop", None)),
    ],
)
def test_arguments_are_checked_at_the_call(function, arguments, fault):
    with pytest.raises(ChessError) as caught:
        function(Game(), **arguments)
    assert (caught.value.code, caught.value.field, caught.value.index) == fault


@pytest.mark.parametrize("ask", [lambda game: untimed(analyse(game, depth=4)), predict])
def test_only_the_board_ends_a_game_for_analysis(ask):
    game = Game(moves="f3 e5 g4", language="fr")
    assert ask(game.end("resign", by="white")) == ask(game)
    with pytest.raises(GameOver):
        ask(game.play("d8h4"))


def test_win_chance_is_whites_on_the_coachs_scale():
    search = choose_move(Game(moves="e4 e5 Ba6"), 6, seed=1).search
    assert search.win_chance == round(scale.win_chance(search.score_cp), 1) < 30
    mates = (analyse(game)[0].search for game in (MORPHY, Game(moves="f3 e5 g4")))
    assert [each.win_chance for each in mates] == [100, 0]


def test_a_mate_on_the_horizon_does_not_inflate_the_score():
    """Two rooks are worth under 4,000, and null moves once made 5,627 of this at depth 17."""
    steps = analyse_in_steps(Game("8/R5p1/8/8/8/K7/3k4/2R5 w - -"), nodes=500_000)
    found = [best.search for (best,) in steps]
    assert max(each.score_cp or 0 for each in found) < 4000
    assert found[-1].mate


def test_a_mate_may_be_further_off_than_the_search_can_look():
    assert Variation([], scores.MATE - 145, 30).mate == 73


def test_an_evaluation_stays_within_its_limit():
    game = Game("7k/5n1p/8/8/8/8/QQQQQ3/KQQQQRRB b - -")
    with borrowed_engine() as engine:
        (unsearched,) = engine.think(game, Limits(first_depth_nodes=0)).variations
    assert unsearched.score >= -10_000


def test_a_prediction_shares_certainty_among_all_legal_moves():
    for game in (Game(), MIDDLEGAME, Game("7k/8/8/8/8/8/r7/7K w - -")):
        moves = predict(game).moves
        chances = [each.probability for each in moves]
        assert sorted((each.move for each in moves), key=lambda m: m.uci) == game.legal_moves()
        assert chances == sorted(chances, reverse=True)
        assert (sum(chances), min(chances) > 0) == (pytest.approx(1, abs=0.001), True)


def test_a_rating_is_held_to_those_that_the_network_knows():
    assert predict(MIDDLEGAME, 400) == predict(MIDDLEGAME, 1100)
    assert predict(MIDDLEGAME, 2800) == predict(MIDDLEGAME, 1900)
    assert predict(MIDDLEGAME, 1234).rating == 1234


def test_weaker_players_overlook_more():
    def overlooks_mate(rating):
        game = Game(moves="e4 e5 Bc4 Nc6 Qh5")
        return next(m.probability for m in predict(game, rating).moves if m.move.san == "Nf6")

    assert overlooks_mate(1100) > overlooks_mate(1500) > overlooks_mate(1900)


@pytest.mark.parametrize("module", ["best_lines", "prediction"])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"chess_ai.analysis.{module}"))
    assert attempted
    assert not failed
