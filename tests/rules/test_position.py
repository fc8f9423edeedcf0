import copy
import pickle
import re

import pytest
from hypothesis import given

from chess_rules import Game, InvalidRequest, Material, Piece
from support.games import BUSY, SHUFFLE, examples, games

PINNED_KNIGHT = "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1"


def test_a_pinned_piece_still_attacks():
    position = Game(PINNED_KNIGHT).position
    attacks = ("c1", "c3", "d4", "f4", "g1", "g3")
    assert position.piece_at("e2") == Piece("n", "white", attacks, ("e8",), ("e1",), "e8")
    assert position.attackers("d4", "white") == ("e2",)
    assert list(position.pieces) == ["e1", "e2", "e8", "g8"]
    assert position.piece_at("e4") is None


def test_a_pawn_attacks_diagonally_and_a_slider_stops_at_any_piece():
    pieces = Game().position.pieces
    assert (pieces["a2"].attacks, pieces["e7"].attacks) == (("b3",), ("d6", "f6"))
    assert (pieces["a1"].attacks, pieces["a1"].defenders) == (("a2", "b1"), ())


@pytest.mark.parametrize(
    ("fen", "pins"),
    [
        ("4r1k1/8/8/8/8/8/4N3/4K3 b - -", {"e2": "e8"}),  # the side that is not to move
        ("4r1k1/8/8/8/4P3/8/4N3/4K3 w - -", {}),  # two shields
        ("4r1k1/8/8/4n3/8/8/4N3/4K3 w - -", {}),  # an enemy piece shields too
        ("4b1k1/8/8/8/8/8/4N3/4K3 w - -", {}),
        ("4r1k1/4q3/8/8/8/8/4N3/4K3 w - -", {"e2": "e7"}),
        ("4r1k1/8/8/8/8/8/4N3/r3K3 w - -", {"e2": "e8"}),  # in check from another piece
        ("4k3/4r3/8/8/8/8/4R3/4K3 w - -", {"e2": "e7", "e7": "e2"}),
        ("6k1/8/8/K1pP3r/8/8/8/8 w - c6", {}),
    ],
)
def test_pins(fen, pins):
    pieces = Game(fen).position.pieces
    assert {square: each.pinned_by for square, each in pieces.items() if each.pinned_by} == pins


def test_material():
    assert Game().position.material == Material(39, 39)
    material = Game(PINNED_KNIGHT).position.material
    assert (material["white"], material["black"]) == (material.white, material.black) == (3, 5)


def test_the_key_is_what_the_repetition_rules_compare():
    start = Game().position
    assert len({start, Game(history=SHUFFLE).position}) == 1
    assert Game(moves="Nf3 Nf6 Rg1 Ng8 Rh1 Nf6 Ng1 Ng8").position != start
    assert Game(moves="e4").position.key.endswith(" b KQkq -")
    assert Game(moves="e4 a6 e5 d5").position.key.endswith(" w KQkq d6")


def test_rights_and_finding_pieces():
    position = Game(moves="e4 a6 e5 Ra7 a3 d5").position
    assert (position.castling_rooks, position.en_passant_square) == (("a1", "h1", "h8"), "d6")
    assert Game(moves="e4").position.en_passant_square is None
    assert position.squares_of("r", "black") == position.squares_of("Rook", "Black") == ("a7", "h8")


@pytest.mark.parametrize(
    ("method", "arguments", "field"),
    [
        ("piece_at", ["e9"], "square"),
        ("piece_at", [12], "square"),
        ("attackers", ["e4", True], "by"),
        ("attackers", ["white", "e4"], "square"),
        ("squares_of", ["x", "white"], "piece"),
        ("squares_of", ["k", None], "colour"),
    ],
)
def test_a_bad_argument_is_named(method, arguments, field):
    with pytest.raises(InvalidRequest) as caught:
        getattr(Game().position, method)(*arguments)
    assert caught.value.field == field


@examples(30)
@given(games())
def test_attacks_agree_with_attackers_and_with_the_legal_moves(game):
    position = game.position
    for square, piece in position.pieces.items():
        assert all(square in position.attackers(each, piece.colour) for each in piece.attacks)
        for other in (*piece.attackers, *piece.defenders):
            assert square in position.pieces[other].attacks
    for move in game.legal_moves():
        if move.captured_square == move.to_square:
            assert move.from_square in position.pieces[move.to_square].attackers
    assert pickle.loads(pickle.dumps(position)).to_dict() == position.to_dict()


def test_a_position_cannot_be_changed():
    position = Game(BUSY).position
    with pytest.raises(TypeError):
        position.pieces["e4"] = None
    assert copy.deepcopy(position) == position


def test_a_notebook_shows_the_board_with_the_last_move():
    game = Game(moves="f3 e5 g4 Qh4")
    cells = re.findall(
        r'<td title="(.*?)".*?background:(#\w+)">(.?)\ufe0e?</td>', game._repr_html_()
    )
    assert len(cells) == 64
    assert (cells[0], cells[56]) == (
        ("a8, black rook", "#f0d9b5", "♜"),
        ("a1, white rook", "#b58863", "♖"),
    )
    assert [title for title, shade, _ in cells if shade == "#aaa23a"] == ["d8", "h4, black queen"]
    assert ">0-1 by checkmate</caption>" in game._repr_html_()
    assert ">white to move</caption>" in game.position._repr_html_()
    assert str(Game().position) == str(Game())
