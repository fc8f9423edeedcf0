"""Each motif is named where a line profits from it, and not where there is only its shape."""

import pytest

from chess_ai import MotifName, hint, review
from chess_ai.coach.motifs.ideas import idea_of
from chess_rules import LANGUAGES, Game
from chess_rules.inner import language_of, record_of
from support.claims import check_hint, check_review, played
from support.motif_claims import check_motif
from training import themes

LINES = [
    ("fork", "r3k3/7p/8/3N4/8/8/7P/4K3 w - -", "Nc7 Kd7 Nxa8", "a8 c7 e8"),
    ("fork", "6k1/8/2r1n3/8/3P4/8/8/3R2K1 w - -", "d5 Rd6 dxe6", "c6 d5 e6"),
    ("fork", "3q2k1/6pp/8/6N1/8/8/8/K4R2 w - -", "Rf8 Kxf8 Ne6 Ke7 Nxd8", "d8 e6 f8"),
    ("fork", "8/p7/1p6/2rnk3/7R/3P4/K1P5/8 w - -", "d4 Kd6 Rh6 Kc7 Rh7 Kd6 dxc5", "c5 d4 e5"),
    ("pin", "4k3/pp6/8/4q3/8/8/PP1B1K2/R7 w - -", "Re1 Qxe1 Kxe1", "e1 e5 e8"),
    ("pin", "4k3/8/3p4/4n3/8/8/5P2/4R1K1 w - -", "f4 Kd7 fxe5", "e1 e5 e8"),
    ("pin", "6k1/5p2/6n1/8/2B5/8/8/1Q4K1 w - -", "Qxg6", "c4 f7 g6 g8"),
    ("skewer", "8/7p/8/3k3q/8/8/1K3P2/R7 w - -", "Ra5 Kd4 Rxh5", "a5 d5 h5"),
    ("discovered_attack", "3q2k1/5pp1/8/8/8/3B4/8/3R2K1 w - -", "Bh7 Kxh7 Rxd8", "d1 d8 h7"),
    ("discovered_attack", "4k3/q7/8/4N3/8/8/8/4R2K w - -", "Nc6 Kd7 Nxa7", "c6 e1 e8"),
    ("double_check", "4k3/7q/8/8/4N3/8/8/4R1K1 w - -", "Nf6 Kd8 Nxh7", "e1 e8 f6"),
    ("hanging_piece", "4k3/p7/8/3n4/8/8/P7/3RK3 w - -", "Rxd5", "d1 d5"),
    ("trapped_piece", "4k3/p7/8/8/8/1P6/b1P5/2K4R w - -", "Kb2 Bxb3 cxb3", "a2 b2"),
    ("removes_defender", "6k1/6p1/5n2/3b2B1/8/8/8/3R2K1 w - -", "Bxf6 gxf6 Rxd5", "d5 f6"),
    ("removes_defender", "3qk3/5p2/8/8/2B5/8/8/3Q2K1 w - -", "Bxf7 Kxf7 Qxd8", "d8 e8"),
    ("back_rank_mate", "6k1/5ppp/8/8/8/8/8/R3K3 w - -", "Ra8", "a8 g8"),
    ("smothered_mate", "5r1k/6pp/7N/3Q4/8/8/8/6K1 w - -", "Qg8 Rxg8 Nf7", "f7 h8"),
    ("promotion", "8/8/P7/8/8/7k/8/4K3 w - -", "a7 Kg3 a8=Q", "a8"),
]


def idea_in(game, moves):
    return idea_of(game, record_of(Game(game.fen, moves=moves)).moves)


def mirrored(fen):
    placement, _, *rest = fen.split()
    return " ".join(["/".join(reversed(placement.swapcase().split("/"))), "b", *rest])


@pytest.mark.parametrize("colour", ["white", "black"])
@pytest.mark.parametrize(("name", "fen", "moves", "squares"), LINES)
def test_a_motif_is_named_with_its_pieces(name, fen, moves, squares, colour):
    if colour == "black":
        ranks = str.maketrans("12345678", "87654321")
        fen, moves, squares = mirrored(fen), moves.translate(ranks), squares.translate(ranks)
    game = Game(fen, draw_rules="off")
    idea = idea_in(game, moves)
    assert (idea.name, set(idea.motifs[0].squares)) == (name, set(squares.split()))
    *earlier, last = moves.split()[: idea.plies]
    before = played(game, earlier)
    check_motif(before, before.validate(last).move, idea.sentence, idea.motifs[0])
    sentences = {language_of(Game(language=each)).words(idea.sentence) for each in LANGUAGES}
    assert len(sentences) == len(LANGUAGES)


