import dataclasses
import pickle
import re
import subprocess
import sys
from collections import defaultdict

import pytest

from chess_rules import LANGUAGES, LIMITS, Game, Opening
from chess_rules.openings.table import read_lines

LINES = list(read_lines())
NAJDORF = "e4 c5 Nf3 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6"
NAJDORF_NAME = "Sicilian Defense: Najdorf Variation"
SHUFFLE = ["Nf3", "Nf6", "Ng1", "Ng8"]


def test_every_line_is_exact_san_and_gets_its_own_name():
    assert len(LINES) > 1000
    for eco, name, moves in LINES:
        game = Game(moves=moves)
        assert list(game.history_san) == moves
        assert game.opening == Opening(eco, name, len(moves))


def test_no_position_has_two_rows():
    rows = defaultdict(list)
    for line in LINES:
        rows[line.key()].append(line)
    assert [same for same in rows.values() if len(same) > 1] == []


def test_codes_and_names_are_well_formed():
    words = r"[\w'.-]+( [\w'.-]+)*"
    for eco, name, _ in LINES:
        assert re.fullmatch(r"[A-E]\d\d", eco), name
        assert re.fullmatch(rf"{words}(, with {words})?(: {words}(, {words})*)?", name)


@pytest.mark.parametrize(
    ("start", "first", "last"),
    [
        ("e4 c5", "B20", "B99"),
        ("e4 c6", "B10", "B19"),
        ("e4 e6", "C00", "C19"),
        ("e4 e5", "C20", "C99"),
        ("e4 e5 Nf3 Nc6 Bb5", "C60", "C99"),
        ("d4 d5", "D00", "D69"),
        ("d4 f5", "A80", "A99"),
        ("d4 Nf6 c4 e6", "E00", "E59"),
        ("c4", "A10", "A39"),
    ],
)
def test_codes_lie_in_their_part_of_the_encyclopaedia(start, first, last):
    moves = start.split()
    codes = [line.eco for line in LINES if line.moves[: len(moves)] == moves]
    assert first <= min(codes) <= max(codes) <= last


def test_every_first_move_has_a_name():
    assert all(Game().play(move).opening for move in Game().legal_moves())
    assert Game().opening is None


@pytest.mark.parametrize(
    ("moves", "eco", "name", "ply"),
    [
        (f"{NAJDORF} h4 e5 Nb3", "B90", NAJDORF_NAME, 10),
        ("Nf3 c5 e4 d6 d4 cxd4 Nxd4 Nf6 Nc3 a6", "B90", NAJDORF_NAME, 10),
        ("c4 e6 Nc3 Nf6 d4 Bb4", "E20", "Nimzo-Indian Defense", 6),
        ("d4 e6 e4 d5 e5", "C02", "French Defense: Advance Variation", 5),
        ("e3 e6 e4 e5 Nf3 Nc6 Bb5", "C60", "Ruy Lopez", 7),
        # Neither a square that no pawn can take on nor the move counters tell positions apart.
        ("c4 d5 d4", "D06", "Queen's Gambit", 3),
    ],
)
def test_the_last_named_position_counts_by_any_order_of_moves(moves, eco, name, ply):
    assert Game(moves=moves).opening == Opening(eco, name, ply)


@pytest.mark.parametrize(
    ("moves", "name", "ply"),
    [
        ("e4 e6 Nf3 d5 exd5 exd5 d4 Bd6", "French Defense: Exchange Variation", 7),
        ("e4 e6 Nc3 d5 exd5 exd5 d4", "French Defense: Exchange Variation", 7),
        ("e4 e6 d4 d5 exd5 exd5 Nf3", "French Defense: Exchange Variation", 5),
        ("e4 e6 Nf3 d5 e5 Nc6 d4", "French Defense: Advance Variation", 7),
        ("e4 c6 Nf3 d5 e5 Bg4 d4", "Caro-Kann Defense: Advance Variation", 7),
        ("e4 c6 Nc3 d5 exd5 cxd5 d4", "Caro-Kann Defense: Exchange Variation", 7),
        ("e4 c5 c3 Nc6 d4 cxd4", "Sicilian Defense: Alapin Variation", 3),  # and no gambit
        ("e4 e6 Nf3 d5 exd5 exd5 d3", "French Defense: Knight Variation", 3),
        ("e4 e6 Nf3 d5 d4", "French Defense: Knight Variation", 3),  # and not merely the French
    ],
)
def test_a_game_may_join_a_variation_after_its_named_position(moves, name, ply):
    opening = Game(moves=moves).opening
    assert (opening.name, opening.ply) == (name, ply)


