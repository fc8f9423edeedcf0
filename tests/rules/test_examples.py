"""Runs the Python programs in docs/examples."""

import io
import runpy
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "docs/examples"
PUZZLE = '[FEN "2r3k1/5ppp/8/8/8/8/3RQPPP/4R1K1 w - - 0 1"]\n\n1. Qe8+ Rxe8 2. Rxe8# 1-0\n\n'
TWO_MATES = '[FEN "6k1/5ppp/8/8/8/8/8/RR4K1 w - - 0 1"]\n\n1. Ra8# 1-0\n\n'


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(name, pgn, typed=""):
        (tmp_path / "games.pgn").write_text(pgn)
        monkeypatch.setattr("sys.argv", [name, str(tmp_path / "games.pgn")])
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        runpy.run_path(str(EXAMPLES / name))
        return capsys.readouterr().out

    return run


def test_a_puzzle_is_solved_after_an_illegal_try(run):
    printed = run("puzzles.py", PUZZLE, "Re3\nqe8\ne1e8\n")
    assert "cannot jump over the queen on e2" in printed
    assert "Right. The reply is Rxe8." in printed
    assert printed.endswith("Solved.\n")


def test_a_wrong_move_fails_a_puzzle_but_another_mate_does_not(run):
    printed = run("puzzles.py", PUZZLE + "1. e5 *\n\n" + TWO_MATES, "h3\nRb8\n")
    assert "No, the move was Qe8+.\nSkipped line 5" in printed
    assert printed.count("Solved.") == 1


def test_the_opening_tree_joins_transpositions(run):
    printed = run("opening_tree.py", "1. d4 e6 2. e4 d5 1-0\n\n1. e4 e6 2. d4 d5 0-1\n\n1. e4 *")
    rows = [line.split() for line in printed.splitlines()]
    assert [row[0] for row in rows] == ["e4", "e6", "d4", "d5", "d4", "e6", "e4", "d5"]
    assert rows[0][:5] == ["e4", "2", "+0", "=0", "-1"]
    assert rows[1][5:] == ["French", "Defense"]
    assert rows[3][:5] == rows[7][:5] == ["d5", "2", "+1", "=0", "-1"]
