import itertools

import pytest

from chess_rules import Game, InvalidPgn, InvalidRequest, read_pgn, write_pgn
from support.games import BUSY

SAMPLE = '[Event "Fête"]\n[Result "0-1"]\n\n1. c4 e5 {sûr} 2. Nc3 (2. g3 (2. a3) h5) Nf6 $14 0-1\n'
NEXT = '[Event "Next"]\n\n1. b3 *\n'
HEAD = '[Site "a"]\n[Round "1"]\n'
LINE = "c4 e5 Nc3 Nf6"


def lines_in(source):
    """Each game's moves, or the line of its error."""
    return [
        entry.error.line if entry.error else " ".join(entry.game.history_san)
        for entry in read_pgn(source)
    ]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r", " \n\n\n", " "])
def test_encodings_and_line_ends(encoding, newline):
    (entry,) = read_pgn(SAMPLE.replace("\n", newline).encode(encoding))
    assert entry.tags == {"Event": "Fête", "Result": "0-1"}
    assert entry.game == Game(moves=LINE, draw_rules="fide").end("adjudicate", result="0-1")


@pytest.mark.parametrize(
    "movetext",
    [
        "1.c4 e5 2.Nc3 Nf6",
        "c4 e5 Nc3 Nf6",
        "1 c4 e5 2 Nc3 Nf6 *",
        "1. c2c4 e7-e5 2. ♘c3 ng8f6*",
        "1. c4\n1. ... e5\n2. Nc3\n2... Nf6",
        "1. c4!? e5 ?! 2. Nc3 N += RR Nf6 ∞",
        "1. c4{a}e5{b}{c}2.Nc3(2.d4)(2.e4)Nf6",
        "1. c4 {[%clk\n0:01:00] ( ; 1-0} e5 ; 2. d4 {\n%2. e4\n2. Nc3 Nf6",
        '1. c4 {see\n[Event "Other"]\n1. d4} e5 2. Nc3 Nf6',
        "1. c4 {a {b} 1... c5} e5 {a { b} 2. Nc3 {c:\\} Nf6 {a \\} b}",
        "1. c4 {oops :{ } e5 2. Nc3 ; a set }\nNf6",
        "1. c4 {:{} ; }\n% }\ne5 {\\} {{} 2. Nc3 ; {\nNf6 {x} ; }",
        '1. c4 {{\n[Event "Other"]\n:{ } e5 2. Nc3 Nf6',
        "1.\tc4\te5\t2.\xa0Nc3\xa0Nf6",
        "1. c4\n1. … e5\n2 .Nc3 2 ... Nf6",
        "1. c4\n1. e5\n2. Nc3 Nf6",
        "1. c4 ⇄ e5□ 2. ⌓Nc3± ⊞ ↗ Nf6=/∞ ©",
        "1. c4 (\n1. d4 -- {)} 1-0) e5 2. Nc3 Nf6",
        "1. c4 e5 2. Nc3 " + "(" * 2000 + ")" * 2000 + " $1" * 200 + " Nf6\x1a",
    ],
    ids=lambda text: text[:30],
)
def test_movetext(movetext):
    assert lines_in(movetext) == [LINE]
    assert lines_in(f'[Event "?"]\n{movetext}\n{NEXT}') == [LINE, "b3"]


def test_a_separate_en_passant_mark_is_not_a_move():
    assert lines_in("1. a4 h6 2. a5 b5 3. axb6 e.p. cxb6") == ["a4 h6 a5 b5 axb6 cxb6"]


@pytest.mark.parametrize(
    ("written", "result"),
    [
        *[(" 1-0", "1-0"), ("!1-0", "1-0"), ("0-1", "0-1"), (" 0\N{EN DASH}1", "0-1")],
        *[(" 1 - 0", "1-0"), (" ½-½", "1/2-1/2"), (" 1/2 - 1/2", "1/2-1/2"), (" *", "*")],
    ],
)
def test_results(written, result):
    (entry,) = read_pgn(f"1. c4 e5{written}")
    assert (len(entry.game.history), entry.game.status.result) == (2, result)


def test_a_result_that_the_board_shows_needs_no_ending():
    (entry,) = read_pgn("1. g4 e6 2. f3 Qh4# 0-1")
    assert (entry.game.ending, entry.game.status.termination) == (None, "checkmate")


