"""The recipe for the evaluation network, with the real teacher."""

import json
import re
import shutil
import subprocess

import pytest

pytest.importorskip("training.network.selfplay", reason="needs `make training`")

import torch

from chess_ai.engine import kernels
from chess_ai.engine.weights import NETWORK_FILE
from chess_rules.inner import bits, notation
from training import descent
from training.network import inputs, train
from training.network.examples import Shards
from training.network.model import Model
from training.network.teacher import Teacher, signed_leb128

STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
pytestmark = pytest.mark.skipif(not STOCKFISH, reason="needs Stockfish as the teacher")


def ask_stockfish(commands):
    return subprocess.run([STOCKFISH], input=commands, text=True, capture_output=True).stdout


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    torch.set_num_threads(1)


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "teacher.nnue"
    ask_stockfish(f"export_net {path}\n")
    return path


@pytest.fixture(scope="module")
def positions():
    return Shards(1 << 14, seed=1)[0][::128].contiguous().to(inputs.DEVICE)


def test_a_shard_repeats_and_holds_varied_quiet_positions(positions):
    assert torch.equal(Shards(1 << 14, seed=1)[0][::128], positions.cpu())
    boards = list(map(inputs.board_of, positions))
    assert len({board.key for board in boards}) == len(boards)
    assert len({board.occupied().bit_count() for board in boards}) > 15
    assert not any(board.checkers for board in boards)


def test_the_teacher_computes_what_stockfish_does(teacher, positions):
    fens = [notation.format_fen(inputs.board_of(each)) for each in positions]
    answer = ask_stockfish("".join(f"position fen {fen}\neval\n" for fen in fens))
    pawns = torch.tensor(
        [float(each) for each in re.findall(r"NNUE evaluation +([-+]\S+)", answer)]
    )
    found = Teacher(teacher).outputs(positions[None])[0].cpu()
    # Version 15.1 prints hundredths of a pawn of 361 units.
    assert (found / 361).tolist() == pytest.approx(pawns.tolist(), abs=0.02)


def test_compressed_weights_are_read():
    content = bytes.fromhex("c0bb78 00 3f c000 7f 8001 807f ff00")
    assert signed_leb128(content).tolist() == [-123456, 0, 63, 64, -1, 128, -128, 127]


def test_another_file_is_no_teacher():
    with pytest.raises(SystemExit, match="not a network of Stockfish"):
        Teacher(NETWORK_FILE.shipped)


def test_the_sorted_input_layer_equals_a_plain_one(positions):
    weights = torch.randn(kernels.KING_BUCKETS, kernels.MEN, 4, device=inputs.DEVICE)
    rows, plain = weights.requires_grad_().flatten(0, 1), []
    for board in map(inputs.board_of, positions):
        men = [64 * board.piece_at(at) + at for at in range(64) if board.piece_at(at) != bits.EMPTY]
        for side in range(2):
            perspective = kernels.perspective(board.king(side), side)
            numbers = [kernels.input_row(perspective, man) // kernels.WIDTH for man in men]
            plain.append(rows[numbers].sum(0))
    batch = train.as_batch(positions)
    found = inputs.by_position(inputs.input_sums(batch, weights), batch.order, batch.places)
    wanted, factors = torch.stack(plain).view_as(found), torch.randn_like(found)
    torch.testing.assert_close(found, wanted)
    torch.testing.assert_close(*(torch.autograd.grad(x, weights, factors) for x in (found, wanted)))


def test_training_learns_resumes_and_reaches_the_engine(teacher, positions, tmp_path, monkeypatch):
    def run(name, steps="6"):
        small = ["--batch", "256", "--shards", "2", "--shard-size", "4096", "--jobs", "1"]
        train.main([str(teacher), str(tmp_path / name), "--steps", steps, *small])

    monkeypatch.setattr(descent, "_WARM_UP_STEPS", 1)
    run("whole.bin")
    assert json.loads((tmp_path / "whole.json").read_text())["shard_size"] == 4096
    with pytest.raises(SystemExit, match="begun with the settings"):
        run("whole.bin", steps="7")

    torch.manual_seed(1)
    model, seen = Model().to(inputs.DEVICE), Shards(4096, seed=1)[1][::16].to(inputs.DEVICE)
    batch, scores_cp = train.as_batch(seen), Teacher(teacher).scores_cp(seen[None])[0]
    untrained_loss = model.loss(batch, scores_cp)
    model.load_state_dict(torch.load(tmp_path / "whole.checkpoint")["model"])
    assert model.loss(batch, scores_cp) < 0.8 * untrained_loss
    trained_cp = model(train.as_batch(positions))[0] * kernels.SCALE_CP
    found_cp = train.engine_scores_cp(tmp_path / "whole.bin", positions)
    assert found_cp.tolist() == pytest.approx(trained_cp.tolist(), abs=2)

    with monkeypatch.context() as patch:
        patch.setattr(descent, "_SECONDS_PER_CHECKPOINT", 0)
        patch.setattr(descent, "trange", stopping_after(2, descent.trange))
        with pytest.raises(KeyboardInterrupt):
            run("stopped.bin")
    run("stopped.bin")
    assert (tmp_path / "stopped.bin").read_bytes() == (tmp_path / "whole.bin").read_bytes()


def stopping_after(steps, trange):
    class Progress:
        def __init__(self, *arguments, **options):
            self.set_postfix_str = trange(*arguments, **options).set_postfix_str

        def __iter__(self):
            yield from range(steps)
            raise KeyboardInterrupt

    return Progress
