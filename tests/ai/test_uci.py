import io
import os
import subprocess
import sys
import threading
import time

import pytest

from chess_ai import choose_move, serve_uci
from chess_ai.engine.deepening import UNLIMITED, Limits
from chess_ai.uci.go import parse_go
from chess_ai.uci.options import Options
from chess_ai.uci.request import SearchRequest
from chess_rules import Game

COMMAND = [sys.executable, "-m", "chess_service", "uci"]
MATED = "position startpos moves f2f3 e7e5 g2g4 d8h4"
MORPHY = "position fen kbK5/pp6/1P6/8/8/8/8/R7 w - -"
PONDER = "setoption name Ponder value true"
THREADS = "setoption name Threads value 3"


def talk(*commands):
    output = io.StringIO()
    serve_uci(commands, output)
    return output.getvalue().splitlines()


def answers(lines):
    return [line.split()[1] for line in lines if line.startswith("bestmove")]


def last(name, lines):
    """The number after `name` in the last report."""
    words = next(line for line in reversed(lines) if line.startswith("info depth")).split()
    return int(words[words.index(name) + 1])


def limits_of(text, white_to_move=True, overhead_ms=0):
    return parse_go(text.split()).limits(white_to_move, overhead_ms)


def test_it_introduces_its_options():
    *lines, end = talk("uci")
    names = {line.split(" type ")[0][12:] for line in lines if line.startswith("option name ")}
    assert names == {
        *("Hash", "Threads", "Ponder", "Level", "MultiPV", "Seed", "Move Overhead"),
        *("UCI_Chess960", "UCI_LimitStrength", "UCI_Elo"),
    }
    assert end == "uciok"


@pytest.mark.parametrize(
    "limit",
    [
        *("depth 5", "depth 0", "depth -1", "nodes 1", "nodes 0", "mate 1", "mate 0"),
        *("movetime 20", "movetime 20.5", "movetime 2e1", "movetime 0", "movetime -5"),
        *("wtime 1 btime -40", "btime 99.5 binc 0.5 movestogo 0", "wtime 100", "binc 20"),
        *("movetime", "movetime soon", "depth nan", "depth nodes 5", "DEPTH 2", "fast depth 2"),
        f"depth 2 nodes {'9' * 5000} movetime inf",
    ],
)
def test_any_limit_gives_a_legal_move(limit):
    assert parse_go(limit.split()).has_limit  # or only the end of the input would end it
    word, move = talk("position startpos moves e2e4", f"go {limit}")[-1].split()
    assert word == "bestmove"
    assert Game(moves="e4").validate(move)


def test_a_level_plays_as_it_does_in_python():
    lines = talk("setoption name Level value 3", "setoption name Seed value 9", "go wtime 99999")
    assert lines[-1] == f"bestmove {choose_move(Game(), 3, seed=9).move.uci}"


LIMITED = ("setoption name UCI_LimitStrength value true", "setoption name UCI_Elo value 900")


def test_a_rating_plays_as_it_does_in_python_whatever_the_level():
    for seed in range(1, 6):
        others = ("setoption name Level value 8", f"setoption name Seed value {seed}")
        assert answers(talk(*LIMITED, *others, "ucinewgame", "go")) == [
            choose_move(Game(), elo=900, seed=seed).move.uci
        ]


def test_a_rating_without_a_seed_draws_one_for_each_game():
    moves = answers(talk(*LIMITED, *["ucinewgame", "go", "go"] * 40))
    assert moves[::2] == moves[1::2]
    assert len(set(moves)) > 1


def test_a_level_without_a_seed_repeats_its_games():
    assert len(set(answers(talk("setoption name Level value 1", *["ucinewgame", "go"] * 20)))) == 1


@pytest.mark.parametrize(
    "before", [LIMITED[1:], (*LIMITED, "go", "setoption name UCI_LimitStrength value false")]
)
def test_a_rating_counts_only_while_strength_is_limited(before):
    assert last("nodes", talk(*before, "go depth 6")) == last("nodes", talk("go depth 6"))


def test_several_lines_and_chosen_moves():
    lines = talk("setoption name MultiPV value 3", "go depth 4 searchmoves a2a3 h2h4")
    assert {line.split(" pv ")[1][:4] for line in lines[:-1]} == {"a2a3", "h2h4"}