@pytest.mark.parametrize(
    ("tag", "value"),
    [
        (r'[White "a \"b\" \\ ]"]', 'a "b" \\ ]'),
        ('[White "a "b" c"]', 'a "b" c'),
        ('[ White  "C:\\" ]', "C:\\"),
        ("[White “Ann”]", "Ann"),
    ],
)
def test_tags(tag, value):
    assert [entry.tags for entry in read_pgn(f"{tag}\n1. c4")] == [{"White": value}]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('[Event "a"]\n[Site "b"]\n[Event "c"]\n', ["", ""]),
        ("1. c4 e5 1-0 1. d4 *", ["c4 e5", "d4"]),
        ("1. c4 e5\n\n1. d4 d5", ["c4 e5", "d4 d5"]),
        (f"Club games\n\n{NEXT}\nSent from my phone\n", ["b3"]),
        ("Miniature\n1. c4 e5", ["c4 e5"]),
        (f"1. c4 1-0 )\n{NEXT}", ["c4", "b3"]),
        (f"1. c4 1-0 {{Black resigns\n{NEXT}", ["c4", "b3"]),
        (f"1. c4 {{never closed\n  {NEXT}", [1, "b3"]),
        (f"1. c4 e5\n\nThe next round (in May):\n{NEXT}", ["c4 e5", "b3"]),
        ('[Event "a"]\n\n[Event "b"]\n', ["", ""]),
        ("*", [""]),
        (f"{NEXT}Game 2: 1. c4 e5 1-0", ["b3", 4]),
        (f"{NEXT}\ufeff{NEXT}", ["b3", "b3"]),
    ],
)
def test_where_games_begin_and_end(text, expected):
    assert lines_in(text) == expected


@pytest.mark.parametrize(
    ("text", "code", "line", "words"),
    [
        ("1. c4 e5\n2. Ke3 *", "illegal_move", 2, "Ke3"),
        ("1. c4\n\n-- *", "illegal_move", 3, "null move"),
        ("1. N f3 *", "illegal_move", 1, "not a move"),
        ("1. c4 Sf6 *", "illegal_move", 1, "not a move"),
        ('[Site "?"]\n[FEN "8/8 w - -"]\n*', "invalid_fen", 2, "FEN tag"),
        ('[FEN "8/8/8/8/8/8/8/K6K w - -"]\n*', "impossible_position", 1, "kings"),
        ('[Variant "Atomic"]\n1. c4 *', "invalid_pgn", 1, "Atomic"),
        ('[Result "1-0"]\n1. c4 0-1', "invalid_pgn", 2, "Result tag"),
        ('[Site "?"]\n[FEN 8/8/8/8/8/8/8/K1k5 w - -]\n*', "invalid_pgn", 2, "FEN tag is broken"),
        ('[Site "?"]\n[Variant Atomic]\n1. c4 *', "invalid_pgn", 2, "Atomic"),
        ('[Site "?"]\n[Result "1-0"]\n[Result "0-1"]\n1. c4', "invalid_pgn", 3, "twice"),
        ('[Site "? 1. c4 e5 1-0', "invalid_pgn", 1, "runs into moves"),
        ("1. c4\n[see below]\ne5 *", "invalid_pgn", 2, "not a tag"),
        ("1. c4 {a {b} e5 2. g3 } Nc6 *", "invalid_pgn", 1, '"e5" may be part of it'),
        ("1. c4 {a { b} e5 2. Nf9 {c} Nc6 *", "illegal_move", 1, "Nf9"),
        ("1. c4 e5\n2. g3 {a\nb} Nc6 3.\nKe3 {c\nd} *", "illegal_move", 4, "Ke3"),
        ("1. ♘ f3 *", "illegal_move", 1, "not a move"),
        ("1. c4\n{never closed e5 *", "invalid_pgn", 2, "comment"),
        ('[Result "0-0"]\n1. c4 e5 0-0 (', "invalid_pgn", 2, "variation"),
        ("{ 1. c4 e5 *", "invalid_pgn", 1, "comment"),
        ("1. c4\n(1. d4 e5 *", "invalid_pgn", 2, "variation"),
        ("12. Nf3 Nf6 *", "invalid_pgn", 1, "move 12"),
        ('[Site "?"]\n1. c4 e5\n1. d4 d5 *', "invalid_pgn", 3, "start again"),
    ],
)
def test_a_bad_game_is_reported_and_spoils_no_other(text, code, line, words):
    before, bad, after = read_pgn(f"{NEXT}{text}\n{NEXT}")
    assert (bad.game, bad.error.code, bad.error.line) == (None, code, 3 + line)
    assert words in bad.error.detail
    assert before == after
    assert after.game.history == ("b2b3",)


