import pytest

from chess_rules import Game, GameOver, IllegalMove, ReasonCode
from support.games import START

CASTLE = "4k3/8/8/8/{}/8/8/R3K2R w KQ -"
PROMOTE = "7k/2P5/8/8/8/8/8/K7 w - -"
TWO_ROOKS = "7k/8/8/8/8/8/K7/R4R2 w - -"

CASES = [
    ("7k/5KQ1/8/8/8/8/8/8 b - -", "Kh7", "game_over", ""),
    (START, "castle", "unreadable_move", ""),
    (START, "0000", "unreadable_move", ""),
    (START, {"from": "e2"}, "unreadable_move", ""),
    (START, "d4d5", "no_piece", "d4"),
    (START, "d7d5", "not_your_turn", "d7"),
    ("4k3/8/8/8/8/8/8/R3K2R w Q -", "O-O", "castling_rights_lost", ""),
    (START, "O-O-O", "castling_blocked", "b1 c1 d1"),
    (START, "e1h1", "castling_blocked", "f1 g1"),
    (CASTLE.format("1b6"), "O-O", "castling_out_of_check", "b4"),
    (CASTLE.format("3r4"), "e1c1", "castling_through_check", "d4"),
    (CASTLE.format("3b2r1"), "O-O", "castling_into_check", "d4 g4"),
    (START, "d1d2", "own_piece", "d2"),
    (START, "b1b3", "wrong_shape", ""),
    (START, "a2a5", "wrong_shape", ""),
    (START, "a1a7", "path_blocked", "a2"),
    (START.replace(" w ", " b "), "a8a2", "path_blocked", "a7"),
    (START, "Bb5", "path_blocked", "e2"),
    ("7k/8/8/8/8/2n5/2P5/K7 w - -", "c4", "path_blocked", "c3"),
    ("7k/8/8/8/8/2n5/2P5/K7 w - -", "c3", "pawn_cannot_capture_forward", "c3"),
    ("7k/8/8/2Pp4/8/8/8/K7 w - -", "cxd6", "en_passant_unavailable", "d5"),
    (START, "c2d3", "pawn_needs_capture", ""),
    ("7k/8/8/8/8/8/8/1K5r w - -", "Ka1", "king_into_check", "h1"),
    ("7k/8/8/8/8/8/2P5/1K5r w - -", "c4", "check_not_answered", "h1"),
    ("6k1/8/8/8/8/n7/7R/1K5r w - -", "Rxh1", "check_not_answered", "a3"),
    ("7k/6b1/8/8/8/2R5/8/K7 w - -", "Rc8", "pinned", "g7"),
    ("7k/8/8/K1Pp3r/8/8/8/8 w - d6", "cxd6", "pinned", "h5"),
    (PROMOTE, "c8", "promotion_required", ""),
    (PROMOTE, {"from": "c7", "to": "c8"}, "promotion_required", ""),
    (PROMOTE, "c8=K", "promotion_not_allowed", ""),
    (START, "c2c4q", "promotion_not_allowed", ""),
    (TWO_ROOKS, "Rc1", "ambiguous_move", "a1 f1"),
    (TWO_ROOKS, "Rc5", "no_such_move", ""),
    (TWO_ROOKS, "Qc1", "no_such_move", ""),
]


@pytest.mark.parametrize(("fen", "move", "code", "squares"), CASES)
def test_each_illegal_move_gets_its_reason(fen, move, code, squares):
    reason = Game(fen).validate(move).reason
    assert (reason.code, reason.squares) == (code, tuple(squares.split()))
    assert reason.message.endswith(".")
    with pytest.raises(GameOver if code == "game_over" else IllegalMove) as caught:
        Game(fen).play(move)
    assert caught.value.reason == reason


def test_every_code_has_a_case():
    assert {code for _, _, code, _ in CASES} == set(ReasonCode)


def test_the_message_names_pieces_and_squares():
    reason = Game("7k/6b1/8/8/8/2R5/8/K7 w - -").validate("Rc8").reason
    assert reason.message == "The rook on c3 is pinned by the bishop on g7."


def test_a_move_from_the_wrong_player():
    reason = Game().validate("e4", by="black").reason
    assert (reason.code, reason.squares) == ("not_your_turn", ())
    assert Game().validate("e4", by="white")
    assert Game().validate("?", by="black").reason.code == "unreadable_move"


@pytest.mark.parametrize(
    ("fen", "code", "squares"),
    [
        ("7k/8/8/8/8/8/8/1R1R2K1 w B -", "castling_blocked", ("d1",)),  # by the other rook
        ("7k/8/8/8/8/8/8/qR1K4 w B -", "castling_into_check", ("a1",)),  # the rook was a shield
    ],
)
def test_chess960_castling(fen, code, squares):
    reason = Game(fen, variant="chess960").validate("O-O-O").reason
    assert (reason.code, reason.squares) == (code, squares)


@pytest.mark.parametrize(
    ("fen", "move", "code", "words"),
    [
        ("k4r2/8/8/8/8/8/8/4K2R w H -", "e1g1", "castling_through_check", "cross f1"),
        ("k7/8/8/8/8/8/8/4K1NR w H -", "Kg1", "castling_blocked", "knight on g1"),
        ("1rn2k2/8/8/8/8/8/8/K7 b b -", "f8c8", "castling_blocked", "queenside"),
        ("k7/8/8/8/8/8/8/4K2R w - -", "e1g1", "castling_rights_lost", "kingside"),
        ("k7/8/8/8/8/8/8/1K2R3 w E -", "b1g1", "wrong_shape", "onto the rook on e1"),
        ("k5r1/8/8/8/8/8/8/5K1R w H -", "f1g1", "king_into_check", "on g1"),  # a plain step
        ("k7/8/8/8/8/8/8/1K5R w H -", "b1d1", "wrong_shape", "one square"),
    ],
)
def test_a_chess960_king_sent_to_where_it_would_land_is_told_about_castling(fen, move, code, words):
    reason = Game(fen, variant="chess960").validate(move).reason
    assert reason.code == code
    assert words in reason.message


@pytest.mark.parametrize(
    ("fen", "move", "words"),
    [
        ("7k/8/8/K1Pp3r/8/8/8/8 w - d6 0 9", "c5d6", "expose the king to the rook on h5"),
        ("2k5/8/8/8/2pP4/8/8/K1R5 b - d3 0 9", "c4d3", "expose the king to the rook on c1"),
        ("2b4k/8/8/2Pp4/8/7K/8/8 w - d6 0 9", "c5d6", "still be in check from the bishop on c8"),
        ("7k/8/8/K1Pp3r/8/8/8/8 w - - 1 9", "c5d6", "only straight after"),
        ("7k/3p4/8/K1Pp3r/8/8/8/8 w - - 0 9", "c5d6", "only straight after"),
    ],
)
def test_a_forbidden_en_passant_is_not_called_late_once_its_square_has_gone(fen, move, words):
    for game in (Game(fen), Game(**Game(fen).to_dict())):
        assert words in game.validate(move).reason.message


@pytest.mark.parametrize("move", ["x" * 100_000, "\ud800", "e4\n<b>", "\0"], ids=len)
def test_a_message_quotes_little_and_safely(move):
    message = Game().validate(move).reason.message
    assert message.isprintable()
    assert len(message.encode()) < 150
