import copy
import doctest
import importlib
import pickle
import pkgutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import chess_rules
from chess_rules import ChessError, Game, perft
from support.games import BUSY


def test_games_are_equal_by_all_that_they_hold():
    game = Game(moves="c4 e5 g3")
    others = [
        Game(moves="g3 e5 c4"),
        Game(game.fen),
        Game(moves="c4 e5 g3", draw_rules="fide"),
        Game(moves="c4 e5 g3", variant="chess960"),
        game.end("agree_draw"),
    ]
    assert len({game, Game(history=game.history), *others}) == 1 + len(others)


def test_nothing_changes_a_game():
    game = Game(BUSY)
    game.play("O-O-O")
    game.end("agree_draw")
    game.to_dict()["history"].append("e1c1")
    game.legal_moves().clear()
    with pytest.raises(AttributeError):
        game.fen = ""
    with pytest.raises(AttributeError):
        game.status.over = True
    with pytest.raises(AttributeError):
        game.legal_moves()[0].san = ""
    assert (game, game.status) == (Game(BUSY), Game(BUSY).status)


def test_values_survive_pickling_and_copying():
    game = Game(BUSY, moves="O-O-O", draw_rules="fide").end("timeout", by="black")
    for value in (game, game.status, game.plies(), game.validate("Kd7")):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_a_move_that_the_first_release_pickled_opens():
    move = Game(BUSY).validate("O-O-O").move
    members = pickle.dumps((move.to_dict(),), protocol=0).removesuffix(b".")
    assert pickle.loads(b"cchess_rules.values\nMove\n" + members + b"R.") == move


@pytest.mark.parametrize(
    "members", [{"moves": "e5"}, {"moves": "g4 e6 f3 Qh4 a3"}, {"fen": "k7/8/8/8/8/8/8/K7 w K -"}]
)
def test_errors_cross_between_processes(members):
    with pytest.raises(ChessError) as caught:
        Game(**members)
    error, twin = caught.value, pickle.loads(pickle.dumps(caught.value))
    assert isinstance(twin, ValueError)
    assert (type(twin), str(twin), vars(twin)) == (type(error), str(error), vars(error))


def test_threads_can_share_a_game():
    game = Game(BUSY, moves="O-O-O Nxc3", draw_rules="fide")

    def look(_):
        return game.legal_moves(), game.plies(), game.play("d6").fen, perft(game, 2)

    expected, interval = look(None), sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            assert list(pool.map(look, range(40))) == [expected] * 40
    finally:
        sys.setswitchinterval(interval)


def test_a_game_prints_as_a_board():
    lines = str(Game(moves="c4")).splitlines()
    assert lines[0] == "8 r n b q k b n r"
    assert lines[4] == "4 . . P . . . . ."
    assert lines[8:] == ["  a b c d e f g h", "black to move"]


def test_examples_in_docstrings():
    modules = pkgutil.walk_packages(chess_rules.__path__, "chess_rules.")
    results = [doctest.testmod(importlib.import_module(module.name)) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