def test_castling_is_written_for_the_variant():
    position = "position fen 4rkr1/4p1p1/8/8/8/8/8/4K2R w K - 0 1"
    go = "go depth 2 searchmoves e1h1"
    assert talk(position, go)[-1] == "bestmove e1g1"
    assert talk("setoption name UCI_Chess960 value true", position, go)[-1] == "bestmove e1h1"


def test_it_plays_on_in_a_drawn_position():
    assert (
        talk("position fen 8/8/8/4k3/8/8/8/K7 w - - 120 90", "go depth 3")[-1][:11] == "bestmove a1"
    )
    repeated = "position startpos moves" + " g1f3 g8f6 f3g1 f6g8" * 6
    assert Game().validate(*answers(talk(repeated, "go depth 3")))


@pytest.mark.parametrize("level", [0, 3])
@pytest.mark.parametrize(
    ("position", "score"), [(MATED, "mate 0"), ("position fen 7k/5Q2/8/8/8/8/8/K7 b - -", "cp 0")]
)
def test_a_finished_game_gets_a_score(level, position, score):
    lines = talk(f"setoption name Level value {level}", position, "go depth 3")
    assert lines == [f"info depth 0 score {score}", "bestmove 0000"]


@pytest.mark.parametrize(
    "position", ["position", "position fen", "position fen 8/8 w", "position startpos moves e2e5"]
)
def test_a_bad_position_is_reported_and_not_searched(position):
    complaint, answer = talk(position, "go depth 1")
    assert complaint.startswith("info string")
    assert answer == "bestmove 0000"


@pytest.mark.parametrize(
    "command",
    [
        "fly",
        "setoption",
        "setoption name Hash value 0",
        "setoption name Threads value 0",
        "setoption name Level value ²",
        "setoption name Hash",
        "setoption name UCI_Elo value 299",
        "setoption name UCI_Chess960 value yes",
        "setoption name Book File value my book.bin",
    ],
)
def test_a_bad_command_is_reported(command):
    complaint, ready = talk(command, "isready")
    assert (complaint[:11], ready) == ("info string", "readyok")
    assert complaint.isascii()


