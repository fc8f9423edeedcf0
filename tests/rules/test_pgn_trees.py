import pickle
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chess_rules import (
    Game,
    HistoryMismatch,
    IllegalMove,
    InvalidRequest,
    PgnNode,
    read_pgn,
    write_pgn,
)
from support import invariants


def read(text):
    (entry,) = read_pgn(text, annotations=True)
    invariants.check_pgn(text)
    return entry


def shape(line):
    return " ".join(
        node.san + "".join(f" ({shape(other)})" for other in node.variations) for node in line
    )


def movetext(tree, **members):
    return write_pgn(Game(), tree=tree, **members).partition("\n\n")[2].strip()


@pytest.mark.parametrize(
    ("written", "members"),
    [
        ("!? $14 $5", {"nags": (5, 14)}),
        ("?? ⇄ N", {"nags": (4, 132, 146)}),
        ("+-", {"nags": (18,)}),
        ("N", {"nags": (146,)}),
        ("!N²", {"nags": (1, 146, 14)}),
        ("™ µ ƒ", {"nags": (7, 17, 36)}),
        ("Δ (¹1.d4)", {"nags": (140,), "variations": ((PgnNode("d4", "d2d4", nags=(142,)),),)}),
        ("{ one\n\ttwo } {three} ; four\n", {"comment": "one two three four"}),
        ("{ }", {}),
        ("{a} (1. d4) {b}", {"comment": "a b", "variations": ((PgnNode("d4", "d2d4"),),)}),
        ("({a})", {"comment": "a"}),
        (" 1... {resigns}", {"comment": "resigns"}),
        ("{a {b} c}", {"comment": "a {b} c"}),
        ("{c:\\}", {"comment": "c:\\"}),
        ("{[%clk\n1:02:03.45]}", {"clock_ms": 3_723_450}),
        ("{[%clk 0:00:00][%eval 0.0]}", {"clock_ms": 0, "score_cp": 0}),
        (
            "{a [%eval -1.15,22] b [%csl Re4]}",
            {"score_cp": -115, "depth": 22, "comment": "a b [%csl Re4]"},
        ),
        ("{[%eval #2,0] [%clk 0:00:01]}", {"mate": 2, "depth": 0, "clock_ms": 1000}),
        (
            "{\n\na\nb \n \n\n[%clk 0:00:01]\n\nc\n} {\nd}",
            {"comment": "a b\n\nc d", "clock_ms": 1000},
        ),
        ("; a }\n;\n; b\n; c\n", {"comment": "a }\n\nb c"}),
        ("{a { b} {c}", {"comment": "a { b c"}),
        ("{[%eval #-3] [%eval 1.0]}", {"mate": -3, "comment": "[%eval 1.0]"}),
        ("{[%clk soon] [%eval 31,22]}", {"comment": "[%clk soon] [%eval 31,22]"}),
    ],
)
def test_what_follows_a_move(written, members):
    assert read(f"1. e4{written} *").tree.nodes == (PgnNode("e4", "e2e4", **members),)


@pytest.mark.parametrize(
    ("written", "san", "nags"),
    [
        *[(promotion, "b8=N", ()) for promotion in ("b8N", "b8=N", "B7B8N")],
        *[("Rg1N", "Rg1", (146,)), ("O-ON", "O-O", (146,))],
    ],
)
def test_a_novelty_is_told_from_a_promotion(written, san, nags):
    (node,) = read(f'[FEN "8/1P4k1/8/8/8/8/8/4K2R w K - 0 1"] {written} *').tree
    assert (node.san.rstrip("+"), node.nags) == (san, nags)


def test_a_comment_on_the_line_of_the_result_goes_to_the_last_move():
    text = "1. e4 {a} 1-0 {on\ntime}\n1. a3 * ; ill\n1. d4 * {Next} 1. c4 *\n{Last}\n1. b3 * {over}"
    entries = read_pgn(text, annotations=True)
    comments = [(entry.comment, entry.tree[-1].comment) for entry in entries]
    assert comments == [
        (None, "a on time"),
        (None, "ill"),
        (None, None),
        ("Next", None),
        ("Last", "over"),
    ]


