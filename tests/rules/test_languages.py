"""Moves and messages in another language."""

import pickle
import random

import pytest

from chess_rules import (
    Game,
    GameOver,
    IllegalMove,
    InvalidRequest,
    PgnNode,
    read_link,
    read_pgn,
    write_link,
    write_pgn,
)

LETTERS = {"en": "KQRBN", "de": "KDTLS", "es": "RDTAC", "fr": "RDTFC"}
KING_OR_ROOK = "7k/8/8/8/8/8/R7/4K3 w - -"  # both reach e2
PROMOTING = "7k/P7/8/8/8/8/8/K7 w - -"
PAWN_OR_PIECE = "6k1/8/8/1p1p4/P1P5/1PN5/8/KB5Q w - -"
TWO_KNIGHTS = "7k/8/8/3N4/8/8/8/K1BN4 w - -"  # and a bishop on c1, all reaching e3


def verdict(fen, language, move):
    found = Game(fen, language=language).validate(move)
    return found.move.uci if found else found.reason.code


@pytest.mark.parametrize("language", LETTERS)
@pytest.mark.parametrize("fen", [None, "1n2k3/P1P4P/8/Q1Q2N2/8/Q4N2/8/B1B1K2R w K -"])
def test_every_local_san_is_read_back(language, fen):
    choose, table = random.Random(1).choice, str.maketrans("KQRBN", LETTERS[language])
    game = Game(fen, draw_rules="off", language=language)
    while len(game.history) < 60 and not game.status.over:
        for move in game.legal_moves():
            assert move.local_san == move.san.translate(table)
            for text in (move.local_san, move.uci, move.uci.upper()):
                if not text.startswith("B") or language != "en":
                    assert game.validate(text).move == move, text
        game = game.play(choose(game.legal_moves()))
    written = " ".join(ply.move.local_san for ply in game.plies())
    assert Game(start_fen=fen, history=written, draw_rules="off", language=language) == game
    (entry,) = read_pgn(f'[FEN "{game.start_fen}"]\n\n{written} *', language=language)
    assert entry.game.history == game.history


@pytest.mark.parametrize(
    ("fen", "language", "move", "expected"),
    [
        (KING_OR_ROOK, "en", "Re2", "a2e2"),
        (KING_OR_ROOK, "fr", "Re2", "e1e2"),
        (KING_OR_ROOK, "es", "re2", "e1e2"),
        (KING_OR_ROOK, "es", "te2", "a2e2"),
        (KING_OR_ROOK, "fr", "♖e2", "a2e2"),
        (KING_OR_ROOK, "fr", "Ra3", "no_such_move"),
        (KING_OR_ROOK, "fr", "Ke2", "unreadable_move"),
        (KING_OR_ROOK, "de", "Re2", "unreadable_move"),
        (PROMOTING, "fr", "a7a8r", "a7a8r"),
        (PROMOTING, "es", "A7A8R", "a7a8r"),
        (PROMOTING, "fr", "a8=R", "promotion_not_allowed"),
        (PROMOTING, "fr", "a8=♖", "a7a8r"),
        (PROMOTING, "fr", "a8=T", "a7a8r"),
        (PROMOTING, "es", "a8a", "a7a8b"),
        (PROMOTING, "de", "a7-a8D+", "a7a8q"),
        (PROMOTING, "de", "a7a8b", "a7a8b"),
        (PROMOTING, "de", {"from": "a7", "to": "a8", "promotion": "n"}, "a7a8n"),
        (PAWN_OR_PIECE, "fr", "Cxd5", "c3d5"),
        (PAWN_OR_PIECE, "fr", "cxd5", "c4d5"),
        (PAWN_OR_PIECE, "de", "Cxd5", "ambiguous_move"),
        (PAWN_OR_PIECE, "es", "axb5", "a4b5"),
        (PAWN_OR_PIECE, "es", "Axb5", "no_such_move"),
        (PAWN_OR_PIECE, "de", "Axb5", "a4b5"),
        (PAWN_OR_PIECE, "de", "Dxd5", "h1d5"),
        (PAWN_OR_PIECE, "de", "Bc2", "ambiguous_move"),
        (PAWN_OR_PIECE, "de", "Bb4", "unreadable_move"),
        (TWO_KNIGHTS, "fr", "C1e3", "d1e3"),
        (TWO_KNIGHTS, "fr", "C1E3", "c1e3"),
        (TWO_KNIGHTS, "fr", "C1d2", "c1d2"),
        (None, "de", "L1c3", "no_such_move"),
        (None, "en", "♗1c3", "no_such_move"),
        (None, "de", "B1C3", "b1c3"),
    ],
)
def test_letters_that_clash(fen, language, move, expected):
    assert verdict(fen, language, move) == expected


def test_a_queen_parted_from_her_square_is_no_diagram_mark():
    with pytest.raises(IllegalMove):
        Game(moves="e4 e5 Sf3 D f6", language="de")
    assert next(read_pgn("1. e4 e5 2. Sf3 D f6 *", language="de")).error


