import itertools
import math
import pickle
import statistics

import pytest

from chess_ai import Phase, Progress, Stop, annotate, review, review_game, review_game_in_steps
from chess_ai.coach import game_reviews
from chess_ai.engine.deepening import UNLIMITED, Engine
from chess_rules import Game, InvalidRequest, Tree, read_pgn
from support.claims import check_review

# The black queen hangs for two moves, and White overlooks it the first time.
GAME = Game(moves="e4 e5 Nf3 Qg5 Ba6 Nxa6 Nxg5 f6 Qh5 Ke7 Qf7 Kd6 d4 fxg5")


@pytest.fixture(scope="module")
def found():
    return review_game(GAME, {"White": "Ann"})


@pytest.fixture
def quickly(monkeypatch):
    monkeypatch.setattr(game_reviews, "_NODES", dict.fromkeys(Phase, 1000))
    monkeypatch.setattr(game_reviews, "_SECOND_SEARCH_NODES", 2000)


def points(ply):
    if ply.mate is not None:
        return 100 * (ply.mate > 0)
    return 100 / (1 + math.exp(-0.00368208 * ply.score_cp))


def test_every_move_is_judged_and_every_mistake_explained(found):
    assert [ply.move.uci for ply in found.plies] == list(GAME.history)
    assert found.opening == GAME.opening
    for back, ply in enumerate(reversed(found.plies), 1):
        before = GAME.undo(back)
        check_review(before, ply)
        assert ply.notes or ply.verdict not in ("mistake", "blunder")
        assert (ply.verdict == "best") == (ply.best == ply.move)
        line = Game(before.fen, moves=ply.best_line)
        assert line.history[0] == ply.best.uci
    assert found.plies[4].notes[0].message.startswith("The queen on g5 was hanging")


def test_a_move_alone_gets_the_same_verdict(found):
    for index in (3, 4, 5, 6):
        alone = review(GAME.undo(len(GAME.history) - index), GAME.history[index])
        assert alone.verdict == found.plies[index].verdict


def test_accuracy_follows_from_the_scores(found):
    for index, (before, ply) in enumerate(itertools.pairwise(found.plies), 1):
        loss = (points(before) - points(ply)) * (-1) ** index
        assert loss >= 0
        expected = max(103.1668 * math.exp(-0.04354 * loss) - 3.1669, 0)
        assert ply.accuracy == pytest.approx(expected, abs=0.051)
    for side, plies in [(found.white, found.plies[::2]), (found.black, found.plies[1::2])]:
        each = [ply.accuracy for ply in plies]
        harmonic = statistics.harmonic_mean([max(value, 1) for value in each])
        assert side.accuracy == pytest.approx((statistics.mean(each) + harmonic) / 2, abs=0.051)
        verdicts = [ply.verdict for ply in plies]
        counts = [verdicts.count(name) for name in ("inaccuracy", "mistake", "blunder")]
        assert [side.inaccuracies, side.mistakes, side.blunders] == counts


def test_the_pgn_has_scores_glyphs_notes_and_better_lines(found):
    (entry,) = read_pgn(found.pgn, annotations=True)
    assert (entry.tags["White"], entry.game.history, entry.warnings) == ("Ann", GAME.history, ())
    for node, ply in zip(entry.tree, found.plies, strict=True):
        assert (node.score_cp, node.mate) == (ply.score_cp, ply.mate)
        nag = {"inaccuracy": 6, "mistake": 2, "blunder": 4}.get(ply.verdict)
        assert node.nags == ((nag,) if nag else ())
        if nag:
            assert (node.comment or "") == " ".join(note.message for note in ply.notes)
            assert tuple(each.san for each in node.variations[0]) == ply.best_line


@pytest.mark.parametrize(
    ("own", "nags", "scores"),
    [
        (" $14 {Mine.}", (4, 14), (None, -1, None)),
        ("!? {[%eval 5.0,9] Mine.}", (5,), (500, None, 9)),
        (" {[%eval 31,20] Mine.}", (4,), (None, None, None)),
    ],
)
def test_a_files_own_annotations_stay_and_nothing_is_added_twice(quickly, own, nags, scores):
    text = f"{{Intro}} 1. f3 e5 2. g4{own} {{[%clk 0:01:00]}} (2. a3) Qh4#"
    (entry,) = read_pgn(text, annotations=True)
    found = review_game(entry.game, tree=entry.tree)
    once = annotate(found.plies, entry.tree)
    node = once[2]
    assert (once.comment, node.nags, node.clock_ms) == ("Intro", nags, 60_000)
    assert (node.score_cp, node.mate, node.depth) == scores
    assert "Mine.\n\nBlack can" in node.comment
    assert [line[0].san for line in node.variations] == ["a3", found.plies[2].best.san]
    assert Tree(entry.game, annotate(found.plies, list(entry.tree)), "Intro") == once
    (again,) = read_pgn(found.pgn, annotations=True)
    assert annotate(found.plies, again.tree) == again.tree == once


