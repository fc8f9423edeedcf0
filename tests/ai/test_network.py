import random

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
    values, board = NETWORK_FILE.load(), board_of(BUSY)
    table, width = [*values[: -kernels.OUTPUT_BUCKETS], *[0] * kernels.WIDTH], kernels.WIDTH
    bucket = (board.occupied().bit_count() - 1) // 4
    total, nothing = 0, kernels.ZERO_ROW * width
    # Both kings are on the e file, so both views are mirrored, and in the second bucket.
    for side, flips in enumerate([0b0000111, 0b1111111]):
        sums = table[kernels.BIAS_ROW * width :][:width]
        for square in range(64):
            if board.piece_at(square) != bits.EMPTY:
                row = kernels.MEN + ((board.piece_at(square) * 64 + square) ^ flips)
                kernels.add_sub(sums, 0, 0, table, row * width, nothing, nothing)
        total += kernels.activate(sums, 0, table, (kernels.OUTPUT_ROW + 2 * bucket + side) * width)
    total = (
        bits.divide(total, kernels.ONE)
        + values[bucket - kernels.OUTPUT_BUCKETS] * kernels.OUTPUT_ONE
    )
    assert evaluation(board) == bits.divide(
        total * kernels.SCALE_CP, kernels.ONE * kernels.OUTPUT_ONE
    )


def test_each_king_square_has_its_bucket():
    drawn = [*["55555555"] * 4, *["44444444"] * 2, "22333322", "00111100"]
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


def test_the_weights_are_small_and_cannot_overflow():
    assert NETWORK_FILE.shipped.stat().st_size <= 5 << 20  # every worker holds them
    values, width = NETWORK_FILE.load(), kernels.WIDTH
    assert 33 * max(map(abs, values[: kernels.OUTPUT_ROW * width])) < 1 << 15
    for row in range(kernels.OUTPUT_ROW, kernels.ZERO_ROW, 2):
        factors = values[row * width : (row + 2) * width]
        assert max(map(abs, factors)) * kernels.ONE < 1 << 15
        for sign in (1, -1):
            assert sum(max(sign * factor, 0) for factor in factors) * kernels.ONE**2 < 1 << 31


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
