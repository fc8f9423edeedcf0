"""The variant `free`. Interpreted, the core raises wherever it would misuse an absent king."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules import (
    Game,
    ImpossiblePosition,
    InvalidRequest,
    Tree,
    perft,
    read_pgn,
    write_link,
    write_pgn,
)
from support import invariants
from support.games import examples, games

KNIGHT = "8/8/8/8/3N4/8/8/8 w - - 0 1"
PAWNS = "8/pppppppp/8/8/8/8/PPPPPPPP/8 w - - 0 1"
SQUARES = [file + rank for file in "abcdefgh" for rank in "12345678"]


def free(fen=None, **members):
    return Game(fen, variant="free", **members)


@st.composite
def without_kings(draw):
    """A position of a game, less one king or both, and a few moves on."""
    placement, turn, _, en_passant, *_ = draw(games()).fen.split()
    gone = draw(st.sampled_from(["K", "k", "Kk"]))
    ranks = "".join("1" * int(each) if each.isdigit() else each for each in placement)
    ranks = ranks.translate(dict.fromkeys(map(ord, gone), "1"))
    for gap in range(8, 1, -1):
        ranks = ranks.replace("1" * gap, str(gap))
    game = invariants.game_or_none(fen=f"{ranks} {turn} - {en_passant}", variant="free")
    game = game or free(PAWNS)  # the king had shielded the other one
    for choice in draw(st.binary(max_size=6)):
        if not game.status.over:
            game = game.play(game.legal_moves()[choice % len(game.legal_moves())])
    return game


@examples(60)
@given(without_kings(), st.sampled_from(SQUARES))
def test_every_question_has_an_answer(game, target):
    invariants.check_game(game)
    invariants.check_moves_read_back(game)
    for move in ["O-O", "O-O-O", f"K{target}", *(each + target for each in game.position.pieces)]:
        invariants.check_move(game, move)
    for each in game.position.pieces.values():
        assert not each.pinned_by or game.position.squares_of("k", each.colour)
    assert pickle.loads(pickle.dumps((game, game.position))) == (game, game.position)


@pytest.mark.parametrize(
    ("fen", "counts"),
    [
        ("8/8/8/8/8/8/8/8 w - -", [0, 0]),
        (KNIGHT, [8, 0]),
        (PAWNS, [16, 256, 3846, 57744]),
        ("8/8/8/r2pP2R/8/8/8/8 w - d6", [11, 114, 1545]),
        ("r3k2r/8/8/8/8/8/8/R6R b kq -", [26, 610, 13736]),
    ],
)
def test_moves_are_counted(fen, counts):
    assert [perft(free(fen), depth + 1) for depth in range(len(counts))] == counts


def test_sixteen_queens_fit_the_lists_of_moves():
    game = free("3Q4/1Q4Q1/4Q3/2Q4Q/Q4Q2/3Q4/1Q4Q1/Q1Q1Q1QQ w - -")
    assert (
        len({move.san for move in game.legal_moves()}) == perft(game, 1) > 218
    )  # the most in chess
    invariants.check_turn(game)


def test_a_king_that_is_there_is_checked_pinned_to_and_mated():
    assert free("6k1/5ppp/8/8/8/8/8/R7 w - -", moves="Ra8").status.termination == "checkmate"
    assert free("4k3/4n3/8/8/8/8/8/4R3 b - -").validate("Nc6").reason.code == "pinned"
    assert free("4q3/4n3/8/8/8/8/8/4R3 b - -").validate("Nc6")


@pytest.mark.parametrize(
    "fen", [KNIGHT, "k7/8/8/8/8/8/8/K7 w - -", "4k3/8/8/p1p1p1p1/P1P1P1P1/8/8/4K3 w - -"]
)
def test_no_material_is_insufficient_and_no_position_dead(fen):
    game = free(fen, draw_rules="fide")
    assert not game.status.over
    assert game.end("timeout", by="white").status.winner == "black"


def test_a_side_without_a_move_is_stalemated():
    assert free(KNIGHT, moves="Nf5").status.termination == "stalemate"


def test_castling_needs_a_king():
    reason = free("8/8/8/8/8/8/8/R6R w - -").validate("O-O").reason
    assert reason.code == "castling_rights_lost"
    assert reason.message == "White cannot castle without a king."
    with pytest.raises(ImpossiblePosition) as caught:
        free("r3k3/8/8/8/8/8/8/R6R w KQq -")
    assert caught.value.suggested_fen == "r3k3/8/8/8/8/8/8/R6R w q - 0 1"


@pytest.mark.parametrize(
    ("fen", "words"),
    [
        ("8/8/8/8/8/8/8/K6K w - -", "2 kings"),
        ("QQQQQQQQ/QQQQQQQQ/Q7/8/8/8/8/8 w - -", "17 pieces"),
        ("8/8/8/8/8/P7/PPPPPPPP/8 w - -", "9 pawns"),
        ("P7/8/8/8/8/8/8/8 w - -", "pawn on a8"),
        ("k6R/8/8/8/8/8/8/8 w - -", "Black is in check"),
    ],
)
def test_the_other_limits_hold(fen, words):
    with pytest.raises(ImpossiblePosition, match=words):
        free(fen)


def test_the_variant_outlasts_going_back_and_a_null_move():
    history = ["Nf5", "Nb6", "Nd4", "Na8"] * 20
    game = free(start_fen="n7/8/8/8/3N4/8/8/8 w - -", history=history, draw_rules="off")
    assert game.undo(5).variant == "free"
    assert Tree(game.at(0), [{"san": "Nf5"}]).play([], "--").game_at(["--"]).variant == "free"


@pytest.mark.parametrize("tags", ["", '[Variant "From Position"]', '[Variant "Chess960"]'])
def test_a_pgn_without_a_king_is_free(tags):
    (entry,) = read_pgn(f'{tags}[FEN "rn6/8/8/8/8/8/8/R7 w Qq -"]\n\n1. Rxa8 *')
    assert (entry.game.variant, entry.game.history) == ("free", ("a1a8",))
    assert [each.code for each in entry.warnings] == ["fen_corrected"]
    assert "Variant" not in write_pgn(entry.game)


def test_with_both_kings_a_pgn_needs_the_tag():
    assert '[Variant "Free"]' in write_pgn(free(moves="e4"))
    invariants.check_game(free(moves="e4"))


@pytest.mark.parametrize("fen", [KNIGHT, None])
def test_a_link_refuses_it(fen):
    with pytest.raises(InvalidRequest, match='"free"'):
        write_link(free(fen))