@pytest.mark.parametrize(
    ("language", "moves", "local_name"),
    [
        ("en", "e4 c5", "Sicilian Defense"),
        ("es", "e4 c5", "Defensa siciliana"),
        ("de", "e4 e6 d4 d5 exd5", "Französische Verteidigung: Abtauschvariante"),
        ("fr", "e4 e6 d4 d5 exd5", "Défense française : Variante d'échange"),
        ("de", "e4 e6 b3", "Französische Verteidigung: Horwitz Attack"),
    ],
)
def test_a_language_adds_a_local_name(language, moves, local_name):
    game = Game(moves=moves)
    expected = game.opening.to_dict() | {"local_name": local_name}
    assert game.in_language(language).opening.to_dict() == expected


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_every_family_is_translated(language):
    for family, line in {line.family: line for line in LINES}.items():
        local_name = Game(moves=line.moves).in_language(language).opening.local_name
        assert local_name.split(":")[0] != family


def test_a_pickle_without_a_local_name_opens():
    stored = b"cchess_rules.openings.lookup\nOpening\n)\x81(VB20\nVSicilian Defense\nK\x02lb."
    assert pickle.loads(stored) == Game(moves="e4 c5").opening


def test_the_same_squares_are_another_position_with_other_rights_or_another_turn():
    assert Game(moves="e4 e5 Ke2 Ke7 Ke1 Ke8 Nf3 Nc6 Bb5").opening.ply == 3
    assert Game(moves="e3 e5 e4").opening.ply == 1


def test_a_game_from_a_fen_is_named_from_there_on():
    fen = Game(moves=NAJDORF).fen
    assert Game(fen).opening == Game(fen, moves="h4").opening == Opening("B90", NAJDORF_NAME, 0)
    assert Game(fen, moves="Be2").opening.ply == 1
    assert Game(Game(moves=f"{NAJDORF} h4").fen).opening is None
    assert Game("4k3/8/8/8/8/8/4P3/4K3 w - -", moves="e4").opening is None


def test_chess960_has_names_from_the_standard_set_up():
    shuffled = "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w KQkq -"
    assert Game(shuffled, variant="chess960", moves="e4 c5").opening is None
    berlin = "e4 e5 Nf3 Nc6 Bb5 Nf6 O-O Nxe4"
    assert Game(moves=berlin, variant="chess960").opening == Game(moves=berlin).opening


def test_a_name_is_found_at_the_end_of_the_longest_game():
    history = [*SHUFFLE * (LIMITS.plies // 4 - 1), "e4", "e5", "Nf3", "Nf6"]
    assert Game(history=history).opening == Opening("C42", "Petrov's Defense", LIMITS.plies)


def test_an_opening_is_a_frozen_value():
    opening = Game(moves="e4 c5").opening
    assert opening.to_dict() == {"eco": "B20", "name": "Sicilian Defense", "ply": 2}
    with pytest.raises(dataclasses.FrozenInstanceError):
        opening.ply = 3


def test_the_table_is_loaded_on_first_use(tmp_path):
    script = """
import chess_rules
from chess_rules.openings.table import named_positions
game = chess_rules.Game(moves="e4")
print(named_positions.cache_info().misses, game.opening.eco, named_positions.cache_info().misses)
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path).split() == [
        b"0",
        b"B00",
        b"1",
    ]
