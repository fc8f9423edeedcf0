import random
from collections import Counter
from functools import partial
from itertools import pairwise

import pytest

from chess_ai import LEVELS, LIMITS, accepts_draw, choose_move, nearest_level
from chess_ai.opponent.levels import style_at
from chess_rules import Game, InvalidRequest

ALL_LEVELS = range(1, 9)


def play(game, white, black, seed, plies=400):
    while not game.status.over and plies:
        level = white if game.status.turn == "white" else black
        game, plies = choose_move(game, level, seed=seed, max_time_ms=10_000).game, plies - 1
    return game


def test_levels_are_numbered_named_and_rated_in_order():
    assert [each.level for each in LEVELS] == list(ALL_LEVELS)
    assert len({each.name for each in LEVELS}) == 8
    assert [each.elo for each in LEVELS] == sorted({each.elo for each in LEVELS})


@pytest.mark.parametrize("level", LEVELS[:6], ids=lambda level: level.name)
def test_a_level_is_a_point_on_the_scale(level):
    game = Game(moves="e4 c5 Nf3 d6 Bb5")
    for seed in range(5):
        named, rated = (
            choose_move(game, level.level, seed=seed),
            choose_move(game, 8, elo=level.elo, seed=seed),
        )
        assert (rated.move, rated.search.nodes) == (named.move, named.search.nodes)
        assert (rated.level, rated.elo) == (named.level, named.elo) == (level.level, level.elo)


def test_a_rating_gives_the_nearest_level_and_stops_at_the_top():
    def played_at(elo):
        choice = choose_move(Game(moves="f3 e5 g4"), elo=elo)
        return choice.level, choice.elo

    assert played_at(300) == (1, 300)
    assert played_at(LEVELS[2].elo + 99) == (3, LEVELS[2].elo + 99)
    assert played_at(LEVELS[3].elo - 99) == (4, LEVELS[3].elo - 99)
    assert played_at(3400) == (8, LEVELS[7].elo)


@pytest.mark.parametrize("elo", [299, 3401, 0, 1500.5, "1500", True])
def test_a_bad_rating_is_refused(elo):
    for ask in (
        partial(choose_move, Game()),
        partial(accepts_draw, Game(), "white"),
        nearest_level,
    ):
        with pytest.raises(InvalidRequest, match="300 to 3400") as refusal:
            ask(elo=elo)
        assert refusal.value.field == "elo"


def test_no_setting_turns_back_or_jumps_along_the_scale():
    styles = [style_at(elo) for elo in range(LIMITS.min_elo, LEVELS[-1].elo + 1, 10)]
    for weaker, stronger in pairwise(styles):
        assert 0 <= stronger.imitated_rating - weaker.imitated_rating <= 50
        assert 0 <= weaker.temperature - stronger.temperature <= 5
        assert 0 <= weaker.policy_weight_cp - stronger.policy_weight_cp <= 50
        assert weaker.nodes <= stronger.nodes <= 1.3 * weaker.nodes


@pytest.mark.parametrize("level", ALL_LEVELS)
@pytest.mark.parametrize(
    "members",
    [
        {"moves": "e4 e5 Bc4 Nc6 Qh5 Nf6"},
        {"fen": "6nb/5Ppk/6pp/8/8/8/8/K7 w - -"},
        {"fen": "6k1/5ppp/8/8/8/1q6/P7/3R2K1 w - - 99 70"},
        {"fen": "4rkr1/4p1p1/8/8/8/8/8/6KR w K -", "variant": "chess960"},
    ],
)
def test_every_level_takes_a_mate_in_one(level, members):
    for seed in range(10):
        choice = choose_move(Game(**members), level, seed=seed, max_time_ms=10)
        assert choice.game.status.termination == "checkmate"


@pytest.mark.parametrize("level", [7, 8])
@pytest.mark.parametrize(
    ("moves", "san", "mate"),
    [
        ("e4 e5 Nf3 d6 Bc4 Bg4 Nc3 g6 Nxe5 Bxd1", "Bxf7+", 2),
        ("e4 c6 d4 d5 Nc3 dxe4 Nxe4 Nf6 Qd3 e5 dxe5 Qa5 Bd2 Qxe5 O-O-O Nxe4", "Qd8+", 3),
    ],
)
def test_opening_principles_never_hide_a_mate(level, moves, san, mate):
    for seed in range(3):
        choice = choose_move(Game(moves=moves), level, seed=seed, max_time_ms=10_000)
        assert (choice.move.san, choice.search.mate) == (san, mate)


@pytest.mark.parametrize("level", ALL_LEVELS)
def test_no_level_takes_a_mate_in_two_for_a_mate_in_one(level):
    game = Game("rnq1k2r/pp3ppp/2p3n1/4p1B1/1b2P1b1/2NQ1N2/PPP1BPPP/2KR3R w kq - 6 10")
    for seed in range(5):
        search = choose_move(game, level, seed=seed, max_time_ms=10_000).search
        assert search.mate is None or (search.mate, search.pv_san[0]) == (2, "Qd8+")


@pytest.mark.parametrize("level", range(1, 7))
def test_a_drawn_seed_repeats_the_move(level):
    game = Game(moves="e4 c5 Nf3")
    first = choose_move(game, level)
    again = choose_move(game, level, seed=first.seed)
    assert (again.move, again.search.nodes) == (first.move, first.search.nodes)


