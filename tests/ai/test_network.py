import random
import shutil
import subprocess
from itertools import product
from pathlib import Path

import pytest

from chess_ai.engine import kernels
from chess_ai.engine.network import Accumulators
from chess_ai.engine.weights import NETWORK_FILE, shipped_network
from chess_rules import Game
from chess_rules.core import bits, movegen
from chess_rules.game import record_of

BUSY = "r3k2r/1P4p1/8/3pP3/8/2n5/1p1B3P/R3K2R w KQkq d6 0 20"
OPEN = "8/5p2/2k3p1/8/1P6/3K4/P7/8 w - -"  # the kings cross every bucket


def evaluation(board):
    accumulators = Accumulators(shipped_network())
    accumulators.set_root(board)
    return accumulators.evaluate(board, 0)


def board_of(fen, variant=None):
    return record_of(Game(fen, variant=variant)).board.copy()


@pytest.mark.parametrize(
    ("fen", "variant"),
    [(None, None), (BUSY, None), (OPEN, None), ("1rk3r1/8/8/8/8/8/8/R4KR1 w KQkq -", "chess960")],
)
def test_updated_sums_equal_recomputed_ones(fen, variant):
    rng = random.Random(1)
    accumulators = Accumulators(shipped_network())
    for _ in range(40):
        board = board_of(fen, variant)
        accumulators.set_root(board)
        for ply in range(1, 40):
            if not (moves := movegen.legal_moves(board)):
                break
            special = [move for move in moves if bits.flag_of(move) != bits.PLAIN]
            move = rng.choice(special if special and rng.random() < 0.4 else moves)
            accumulators.note_move(board, move, ply)
            board.make(move)
            # Skipping some plies makes the next evaluation catch up over several moves.
            if rng.random() < 0.4:
                assert accumulators.evaluate(board, ply) == evaluation(board)


def test_the_vectorised_loops_equal_their_python_twins():
    weights, board, rng = NETWORK_FILE.load(), board_of(None), random.Random(1)
    while (men := board.occupied().bit_count()) > 3 and (moves := movegen.legal_moves(board)):
        sums = [0] * 2 * kernels.WIDTH
        for side, square in product(range(2), range(64)):
            if (piece := board.piece_at(square)) != bits.EMPTY:
                perspective = kernels.perspective(board.king(side), side)
                row, at = kernels.input_row(perspective, piece * 64 + square), side * kernels.WIDTH
                kernels.add_sub(sums, at, at, weights, row, kernels.NO_ROW, kernels.NO_ROW)
        ours, stack = board.turn * kernels.WIDTH, kernels.STACKS_AT + (men - 1) // 4 * kernels.STACK
        output = kernels.forward(sums, ours, kernels.WIDTH - ours, weights, stack)
        assert evaluation(board) == bits.divide(
            output * kernels.SCALE_CP, kernels.ONE * kernels.WEIGHT_ONE
        )
        while board.occupied().bit_count() == men and (moves := movegen.legal_moves(board)):
            board.make(rng.choice(moves))


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_the_loops_for_each_processor_agree_on_any_weights(tmp_path):
    source, program = Path(__file__).with_name("loops.c"), tmp_path / "loops"
    include = f"-I{Path(kernels.__file__).parent}"
    subprocess.run(["cc", "-O3", include, source, "-o", program], check=True)
    answers = [line.split() for line in subprocess.check_output([program], text=True).splitlines()]
    assert all(len(set(of_each_loop)) == 1 for of_each_loop in answers)
    assert len({first for first, *_ in answers}) > 100


def test_each_king_square_has_its_bucket():
    drawn = ["9" * 8, "9" * 8, "8" * 8, "8" * 8, "7" * 8, "6" * 8, "44555544", "01233210"]
    for square in range(64):
        bucket = int(drawn[7 - square // 8][square % 8])
        assert kernels.perspective(square, bits.WHITE) // 4 == bucket
        assert kernels.perspective(square ^ 56, bits.BLACK) // 4 == bucket


def test_colours_and_wings_are_treated_alike():
    original = evaluation(board_of("2r3k1/5ppp/8/3N4/8/8/PP6/1K5R w - -"))
    assert evaluation(board_of("1k5r/pp6/8/8/3n4/8/5PPP/2R3K1 b - -")) == original
    assert evaluation(board_of("1k3r2/ppp5/8/4N3/8/8/6PP/R5K1 w - -")) == original


def test_more_material_is_better():
    ranks = ["rnbqkbnr", "r1bqkbnr", "rnb1kbnr", "1nb1kbnr"]
    found = [
        evaluation(board_of(f"{rank}/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w - -")) for rank in ranks
    ]
    assert abs(found[0]) < 60
    assert found == sorted(set(found))


def test_the_weights_are_small():
    assert NETWORK_FILE.shipped.stat().st_size < 8 << 20  # every worker holds them


@pytest.mark.parametrize(
    "damage",
    [
        lambda content: b"",
        lambda content: content[:-2],
        lambda content: b"X" + content[1:],
        lambda content: content[:4] + b"\1" + content[5:],
        lambda content: content[:-1] + bytes([content[-1] ^ 1]),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, damage):
    path = tmp_path / "network.bin"
    path.write_bytes(damage(NETWORK_FILE.shipped.read_bytes()))
    with pytest.raises(RuntimeError, match="damaged"):
        NETWORK_FILE.load(path)