def test_an_endless_search_answers_isready_and_stop():
    with subprocess.Popen(
        COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as engine:

        def until(command, word):
            print(command, file=engine.stdin, flush=True)
            return next(line for line in engine.stdout if line.startswith((word, "bestmove")))

        assert until("go infinite", "info depth 8").startswith("info")
        assert until("isready", "readyok") == "readyok\n"
        assert Game().validate(until("stop", "bestmove").split()[1])
        print("quit", file=engine.stdin, flush=True)
        assert engine.wait() == 0


@pytest.mark.parametrize("clock_ms", [20, 100, 4000, 3_600_000])
@pytest.mark.parametrize("increment_ms", [0, 40, 60_000])
@pytest.mark.parametrize("moves_to_go", [0, 1, 40])
def test_time_is_never_overdrawn(clock_ms, increment_ms, moves_to_go):
    limits = limits_of(f"wtime {clock_ms} winc {increment_ms} movestogo {moves_to_go}")
    assert 0 < limits.target_ms < limits.time_ms < clock_ms


def test_the_shorter_of_movetime_and_the_clock_holds():
    assert limits_of("movetime 3000 wtime 300 btime 99999").time_ms < 300
    assert limits_of("movetime 30 wtime 300000").time_ms == 30
    assert limits_of("movetime 30.9") == Limits(time_ms=30, proof_moves=3)


def test_the_other_sides_clock_counts_only_when_nothing_else_does():
    assert limits_of("btime 6000") == limits_of("wtime 6000")
    assert limits_of("btime 1 depth 5").time_ms == UNLIMITED
    assert limits_of("wtime 1 btime 6000", white_to_move=False) == limits_of("wtime 6000")


def test_move_overhead_comes_off_the_clock():
    assert limits_of("wtime 6000", overhead_ms=1000) == limits_of("wtime 5000")
    option = "setoption  NAME move   OVERHEAD Value 10000"
    assert last("nodes", talk(option, "go wtime 10000 movestogo 1")) < 20_000


@pytest.mark.parametrize("level", [0, 1, 8])
@pytest.mark.parametrize("position", ["startpos", "fen 4k3/7p/8/8/8/8/P7/R3K3 w - - 0 40"])
def test_every_limit_holds_at_any_level(level, position):
    start = (f"setoption name Level value {level}", f"position {position}")
    assert answers(talk(*start, "go searchmoves a2a3 depth 3 movetime 9999")) == ["a2a3"]
    assert last("nodes", talk(*start, "go nodes 1000")) <= 1000
    assert last("depth", talk(*start, "go depth 2")) <= 2


def test_full_strength_returns_after_a_level():
    level = "setoption name Level value {}"
    lines = talk(level.format(1), "go", level.format(0), "go depth 6")
    assert last("nodes", lines) == last("nodes", talk("go depth 6"))


def test_illegal_searchmoves_are_reported():
    lines = talk("go searchmoves e2e5 h2h3 depth 1")
    assert (lines[0].startswith("info string"), "e2e5" in lines[0]) == (True, True)
    assert answers(lines) == ["h2h3"]
    assert Game().validate(*answers(talk("go depth 1 searchmoves 0000")))


def test_mate_ends_at_the_first_that_is_short_enough():
    lines = talk("position fen 5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "go mate 2")
    assert sum("score mate 2" in line for line in lines) == 1
    assert answers(lines) == ["d5g8"]


@pytest.mark.parametrize("go", ["mate 2", "mate 5", "mate 1e30", "depth 1", "wtime 9999"])
def test_a_composed_mate_is_proved(go):
    report, answer = talk(MORPHY, f"go {go}")
    assert (last("mate", [report]), len(report.split(" pv ")[1].split())) == (2, 3)
    assert answer == "bestmove a1a6"


def test_a_proof_keeps_to_searchmoves():
    assert answers(talk(MORPHY, "go mate 2 searchmoves a1a2")) == ["a1a2"]


def test_mate_proves_longer_mates_than_other_searches():
    lines = talk("position fen k7/8/8/3K4/8/1R6/8/8 w - -", "go mate 5 depth 1")
    assert last("mate", lines) == 4


@pytest.mark.parametrize(
    "line", ["joho isready", "\t isready \r\n", "\N{BYTE ORDER MARK}isready", "IsReady"]
)
def test_a_command_is_found_in_an_untidy_line(line):
    assert talk("", "stop", "ponderhit", "debug on", line) == ["readyok"]


def test_piped_searches_are_answered_in_full_and_in_order():
    lines = talk(
        *("go depth 9", "position startpos moves e2e5", "go depth 9", MATED, "go depth 9"),
        *("ucinewgame", "setoption name MultiPV value 2", "position startpos", "go depth 7"),
    )
    first, refusal, mate, _ = (at for at, line in enumerate(lines) if line.startswith("bestmove"))
    assert (last("depth", lines[:first]), last("multipv", lines[:first])) == (9, 1)
    assert (lines[refusal - 1][:11], lines[mate - 1][-6:]) == ("info string", "mate 0")
    assert (last("depth", lines), last("multipv", lines)) == (7, 2)


@pytest.mark.parametrize("end", ["stop", "quit"])
@pytest.mark.parametrize(
    "command", ["ucinewgame", "position startpos", "setoption name Hash value 1", "go depth 64"]
)
def test_input_is_heard_behind_a_command_that_must_wait(command, end):
    """Depth 60 would take years."""
    lines = talk("go depth 60", command, "isready", end)
    assert len(answers(lines[lines.index("readyok") :])) == 1 + command.startswith("go")


@pytest.mark.parametrize("position", ["position startpos", MATED])
@pytest.mark.parametrize("go", ["go", "go infinite", "go infinite depth 1", "go ponder depth 1"])
@pytest.mark.parametrize("end", ["stop", "ucinewgame"])
def test_an_endless_search_holds_its_answer(position, go, end):
    lines = [line for line in talk(position, go, "isready", end, "isready") if line[:4] != "info"]
    assert [line.split()[0] for line in lines] == ["readyok", "bestmove", "readyok"]


def test_the_end_of_the_input_stops_an_endless_search():
    assert Game().validate(*answers(talk("go infinite")))


def test_ponderhit_lets_the_search_reach_its_limit():
    assert last("depth", talk("go ponder depth 10", "ponderhit")) == 10
    assert answers(talk("go ponder", "ponderhit", "isready")[:-1])


class Gui:
    """Gives commands one by one, as a function of what the engine has said so far."""

    def __init__(self):
        self.output = io.StringIO()

    @property
    def lines(self):
        return self.output.getvalue().splitlines()

    def wait_for(self, start):
        deadline = time.monotonic() + 60
        while not any(line.startswith(start) for line in self.lines):
            assert time.monotonic() < deadline, self.lines
            time.sleep(0.005)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize("limit", ["wtime 20", "movetime 1", "wtime 20 depth 60"])
def test_pondering_outlasts_the_clock_which_starts_at_ponderhit(limit, threads):
    gui = Gui()

    def commands():
        yield from (f"setoption name Threads value {threads}", f"go ponder {limit}")
        gui.wait_for("info depth 11")
        assert not answers(gui.lines)
        yield "ponderhit"
        gui.wait_for("bestmove")

    serve_uci(commands(), gui.output)
    _, move, _, reply = gui.lines[-1].split()
    assert Game().play(move).validate(reply)


def test_ponderhit_ends_only_a_search_that_has_had_its_share():
    for has_had_it in (False, True):
        request = SearchRequest(parse_go(["ponder", "wtime", "3600000"]), Game(), Options())
        assert not (has_had_it and request.may_end())
        before = set(threading.enumerate())
        request.end_pondering()
        timers = set(threading.enumerate()) - before
        assert len(timers) == (0 if has_had_it else 1)  # an answer that is ready waits for none
        assert (request.stop.requested, request.may_end()) == (has_had_it, True)
        request.wait_to_answer()


def test_ponderhit_leaves_an_infinite_search_running():
    lines = talk("go ponder infinite", "ponderhit", "isready")
    assert not answers(lines[: lines.index("readyok")])


@pytest.mark.parametrize("level", [0, 1, 8])
@pytest.mark.parametrize("go", ["go depth 1", "go depth 5", "go wtime 0"])
def test_a_reply_to_ponder_on_is_suggested(level, go):
    _, move, word, reply = talk(PONDER, f"setoption name Level value {level}", go)[-1].split()
    assert word == "ponder"
    assert Game().play(move).validate(reply)


def test_there_is_nothing_to_ponder_on_after_a_mate():
    assert talk(PONDER, MATED.removesuffix("d8h4"), "go depth 3")[-1] == "bestmove d8h4"


@pytest.mark.parametrize("go", ["go depth 9", "go nodes 0", "go movetime 30", "go infinite"])
def test_threads_answer_and_are_gone_afterwards(go):
    before = threading.active_count()
    lines = talk(THREADS, "setoption name MultiPV value 2", go, "ucinewgame", go)
    assert [bool(Game().validate(move)) for move in answers(lines)] == [True, True]
    assert threading.active_count() <= before


def test_threads_share_their_nodes_and_keep_to_searchmoves():
    before = set(threading.enumerate())

    class WaitsForHelpers(io.StringIO):
        def write(self, text):
            for helper in set(threading.enumerate()) - before - {threading.current_thread()}:
                helper.join()
            return super().write(text)

    serve_uci([THREADS, "go nodes 90000 searchmoves a2a3 h2h3"], output := WaitsForHelpers())
    lines = output.getvalue().splitlines()
    assert last("nodes", lines) == 90_000
    assert answers(lines)[0] in ("a2a3", "h2h3")


def test_a_level_and_one_thread_repeat_whatever_threads_was():
    level = ("setoption name Level value 5", "go")
    assert last("nodes", talk(THREADS, *level)) == last("nodes", talk(*level))
    lines = talk(THREADS, "go depth 6", "setoption name Threads value 1", "go depth 6")
    assert last("nodes", lines) == last("nodes", talk("go depth 6"))


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on address space")
def test_a_hash_that_does_not_fit_is_reported():
    done = subprocess.run(
        ["sh", "-c", 'ulimit -v 2000000 && exec "$@"', "sh", *COMMAND],
        input="setoption name Hash value 4096\ngo depth 2\n",
        capture_output=True,
        text=True,
        check=True,
    )
    complaint, *lines = done.stdout.splitlines()
    assert complaint == "info string There is not enough memory, so Hash stays 16 and Threads 1."
    assert (len(answers(lines)), done.stderr) == (1, "")


@pytest.mark.parametrize("commands", [b"uci\nisready\n", b"go depth 60\ngo depth 60\n"])
def test_it_leaves_quietly_when_nobody_listens(commands):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as pipe:
        done = subprocess.run(
            COMMAND, input=commands, stdout=pipe, stderr=subprocess.PIPE, check=False
        )
    assert (done.returncode, done.stderr) == (0, b"")
