"""Exact endings. The tables are held to plain search, and the engine to the tables."""

import doctest
import random
import re
import subprocess
import sys
from contextlib import suppress
from importlib import import_module
from itertools import combinations_with_replacement

import pytest

from chess_ai import accepts_draw, analyse, choose_move, endgame, review
from chess_ai.engine import fortresses, perfect_play, tablebase_file
from chess_ai.engine.deepening import Limits
from chess_ai.engine.pool import borrowed_engine
from chess_ai.engine.scores import DRAW, LOSS, WIN
from chess_ai.engine.tablebase import Tablebase
from chess_rules import ChessError, Game
from chess_rules.inner import bits, notation, record_of

ENDINGS = [
    "".join(men) for count in (1, 2) for men in combinations_with_replacement("QRBNPqrbnp", count)
]


def placed(rng, men, fixed="8/8/8/8/8/8/8/8"):
    """A random position with a legal move, and without draws by rule."""
    while True:
        squares = list(re.sub(r"\d", lambda run: "1" * int(run[0]), fixed).replace("/", ""))
        free = [square for square, man in enumerate(squares) if man == "1"]
        for square, man in zip(rng.sample(free, len(men) + 2), "Kk" + men, strict=True):
            squares[square] = man
        ranks = "/".join("".join(squares[at : at + 8]) for at in range(0, 64, 8))
        ranks = re.sub("1+", lambda run: str(len(run[0])), ranks)
        with suppress(ChessError):
            game = Game(f"{ranks} {rng.choice('wb')} - -", draw_rules="off")
            if not game.status.over:
                return game


def board_of(game):
    return record_of(game).board.copy()


def result_of(game):
    return Tablebase().result(board_of(game))


def by_search(game, plies):
    """The result by the rules alone as far as `plies`, and by the tables only there."""
    if not (moves := game.legal_moves()):
        return LOSS if game.status.check else DRAW
    return (
        max(-by_search(game.play(each), plies - 1) for each in moves) if plies else result_of(game)
    )


def mirrored(fen):
    ranks, turn, *_ = fen.split()
    return f"{'/'.join(ranks.swapcase().split('/')[::-1])} {'b' if turn == 'w' else 'w'} - -"


@pytest.mark.parametrize("men", ENDINGS)
def test_each_result_and_distance_follows_from_those_a_move_later(men):
    """As distances fall to a mate or a smaller ending, this proves the tables by induction."""
    rng = random.Random(men)
    is_easy = len(men) == 2 and men[0] in "QRqr" and men[0].isupper() == men[1].isupper()
    for _ in range(40):
        game = placed(rng, men)
        assert result_of(game) == by_search(game, 1), game.fen
        if result_of(game) == LOSS and not is_easy:
            longest = perfect_play.outcomes(board_of(game))[0].distance
            assert Tablebase().distance(board_of(game)) == longest, game.fen


def test_a_double_step_reckons_with_en_passant():
    rng, mattered = random.Random(1), 0
    for _ in range(200):
        game = placed(rng, "", fixed="8/8/8/8/2p5/8/1P6/8")
        assert result_of(game) == by_search(game, 2), game.fen
        if "b2b4" in [move.uci for move in game.legal_moves()]:
            after = game.play("b2b4")
            mattered += result_of(after) != result_of(Game(after.fen.replace(" b3 ", " - ")))
    assert mattered


@pytest.mark.parametrize("men", ["Q", "r", "P"])
def test_mates_are_those_that_an_exhaustive_search_proves(men):
    rng, proved = random.Random(men), 0
    limits = Limits(depth=1, proof_moves=4, knows_endings=False)
    for _ in range(150):
        game = placed(rng, men)
        with borrowed_engine(1) as engine:
            found = engine.think(game, limits).variations[0].mate
        mate = endgame(game).mate
        expected = mate and abs(mate) <= 4 and mate * (1 if game.status.turn == "white" else -1)
        assert (found or False) == (expected or False), game.fen
        proved += bool(found)
    assert proved


