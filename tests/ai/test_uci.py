import io
import subprocess
import sys

import pytest

from chess_ai import choose_move
from chess_ai.uci.session import allot_time, serve_uci
from chess_rules import Game


def talk(*commands):
    output = io.StringIO()
    serve_uci(commands, output)
    return output.getvalue().splitlines()


def test_it_introduces_its_options():
    *lines, last = talk("uci")
    names = {line.split()[2] for line in lines if line.startswith("option")}
    assert (names, last) == ({"Hash", "Level", "MultiPV", "Seed", "UCI_Chess960"}, "uciok")


@pytest.mark.parametrize(
    "limit", ["depth 5", "nodes 1", "movetime 20", "wtime 1 btime -40", "mate 1"]
)
def test_any_limit_gives_a_legal_move(limit):
    word, move = talk("position startpos moves e2e4", f"go {limit}")[-1].split()
    assert word == "bestmove"
    assert Game(moves="e4").validate(move)


def test_a_level_plays_as_it_does_in_python():
    lines = talk("setoption name Level value 3", "setoption name Seed value 9", "go wtime 99999")
    assert lines[-1] == f"bestmove {choose_move(Game(), 3, seed=9).move.uci}"


def test_several_lines_and_chosen_moves():
    lines = talk("setoption name MultiPV value 3", "go depth 4 searchmoves a2a3 h2h4")
    assert {line.split(" pv ")[1][:4] for line in lines[:-1]} == {"a2a3", "h2h4"}


def test_castling_is_written_for_the_variant():
    position = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1"
    go = "go depth 2 searchmoves e1h1"
    assert talk(position, go)[-1] == "bestmove e1g1"
    assert talk("setoption name UCI_Chess960 value true", position, go)[-1] == "bestmove e1h1"


def test_it_plays_on_in_a_drawn_position_but_not_when_mated():
    assert (
        talk("position fen 8/8/8/4k3/8/8/8/K7 w - - 120 90", "go depth 3")[-1][:11] == "bestmove a1"
    )
    assert talk("position startpos moves f2f3 e7e5 g2g4 d8h4", "go depth 3") == ["bestmove 0000"]


@pytest.mark.parametrize(
    "position", ["position", "position fen", "position fen 8/8 w", "position startpos moves e2e5"]
)
def test_a_bad_position_is_reported_and_not_searched(position):
    complaint, answer = talk(position, "go depth 1")
    assert complaint.startswith("info string")
    assert answer == "bestmove 0000"


@pytest.mark.parametrize(
    "command", ["fly", "setoption", "setoption name Hash value 0", "setoption name Level value ²"]
)
def test_a_bad_command_is_reported(command):
    complaint, ready = talk(command, "isready")
    assert (complaint[:11], ready) == ("info string", "readyok")


def test_an_endless_search_answers_isready_and_stop():
    command = [sys.executable, "-m", "chess_service", "uci"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def until(command, word):
            print(command, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if line.startswith((word, "bestmove")))

        assert until("go infinite", "info depth 8").startswith("info")
        assert until("isready", "readyok") == "readyok\n"
        assert Game().validate(until("stop", "bestmove").split()[1])
        print("quit", file=engine.stdin, flush=True)
        assert engine.wait(30) == 0


@pytest.mark.parametrize("clock_ms", [20, 100, 4000, 3_600_000])
@pytest.mark.parametrize("increment_ms", [0, 40, 60_000])
@pytest.mark.parametrize("moves_to_go", [0, 1, 40])
def test_time_is_never_overdrawn(clock_ms, increment_ms, moves_to_go):
    limits = allot_time(clock_ms, increment_ms, moves_to_go)
    assert 0 < limits.target_ms < limits.time_ms < clock_ms