@pytest.mark.parametrize(
    "note",
    [
        "*** Club games ***",
        "* * *\n=====",
        "----------",
        "Ann - Bob 1-0",
        "1-0",
        "1. Ann - Bob 1-0\n2. Cy - Di ½-½",
        "12.03.2024",
        "Hi :) here they are (all of them\n{I think",
        "e4 is all that Bob plays",
        "B2 team won 1-0",
        "[see the attachment] from Ann",
        "{Exported on Monday, 1. e4 only}",
        "; from the archive",
    ],
)
def test_a_note_before_the_tags_is_no_game(note):
    assert list(read_pgn(f"{note}\n\n{NEXT}{note}\n{NEXT}")) == [*read_pgn(NEXT * 2)]


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ('[Site "a]\n[Round "1"]\n1. c4 e5', "broken_tag", 1),
        ('[Site "a"]\n[Round 1]\n1. c4 e5', "broken_tag", 2),
        ('[Site "a"\n[Round "1"]\n1. c4 e5', "broken_tag", 1),
        ('[Site "a"]\nRound "1"]\n1. c4 e5', "broken_tag", 2),
        ('[Site "a] [Round "1"] 1. c4 e5', "broken_tag", 1),
        ('[Site "a"]\n[Round "1" 1. c4 e5', "broken_tag", 2),
        ('[Site "a\n"]\n[Round "1"]\n1. c4 e5', "broken_tag", 1),
        ('[Site “a”]\n[Round "1"]\n1. c4 e5', "broken_tag", 1),
        ('[Site "a"]\n[Round: 1]\n1. c4 e5', "broken_tag", 2),
        ('[Site "a"]\n[]\n[Round "1"]\n1. c4 e5', "broken_tag", 2),
        ('[Site "a"]\n[Site "a"]\n[Round "1"]\n1. c4 e5', "repeated_tag", 2),
        ('[Site "a"]\n[Round "2"]\n[Round "1"]\n1. c4 e5', "repeated_tag", 3),
        (f"{HEAD}1. c4 (1. d4))\ne5", "stray_mark", 3),
        (f"{HEAD}1. c4\n}} e5", "stray_mark", 4),
        (f"{HEAD}1. c4 $256 e5", "stray_mark", 3),
        (f"{HEAD}1. c4 {{or 1. e4 {{sharper}} e5", "nested_comment", 3),
        (f"{HEAD}1. c4 {{a {{b}} c {{d}} than d4}} e5", "nested_comment", 3),
        (f"{HEAD}1. c4 {{a {{b}} {{c}} d}} e5", "nested_comment", 3),
        (f"I opened\nwith 1. c4, as ever.\n{HEAD}1. c4 e5", "skipped_text", 2),
        (f"{HEAD}1. c4 e5\n1/2-0", "unusual_result", 4),
        (f"{HEAD}1. c4 e5 0 - ½", "unusual_result", 3),
    ],
)
def test_damage_that_leaves_no_doubt_is_passed_over_with_a_warning(text, code, line):
    entry, after = read_pgn(f"{text}\n\n{NEXT}")
    assert (entry.tags, entry.game.history_san) == ({"Site": "a", "Round": "1"}, ("c4", "e5"))
    assert [(warning.code, warning.line) for warning in entry.warnings] == [(code, line)]
    assert [after] == list(read_pgn(NEXT))


def test_a_space_in_the_name_of_a_tag_neither_splits_the_game_nor_replaces_another_tag():
    (entry,) = read_pgn('[Event "a"]\n[White "b"]\n[White Elo "9"]\n[Event Date "c"]\n1. c4')
    assert entry.tags == {"Event": "a", "White": "b", "WhiteElo": "9", "EventDate": "c"}
    assert [warning.line for warning in entry.warnings] == [3, 4]


def test_a_game_lists_only_its_first_warnings():
    (entry,) = read_pgn("1. c4" + " )" * 100)
    assert [warning.code for warning in entry.warnings] == ["stray_mark"] * 20 + ["more_warnings"]


@pytest.mark.parametrize(
    ("tag", "end", "plies"),
    [
        ("0-0", "0-0", 6),
        ("0-0", "0-0 {both late}", 6),
        ("0-0", "0-0 0-0", 7),
        ("*", "0-0", 7),
        ("0-0", "0-0 *", 7),
    ],
)
def test_a_double_forfeit_is_not_castling(tag, end, plies):
    text = f'[Result "{tag}"] 1. Nf3 Nf6 2. g3 g6 3. Bg2 Bg7 {end}\n{NEXT}'
    entry, _ = read_pgn(text, annotations=True)
    assert len(entry.game.history) == len(entry.tree) == plies