def test_what_comes_before_a_move():
    entry = read(
        '{No game\'s}\n[Event "?"]\n{One} 1. {two} e4 1... {three} e5 ({four} $142 1... c5)'
    )
    first, second = entry.tree
    assert (entry.comment, first.comment_before, first.comment) == ("One two", None, None)
    assert second.comment_before == "three"
    assert second.variations == ((PgnNode("c5", "c7c5", comment_before="four", nags=(142,)),),)


@pytest.mark.parametrize(
    ("written", "expected", "warned"),
    [
        ("e4 (d4 d5 (Nf6 c4)) (c4) e5", "e4 (d4 d5 (Nf6 c4)) (c4) e5", []),
        ("e4 (d4 (c4 (b3)) d5) e5", "e4 (d4 d5) (c4) (b3) e5", []),
        ("e4 (e2e3 Z0 Qh5 0000 Qf7 1-0) ()", "e4 (e3 -- Qh5 -- Qxf7+)", []),
        ("e4 (d4 d5\nKe3 e6\n(Ke6)) (\ne5) e5", "e4 (d4 d5) e5", [2, 4]),
        ("e4 f5 d4 (Qh5+ --)", "e4 f5 d4 (Qh5+)", [1]),
        ("e4 a6 e5 d5 h3 (-- -- exd6)", "e4 a6 e5 d5 h3 (-- --)", [1]),
        ('[Site "?"]\n(d4) e4', "e4", [2]),
    ],
)
def test_variations(written, expected, warned):
    entry = read(written)
    assert (shape(entry.tree), [warning.line for warning in entry.warnings]) == (expected, warned)


def test_limits_of_a_tree():
    def nested(depth):
        turns = ["(Nf3 Nf6", "(Nf6 Ng1", "(Ng1 Ng8", "(Ng8 Nf3"] * 9
        return "Nf3" + "".join(turns[:depth]) + ")" * depth

    assert shape(read(nested(32)).tree).count("(") == 32
    assert "32 deep" in read(nested(33)).error.detail
    (wide,) = read_pgn("e4" + "(d4)" * 30_000, annotations=True)
    assert "30000 moves" in wide.error.detail
    (wordy,) = read_pgn("e4" + f"(d4 {{{'a' * 1000}}})" * 1001, annotations=True)
    assert "1000000 characters" in wordy.error.detail


def test_a_node_that_was_read_is_a_value_like_any_other():
    (node,) = read("1. e4 {a}").tree
    assert {node, pickle.loads(pickle.dumps(node))} == {PgnNode("e4", "e2e4", comment="a")}
    assert repr(node.replace(mate=0)) == "PgnNode(san='e4', uci='e2e4', comment='a', mate=0)"
    with pytest.raises(AttributeError):
        node.san = "d4"


def test_either_name_replaces_the_move_of_a_node():
    (node,) = read("1. e4 {a}").tree
    assert movetext([node.replace(san="d4"), node.replace(uci="d7d5")]) == "1. d4 {a} 1... d5 {a} *"


def test_a_new_evaluation_has_no_old_depth():
    (node,) = read("1. e4 {[%eval 0.25,18]}").tree
    assert movetext([node]) == "1. e4 {[%eval 0.25,18]} *"
    assert movetext([node.replace(score_cp=30)]) == "1. e4 {[%eval 0.30]} *"


def test_export_keeps_the_signs_in_a_move():
    tree = [{"san": "e4!?", "nags": [5, 14]}, {"san": "f5?"}, {"san": "Qh5+"}]
    assert movetext(tree) == "1. e4 $5 $14 f5 $2 2. Qh5+ *"


