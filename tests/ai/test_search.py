import doctest
import importlib
from concurrent.futures import ThreadPoolExecutor

import pytest

from chess_ai import analyse, bench, choose_move, endgame
from chess_ai.engine import exchange
from chess_ai.engine.deepening import Engine, Limits
from chess_ai.engine.memory import allocate
from chess_rules import ChessError, Game, GameOver
from chess_rules.game import record_of

QUEENS = "QqQqQqQ1/q6Q/Q6q/q6Q/Q6q/q6Q/1q6/k1q3BK w - -"


def best(game, depth=10):
    return analyse(game, depth=depth, max_time_ms=10_000)[0]


def test_the_search_has_not_changed():
    """A change that is meant to alter play updates this count, and brings a match result."""
    assert bench(depth=9).nodes == 76581


@pytest.mark.parametrize(
    ("fen", "san", "mate"),
    [
        ("4kb1r/p2n1ppp/4q3/4p1B1/4P3/1Q6/PPP2PPP/2KR4 w k - 0 16", "Qb8+", 2),
        ("5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "Qg8+", 2),
        ("6k1/8/8/8/3q4/7n/6PP/5R1K b - -", "Qg1+", -2),
        ("6nb/5Ppk/6pp/8/8/8/8/K7 w - -", "f8=N#", 1),
        ("7k/8/6K1/8/8/8/8/R7 w - - 99 80", "Ra8#", 1),
    ],
)
def test_it_finds_mates(fen, san, mate):
    line = best(Game(fen), depth=12)
    assert (line.move.san, line.search.mate, line.search.score_cp) == (san, mate, None)


def test_scores_are_from_whites_side():
    for turn in "wb":
        assert best(Game(f"4k3/pppp4/8/8/8/8/PPPP4/3QK3 {turn} - -"), 6).search.score_cp > 400


def test_a_lost_side_repeats_unless_draws_are_off():
    start = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
    moves = "Nc3 Nc6 Nb1 Nb8 Nc3 Nc6 Nb1"
    for rules in ("automatic", "fide"):
        line = best(Game(start, moves=moves, draw_rules=rules))
        assert (line.move.san, line.search.score_cp) == ("Nb8", 0)
    assert best(Game(start, moves=moves, draw_rules="off")).search.score_cp > 300


def test_a_winning_side_avoids_the_repetition():
    game = Game("6k1/pp6/8/8/8/8/PP6/3R2K1 w - -", moves="Rd7 Kh8 Rd1 Kg8 Rd7 Kh8 Rd1 Kg8")
    game = game.undo(1)
    assert best(game).search.score_cp == 0  # Black takes the draw when it is offered
    earlier = game.undo(1)
    assert best(earlier).move.san != "Rd1"


def test_the_fifty_move_rule_is_seen_coming():
    fen = "8/8/8/4k3/8/8/8/R3K3 w - - 97 90"
    assert best(Game(fen)).search.score_cp == 0
    assert best(Game(fen, draw_rules="off")).search.mate == endgame(Game(fen)).mate > 3


def test_lines_are_distinct_legal_and_best_first():
    game = Game(moves="e4 e5 Nf3")
    lines = analyse(game, lines=5, depth=8)
    assert len({line.move for line in lines}) == 5
    scores = [line.search.score_cp for line in lines]
    assert scores == sorted(scores)
    for line in lines:
        played = Game(game.fen, moves=line.search.pv)
        assert (played.history_san, played.history[0]) == (line.search.pv_san, line.move.uci)


def test_no_more_lines_than_moves():
    assert len(analyse(Game("7k/8/8/8/8/8/r7/7K w - -"), lines=5, depth=4)) == 1


@pytest.mark.parametrize("fen", [None, QUEENS])
def test_a_deadline_still_gives_a_legal_move(fen):
    game = Game(fen)
    (line,) = analyse(game, max_time_ms=10)
    assert line.search.truncated or line.search.mate
    assert line.move in game.legal_moves()


def test_searches_affect_neither_later_nor_simultaneous_ones():
    def outcome(seed):
        choice = choose_move(Game(moves="d4 d5 c4"), 5 + seed % 2, seed=seed, max_time_ms=10_000)
        return choice.move, choice.search.nodes, choice.search.score_cp

    alone = [outcome(seed) for seed in range(12)]
    best(Game(moves="d4 d5 c4"))
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(outcome, reversed(range(12)))) == alone[::-1]


@pytest.mark.parametrize("is_torn", [False, True])
def test_another_thread_reads_the_table_but_no_entry_that_is_half_written(is_torn):
    memory, limits = allocate(1), Limits(depth=8)
    writer, reader = Engine(memory), Engine(memory)
    alone = writer.think(Game(), limits).nodes
    if is_torn:  # each entry gets the data of a far older search, under its own tag
        words = memoryview(memory).cast("Q")
        for index in range(1, len(words), 2):
            words[index] ^= 1 << 63
    assert (reader.think(Game(), limits).nodes == alone) is is_torn


@pytest.mark.parametrize(
    ("call", "field"),
    [
        (lambda: choose_move(Game(), 0), "level"),
        (lambda: choose_move(Game(), True), "level"),
        (lambda: choose_move(Game(), seed=2**32), "seed"),
        (lambda: choose_move(Game(), max_time_ms=9), "max_time_ms"),
        (lambda: analyse(Game(), depth=100_000), "depth"),
        (lambda: analyse(Game(), lines=0), "lines"),
        (lambda: analyse(Game(), stop=True), "stop"),
        (lambda: bench(0), "depth"),
    ],
)
def test_arguments_are_checked(call, field):
    with pytest.raises(ChessError) as caught:
        call()
    assert (caught.value.code, caught.value.field) == ("invalid_request", field)


def test_a_finished_game_is_refused():
    with pytest.raises(GameOver):
        choose_move(Game().end("agree_draw"))


@pytest.mark.parametrize(
    ("fen", "move", "gain_cp"),
    [
        ("4k3/8/8/3p4/8/8/8/3RK3 w - -", "Rxd5", 100),
        ("4k3/8/4p3/3p4/8/8/8/3RK3 w - -", "Rxd5", -400),
        ("3rk3/8/8/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("8/8/4k3/3p4/8/8/3R4/3RK3 w - -", "Rxd5", 100),
        ("4k3/2p5/8/3pP3/8/8/8/4K3 w - d6", "exd6", 0),
        ("r3k3/1P6/8/8/8/8/8/4K3 w - -", "b8=Q", -100),
    ],
)
def test_static_exchange(fen, move, gain_cp):
    board, played = record_of(Game(fen)).board, record_of(Game(fen, moves=[move])).moves[0]
    assert exchange.wins_at_least(board, played, gain_cp)
    assert not exchange.wins_at_least(board, played, gain_cp + 1)


@pytest.mark.parametrize("module", ["opponent.play", "coach.hints", "coach.reviews"])
def test_docstring_examples(module):
    failed, attempted = doctest.testmod(importlib.import_module(f"chess_ai.{module}"))
    assert attempted
    assert not failed
