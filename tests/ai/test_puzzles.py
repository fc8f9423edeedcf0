from dataclasses import replace

import pytest

from chess_ai import Stop, analyse, review_game
from chess_ai.coach import puzzles
from chess_ai.engine.deepening import Engine
from chess_rules import Game, InvalidRequest

# The king steps into a fork on c7.
BEFORE_A_FORK = "r4k2/6pp/8/3N4/8/8/6PP/4K3 b - - 0 1"
# Each side leaves pieces to be taken, and some are.
BEGINNERS = Game(moves="e4 e5 Nf3 Qg5 Ba6 Nxa6 Nxg5 f6 Qh5 Ke7 Qf7 Kd6 d4 fxg5")


def puzzles_of(fen=None, **members):
    return review_game(Game(start_fen=fen, **members), puzzles=True).puzzles


@pytest.mark.parametrize(("answer", "missed"), [("Nc7", False), ("h3", True), ("", False)])
def test_a_fork_is_a_puzzle_whether_found_missed_or_never_played(answer, missed):
    puzzle, *_ = puzzles_of(BEFORE_A_FORK, history=f"Ke8 {answer}")
    assert (puzzle.ply, puzzle.fen) == (1, Game(BEFORE_A_FORK, moves="Ke8").fen)
    assert (puzzle.solution[::2], puzzle.missed) == (("d5c7", "c7a8"), missed)
    assert puzzle.motifs[0].name == "fork"
    assert "fork" in puzzle.message


def test_its_message_is_in_the_games_language():
    (puzzle,) = puzzles_of(BEFORE_A_FORK, history="Ke8", language="de")
    assert "Gabel" in puzzle.message


def test_a_mate_is_played_out():
    (puzzle,) = puzzles_of("3r2k1/2q2ppp/8/8/8/8/4RPPP/4R1K1 b - -", history="Qa7")
    assert puzzle.solution == ("e2e8", "d8e8", "e1e8")
    assert "back_rank_mate" in [motif.name for motif in puzzle.motifs]


@pytest.mark.parametrize("mate", ["a1a8", "b1b8"])
def test_any_mate_in_one_will_do(mate):
    (puzzle,) = puzzles_of("5k2/5ppp/7r/7r/8/7P/5PP1/RR4K1 b - -", history=["Kg8", mate])
    assert (puzzle.solution, puzzle.missed) == ((mate,), False)


def test_two_ways_to_take_the_queen_make_no_puzzle():
    found = review_game(Game(moves="e4 e5 Nf3 Nc6 d4 Qg5"), puzzles=True)
    assert (found.plies[-1].verdict, found.puzzles) == ("blunder", ())


def test_an_even_recapture_is_no_puzzle():
    """White could have won a rook, and trades queens instead."""
    game = Game("5rk1/p4ppp/1q6/8/8/1Q5r/PP3P1P/R4RK1 w - -", moves="Qxb6 axb6")
    found = review_game(game, puzzles=True)
    assert (found.plies[0].verdict, found.puzzles) == ("blunder", ())


def test_puzzles_change_nothing_else_and_each_move_is_the_best():
    found = review_game(BEGINNERS, puzzles=True)
    plain = review_game(BEGINNERS)
    assert replace(found, puzzles=None) == plain
    assert "puzzles" not in plain.to_dict()
    assert [(each.ply, each.missed) for each in found.puzzles][:2] == [(4, True), (6, False)]
    for puzzle in found.puzzles:
        assert found.plies[puzzle.ply - 1].verdict in ("mistake", "blunder")
        assert puzzle.fen == BEGINNERS.at(puzzle.ply).fen
        assert len(puzzle.solution) % 2 == 1
        for ply in range(0, len(puzzle.solution), 2):
            (best,) = analyse(Game(puzzle.fen, moves=puzzle.solution[:ply]), depth=8)
            assert best.move.uci == puzzle.solution[ply]


def test_a_game_full_of_mistakes_keeps_to_its_budget(monkeypatch):
    """The queen stays where the knight can take it."""
    game = Game(history="e4 e5 Nf3 Qg5 a3 a6 b3 b6 c3 c6 a4 a5 Ra2 Ra7 Ra1 Ra8")
    nodes, think = [], Engine.think

    def counted(*arguments, **keywords):
        result = think(*arguments, **keywords)
        nodes.append(result.nodes)
        return result

    monkeypatch.setattr(Engine, "think", counted)
    monkeypatch.setattr(puzzles, "_FEWEST_NODES", 0)
    review_game(game)
    plain = sum(nodes)
    assert review_game(game, puzzles=True).puzzles
    assert sum(nodes) - 2 * plain <= plain / 2


def test_a_stop_ends_the_search_for_them_too():
    stop = Stop()
    stop.request()
    assert len(review_game(BEGINNERS, puzzles=True, stop=stop).plies) == 14


def test_only_true_or_false_will_do():
    with pytest.raises(InvalidRequest, match="true or false"):
        review_game(Game(), puzzles="no")
