import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chess_rules import (
    Game,
    GameOver,
    HistoryMismatch,
    IllegalMove,
    InvalidRequest,
    PgnNode,
    Tree,
    read_pgn,
    write_pgn,
)
from support.games import examples

STUDY = "1. e4 (1. d4 d5 (1... Nf6 2. c4) (1... f5)) (1. c4) 1... e5 2. Nf3"


def read(text):
    return next(read_pgn(f'[Site "?"] {text} *', annotations=True)).tree


def paths(line, before=()):
    for place, node in enumerate(line):
        here = (*before, *(each.uci for each in line[:place]))
        yield (*here, node.uci)
        for variation in node.variations:
            yield from paths(variation, here)


def test_a_tree_is_a_value_and_a_sequence():
    game = Game(moves="e4 e5", draw_rules="fide").end("agree_draw")
    tree = Tree(game)
    assert {tree, pickle.loads(pickle.dumps(tree))} == {read("1. e4 e5")}
    assert (tree.start, tree[-1], tree[:1]) == (game.at(0), PgnNode("e5", "e7e5"), (tree[0],))
    assert tree != Tree(game, comment="a")
    with pytest.raises(AttributeError):
        tree.comment = "a"


def test_from_and_to_plain_data():
    tree = read(f"{{Hello}} {STUDY} $1")
    data = tree.to_dict()
    assert Tree(Game(**data["start"]), data["nodes"], data["comment"]) == tree
    nested = [{"san": "e4", "variations": [[{"uci": "d2d4", "variations": [[{"san": "c4!"}]]}]]}]
    assert Tree(tree.start, nested) == read("1. e4 (1. d4) (1. c4 $1)")


def test_a_path_has_any_notation():
    tree, game = read(STUDY), Game(moves="d4 Nf6", draw_rules="fide")
    for path in ("1. d4 Nf6", ["d2d4", {"from": "g8", "to": "f6"}], [PgnNode("d4"), "♞f6"]):
        assert tree.game_at(path) == game
    assert tree.game_at(tree).history_san == ("e4", "e5", "Nf3")
    assert Tree(Game(language="de")).play([], "Sf3").game_at(["Sf3"]).language == "de"


@pytest.mark.parametrize(
    ("before", "edit", "arguments", "after"),
    [
        ("", "play", ["", "e4"], "1. e4"),
        ("1. e4", "play", ["", "e2e4"], "1. e4"),
        ("1. e4 (1. d4)", "play", ["", "d4"], "1. e4 (1. d4)"),
        ("1. e4 (1. d4)", "play", ["", "c4"], "1. e4 (1. d4) (1. c4)"),
        ("1. e4 (1. d4)", "play", ["d4", "--"], "1. e4 (1. d4 --)"),
        ("1. e4 (1. d4 --)", "play", ["d4 --", "c4"], "1. e4 (1. d4 -- 2. c4)"),
        ("1. e4 (1. e4 c5) e5", "play", ["e4 c5", "c3"], "1. e4 (1. e4 c5 2. c3) e5"),
        (STUDY, "promote", ["e4 e5"], STUDY),
        (
            STUDY,
            "promote",
            ["d4 f5"],
            "1. d4 (1. e4 e5 2. Nf3) (1. c4) f5 (1... d5) (1... Nf6 2. c4)",
        ),
        (STUDY, "remove", ["e4"], "1. d4 (1. c4) d5 (1... Nf6 2. c4) (1... f5)"),
        (STUDY, "remove", ["d4"], "1. e4 (1. c4) e5 2. Nf3"),
        (STUDY, "remove", ["d4 d5"], "1. e4 (1. d4 Nf6 (1... f5) 2. c4) (1. c4) e5 2. Nf3"),
        ("{a} 1. e4 {b} e5", "remove", ["e4"], "{a}"),
    ],
)
def test_edits(before, edit, arguments, after):
    assert getattr(read(before), edit)(*arguments) == read(after)


def test_annotations_replace_only_what_is_given():
    tree = read("1. e4 (1. d4 $2 {a} d5)").annotate(["d4"], nags=[1, 14], clock_ms=1000)
    assert tree == read("1. e4 (1. d4 $1 $14 {[%clk 0:00:01] a} d5)")
    tree = tree.annotate(["d4"], comment=None, nags=None, clock_ms=None).annotate([], comment="b")
    assert tree == read("{b} 1. e4 (1. d4 d5)")
    assert tree.annotate([], comment=None).comment is None


@pytest.mark.parametrize(
    ("edit", "error", "words"),
    [
        (lambda tree: tree.play(["e4"], "e4"), IllegalMove, "pawn"),
        (lambda tree: tree.play(["e4", "e5"], "--"), InvalidRequest, "only in a variation"),
        (lambda tree: tree.game_at(["e4", "e4"]), IllegalMove, r"path\[1\]"),
        (lambda tree: tree.game_at(["c4"]), InvalidRequest, "does not have"),
        (lambda tree: tree.game_at(5), InvalidRequest, "must be a list"),
        (lambda tree: tree.remove([]), InvalidRequest, "must end with"),
        (lambda tree: tree.promote(["d4"]), IllegalMove, "only in a variation"),
        (lambda tree: tree.annotate(["e4"], nags=[256]), InvalidRequest, "0 to 255"),
        (lambda tree: tree.annotate(["e4"], san="d4"), InvalidRequest, "takes comment"),
        (lambda tree: write_pgn(Game(moves="e4"), tree=tree), HistoryMismatch, r"tree\[1\]"),
        (lambda _: Tree(Game(moves="f3 e5 g4 Qh4")).play("f3 e5 g4 Qh4", "a3"), GameOver, "over"),
    ],
)
def test_a_wrong_edit_is_refused(edit, error, words):
    with pytest.raises(error, match=words):
        edit(read("1. e4 (1. d4 --) e5"))


def test_variations_nest_no_deeper_than_a_file_may():
    tree, path = Tree(Game(draw_rules="off")), []
    for turn in ["Nf3", "Nf6", "Ng1", "Ng8"] * 8:
        tree = tree.play(path, "a6" if len(path) % 2 else "a3").play(path, turn)
        path.append(turn)
    assert read(write_pgn(tree.start, tree=tree).partition("\n\n")[2][:-3]).nodes == tree.nodes
    with pytest.raises(InvalidRequest, match="32 deep"):
        tree.play(path, "a3").play(path, "Nf3")


@examples(40)
@given(st.randoms(use_true_random=False))
def test_any_edits_keep_the_other_lines_and_survive_pgn(random):
    tree, known = read(""), {()}
    for _ in range(25):
        path, edit = random.choice(sorted(known)), random.random()
        if edit < 0.7 or not path:
            move = random.choice(tree.game_at(path).legal_moves()[:3])
            tree, known = tree.play(path, move), known | {(*path, move.uci)}
        elif edit < 0.9:
            tree = tree.promote(path)
            assert tuple(node.uci for node in tree[: len(path)]) == path
        else:
            tree, known = tree.remove(path), {each for each in known if each[: len(path)] != path}
        assert sorted(paths(tree)) == sorted(known - {()})
    assert next(read_pgn(write_pgn(tree.start, tree=tree), annotations=True)).tree == tree
