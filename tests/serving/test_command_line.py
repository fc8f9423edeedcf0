import subprocess
import sys

import pytest


def run(*arguments, typed=""):
    command = [sys.executable, "-m", "chess_service", *arguments]
    return subprocess.run(command, input=typed, text=True, capture_output=True, timeout=60)


def test_perft_ends_with_the_count():
    done = run("perft", "3", "--fen", "8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - -")
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "2812")


def test_uci_answers_on_standard_output():
    done = run("uci", typed="uci\nisready\nquit\n")
    assert (done.returncode, done.stdout.splitlines()[-2:]) == (0, ["uciok", "readyok"])


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        ([], "COMMAND"),
        (["perft", "99"], "depth"),
        (["perft", "1", "--fen", "8/8/8/8/8/8/8/8 w - -"], "king"),
        (["review", "no-such.pgn"], "no-such.pgn: No such file"),
        (["review", "-"], "game"),
        (["serve", "--workers", "0"], "--workers must be a whole number from 1"),
        (["serve", "--bind", "8000"], "--bind must be HOST:PORT"),
    ],
)
def test_a_mistake_is_named_without_a_traceback(arguments, named):
    done = run(*arguments)
    assert done.returncode == 2
    assert named in done.stderr
    assert "Traceback" not in done.stderr
