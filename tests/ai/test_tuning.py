import json
import re
from pathlib import Path

import pytest

pytest.importorskip("numpy", reason="needs `make training`")

from chess_ai.engine import settings
from chess_ai.engine.deepening import Limits
from chess_rules import Game
from chess_rules.inner import notation
from training.matches import trial, tune


def test_every_setting_is_positive_and_is_read():
    folder = Path(settings.__file__).parent
    source = "".join(path.read_text() for path in folder.glob("*.py"))
    assert set(re.findall(r"(?<!engine\.)settings\.(\w+)", source)) == trial.DEFAULTS.keys()
    assert min(trial.DEFAULTS.values()) > 0


@pytest.mark.parametrize("factor", [0, 4])
def test_the_search_bears_any_value_that_the_tuner_may_reach(factor):
    game = Game("6k1/5ppp/8/3q4/8/2N5/5PPP/3R2K1 w - -")
    for name, default in trial.DEFAULTS.items():
        engine = trial.Candidate(name, {name: max(default * factor, 1)})
        best = engine.think(game, Limits(depth=8)).variations[0].moves[0]
        assert notation.format_uci(best, False) in ("c3d5", "d1d5"), name


def test_a_trial_plays_at_two_budgets_and_tells_a_bad_change(capsys):
    trial.main(["target_percent=1", "--base", "0.02", "--pairs", "1", "3", "--jobs", "1"])
    short, long = capsys.readouterr().out.splitlines()
    assert short.startswith("At 0.02 s, the changes scored")
    assert float(re.fullmatch(r"At 0.2 s, .* scored (.*)% of 6 games.*", long)[1]) < 25


def test_a_trial_names_a_change_that_it_cannot_make(capsys):
    with pytest.raises(SystemExit):
        trial.main(["futility=3"])
    assert "futility=3 does not give a setting a positive integer" in capsys.readouterr().err


def test_a_setting_moves_toward_the_side_that_won(monkeypatch):
    def higher_wins(first, second, base_s, seed):
        return float(first["futility_cp"] > second["futility_cp"])

    monkeypatch.setattr(tune, "play_settings", higher_wins)
    found = [tune.slopes({"futility_cp": 39, "probcut_cp": 80}, 1, seed) for seed in range(20)]
    assert all(each["futility_cp"] > 0 for each in found)
    assert {each["probcut_cp"] > 0 for each in found} == {True, False}


def test_tuning_repeats_and_resumes_with_any_number_of_jobs(tmp_path, monkeypatch):
    def run(name, jobs):
        tune.main([str(tmp_path / name), "--steps", "2", "--base", "0.02", "--jobs", jobs])
        return json.loads((tmp_path / name).read_text())

    monkeypatch.setattr(tune, "_PAIRS_PER_STEP", 3)
    whole = run("whole.json", "1")
    assert whole["values"].keys() == trial.DEFAULTS.keys()
    assert whole["values"] != trial.DEFAULTS
    with monkeypatch.context() as patch:
        patch.setattr(tune, "trange", lambda *_, **__: [0])
        assert run("stopped.json", "2")["steps"] == 1
    assert run("stopped.json", "2") == whole
