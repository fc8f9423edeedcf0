from pathlib import Path

import pytest
from hypothesis import given

from chess_rules import Game, InvalidRequest, perft
from chess_rules.core import movegen, notation
from chess_rules.game import record_of
from support.games import SHUFFLE, examples, games

ROWS = [
    line.split(" | ")
    for line in Path(__file__).with_name("perft.txt").read_text().splitlines()
    if not line.startswith("#")
]
MOST_INTERPRETED_LEAVES = 50_000


def check_counts(variant, fen, counts, most):
    expected = [count for count in map(int, counts.split()) if count <= most]
    game = Game(fen, variant=variant)
    assert [perft(game, depth + 1) for depth in range(len(expected))] == expected


@pytest.mark.parametrize(("variant", "fen", "counts"), ROWS)
def test_shallow_perft(variant, fen, counts):
    check_counts(variant, fen, counts, MOST_INTERPRETED_LEAVES)


@pytest.mark.compiled_only
@pytest.mark.parametrize(("variant", "fen", "counts"), ROWS)
def test_deep_perft(variant, fen, counts):
    check_counts(variant, fen, counts, float("inf"))


def test_perft_ignores_draws_and_counts_the_root_at_depth_zero():
    assert perft(Game(history=SHUFFLE * 2), 2) == 400
    assert perft(Game(), 0) == 1


@pytest.mark.parametrize("depth", [-1, 17, 100_000, 1.0, True, "2"])
def test_perft_checks_its_depth(depth):
    with pytest.raises(InvalidRequest):
        perft(Game(), depth)


def state(board):
    pieces = [board.pieces(kind, colour) for kind in range(6) for colour in range(2)]
    rest = (board.key, board.checkers, board.passed_square, board.en_passant_takers, board.castling)
    return notation.format_fen(board), pieces, rest


@examples(100)
@given(games())
def test_unmake_restores_everything(game):
    board = record_of(game).board.copy()
    before = state(board)
    for move in movegen.legal_moves(board):
        board.make(move)
        assert board.key != before[2][0]
        board.unmake(move)
        assert state(board) == before


@examples(50)
@given(games())
def test_the_incremental_key_equals_one_made_from_the_fen(game):
    board = record_of(game).board.copy()
    for move in movegen.legal_moves(board):
        board.make(move)
        fresh = record_of(Game(notation.format_fen(board), variant=game.variant)).board
        assert (board.key, board.checkers) == (fresh.key, fresh.checkers)
        board.unmake(move)


def test_crowds_of_queens_have_a_different_san_for_each_move():
    game = Game("Q1Q1Q1Q1/7Q/Q2Q4/7Q/Q4Q2/2Q4Q/pp2Q3/kn1Q3K w - - 0 1")
    assert len({move.san for move in game.legal_moves()}) == perft(game, 1) > 150