@pytest.mark.parametrize("further", [(1,), (9,), (2, 7)], ids=["KvKP", "KvKQ", "KNvKR"])
def test_the_generator_makes_the_shipped_tables(further):
    generate = pytest.importorskip("training.tablebase.generate", reason="needs `make training`")
    material, men = next(each for each in generate.materials() if each[1][1:] == further)
    shipped = [tablebase_file._part(material, part) for part in range(tablebase_file.PARTS)]
    assert generate.parts_of(men) == shipped


def test_the_file_is_small_checked_and_left_alone_by_an_import(tmp_path):
    content = tablebase_file.SHIPPED.read_bytes()
    assert len(content) <= 4 << 20
    (tmp_path / "damaged").write_bytes(content[:-1])
    with pytest.raises(RuntimeError, match="damaged"):
        tablebase_file.open_tables(tmp_path / "damaged")
    script = """
import sys, chess_ai
assert "lzma" not in sys.modules
assert not chess_ai.engine.tablebase_file.shipped_tables.cache_info().currsize
"""
    subprocess.run([sys.executable, "-c", script], check=True, cwd=tmp_path)


@pytest.mark.parametrize(
    ("fen", "result", "mate", "first"),
    [
        ("6k1/8/8/8/8/8/5P2/2K5 w - -", "1-0", 22, ("Kd2", "1-0", 21)),
        ("8/8/8/8/8/1k6/7q/K7 b - -", "0-1", -1, (None, "0-1", 0)),
        ("8/8/8/8/8/1k6/7q/K7 w - -", "0-1", -1, ("Kb1", "0-1", -1)),
        ("8/8/8/8/8/k2P4/8/1K6 w - -", "1/2-1/2", None, (None, "1/2-1/2", None)),
        ("8/8/1KP5/3r4/8/8/8/k7 w - -", "1-0", None, ("c7", "1-0", None)),
        ("8/2P5/8/8/3r4/8/2K5/k7 w - -", "1-0", None, ("c8=R", "1-0", None)),
        ("7k/8/6K1/8/8/8/8/RQ6 w - - 99 90", "1-0", None, (None, "1-0", None)),
    ],
)
def test_an_endgame_lists_every_move_best_first(fen, result, mate, first):
    found = endgame(Game(fen))
    best = found.moves[0]
    assert (found.result, found.mate) == (result, mate)
    assert (first[0] and best.move.san, best.result, best.mate) == first
    assert sorted(each.move.uci for each in found.moves) == [m.uci for m in Game(fen).legal_moves()]


def test_an_endgame_may_be_over_but_has_no_fifth_man_and_no_castling():
    assert endgame(Game("R6k/8/6K1/8/8/8/8/8 b - -")).to_dict() == {
        "result": "1-0",
        "mate": 0,
        "moves": [],
    }
    for drawn in ("7k/5Q2/6K1/8/8/8/8/8 b - -", "7k/8/8/8/8/8/8/K7 w - -"):
        assert endgame(Game(drawn)).result == "1/2-1/2"
    assert endgame(Game("4k3/8/8/8/8/8/8/R3K3 w Q -")) is None
    assert endgame(Game("4k3/8/8/8/8/8/PPP5/4K3 w - -")) is None
    assert doctest.testmod(import_module("chess_ai.analysis.endgame")) == (0, 2)


def test_analysis_gives_the_exact_mate_with_its_whole_line():
    game = Game("8/8/8/4k3/8/8/8/KR6 w - -")
    lines = analyse(game, lines=3, depth=34)
    assert [each.search.mate for each in lines] == [
        each.mate + 1 for each in endgame(game).moves[:3]
    ]
    assert Game(game.fen, moves=lines[0].search.pv).status.termination == "checkmate"


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/8/3k4/8/8/8/KBN5 w - -",
        "8/8/8/8/2r5/8/2k5/K6Q w - -",
        "8/8/6R1/2K5/n7/8/8/3k4 w - -",
        "8/8/8/4k3/8/8/7P/K1B5 w - -",
        "7K/8/8/8/8/1k6/3p4/6Q1 w - -",
        "8/8/8/3k4/8/8/8/KRN5 w - -",
    ],
)
def test_level_7_wins_against_the_longest_defence(fen):
    game = Game(fen)
    assert result_of(game) == WIN
    while not game.status.over:
        game = choose_move(game, 7, seed=1).game
        if not game.status.over:
            board = board_of(game)
            game = game.play(notation.format_uci(perfect_play.outcomes(board)[0].move, False))
    assert (game.status.termination, game.status.winner) == ("checkmate", "white")


