"""What players wait beside a caller who swamps every lane, from two runs of Locust."""

import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from loadtests.bench.games import Games
from loadtests.bench.measuring import table

_SECONDS = 120
_MOVE, _SEARCH = "/v1/move", "/v1/ai/move level 8"


def fairness_section(games: Games) -> str:
    idle, swamped = _statistics("visitors"), _statistics("greedy")
    rows: list[list[str | float]] = []
    for label, name in [("A player's move", _MOVE), ("A move at level 8", _SEARCH)]:
        alone, beside = (float(run[name]["99%"]) for run in (idle, swamped))
        counts = [float(swamped[name][column]) for column in ("Request Count", "Failure Count")]
        rows.append([label, *counts, beside, beside / alone])
    return table(["Request", "Sent", "Refused", "p99, ms", "Against an idle server"], rows)


def _statistics(scenario: str) -> dict[str, dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "loadtests.run", "--scenario", scenario, "--p99-ms", "0"]
        command += ["--seconds", str(_SECONDS), "--csv", f"{folder}/run"]
        subprocess.run(command, capture_output=True, check=False)  # refusals show in the table
        with Path(folder, "run_stats.csv").open(newline="") as file:
            return {row["Name"]: row for row in csv.DictReader(file)}
