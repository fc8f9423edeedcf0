"""The compiled packages on older x86-64 processors, which QEMU emulates."""

import platform
import shutil
import subprocess
import sys

import pytest

from chess_rules.installation import COMPILED

QEMU = shutil.which("qemu-x86_64")
SEARCH = """
from chess_ai import analyse
from chess_rules import Game
search = analyse(Game(moves="d4 d5 c4 e6 Nc3"), depth=6, max_time_ms=10_000)[0].search
print(search.nodes, search.score_cp, search.pv)
"""

pytestmark = [
    pytest.mark.skipif(not QEMU, reason="qemu-user is not installed"),
    pytest.mark.skipif(platform.machine() != "x86_64", reason="Python is not built for x86-64"),
    pytest.mark.skipif(not COMPILED, reason="the core is interpreted"),
]


def python_on(processor, *arguments):
    command = [QEMU, "-cpu", processor, sys.executable, *arguments]
    return subprocess.run(command, capture_output=True, text=True)


@pytest.mark.parametrize("package", ["chess_rules", "chess_ai", "chess_service"])
def test_a_processor_without_popcnt_is_told_what_to_do(package):
    done = python_on("core2duo", "-c", f"import {package}")
    assert done.returncode == 1
    error = done.stderr.splitlines()[-1]
    assert error.startswith("ImportError: chess_rules is compiled for processors with the POPCNT")
    assert "CHESS_PURE_PYTHON=1" in error


@pytest.mark.parametrize("processor", ["Nehalem", "Haswell"], ids=["no AVX2", "no AVX-512"])
def test_an_older_processor_searches_the_same_nodes(processor):
    here = subprocess.check_output([sys.executable, "-c", SEARCH], text=True)
    done = python_on(processor, "-c", SEARCH)
    assert (done.returncode, done.stdout) == (0, here)