def test_level_7_never_gives_up_a_result_even_without_time_but_level_3_does():
    rng, spoiled = random.Random(1), 0
    for men in ENDINGS * 2:
        game = placed(rng, men)
        assert -result_of(choose_move(game, 7, max_time_ms=10).game) == result_of(game), game.fen
        spoiled += -result_of(choose_move(game, 3).game) != result_of(game)
    assert spoiled


@pytest.mark.parametrize(
    "fen",
    [
        "8/8/3k4/8/8/3N1N2/8/4K3 w - -",
        "1Q6/8/8/8/8/8/k1p5/5K2 w - -",
        "7k/8/7P/5K2/8/3B4/8/8 w - -",
        "8/6k1/8/5K1P/7P/3B3P/8/8 w - -",
        "1k6/8/PK6/P7/P7/8/8/8 w - -",
    ],
)
def test_a_dead_draw_scores_nothing_and_an_offer_is_taken(fen):
    for game, weaker in [(Game(fen), "black"), (Game(mirrored(fen)), "white")]:
        assert analyse(game, depth=8)[0].search.score_cp == 0
        assert accepts_draw(game, weaker, 8)


@pytest.mark.parametrize(
    ("fortress", "won"),
    [
        ("7k/p7/8/5K1P/7P/3B4/8/8 w - -", "7k/p7/8/5K1P/7P/4B3/8/8 w - -"),
        ("1k6/1p6/1P6/3K4/3B4/8/8/8 b - -", "8/1p3k2/1P6/3K4/3B4/8/8/8 w - -"),
        ("6k1/7p/7P/4K3/3B4/8/8/8 w - -", "6k1/7p/8/4K2P/3B2P1/8/8/8 w - -"),
        ("3k4/7n/3P4/4K3/8/5B2/8/8 w - -", "8/1k5n/3P4/4K3/8/7B/8/8 w - -"),
        ("6k1/5p2/4r3/5K2/3Q4/8/8/8 w - -", "2K3k1/5p2/4r3/8/3Q4/8/8/8 w - -"),
    ],
)
def test_a_fortress_is_known_and_its_near_miss_is_not(fortress, won):
    for turned, attacker in [(str, bits.WHITE), (mirrored, bits.BLACK)]:
        assert abs(analyse(Game(turned(fortress)), depth=12)[0].search.score_cp) < 100
        assert not fortresses.holds_against(board_of(Game(turned(won))), attacker)


def test_the_proved_fortress_is_a_draw_in_the_tables():
    rng, found = random.Random(1), 0
    for men in ["BP", "PP", "bp"] * 2500:
        game = placed(rng, men)
        if fortresses.is_proved_draw(board_of(game)):
            found += 1
            assert result_of(game) == DRAW, game.fen
    assert found > 20


def test_a_thrown_win_is_called_a_draw():
    found = review(Game("8/7k/8/6p1/5K1P/8/4B3/8 w - -"), "Kxg5")
    assert (found.verdict, found.score_cp, found.best.san) == ("blunder", 0, "hxg5")
    assert [note.code for note in found.notes] == ["allows_draw"]


def test_a_perfect_move_is_not_blamed_and_the_slowest_win_is_not_the_best():
    rng = random.Random(1)
    for men in ENDINGS:
        game = placed(rng, men)
        found = endgame(game)
        verdict = review(game, found.moves[0].move).verdict
        assert verdict == "best" or (verdict == "good" and len(men) == 2), game.fen
    for fen in ("8/8/8/4k3/8/8/8/KR6 w - -", "8/8/8/3k4/8/8/8/KBN5 w - -"):
        slowest = [each for each in endgame(Game(fen)).moves if each.result == "1-0"][-1]
        assert review(Game(fen), slowest.move).verdict == "good"
