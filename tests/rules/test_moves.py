import pytest

from chess_rules import Castling, Game, IllegalMove, dests, read_pgn
from support.games import BUSY

CHESS960 = "4k3/8/8/8/8/8/8/1R3KR1 w KQ -"


@pytest.mark.parametrize(
    ("uci", "spellings"),
    [
        ("f3d4", ["Nd4", "nd4", "ND4", " Nd4?! ", "Nxd4#", "Nfd4", "N3d4", "Nf3-d4", "Nf3xd4"]),
        (
            "f3d4",
            ["F3D4", "f3-d4", "f3 d4", "f3\N{EM DASH}d4", "♘d4", "♞d4", "30. Nd4", "N\u200bd4"],
        ),
        ("f3d4", [{"from": "F3", "to": "d4", "promotion": "q", "piece": "wN"}]),
        ("d5c6", ["dxc6", "dc6", "dxc6 e.p.", "dxc6ep", "d5:c6"]),
        ("b7b8r", ["b8=R", "b8R", "b8r", "b8(R)", "b8/R+", "b7b8R", "B7B8R"]),
        ("g7h8b", ["gxh8=B", "gh8b", {"from": "g7", "to": "h8", "promotion": "bishop"}]),
        ("e1c1", ["O-O-O", "0-0-0", "o-o-o", "OOO", "O\u2011O\u2011O+", "e1c1", "e1a1", "Kc1"]),
    ],
)
def test_spellings(uci, spellings):
    game = Game(BUSY)
    assert [game.play(spelling).history for spelling in spellings] == [(uci,)] * len(spellings)


@pytest.mark.parametrize(
    "text",
    [
        "d4 d5 c4",
        "1. d4 d5 2. c4",
        "1.d4 1...d5 2.c4 *",
        "1 d4 \N{HORIZONTAL ELLIPSIS} d5\r\n2 c4 !? $1 1-0",
        "d2d4,d7d5, c2c4,",
        "d4;d5;c4",
    ],
)
def test_a_list_as_one_string(text):
    assert Game(moves=text).history == Game(history=text).history == ("d2d4", "d7d5", "c2c4")


def test_a_small_b_is_the_pawn_and_a_capital_the_bishop():
    game = Game("7k/8/8/8/1B6/r7/1P6/7K w - -")
    assert game.play("bxa3").history == ("b2a3",)
    assert game.play("Bxa3").history == game.play("B4a3").history == ("b4a3",)
    assert game.play("B2B3").history == ("b2b3",)


GAMBIT = "d4 d5 c4 e6 Nc3 Nf6"
LAST_RANK = "4r2k/3P4/8/8/8/8/8/K3Q3 w - -"
PASSING = "7k/8/8/2Pp4/4N3/8/8/K7 w - d6"


@pytest.mark.parametrize(
    ("members", "spellings", "verdict"),
    [
        ({"moves": GAMBIT}, "Cxd5 Cd5 C:d5 CXD5 4.Cxd5!", "ambiguous_move"),
        ({"moves": GAMBIT}, "cxd5 cd5 C4D5 C4xd5 Pc4xd5", "c4d5"),
        ({"moves": GAMBIT}, "Pxd5 Pcxd5 Pc3xd5", "ambiguous_move"),
        ({"moves": "e4 e5"}, "Pf3 pf3 Pgf3 Pg1-f3 Pe2", "ambiguous_move"),
        ({"moves": "e4 e5"}, "Pf2f3 ♙f3", "f2f3"),
        ({"moves": "d4 d5 c4 e6"}, "Cxd5 CXD5", "c4d5"),
        ({"moves": "e4 d5 Qf3 a6 Qb3 a5"}, "Exd5", "e4d5"),
        ({"moves": "d4 e5 Qd3 a6 Qe3 a5"}, "Dxe5", "ambiguous_move"),
        ({"moves": "a4 b5 e3 h6"}, "Axb5 Fxb5", "ambiguous_move"),
        ({"moves": "f4 e5 b3 a6 Bb2 a5"}, "Fxe5 Axe5", "ambiguous_move"),
        ({"fen": "4r2k/8/8/3p4/2P5/4N3/8/4K3 w - -"}, "Cxd5", "c4d5"),  # the knight is pinned
        ({"fen": LAST_RANK}, "Dxe8=Q", "d7e8q"),
        ({"fen": LAST_RANK}, "Dxe8", "ambiguous_move"),
        ({"fen": PASSING}, "Cxd6", "ambiguous_move"),
        ({"fen": PASSING}, "Cxd6e.p.", "c5d6"),
        ({}, "Cc3 Cf3", "ambiguous_move"),
        ({}, "Dd4 dd4 DD4 d-d4 Dxd4 dxd4 Pdd4 Ff4 Aa3 Ee4 bb4 Hh3", "unreadable_move"),
        ({}, "C4 C2C4 c2-c4 Pc4 Pc2c4", "c2c4"),
        ({"moves": "e4 e5"}, "F1C4 Bc4", "f1c4"),
        ({"moves": "e4 e5"}, "D1H5", "d1h5"),
        ({"moves": "e4 e5"}, "exe5", "pawn_cannot_capture_forward"),
        ({"moves": "d4 e6 c4"}, "Bb4 BB4", "f8b4"),
    ],
)
def test_a_letter_that_may_be_a_piece_is_not_taken_for_a_pawn(members, spellings, verdict):
    for move in spellings.split():
        found = Game(**members).validate(move)
        assert (found.move.uci if found else found.reason.code) == verdict, move