ROOK, BARE = "4k3/8/8/8/8/8/8/R3K3 w - -", "4k3/8/8/8/8/8/8/4K3 w - -"


@pytest.mark.parametrize(
    ("fen", "termination", "written", "ending", "rules", "result", "warned"),
    [
        (ROOK, "Time forfeit", "1-0", "timeout", "fide", "1-0", False),
        (ROOK, "time forfeit", "1/2-1/2", "timeout", "fide", "1/2-1/2", False),
        (ROOK, "Time forfeit", "0-1", "adjudication", "fide", "0-1", False),
        (ROOK, "Normal", "1-0", "adjudication", "fide", "1-0", False),
        (BARE, "Time forfeit", "1-0", "adjudication", "off", "1-0", True),
        (f"{ROOK} 150 99", "Time forfeit", "1-0", "timeout", "off", "1-0", True),
        (BARE, "Normal", "1/2-1/2", "insufficient_material", "fide", "1/2-1/2", False),
        ("k7/8/1Q6/8/8/8/8/K7 b - -", "Normal", "1-0", "stalemate", "fide", "1/2-1/2", True),
    ],
)
def test_how_a_game_ends(fen, termination, written, ending, rules, result, warned):
    (entry,) = read_pgn(f'[FEN "{fen}"] [Termination "{termination}"] {written}')
    game = entry.game
    assert (game.status.termination, game.draw_rules, game.status.result) == (ending, rules, result)
    assert [warning.code for warning in entry.warnings] == ["result_conflict"] * warned
    assert [again.game for again in read_pgn(write_pgn(game))] == [game]


SHUFFLED = "rkrbbnnq/pppppppp/8/8/8/8/PPPPPPPP/RKRBBNNQ w"


@pytest.mark.parametrize(
    ("variant", "fen", "read_as", "rights", "warned"),
    [
        ("", "4k3/8/8/8/8/8/8/R3K3 w KQkq e6", "standard", "Q -", True),
        ("", "3k4/8/8/8/8/8/8/3K4 w HAha -", "standard", "- -", True),
        ("", "r2k3r/8/8/8/8/8/8/R2K3R w KQkq -", "standard", "- -", True),
        ("", f"{SHUFFLED} KQkq -", "chess960", "KQkq -", False),
        ("", f"{SHUFFLED} KQkq e6", "chess960", "KQkq -", True),
        ("Chess960", "1rk5/8/8/8/8/8/8/1RK5 w KQkq -", "chess960", "Qq -", True),
        ("wild/2", f"{SHUFFLED} KQkq -", "standard", "- -", True),
        ("Knight odds", f"{SHUFFLED} - -", "standard", "- -", False),
    ],
)
def test_the_start_that_the_tags_give(variant, fen, read_as, rights, warned):
    (entry,) = read_pgn(f'[Variant "{variant}"] [FEN "{fen}"] *')
    assert (entry.game.variant, entry.game.fen.split()[2:4]) == (read_as, rights.split())
    assert [warning.code for warning in entry.warnings] == ["fen_corrected"] * warned


@pytest.mark.parametrize(
    "source", ["", b"", "just some words", "{a comment}", b"\x89PNG\0\0", None]
)
def test_text_without_a_game(source):
    with pytest.raises(InvalidPgn):
        list(read_pgn(source))


@pytest.mark.parametrize("variant", ['[Variant "Chess 960"]', '[variant "fischerandom"]', ""])
def test_chess960(variant):
    (entry,) = read_pgn(f'{variant}[FEN "1r2k3/8/8/8/8/8/8/5KR1 w Gb - 0 1"] 1. O-O O-O-O *')
    assert (entry.game.variant, entry.game.history) == ("chess960", ("f1g1", "e8b8"))