def test_the_language_follows_a_game_but_is_no_part_of_it():
    game, english = Game(moves="Cf3", language="fr"), Game(moves="Nf3")
    assert (game, hash(game), game.to_dict()) == (english, hash(english), english.to_dict())
    assert (write_link(game), write_pgn(game)) == (write_link(english), write_pgn(english))
    followers = [
        game.play("Cf6").undo(),
        game.at(1),
        game.end("agree_draw"),
        pickle.loads(pickle.dumps(game)),
        english.in_language("fr"),
        read_link(write_link(english), language="fr"),
        next(read_pgn("1. Cf3 1-0", language="fr")).game,
    ]
    assert {(each.language, each.status.last_move.local_san) for each in followers} == {
        ("fr", "Cf3")
    }
    assert pickle.loads(pickle.dumps(game.status.last_move)).local_san == "Cf3"
    assert game.status == english.status
    assert (english.language, english.status.last_move.local_san) == ("en", "Nf3")
    assert "local_san" not in game.in_language(None).status.last_move.to_dict()


@pytest.mark.parametrize("tag", ["de", " DE ", "de-AT", "de_CH"])
def test_a_language_is_named_as_browsers_and_people_do(tag):
    assert Game(language=tag).language == "de"


@pytest.mark.parametrize("tag", ["xx", "german", "../de", "de-", "de,fr;q=0.5", 7, ["de"]])
def test_an_unknown_language_is_refused_with_the_known_ones(tag):
    with pytest.raises(InvalidRequest, match='"en" or "de"') as raised:
        Game(language=tag)
    assert raised.value.field == "language"


def test_a_detail_stays_english_but_suggests_what_can_be_read():
    for attempt in (
        lambda: Game(language="de").play("Nf3"),
        lambda: Game(moves="Nf3", language="de"),
    ):
        with pytest.raises(IllegalMove, match='write one like "e4", "Sf3"') as raised:
            attempt()
        assert raised.value.reason.message.startswith("„Nf3“ ist kein Zug.")
    with pytest.raises(GameOver, match="already over") as raised:
        Game(moves="f3 e5 g4 Dh4 a3", language="es")
    assert raised.value.reason.message == "La partida ya ha terminado: 0-1 por jaque mate."


@pytest.mark.parametrize(
    ("fen", "moves", "written", "warned"),
    [
        ("", "1. Cf3 Cf6", "1. Nf3 Nf6", False),
        ("", "1. Nf3 Nf6", "1. Nf3 Nf6", False),
        ("", "1. e4 (1. Nf3)", "1. e4 (1. Nf3)", False),
        ("", "1. e4 (1. Cf3)", "1. e4 (1. Nf3)", False),
        (KING_OR_ROOK, "1. Ra3", "1. Ra3", False),
        (KING_OR_ROOK, "1. Re2", "1. Ke2", True),
        (KING_OR_ROOK, "1. a2a3 (1. Re2)", "1. Ra3 (1. Ke2)", True),
    ],
)
def test_a_game_in_a_file_has_whichever_letters_make_it_legal(fen, moves, written, warned):
    (entry,) = read_pgn(f'[FEN "{fen}"] {moves} *', annotations=True, language="fr")
    assert f"\n{written} *" in write_pgn(entry.game, tree=entry.tree)
    assert [warning.code for warning in entry.warnings] == ["ambiguous_letters"] * warned
    assert entry.game.language == "fr"


@pytest.mark.parametrize("knight", "NS")
def test_a_game_that_is_legal_in_neither_is_blamed_where_it_got_further(knight):
    (entry,) = read_pgn(f"1. {knight}f3 e5 2. Ke3 *", language="de")
    assert entry.error.detail.startswith('Move 2. "Ke3"')


def test_a_tree_keeps_its_english_san():
    text = f'[FEN "{KING_OR_ROOK}"]\n\n1. Te2 (1. Re2) *'
    (entry,) = read_pgn(text, annotations=True, language="fr")
    assert "1. Re2 (1. Ke2) *" in write_pgn(entry.game, tree=entry.tree)
    for san in ("Re2", "Te2"):
        assert "1. Re2 *" in write_pgn(entry.game.at(0), tree=[PgnNode(san)])


@pytest.mark.parametrize(
    ("language", "fen", "move", "message"),
    [
        ("fr", "7k/6b1/8/8/8/2R5/8/K7 w - -", "Tc8", "La tour en c3 est clouée par le fou en g7."),
        (
            "es",
            "7k/6b1/8/8/8/2N5/8/K7 w - -",
            "Ce4",
            "El caballo de c3 está clavado por el alfil de g7.",
        ),
        ("es", None, "Ta3", "La torre de a1 no puede saltar por encima del peón de a2."),
        (
            "fr",
            None,
            "e7e5",
            "Le pion en e7 appartient aux Noirs, et c\u2019est aux Blancs de jouer.",
        ),
        ("de", None, "Dc4", "Keine weiße Dame kann nach c4 ziehen."),
        (
            "de",
            None,
            "0-0-0",
            "Weiß kann nicht lang rochieren: Der Weg ist durch den Springer auf b1, "
            "den Läufer auf c1 und die Dame auf d1 versperrt.",
        ),
    ],
)
def test_words_agree(language, fen, move, message):
    assert Game(fen, language=language).validate(move).reason.message == message
