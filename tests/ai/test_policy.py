"""The network that says which moves people play, and the features that it reads."""

import math
import random

import pytest

from chess_ai.engine.weights import shipped_network
from chess_ai.opponent import shape
from chess_ai.opponent.features import Features
from chess_ai.opponent.policy import Policy
from chess_ai.opponent.weights import POLICY_FILE
from chess_rules import Game
from chess_rules.inner import movegen, notation, record_of

CROWDED = [
    "R6R/3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/pp1Q4/kBNN1KB1 w - -",
    "k7/pp6/qqqqqqqq/8/8/QQQQQQQQ/6PP/7K w - -",
]


def described(game):
    record, features = record_of(game), Features(shipped_network())
    moves = movegen.legal_moves(record.board)
    features.describe(record.board, record.moves, moves)
    return features, [notation.format_san(record.board, move) for move in moves]


def logits(game, rating=1500):
    features, sans = described(game)
    return dict(zip(sans, Policy(POLICY_FILE.load()).logits(features, rating), strict=True))


def chances(game, rating=1500):
    odds = {san: math.exp(logit / shape.ONE) for san, logit in logits(game, rating).items()}
    return {san: each / sum(odds.values()) for san, each in odds.items()}


def random_games(seed, **members):
    rng, game = random.Random(seed), Game(**members)
    while not game.status.over and len(game.history) < 150:
        yield game
        game = game.play(rng.choice(game.legal_moves()))


@pytest.mark.parametrize(
    "members",
    [
        {},
        {"fen": "1rk1r3/p1pp1pPp/8/8/8/8/P1P1PPp1/1RKR4 w DBeb -", "variant": "chess960"},
        *({"fen": fen} for fen in CROWDED),
    ],
)
def test_each_feature_stays_in_its_own_table(members):
    """Compiled code checks no bounds, so a row outside its table would be misread in silence."""
    games = [game for seed in range(3) for game in random_games(seed, **members)]
    columns = [set() for _ in range(shape.MOVE_FEATURES)]
    for features, _ in map(described, games):
        assert max(features.of_position) < shape.POSITION_ROWS
        rows = list(features.of_moves[: features.count * shape.MOVE_FEATURES])
        for place, column in enumerate(columns):
            column.update(rows[place :: shape.MOVE_FEATURES])
    for column, following in zip(columns, [*columns[1:], {shape.MOVE_ROWS}], strict=True):
        assert max(column) < min(following)


def test_the_logits_are_the_same_everywhere():
    """Compiled or interpreted, they change only when the network is trained again."""
    games = [*list(random_games(1))[::10], Game(CROWDED[1])]
    assert sum(sum(logits(game, 1100).values()) for game in games) == -101501


def test_the_favourite_moves_are_those_of_people():
    for moves, favourite in [
        ("", "e4"),
        ("e4 e5", "Nf3"),
        ("e4 d5", "exd5"),
        ("d4 d5 c4 e6", "Nc3"),
    ]:
        found = chances(Game(moves=moves))
        assert max(found, key=found.get) == favourite


def test_stronger_people_play_the_sicilian_more():
    assert chances(Game(moves="e4"), 1900)["c5"] > 1.5 * chances(Game(moves="e4"), 1100)["c5"]


def test_the_last_move_matters_and_may_be_unknown():
    game = Game(moves="e4 e5 Nf3 Nc6 Bb5 a6 Bxc6")
    with_history, alone = chances(game), chances(Game(game.fen))
    assert with_history != alone
    assert alone["dxc6"] + alone["bxc6"] > 0.9


@pytest.mark.parametrize("damage", [lambda file: file[:-1], lambda file: file[:-2] + b"\x80\x80"])
def test_a_damaged_file_is_refused(damage, tmp_path):
    path = tmp_path / "policy.bin"
    path.write_bytes(damage(POLICY_FILE.shipped.read_bytes()))
    with pytest.raises(RuntimeError, match="is damaged"):
        POLICY_FILE.load(path)
