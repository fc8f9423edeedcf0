"""Runs the scripts of docs/examples/package.json."""

import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
EXAMPLES = ROOT / "docs" / "examples"


def output_of(*command, **options):
    """Both streams of a command that must succeed."""
    done = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=180, **options
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def run_script(name, *arguments):
    if not (EXAMPLES / "node_modules").is_dir():
        pytest.skip("the examples' packages are not installed: run `npm ci`")
    return output_of("npm", "run", "--silent", name, "--", *arguments, cwd=EXAMPLES)
