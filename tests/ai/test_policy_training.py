"""The recipe for the policy network, with a small made-up teacher in Leela's file format."""

import gzip
import struct

import pytest

torch = pytest.importorskip("torch", reason="needs the `training` extra")

import numpy as np  # noqa: E402

from chess_ai.opponent.weights import POLICY_FILE  # noqa: E402
from chess_rules import Game  # noqa: E402
from chess_rules.inner import movegen, notation, record_of  # noqa: E402
from training.policy import label, model, shards, teacher, train  # noqa: E402

WIDTH = 8
NORTH_BY_TWO = 1  # the plane of such moves, in Leela's output


def field(number, content):
    size, length = len(content), b""
    while size >= 128:
        size, length = size >> 7, length + bytes([size & 127 | 128])
    return bytes([number << 3 | 2]) + length + bytes([size]) + content


def layer(number, values):
    low, high = values.min(), values.max() + 1e-6
    steps = ((values - low) / (high - low) * 65535).round().astype("<u2").tobytes()
    return field(number, struct.pack("<BfBf", 1 << 3 | 5, low, 2 << 3 | 5, high) + field(3, steps))


@pytest.fixture(scope="module")
def teachers(tmp_path_factory):
    """Its weights are noise, but its last bias has a taste for going two squares ahead."""
    rng = np.random.default_rng(1)

    def noise(number, count):
        return layer(number, rng.normal(0, 0.05, count))

    def normed(number, inputs):
        norm = [
            noise(3, WIDTH),
            layer(4, np.ones(WIDTH)),
            layer(5, np.ones(WIDTH)),
            noise(6, WIDTH),
        ]
        return field(number, noise(1, WIDTH * inputs * 9) + b"".join(norm))

    gate = noise(1, 2 * WIDTH) + noise(2, 2) + noise(3, 4 * WIDTH) + noise(4, 2 * WIDTH)
    block = field(2, normed(1, WIDTH) + normed(2, WIDTH) + field(3, gate))
    last = field(3, noise(1, 80 * WIDTH * 9) + layer(2, 4.0 * (np.arange(80) == NORTH_BY_TWO)))
    folder = tmp_path_factory.mktemp("teachers")
    content = field(10, normed(1, 112) + block + normed(11, WIDTH) + last)
    (folder / "maia-1300.pb.gz").write_bytes(gzip.compress(content))
    return folder


@pytest.mark.parametrize(("moves", "rank"), [("", "4"), ("Nf3", "5")])
def test_the_teacher_is_read_from_the_movers_side_and_survives_quantising(teachers, moves, rank):
    board = record_of(Game(moves=moves)).board
    legal, maia = movegen.legal_moves(board), teacher.Teacher(teachers / "maia-1300.pb.gz")
    past = np.array([[teacher.snapshot(board, False)] * teacher.HISTORY], np.uint64)
    outputs = teacher.outputs_of(np.array(legal, np.uint16), board.turn)
    exact = maia.logits([board], past)[0, outputs]
    liked = {notation.format_san(board, legal[index]) for index in np.flatnonzero(exact > 2)}
    assert liked == {file + rank for file in "abcdefgh"}
    maia.quantise()
    np.testing.assert_allclose(maia.logits([board], past)[0, outputs], exact, atol=0.05)


def test_a_tiny_run_repeats_resumes_and_learns(teachers, tmp_path, capsys):
    labelling = [str(teachers), str(tmp_path), "--shards", "2", "--shard-size", "640"]
    label.main(labelling)
    second = shards.path_of(tmp_path, 1)
    chances = np.load(second)["chances"]
    second.unlink()
    label.main(labelling)
    assert np.array_equal(np.load(second)["chances"], chances)
    with pytest.raises(SystemExit, match="was begun with"):
        label.main([*labelling, "--seed", "2"])

    output = tmp_path / "tiny.bin"
    training = [str(tmp_path), str(output), "--steps", "80", "--batch", "32", "--rate", "0.02"]
    train.main(training)
    divergence = float(capsys.readouterr().out.split("divergence ")[1].split(",")[0])
    assert divergence < 0.3  # from about 1.3
    content = output.read_bytes()
    output.unlink()
    train.main(training)
    assert output.read_bytes() == content
    assert any(POLICY_FILE.load(output))


def test_the_fast_gradient_equals_pytorchs_own():
    torch.manual_seed(1)
    table, rows = torch.randn(9, 4, requires_grad=True), np.uint16([[0, 3, 3], [7, 0, 2]])
    found = torch.autograd.grad(model.sum_of_rows(table, rows).square().sum(), table)
    plain = table[torch.from_numpy(rows.astype(int))].sum(1)
    torch.testing.assert_close(found, torch.autograd.grad(plain.square().sum(), table))