@pytest.mark.parametrize("level", range(3, 7))
def test_openings_vary_and_follow_the_principles(level):
    games = [play(Game(), level, level, seed, plies=20) for seed in range(12)]
    firsts = Counter(game.history_san[0] for game in games)
    assert len(firsts) >= 3
    assert sum(firsts[san] for san in ("e4", "d4", "c4", "Nf3", "Nc3")) >= 10
    assert len({game.history[:8] for game in games}) >= 11
    early_moves = [san for game in games for san in game.history_san[:8]]
    assert sum(san[0] in "QKR" and "x" not in san for san in early_moves) <= 8
    assert sum(san.startswith("O-O") for game in games for san in game.history_san) >= 8


@pytest.mark.parametrize(("men", "level"), [("Q", 1), ("R", 2), ("R", 5)])
def test_weak_levels_finish_won_endings(men, level):
    for seed, fen in enumerate(
        [f"8/8/8/3k4/8/8/8/K5{men}1 w - -", f"7K/8/8/8/4k3/8/{men}7/8 w - -"]
    ):
        assert play(Game(fen), level, 5, seed).status.termination == "checkmate"


def test_an_unclaimed_fifty_move_draw_is_played_on_for_a_win():
    game = Game("7k/8/8/8/8/8/R7/1R4K1 w - - 100 80", draw_rules="fide")
    assert play(game, 4, 4, seed=1).status.termination == "checkmate"


@pytest.mark.parametrize("fen", ["8/8/8/2k5/8/8/8/KBN5 w - -", "k7/8/8/8/8/8/8/5KBN w - -"])
def test_the_top_level_mates_with_bishop_and_knight_with_moves_to_spare(fen):
    assert play(Game(fen), 8, 6, seed=1, plies=80).status.termination == "checkmate"


@pytest.mark.parametrize("level", range(1, 5))
def test_weak_levels_rescue_an_attacked_queen(level):
    found = shares("e4 d5 exd5 Qxd5 Nc3", level)
    assert sum(share for san, share in found.items() if san[0] == "Q") >= (
        0.8 if level == 1 else 0.97
    )


def shares(moves, level, seeds=100):
    game = Game(moves=moves)
    sans = Counter(choose_move(game, level, seed=seed).move.san for seed in range(seeds))
    return Counter({san: count / seeds for san, count in sans.items()})


@pytest.mark.parametrize(("level", "least"), [(1, 0.6), (2, 0.85), (3, 0.95)])
@pytest.mark.parametrize(
    ("moves", "answers"),
    [
        ("d4 d5 Nc3 Nf6 Bg5 h6 Bxf6", "exf6 gxf6"),
        ("e4 c5 Nf3 Nc6 d4 cxd4 Nxd4 Nxd4", "Qxd4"),
        ("d4 Nf6 c4 e6 Nc3 Bb4 a3 Bxc3+", "bxc3"),
    ],
)
def test_weak_levels_recapture(level, least, moves, answers):
    found = shares(moves, level)
    assert sum(found[san] for san in answers.split()) >= least


@pytest.mark.parametrize("level", [3, 4, 5])
def test_the_middle_levels_open_as_people_do(level):
    assert 0.05 <= shares("e4", level)["c5"] <= 0.6
    assert 0.15 <= shares("d4 d5", level)["c4"] <= 0.8
    assert shares("e4 e5 Nf3 Nc6", level)["Nxe5"] <= 0.02


A_QUEEN_UP = "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"


@pytest.mark.parametrize("level", range(1, 6))
def test_a_level_takes_a_repetition_when_lost_and_avoids_one_when_ahead(level):
    lost = Game(A_QUEEN_UP, moves="Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1")
    # Going back to f3 is the natural move, and would repeat a position.
    ahead = Game(A_QUEEN_UP, moves="Nf3 Nc6 Ng1 Nf6 Nf3 Ng8 Ng1 Nb8")
    for seed in range(20):
        assert choose_move(lost, level, seed=seed).game.status.termination == "threefold_repetition"
        assert choose_move(ahead, level, seed=seed).move.san != "Nf3"


@pytest.mark.parametrize("level", range(1, 5))
def test_a_level_that_is_winning_does_not_stalemate(level):
    game = Game("kb5R/8/2K5/8/8/8/7P/8 w - - 0 60")
    assert game.play("Kb6").status.termination == "stalemate"
    assert "Kb6" not in {choose_move(game, level, seed=seed).move.san for seed in range(50)}


@pytest.mark.parametrize("level", [5, 6])
def test_strong_levels_do_not_take_a_pawn_that_a_pawn_guards(level):
    game = Game(moves="e4 e5 Nf3 d6")
    assert "Nxe5" not in {choose_move(game, level, seed=seed).move.san for seed in range(40)}


def test_a_level_that_returns_to_a_position_does_not_go_in_circles():
    """With one seed for a whole game, the same noise would pick the same move again."""
    fen = "r4rk1/pp2bppp/6q1/2p5/P6P/2p5/4QP1P/R6K b - - 10 {}"
    moves = {choose_move(Game(fen.format(number)), 1, seed=1).move for number in range(30, 50, 2)}
    assert len(moves) > 1


def test_level_one_overlooks_what_level_seven_sees():
    game = Game("r3k3/pb3ppp/8/3N4/8/8/PP3PPP/R3K3 w - - 0 30")  # the far bishop attacks the knight

    def neglects(level, seeds):
        return sum(choose_move(game, level, seed=seed).move.piece != "n" for seed in range(seeds))

    assert neglects(1, 40) >= 4
    assert neglects(7, 10) == 0


@pytest.mark.parametrize("level", range(2, 6))
def test_each_weak_level_beats_the_one_below(level):
    points = 0
    for seed in random.Random(level).sample(range(1000), 6):
        points += {"white": 1, "black": 0, None: 0.5}[
            play(Game(), level, level - 1, seed).status.winner
        ]
    assert points >= 3.5
