import pytest

from chess_rules import Game, ImpossiblePosition, InvalidFen, InvalidRequest, chess960_fen
from support.games import START

AFTER_D4 = "rnbqkbnr/pppppppp/8/8/3P4/8/PPP1PPPP/RNBQKBNR b KQkq - 0 1"


@pytest.mark.parametrize(
    "text",
    [
        AFTER_D4.replace("-", "d3"),
        AFTER_D4.replace("-", "D3"),
        AFTER_D4.replace("-", "\N{EN DASH}"),
        AFTER_D4.removesuffix(" 1"),
        AFTER_D4.removesuffix(" 0 1"),
        AFTER_D4.replace("0 1", "0 0"),
        AFTER_D4.replace(" ", "_"),
        AFTER_D4.replace(" ", "\N{NO-BREAK SPACE}\t"),
        AFTER_D4.replace(" b ", " B "),
        AFTER_D4.replace("KQkq", "qkQK"),
        AFTER_D4.replace("KQkq", "HAha"),
        f'\ufeff "{AFTER_D4}"\r\n',
    ],
)
def test_spellings(text):
    assert Game(text).fen == AFTER_D4


EPD = AFTER_D4.removesuffix(" 0 1")
OPERATIONS = [
    ' bm Nf6; id "x";',
    " bm Nf6",
    " bm Nf6 d5;\r\n",
    ' id "a; b, c_d"; c0 "½ — «é»";',
    ' c9 "1/2-1/2"',
    " c9 1/2-1/2;",
    f' c0 "after {START}; or so";',
    f' c0 "{"long, " * 1000}";',
    f' c0 "{START}"; c1 "1/2/2020";',
    " noop;",
    " hmvc 30; fmvn 50;",
    " My_Opcode 3;",
    ";D1 20;D2 400",
    " ;D1 20 ;D2 400",
    " 0 1 ;D1 20",
    " 0 1; D1 20; D2 400;",
    ' 0 1 bm Nf6; id "x";',
    "_bm_Nf6;",
]


@pytest.mark.parametrize("operations", OPERATIONS, ids=lambda text: text[:30])
def test_an_epd_line_is_its_position(operations):
    line = EPD + operations
    assert Game(line) == Game(start_fen=line) == Game(f"'{line.strip()}'") == Game(AFTER_D4)
    assert Game(history=[START + " bm d4;", line]) == Game(moves="d4")
    game = Game(moves="d4 d5")
    for separator in ("\n", "\r\n", ",", ";", "; "):
        history = separator.join([START + ' bm d4; id "x";', line, game.fen])
        assert Game(history=history) == game


def test_counters_before_operations_are_kept():
    assert Game(f"{EPD} 7 12 bm Nf6;").fen == f"{EPD} 7 12"


@pytest.mark.parametrize(
    "rest",
    [
        " x 1",
        " x 1;",
        " O 1",
        " zero 1",
        " 0 l",
        " 0 1x bm Nf6;",
        " -1 1 bm Nf6;",
        " 0 1 2 bm Nf6;",
        "; 0 1",
        " 0 1 Nf6 c4",
        " 0 1 moves g8f6",
        " 0 1 moves g8f6;",
        f" 0 1;{START}",
        f" bm Nf6; {START}",
        f" bm Nf6;\n{START} bm e4;",
        f' c0 "{"long " * 4000}";',
    ],
    ids=lambda text: text[:30],
)
def test_damage_and_further_positions_do_not_pass_for_operations(rest):
    with pytest.raises(InvalidFen):
        Game(EPD + rest)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (" ", "empty"),
        (START.split()[0], "side to move is missing"),
        (START.split()[0] + " w", "four to six"),
        (START + " 2", "four to six"),
        (START.replace("/8/8/", "/8/", 1), "has 7"),
        (START.replace("/8/", "/7/", 1), "Rank 6"),
        (START.replace("/8/", "/44/", 1), "one digit"),
        (START.replace("/8/", "/\N{ARABIC-INDIC DIGIT EIGHT}/", 1), "neither a piece"),
        (START.replace(" w ", " x "), "side to move"),
        (START.replace("KQkq", "KKq"), "each once"),
        (START.replace("-", "e9"), "En passant"),
        (START.replace("0 1", "-1 1"), "halfmove clock"),
        (START.replace("0 1", "0 1000000"), "move number"),
        (START + " " * 1000, "at most"),
    ],
)
def test_unreadable_text_is_told_what_is_wrong(text, words):
    with pytest.raises(InvalidFen, match=words) as caught:
        Game(text)
    assert caught.value.field == "fen"