def test_those_lines_have_every_motif():
    assert {name for name, *_ in LINES} == set(MotifName)


@pytest.mark.parametrize(
    ("members", "moves"),
    [
        ({"fen": "r3k3/7p/8/3N4/8/8/7P/4K3 w - -"}, "Nc7 Kd7 Nb5"),  # a fork that takes nothing
        ({"moves": "e4 e5 Nf3 Nc6 Nc3 d6"}, "Bb5 a6 Bxc6 bxc6"),  # a pin that only trades
        ({"fen": "4k3/8/8/4r3/8/8/P4K2/R7 w - -"}, "Re1 Rxe1 Kxe1"),
        ({"fen": "6k1/8/6K1/8/8/8/8/R7 w - -"}, "Ra8"),  # no pawn shuts this king in
        ({"fen": "4k3/p7/4p3/3n4/4P3/8/P7/4K3 w - -"}, "exd5 exd5"),  # the knight had a defender
        ({"fen": "3rk3/p7/8/8/8/8/P7/3RK3 b - -", "moves": "Rxd1"}, "Kxd1"),  # a recapture
        # The pinned bishop could take on h7, but that has nothing to do with the pawn on e5.
        ({"fen": "rnb1k1r1/pp3p1p/2p1p3/q3P1p1/4B3/2P5/PP3PPP/R2QK1NR b KQq -"}, "Qxe5"),
    ],
)
def test_a_shape_alone_is_no_motif(members, moves):
    assert idea_in(Game(**members), moves) is None


@pytest.mark.parametrize("fen", [fen for _, fen, *_ in LINES])
def test_a_hint_there_is_true(fen):
    game = Game(fen)
    check_hint(game, hint(game))


def test_the_idea_comes_before_the_spoils_and_needs_no_line():
    assert hint(Game("2r3k1/p4ppp/8/3N4/8/8/PP3PPP/4K3 w - -")).message == (
        "Move the knight on d5 to e7. This is a fork: the knight on e7 attacks the king on g8 and "
        "the rook on c8 at once. You win a rook."
    )


@pytest.mark.parametrize(
    ("members", "move", "code", "name"),
    [
        ({"fen": "r3k3/pp3ppp/8/3N4/8/8/PP3PPP/4K3 b - -"}, "h6", "loses_material", "fork"),
        ({"fen": "2r3k1/p4ppp/8/3N4/8/8/PP3PPP/4K3 w - -"}, "h3", "misses_material", "fork"),
        ({"moves": "e4 e5 Qh5 Nc6"}, "Qxe5", "bad_capture", "hanging_piece"),
        ({"fen": "r5k1/5ppp/8/8/8/8/5PPP/3R2K1 b - -"}, "Ra2", "allows_mate", "back_rank_mate"),
        ({"fen": "5r1k/6pp/7N/3Q4/8/8/6PP/6K1 w - -"}, "h3", "misses_mate", "smothered_mate"),
    ],
)
def test_a_note_names_what_a_move_allows_or_misses(members, move, code, name):
    game = Game(**members)
    found = review(game, move)
    assert (found.notes[0].code, found.notes[0].motifs[0].name) == (code, name)
    assert name in check_review(game, found)


def test_the_agreement_with_a_file_of_puzzles_is_counted(tmp_path, capsys):
    path = tmp_path / "puzzles.csv"
    path.write_text(
        "FEN,Moves,Themes\n"
        "r3k3/6pp/8/3N4/8/8/6PP/4K3 b - -,h7h6 d5c7,fork short\n"
        "r3k3/6pp/8/3N4/8/8/6PP/4K3 b - -,h7h5 d5c7,pin\n"
    )
    themes.main([str(path)])
    rows = capsys.readouterr().out.splitlines()
    assert rows[2:4] == ["| `fork` | 100% of 1 | 50% of 2 |", "| `pin` | 0% of 1 | none |"]
    path.write_text("FEN,Moves,Themes\nnonsense,e2e4,fork\n")
    with pytest.raises(SystemExit):
        themes.main([str(path)])
    assert "line 2 of" in capsys.readouterr().err
