import shutil
import subprocess
import sys
from pathlib import Path

import pytest

torch = pytest.importorskip("torch", reason="needs the `training` extra")

from chess_ai.engine import weights  # noqa: E402
from chess_rules.core.notation import format_fen  # noqa: E402
from training.data import samples  # noqa: E402
from training.matches import calibrate, match, people, ratings  # noqa: E402
from training.network import model  # noqa: E402

STOCKFISH = shutil.which("stockfish") or shutil.which("stockfish", path="/usr/games")
FENS = ["r3k3/8/8/8/8/5N2/PP6/1K6 w - - 0 1", "r3k3/8/8/8/8/5N2/PP6/1K6 b - - 0 1"]


def run(module, *arguments):
    command = [sys.executable, "-m", f"training.{module}", *map(str, arguments)]
    folder = Path(match.__file__).parents[2]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout


@pytest.mark.skipif(not STOCKFISH, reason="needs Stockfish for the labels")
def test_a_tiny_run_from_labels_to_weights(tmp_path):
    label = ("data.label", tmp_path, "--shards", 2, "--shard-size", 2000, "--stockfish", STOCKFISH)
    run(*label)
    second = samples.shard_path(tmp_path, 1)
    content = second.read_bytes()
    second.unlink()
    run(*label)
    assert second.read_bytes() == content
    assert len(samples.read_shards(tmp_path)) == 4000

    output = tmp_path / "tiny.bin"
    assert "differs from the model" in run(
        "network.train", tmp_path, output, "--steps", 200, "--batch", 256
    )
    assert any(weights.load(output))
    trained = model.Model()
    batch = model.Batch.of(samples.read_shards(tmp_path)[400:])
    untrained_error = (trained(batch) - batch.targets).abs().mean()
    trained.load_state_dict(torch.load(output.with_suffix(".checkpoint"))["model"])
    assert (trained(batch) - batch.targets).abs().mean() < 0.8 * untrained_error


def test_samples_are_from_the_movers_side():
    white, black = (format_fen(samples.board_of(each)) for each in samples.encode(FENS, [5, -5]))
    assert (white, black) == (FENS[0], "1k6/pp6/5n2/8/8/8/8/R3K3 w - - 0 1")


def test_the_fast_gradient_equals_pytorchs_own():
    torch.manual_seed(1)
    network, batch = model.Model(), model.Batch.of(samples.encode(FENS, [5, -5]))
    network.weights.data *= 8  # so that neurons are clipped at both ends
    wanted = [network.weights, network.bias]
    sums = torch.nn.functional.embedding_bag(
        batch.inputs, network.weights, batch.view_starts, mode="sum"
    )
    plain = (sums + network.bias).clamp(0, 1).square().view(2, -1) @ network.shared_output
    found = torch.autograd.grad(network(batch).sum(), wanted)
    torch.testing.assert_close(found, torch.autograd.grad(plain.sum(), wanted))


def test_elo_and_its_margin():
    elo, margin = ratings.difference([1, 0.5] * 5000)
    assert elo == pytest.approx(191, abs=1)
    assert margin == pytest.approx(4.5, abs=0.1)


def test_the_sequential_test_needs_evidence():
    decisive = ratings.DECISIVE_LOG_LIKELIHOOD
    assert abs(ratings.log_likelihood_ratio([1, 0.75], 0, 20)) < decisive
    assert ratings.log_likelihood_ratio([0.75, 0.5] * 100, 0, 20) > decisive
    assert ratings.log_likelihood_ratio([0.25, 0.75] * 1000, 0, 20) < -decisive


def test_ratings_chain_from_an_anchor():
    three_to_one = [1, 0.5] * 5000
    fitted = ratings.fit(
        {("a", "anchor"): three_to_one, ("b", "a"): three_to_one}, {"anchor": 1000}
    )
    assert [round(fitted[name].elo, -1) for name in "ab"] == [1190, 1380]
    assert fitted["b"].margin > fitted["a"].margin


@pytest.mark.parametrize(
    ("scores", "result"),
    [
        ([700] * 6, 1),
        ([-700] * 6, 0),
        ([700] * 5, None),
        ([700, None] * 3, None),
        ([0] * 70, 0.5),
        ([0] * 20, None),
    ],
)
def test_adjudication(scores, result):
    assert match.agreed_result(scores) == result


def test_a_match_between_real_engines():
    strong, weak = calibrate.rated_player(1900), calibrate.rated_player(300)
    assert match.play_match(strong, weak, match.Terms(pairs=2, jobs=1)) == [1, 1]


def test_levels_are_compared_with_people(tmp_path, capsys):
    path = tmp_path / "games.pgn"
    moves = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 4. c3 d6 5. Qb3 Qe7 6. Nxe5 Kf8 7. Nxf7 Qxf7 *"
    tags = '[Event "Rated {} game"]\n[WhiteElo "1000"]\n[BlackElo "1100"]\n\n'
    path.write_text("\n\n".join(tags.format(pace) + moves for pace in ("Blitz", "Bullet")))
    decisions = list(people.decisions_in(path))
    assert [(each.move, each.rating) for each in decisions[:2]] == [("f3e5", 1000), ("e8f8", 1100)]
    same, gain = people.compare(decisions[0], seed=1)[-1]
    assert (same, gain > 0.1) == (False, True)
    people.main([str(path)])
    assert "| 1050 | 4 |" in capsys.readouterr().out