@pytest.mark.parametrize("tags", [1, 10])
def test_a_games_tags_have_a_million_characters(tags):
    def game(value):
        return "".join(f'[T{number} "{value}"] ' for number in range(tags)) + "c4 *\n"

    most = '\\"' * 1000 + "a" * (1_000_000 // tags - 1000)
    assert lines_in(game(most) + game(most + "a") + NEXT) == ["c4", 2, "b3"]


@pytest.mark.compiled_only
def test_limits_of_one_game():
    longest = "Nc3 Nc6 Nb1 Nb8 " * 5000
    tags = "".join(f'[T{number} ""]' for number in range(1001))
    assert lines_in(f"{longest}*\n{longest}c4 *\n{tags}*\n{NEXT}") == [longest[:-1], 2, 3, "b3"]


@pytest.mark.compiled_only
@pytest.mark.parametrize("unit", ["{", "{a{", "[", '[a "', "[a “b”]", '[a "\\"]', "1", ".", "\\"])
def test_a_megabyte_of_one_thing_spoils_no_later_game(unit):
    """Reading any of these in quadratic time would take hours."""
    text = unit * (20_000 if unit.startswith("[a") else (1 << 20) // len(unit))
    assert lines_in(f"{text}{' ' * (1 << 20)}\n{NEXT}{NEXT}")[-1] == "b3"


@pytest.mark.parametrize("head", ["", f"{HEAD}1. c4 "])
@pytest.mark.parametrize("unit", ["[", "[\n", "()", "(", ")", "1.", "!? ", "{{}", "e4 is so *\n"])
def test_junk_is_given_up_on_after_a_bounded_number_of_steps(head, unit):
    steps = []
    text = f"{head}{unit * (500_000 // len(unit))}\n{NEXT}"
    *_, last = read_pgn(text, annotations=True, checkpoint=lambda: steps.append(1))
    assert last.game.history == ("b2b3",)
    assert 0 < len(steps) < len(text) // 5


@pytest.mark.compiled_only
@pytest.mark.parametrize(
    "game",
    [
        "[White “A”]\n[Black “B”]\n\n",
        "1. nf3! nf6? 2. ng1 ± ng8 *\n",
        'Game\n[Site "?"]\n1.e4(1.d4(1.c4 e5(1...c5))d5)e5 *\n',
    ],
)
def test_real_games_never_run_out_of_steps(game):
    games = "".join(game.replace("A", str(number)) for number in range(4000))
    assert sum(bool(entry.game) for entry in read_pgn(games)) == 4000


def test_a_checkpoint_ends_the_reading_within_a_game():
    def checkpoint():
        if next(calls) == 1000:
            raise TimeoutError

    calls = itertools.count()
    with pytest.raises(TimeoutError):
        next(read_pgn("e4" + "(d4)" * 1000, annotations=True, checkpoint=checkpoint))


def test_export_writes_any_tag_that_was_read():
    text = (
        f'[Time-Control "90+30"]\n[Année "a\tb"]\n[Task "{"mate " * 80}"]\n[Variant "Standard"]\n'
    )
    text += "".join(f'[T{number} "\\""]' for number in range(200))
    (entry,) = read_pgn(f"{text} c4 *")
    (again,) = read_pgn(write_pgn(entry.game, entry.tags))
    assert (len(entry.tags), entry.warnings, again.warnings) == (204, (), ())
    assert entry.tags.items() <= again.tags.items()
    assert "Variant" not in write_pgn(Game(), {"Variant": "Chess960"})


def test_export_format():
    game = Game(BUSY, moves="O-O-O")
    game = Game(game.fen, moves="Nxc3 g8=Q+").end("resign", by="black")
    assert write_pgn(game, {"Opening": "None", "White": 'A "B"\n\\', "Result": "0-1"}) == (
        '[Event "?"]\n[Site "?"]\n[Date "????.??.??"]\n[Round "?"]\n[White "A \\"B\\" \\\\"]\n'
        '[Black "?"]\n[Result "1-0"]\n'
        '[FEN "r3k2r/1P4P1/8/2pP4/4n3/2B2N2/p6p/2KR3R b kq - 1 30"]\n'
        '[Opening "None"]\n[SetUp "1"]\n\n30... Nxc3 31. g8=Q+ 1-0\n\n'
    )


def test_export_fills_lines_of_under_eighty_characters():
    lines = write_pgn(Game(history="Nc3 Nc6 Nb1 Nb8 " * 20)).splitlines()
    assert 75 <= max(map(len, lines)) < 80


@pytest.mark.parametrize(
    "tags", [{"a b": "c"}, {'a"]': "c"}, {"Round": 1}, {"Site": "x" * 1_000_001}, ["Event"]]
)
def test_export_refuses_tags_that_it_cannot_write(tags):
    with pytest.raises(InvalidRequest) as caught:
        write_pgn(Game(), tags)
    assert caught.value.field == "tags"