def test_export_format():
    sicilian = (PgnNode("c5", comment_before="Or"), PgnNode("--"), PgnNode(uci="d7d6", mate=-3))
    tree = [
        PgnNode("e2e4", nags=(1,), clock_ms=3_600_500, score_cp=-5, comment="best"),
        {"san": "e5", "variations": [sicilian], "comment": None},
        PgnNode("Nf3", comment="a {brace}"),
        PgnNode("Nc6"),
    ]
    assert movetext(tree, comment="Start", ending={"action": "agree_draw"}) == (
        "{Start} 1. e4 $1 {[%eval -0.05] [%clk 1:00:00.5] best} 1... e5 ({Or} 1... c5 2.\n"
        "-- d6 {[%eval #-3]}) 2. Nf3 ; a {brace}\n"
        "2... Nc6 1/2-1/2"
    )


def test_lines_break_alike_however_accents_are_written():
    composed, decomposed = (movetext(None, comment=f"caf{e} " * 40) for e in ("é", "e\u0301"))
    assert decomposed.replace("e\u0301", "é") == composed


PIECES = [
    "{",
    "}",
    "(",
    ")",
    "\\",
    "\n",
    "\n\n",
    " ",
    "%",
    ";",
    '[Event "x"]',
    "1. d4",
    "1-0",
    "é",
    "x" * 70,
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_any_comment_stays_a_comment(comment):
    notes = {"comment": comment, "comment_before": comment}
    tree = [PgnNode("e4"), PgnNode("e5", **notes, variations=((PgnNode("c5", **notes),),))]
    text = movetext(tree, comment=comment)
    assert not any(line.startswith(("%", "[Event")) for line in text.splitlines())
    entry = read(f'[Site "?"]\n{text}')
    node = entry.tree[1]
    ((other,),) = node.variations
    found = {entry.comment, node.comment, node.comment_before, other.comment, other.comment_before}
    paragraphs = (" ".join(each.split()) for each in re.split(r"\n *\n", comment))
    assert (found, entry.warnings) == ({"\n\n".join(filter(None, paragraphs)) or None}, ())


@pytest.mark.parametrize(
    ("node", "error", "words"),
    [
        ({"san": "e4"}, IllegalMove, "`tree[1]`"),
        ({"san": "--"}, IllegalMove, "only in a variation"),
        ({"san": "e5", "variations": [[{"san": "d4"}]]}, IllegalMove, "tree[1].variations[0][0]"),
        ({"san": "e5", "uci": "c7c5"}, InvalidRequest, "different moves"),
        ({"comment": "a"}, InvalidRequest, "needs `san` or `uci`"),
        ("e5", InvalidRequest, "must be a node"),
        ({"san": 5}, InvalidRequest, "must be text"),
        ({"san": "e5", "clock": 1}, InvalidRequest, "clock_ms"),
        ({"san": "e5", "clock_ms": -1}, InvalidRequest, "whole number"),
        ({"san": "e5", "nags": [True]}, InvalidRequest, "nags"),
        ({"san": "e5", "score_cp": 1, "mate": 1}, InvalidRequest, "not both"),
        ({"san": "e5", "depth": 1}, InvalidRequest, "only with"),
        ({"san": "e5", "variations": [PgnNode("c5")]}, InvalidRequest, "list of nodes"),
        ({"san": "e5", "variations": [{"san": "c5"}]}, InvalidRequest, "list of nodes"),
    ],
)
def test_export_names_the_node_that_is_wrong(node, error, words):
    with pytest.raises(error) as caught:
        movetext([{"san": "e4"}, node])
    assert (caught.value.field, caught.value.index) == ("tree", 1)
    assert words in caught.value.detail


def test_export_refuses_a_tree_that_holds_itself():
    node = {"san": "e4"}
    node["variations"] = [[node]]
    with pytest.raises(InvalidRequest, match="32 deep"):
        movetext([node])


@pytest.mark.parametrize(("sans", "index"), [("e4 c5", 1), ("e4", 1), ("e4 e5 Nf3", 2)])
def test_a_tree_must_agree_with_a_history(sans, index):
    with pytest.raises(HistoryMismatch) as caught:
        write_pgn(Game(moves="e4 e5"), tree=list(map(PgnNode, sans.split())))
    assert caught.value.index == index
