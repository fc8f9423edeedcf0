"""Games and positions for property tests."""

from hypothesis import settings
from hypothesis import strategies as st

from chess_rules import Game
from chess_rules.installation import COMPILED

START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"
# Castling, en passant and promotions are all one move away.
BUSY = "r3k2r/1P4P1/8/2pP4/4n3/2B2N2/p6p/R3K2R w KQkq c6 0 30"
SHUFFLE = ["Nc3", "Nc6", "Nb1", "Nb8"]
STARTS = [
    (START, "standard"),
    (BUSY, "standard"),
    ("4k3/pppp4/8/4PPPP/pppp4/8/4PPPP/4K3 b - - 0 7", "standard"),
    ("1n2k1n1/8/q5q1/8/8/Q5Q1/8/1N1K2NQ w - - 90 80", "standard"),
    ("1r2k1r1/pp4pp/8/8/8/8/PP4PP/1R2K1R1 w KQkq - 0 1", "chess960"),
    ("2r2krr/8/8/8/8/8/8/RR1K2R1 b GBgc - 0 1", "chess960"),
]


def examples(count):
    """The interpreted core gets a fifth as many."""
    return settings(max_examples=count if COMPILED else count // 5)


@st.composite
def games(draw, longest=30):
    fen, variant = draw(st.sampled_from(STARTS))
    game = Game(
        fen, variant=variant, draw_rules=draw(st.sampled_from(["automatic", "fide", "off"]))
    )
    for choice in draw(st.binary(min_size=draw(st.integers(0, longest)), max_size=longest)):
        if game.status.over:
            break
        moves = game.legal_moves()
        game = game.play(moves[choice % len(moves)])
    return game


@st.composite
def mangled(draw, texts, pieces):
    """One of `texts`, with a few short stretches replaced by `pieces` or by any character."""
    text = draw(st.sampled_from(texts))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        piece = draw(st.sampled_from(["", *pieces]) | st.characters())
        text = text[:start] + piece + text[start + draw(st.integers(0, 2)) :]
    return text


def json_values(leaves):
    leaves |= st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text()
    names = st.sampled_from(["from", "to", "promotion", "action", "by", "result", "path", "body"])
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(names, inner, max_size=3),
        max_leaves=5,
    )