@pytest.mark.parametrize("moves", [f"{GAMBIT} Cxd5", "e4 e5 Cc3", "e4 e5 Pf3", "Dd4"])
def test_nor_is_it_in_a_list_or_a_file(moves):
    *earlier, last = moves.split()
    reason = Game(moves=earlier).validate(last).reason
    for field in ("moves", "history"):
        with pytest.raises(IllegalMove) as caught:
            Game(**{field: moves})
        assert (caught.value.reason, caught.value.index) == (reason, len(earlier))
    (entry,) = read_pgn(f"1. {moves} *")
    assert reason.message in entry.error.detail


def test_both_readings_of_a_capital_are_offered():
    reason = Game(moves=GAMBIT).validate("Cxd5").reason
    assert reason.squares == ("c3", "c4")
    assert '"cxd5" to move the pawn on c4, or "Nxd5" to move the knight on c3' in reason.message


def test_a_push_never_means_a_capture():
    assert not Game(moves="e4 d5").validate("d5")


@pytest.mark.parametrize(
    ("fen", "move", "san"),
    [
        ("7k/8/8/8/8/8/8/R4R1K w - -", "a1c1", "Rac1"),
        ("7k/8/8/R7/8/8/8/R6K w - -", "a1a3", "R1a3"),
        ("8/7k/8/8/8/Q7/8/Q1Q3K1 w - -", "a1b2", "Qa1b2"),
        ("k7/8/8/8/8/8/r2NK3/7N w - -", "d2f3", None),
        ("k7/8/8/8/8/8/r2NK3/6N1 w - -", "Ngf3", "Nf3"),  # the rival is pinned
        ("1n4k1/2P2ppp/8/8/8/8/8/K7 w - -", "cxb8R", "cxb8=R#"),
        ("8/2P1k3/8/8/8/8/P7/K7 w - -", "c7c8n", "c8=N+"),
        ("5k2/8/8/8/8/8/8/4K2R w K -", "e1g1", "O-O+"),
    ],
)
def test_san_says_no_more_than_it_must(fen, move, san):
    found = Game(fen).validate(move).move
    assert (found and found.san) == san


def test_members_of_special_moves():
    game = Game(BUSY)
    assert game.validate("dxc6").move.to_dict() == {
        "from": "d5",
        "to": "c6",
        "uci": "d5c6",
        "san": "dxc6",
        "piece": "p",
        "captured": "p",
        "captured_square": "c5",
    }
    promotion = game.validate("bxa8=N").move
    assert (promotion.promotion, promotion.captured, promotion.captured_square) == ("n", "r", "a8")
    castling = game.validate("O-O-O").move
    assert (castling.to_square, castling.castling) == ("c1", Castling("c1", "a1", "d1"))


def test_chess960_castling_names_the_rook():
    game = Game(CHESS960, variant="chess960")
    assert game.play("O-O").history == ("f1g1",)
    assert game.play("f1g1").fen.startswith("4k3/8/8/8/8/8/8/1R3RK1 b -")
    assert game.validate("f1b1").move.castling == Castling("c1", "b1", "d1")
    assert game.validate("f1d1").reason.code == "wrong_shape"


def test_legal_moves_are_sorted_and_dests_name_each_square_once():
    game = Game(BUSY)
    ucis = [move.uci for move in game.legal_moves()]
    assert ucis == sorted(ucis)
    assert len(game.legal_moves("B7")) == 8
    assert dests(game.legal_moves("b7")) == {"b7": ["a8", "b8"]}
    assert game.legal_moves("e4") == game.legal_moves("h5") == []
