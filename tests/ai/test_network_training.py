"""The recipe for the evaluation network, with the real teacher."""

import json
import random
import re
import shutil
import subprocess

import pytest

pytest.importorskip("training.network.gradient", reason="needs `make training`")

import numpy as np
import torch

from chess_ai.engine import kernels
from chess_ai.engine.network import Accumulators, Network
from chess_ai.engine.weights import NETWORK_FILE
from chess_rules.inner import bits, notation
from training import descent
from training.network import label, strips, train
from training.network.model import Model
from training.network.teacher import Teacher

STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
pytestmark = pytest.mark.skipif(not STOCKFISH, reason="needs Stockfish 15.1 as the teacher")


def ask_stockfish(commands):
    return subprocess.run([STOCKFISH], input=commands, text=True, capture_output=True).stdout


def make_labels(teacher, folder, *more):
    label.main([str(teacher), str(folder), "--shards", "2", "--shard-size", "500", *more])


@pytest.fixture(scope="module")
def teacher(tmp_path_factory):
    path = tmp_path_factory.mktemp("teacher") / "teacher.nnue"
    ask_stockfish(f"export_net {path}\n")
    return path


@pytest.fixture(scope="module")
def labels(teacher, tmp_path_factory):
    folder = tmp_path_factory.mktemp("labels")
    make_labels(teacher, folder)
    return folder


def outputs(model, boards):
    """The plain way: every sum from nothing, in operations that PyTorch can differentiate."""
    inputs = (model.inputs + model.shared_inputs).flatten(0, 1)
    found = []
    for board in boards:
        men = [p * 64 + square for square, p in enumerate(map(board.piece_at, range(64)))]
        men = [man for man in men if man // 64 != bits.EMPTY]
        perspectives = [
            kernels.perspective(board.king(side), side) for side in (board.turn, 1 - board.turn)
        ]
        rows = torch.tensor(
            [[kernels.input_row(each, man) for man in men] for each in perspectives]
        )
        hidden = (inputs[rows].sum(1) + model.bias).clamp(0, 1).square()
        bucket = (len(men) - 1) // 4
        last = model.output[bucket] + model.shared_output
        found.append((hidden * last).sum() + model.output_bias[bucket])
    return torch.stack(found)


def test_the_labels_are_stockfishs_own_scores(labels):
    everything = list(strips.positions(strips.read_shards(labels)[::10]))
    # Stockfish leaves its network aside when one side is far ahead.
    chosen = random.Random(1).sample([each for each in everything if abs(each[1]) < 150], 60)
    fens = [notation.format_fen(board) for board, _ in chosen]
    answer = ask_stockfish("".join(f"position fen {fen}\neval\n" for fen in fens))
    wanted = [100 * float(text) for text in re.findall(r"Final evaluation +(\S+)", answer)]
    found = [-score if board.turn else score for board, score in chosen]
    # It also moves a fiftieth of the weight from material to position, which the teacher does not.
    assert found == pytest.approx(wanted, abs=12)
    assert np.median(np.abs(np.subtract(found, wanted))) <= 2


def test_labelling_resumes_but_not_with_other_settings(teacher, labels, tmp_path):
    shutil.copytree(labels, tmp_path, dirs_exist_ok=True)
    strips.shard_path(tmp_path, 1).unlink()
    make_labels(teacher, tmp_path)
    assert np.array_equal(strips.read_shards(tmp_path), strips.read_shards(labels))
    with pytest.raises(SystemExit, match="begun with the settings"):
        make_labels(teacher, tmp_path, "--seed", "2")


def test_another_file_is_no_teacher():
    with pytest.raises(SystemExit, match="not a network of Stockfish"):
        Teacher(NETWORK_FILE.shipped)


def test_the_fast_gradient_equals_pytorchs_own(labels):
    torch.manual_seed(1)
    model, batch = Model(), strips.read_shards(labels)[[3, 700]]
    model.shared_inputs.data *= 4  # so that neurons are clipped at both ends
    boards, scores_cp = zip(*strips.positions(batch), strict=True)
    found, wanted = outputs(model, boards), torch.tensor(scores_cp) / kernels.SCALE_CP
    chances = [(each * kernels.SCALE_CP / 140).sigmoid() for each in (found, wanted)]
    total = 2 * torch.nn.functional.huber_loss(*chances, delta=0.15, reduction="sum")
    total += 0.004 * torch.nn.functional.huber_loss(found, wanted, reduction="sum")
    plain = torch.autograd.grad(total, list(model.parameters()))

    assert model.loss(batch) == pytest.approx(total.item() / len(boards), rel=1e-3)
    fast = [each.grad for each in model.parameters()]
    torch.testing.assert_close(fast, list(plain), atol=1e-4, rtol=1e-3)


def test_training_learns_resumes_and_reaches_the_engine(labels, tmp_path, monkeypatch):
    def run(name, steps="60"):
        train.main([str(labels), str(tmp_path / name), "--steps", steps, "--batch", "32"])

    run("whole.bin")
    settings = json.loads((tmp_path / "whole.json").read_text())
    assert (settings["strips"], settings["labels"]["seed"]) == (1000, 1)
    with pytest.raises(SystemExit, match="begun with the settings"):
        run("whole.bin", steps="61")

    model, held_out = Model(), strips.read_shards(labels)[:100]
    untrained_loss = model.loss(held_out)
    model.load_state_dict(torch.load(tmp_path / "whole.checkpoint")["model"])
    assert model.loss(held_out) < 0.9 * untrained_loss

    engine, found = Accumulators(Network(NETWORK_FILE.load(tmp_path / "whole.bin"))), []
    boards = [board for board, _ in strips.positions(held_out[::25])]
    for board in boards:
        engine.set_root(board)
        found.append(engine.evaluate(board, 0))
    assert found == pytest.approx((outputs(model, boards) * kernels.SCALE_CP).tolist(), abs=12)

    with monkeypatch.context() as patch:
        patch.setattr(descent, "_STEPS_PER_CHECKPOINT", 25)
        patch.setattr(descent, "trange", stopping_after(40, descent.trange))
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