def test_it_repeats_however_slow_the_machine(quickly, monkeypatch):
    first, think = review_game(GAME), Engine.think

    def watched(engine, game, limits, **keywords):
        assert limits.time_ms == UNLIMITED
        return think(engine, game, limits, **keywords)

    monkeypatch.setattr(Engine, "think", watched)
    # Another review between its steps changes nothing either.
    steps = zip(review_game_in_steps(GAME), review_game_in_steps(GAME), strict=True)
    *progress, (second, third) = steps
    assert first == second == third == pickle.loads(pickle.dumps(first))
    assert [step for step, _ in progress] == [Progress(done, 14) for done in range(15)]


@pytest.mark.parametrize(
    ("members", "last_score"),
    [
        ({"fen": "k7/8/8/1Q6/8/8/8/7K w - -", "moves": "Qb6"}, (0, None)),
        ({"fen": "k7/8/8/8/8/8/1r6/2K5 w - -", "moves": "Kxb2"}, (0, None)),
        ({"moves": "f3 e5 g4 Qh4"}, (None, 0)),
        ({"history": "f3 e5 g4", "ending": {"action": "resign", "by": "white"}}, (None, -1)),
        ({"history": "Nf3 Nf6 Ng1 Ng8 " * 3 + "f3 e5 g4"}, (None, -1)),
        ({"history": "Nf3 Nf6 Ng1 Ng8 " * 2}, (0, None)),
        (
            {"fen": "7k/8/8/8/8/8/6R1/RK5n w A - 0 1", "variant": "chess960", "moves": "O-O-O Kh7"},
            (None, 1),
        ),
    ],
)
def test_games_that_end_or_start_unusually(quickly, members, last_score):
    game = Game(**members)
    found = review_game(game)
    assert (found.plies[-1].score_cp, found.plies[-1].mate) == last_score
    assert next(read_pgn(found.pgn)).game.status.result == game.status.result


def test_a_side_without_a_move_has_no_accuracy(quickly):
    empty = review_game(Game())
    assert (empty.plies, empty.white.accuracy, empty.black.accuracy) == ((), None, None)
    found = review_game(Game(Game(moves="f3 e5 g4").fen, moves="a6"))
    assert (found.white.accuracy, found.white.blunders, found.black.blunders) == (None, 0, 1)


@pytest.mark.parametrize(
    ("fen", "moves", "phases"),
    [
        (None, "Nf3 Nf6 Ng1 Ng8 " * 6 + "e4", ["opening"] * 24 + ["middlegame"]),
        ("r2q1rk1/pppbbppp/2nppn2/8/8/2NPPN2/PPPBBPPP/R2Q1RK1 w - -", "a3", ["middlegame"]),
        # Seven pieces, six after the capture, and seven again with the new queen.
        (
            "r2q2k1/2n3pp/8/8/8/8/1p4PP/2RQN1BK w - -",
            "Rxc7 b1=Q h3",
            ["middlegame"] + ["endgame"] * 2,
        ),
    ],
)
def test_each_ply_has_its_phase(quickly, fen, moves, phases):
    assert [ply.phase for ply in review_game(Game(start_fen=fen, history=moves)).plies] == phases


def test_a_stop_cuts_the_searches_short(monkeypatch):
    nodes, think, stop = [], Engine.think, Stop()

    def watched(*arguments, **keywords):
        result = think(*arguments, **keywords)
        nodes.append(result.nodes)
        return result

    monkeypatch.setattr(Engine, "think", watched)
    stop.request()
    assert len(review_game(GAME, stop=stop).plies) == 14
    assert max(nodes) < 2000


def test_bad_arguments_are_refused_before_any_work():
    review_game_in_steps(Game(history="Nf3 Nf6 Ng1 Ng8 " * 150))
    with pytest.raises(InvalidRequest, match="at most 600 plies, not 601"):
        review_game_in_steps(Game(history="Nf3 Nf6 Ng1 Ng8 " * 150 + "e4"))
    for arguments in [{"game": GAME.fen}, {"tags": {"a b": "c"}}, {"stop": True}, {"tree": [1]}]:
        with pytest.raises(InvalidRequest):
            review_game_in_steps(**{"game": GAME} | arguments)
