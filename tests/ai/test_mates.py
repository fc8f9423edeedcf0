"""The prover of short mates, alone and behind each function that relies on it."""

import random
from itertools import islice

import pytest

from chess_ai import Stop, analyse, choose_move, hint, review
from chess_ai.engine.deepening import SHORT_MATE, Limits
from chess_ai.engine.pool import borrowed_engine
from chess_rules import Game
from chess_rules.inner import record_of
from support.invariants import game_or_none

MORPHY = "kbK5/pp6/1P6/8/8/8/8/R7 w - -"  # 1. Ra6, a sacrifice for zugzwang
LADDER = "7k/8/8/8/8/8/R7/1R4K1 w - - {clock} 90"  # a mate in two, without a capture


def proved(game, count=SHORT_MATE, lines=256, **limits):
    """The moves to mate of each line that is proved. The search has no nodes to add any."""
    limits = Limits(depth=1, first_depth_nodes=0, proof_moves=count, **limits)
    with borrowed_engine(0) as engine:
        variations = engine.think(game, limits, lines=lines).variations
    return [each.mate for each in variations if each.depth]


def mates_within(game, move, count):
    """The definition, on the public rules and with no short cut."""
    after = game.play(move)
    if after.status.over or count == 1:
        return after.status.termination == "checkmate"
    return all(
        not reply.status.over
        and any(mates_within(reply, each, count - 1) for each in reply.legal_moves())
        for reply in map(after.play, after.legal_moves())
    )


def scattered_games(men):
    rng = random.Random(men)
    while True:
        squares = ["1"] * 64
        for square, man in zip(rng.sample(range(1, 64), len(men)), men, strict=True):
            squares[square] = man
        squares[rng.choice([0, 2, 9])] = "k"
        ranks = ["".join(squares[start : start + 8]) for start in range(0, 64, 8)]
        for run in range(8, 1, -1):
            ranks = [rank.replace("1" * run, str(run)) for rank in ranks]
        game = game_or_none(fen=f"{'/'.join(ranks)} w - -")
        if game and not game.status.over:
            yield game


@pytest.mark.parametrize(("men", "count", "games"), [("KQRBBNNPPrnp", 2, 20), ("KRRp", 3, 2)])
def test_it_proves_exactly_the_mates_that_there_are(men, count, games):
    seen = set()
    for game in islice(scattered_games(men), games):
        counts = range(1, count + 1)
        shortest = (
            next((each for each in counts if mates_within(game, move, each)), 0)
            for move in game.legal_moves()
        )
        expected = sorted(filter(None, shortest))
        assert [mate for mate in proved(game, count) if mate > 0] == expected, game.fen
        seen.update(expected)
    assert count in seen


def test_a_composed_mate_is_found_by_all_at_full_strength():
    game, key, mate = Game(MORPHY), "Ra6", 2
    for found in (choose_move(game, 8), analyse(game)[0], analyse(game, depth=1, lines=3)[0]):
        assert (found.move.san, found.search.mate) == (key, mate)
        assert len(found.search.pv) == 2 * mate - 1
        assert Game(MORPHY, moves=found.search.pv).status.termination == "checkmate"
    assert (hint(game).move.san, hint(game).theme) == (key, "mate")
    assert (review(game, key).verdict, review(game, key).mate) == ("best", mate - 1)


def test_every_line_is_the_longest_defence_and_ends_in_mate():
    lengths = set()
    for game in islice(scattered_games("KQRNrp"), 40):
        for line in analyse(game, lines=5, depth=1):
            if 0 < (line.search.mate or 0) <= SHORT_MATE:
                assert len(line.search.pv) == 2 * line.search.mate - 1
                assert Game(game.fen, moves=line.search.pv).status.termination == "checkmate"
                lengths.add(line.search.mate)
    assert lengths == {1, 2, 3}


@pytest.mark.parametrize(
    ("fen", "moves"),
    [
        ("4rkr1/4p1p1/8/8/8/p7/8/4K2R b K -", "a2 O-O#"),
        ("6nb/5Ppk/6pp/8/p7/8/8/K7 b - -", "a3 f8=N#"),
        ("k7/p1Kp4/8/4P3/8/8/8/7B b - -", "d5 exd6#"),
        ("R1K4k/6pp/8/8/p7/8/8/8 b - -", "a3 Kb7#"),
    ],
)
def test_the_last_move_may_be_any_kind_of_check(fen, moves):
    game = Game(fen, moves=moves)
    assert game.status.termination == "checkmate"
    with borrowed_engine(0) as engine:
        limits = Limits(depth=1, first_depth_nodes=0, proof_moves=1)
        result = engine.think(Game(fen), limits, candidates={record_of(game).moves[0]: 0})
    assert result.variations[0].mate == -1


def test_the_loser_holds_out_longest():
    assert proved(Game(MORPHY).play("Ra6")) == [-1] * 7
    assert proved(Game("1k6/8/1K6/8/8/8/8/7R b - -"), 5) == [-2, -1]


def test_other_lines_are_searched_behind_the_mates():
    first, *others = analyse(Game(MORPHY), lines=4, depth=6)
    assert (first.move.san, len({line.move for line in (first, *others)})) == ("Ra6", 4)
    assert all(line.search.depth == 6 for line in others)


@pytest.mark.parametrize(
    ("clock", "draw_rules", "mates"),
    [
        (97, "automatic", [2]),
        (98, "automatic", []),
        (98, "fide", []),
        (98, "off", [2]),
        (147, "fide", [2]),
        (148, "fide", []),
    ],
)
def test_a_mate_must_come_before_the_move_count_draws(clock, draw_rules, mates):
    assert proved(Game(LADDER.format(clock=clock), draw_rules=draw_rules), lines=1) == mates


@pytest.mark.parametrize(
    ("rounds", "draw_rules", "keys"), [(1, "automatic", 2), (2, "automatic", 1), (2, "off", 2)]
)
def test_a_third_repetition_spoils_a_mate(rounds, draw_rules, keys):
    """Ra7 and Rb7 both mate in two, but the first has been played before."""
    start = "6k1/R7/8/8/8/8/8/1R4K1 w - -"
    moves = ("Ra2 Kh8 Ra7 Kg8 " * rounds).split()[:-2]
    assert len(proved(Game(start, moves=moves, draw_rules=draw_rules), 2)) == keys


def test_it_keeps_to_its_nodes_its_deadline_and_its_stop():
    game, stop = Game(moves="e4 e5 Nf3 Nc6"), Stop()
    limits = {"depth": 1, "proof_moves": 5}
    with borrowed_engine(stop=stop) as engine:
        assert not engine.think(game, Limits(**limits, proof_nodes=5000)).truncated
        assert engine.prover.nodes == 5000
        assert engine.think(game, Limits(**limits, time_ms=0)).truncated
        assert engine.prover.nodes <= 1024
        stop.request()
        assert engine.think(game, Limits(**limits)).truncated
        assert engine.prover.nodes <= 1024


def test_it_leaves_the_search_of_an_ordinary_position_as_it_was():
    def search(proof_moves):
        with borrowed_engine() as engine:
            result = engine.think(Game(moves="e4 e5"), Limits(depth=8, proof_moves=proof_moves))
            return result.variations, result.nodes

    assert search(SHORT_MATE) == search(0)