@pytest.mark.parametrize(
    ("fen", "words", "suggested"),
    [
        ("8/8/8/8/8/8/2P5/1K6 w - -", "Black has no king", None),
        ("k7/8/8/8/8/8/8/1K2K3 w - -", "White has 2 kings", None),
        ("k6P/8/8/8/8/8/8/1K6 w - -", "pawn on h8", None),
        ("k7/8/8/8/8/8/8/1K4p1 w - -", "pawn on g1", None),
        ("k7/8/8/8/8/P7/PPPPPPPP/1K6 w - -", "9 pawns", None),
        ("k7/8/8/8/8/N7/PPPPPPPP/RNBQKBNR w - -", "17 pieces", None),
        ("k7/1P6/8/8/8/8/8/1K6 w - -", "Black is in check", None),
        ("k6R/8/8/8/8/8/8/1K5r b - -", "White is in check", None),
        ("8/8/8/8/8/8/k7/1K6 w - -", "in check", None),
        ("r3k3/8/8/8/8/8/8/R3K3 w KQq -", '"K"', "r3k3/8/8/8/8/8/8/R3K3 w Qq - 0 1"),
        ("r2k4/8/8/8/8/8/8/4K3 w q - 4 9", "chess960", "r2k4/8/8/8/8/8/8/4K3 w - - 4 9"),
        ("k7/8/8/3P4/8/8/8/1K6 w - c6", "c6", "k7/8/8/3P4/8/8/8/1K6 w - - 0 1"),
        ("k7/2n5/8/2pP4/8/8/8/1K6 w - c6", "c6", "k7/2n5/8/2pP4/8/8/8/1K6 w - - 0 1"),
        ("k7/8/8/8/2P5/8/8/1K6 w - c3", "c3", "k7/8/8/8/2P5/8/8/1K6 w - - 0 1"),
    ],
)
def test_impossible_positions(fen, words, suggested):
    with pytest.raises(ImpossiblePosition, match=words) as caught:
        Game(fen)
    assert caught.value.suggested_fen == suggested


def test_a_merely_unreachable_position_is_accepted():
    assert Game("4k3/2N3N1/3N4/8/8/8/8/K7 b - -").status.checkers == ("c7", "d6", "g7")


@pytest.mark.parametrize(
    ("fen", "field"),
    [
        ("7k/5p2/8/8/8/8/8/K7 b - -", "-"),
        ("7k/5p2/8/4P3/8/8/8/K7 b - -", "f6"),
        ("4r2k/5p2/8/4P3/8/8/8/4K3 b - -", "-"),  # pinned on the file
        ("7k/5p2/8/1K2P2r/8/8/8/8 b - -", "-"),  # both pawns would leave the rank
        ("7k/5p2/8/4P3/6K1/8/8/8 b - -", "f6"),  # it takes the checking pawn
    ],
)
def test_en_passant_is_written_and_offered_only_when_playable(fen, field):
    game = Game(Game(fen).play("f5").fen)
    assert game.fen.split()[3] == field
    assert game.validate("exf6").legal == (field == "f6")


def test_a_rook_that_takes_a_rook_at_home_ends_both_rights():
    game = Game("r3k2r/8/8/8/8/8/8/R3K2R w KQkq -").play("Rxh8")
    assert game.fen.split()[2] == "Qq"


def test_chess960_castling_is_written_as_x_fen():
    assert Game("2r2krr/8/8/8/8/8/8/RR1K2R1 b GBgc -", variant="chess960").fen.split()[2] == "KBgq"


def test_counters_stop_where_they_can_still_be_read():
    game = Game("k7/8/8/8/8/8/8/1K5R b - - 999999 999999", draw_rules="off").play("Ka7")
    assert game.fen.endswith(" 999999 999999")
    assert Game(**game.to_dict()) == game


def test_chess960_starts_by_number():
    fens = [chess960_fen(number) for number in range(960)]
    assert (len(set(fens)), fens[518], fens[959][:8]) == (960, Game().fen, "rkrnnqbb")
    for fen in fens:
        assert Game(fen, variant="chess960").fen == fen
        assert (fen.index("b") + fen.rindex("b", 0, 8)) % 2 == 1
    with pytest.raises(InvalidRequest, match="0 to 959"):
        chess960_fen(960)
