import ast
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]


def imported_by(folder):
    names = set()
    for source in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(source.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                names.add(node.module)
    return {name.partition(".")[0] for name in names} - sys.stdlib_module_names


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)


def test_imports_run_one_way():
    """Only the interpreted form of a hot module imports `cython`."""
    assert imported_by("chess_rules") == {"chess_rules", "cython"}
    assert imported_by("ai/chess_ai") == {"chess_ai", "chess_rules", "cython"}
    assert {"chess_ai", "chess_rules"} < imported_by("service/chess_service")
    assert "training" not in imported_by("service/chess_service")


@pytest.mark.parametrize(
    ("package", "expected"), [("chess_rules", "chess_rules"), ("chess_ai", "chess_ai chess_rules")]
)
def test_nothing_but_the_standard_library_is_loaded(package, expected, tmp_path):
    """Compiled modules also register Cython's runtime, which is no package and has no file."""
    script = f"""
import sys
before = set(sys.modules)
import {package}
new = [name for name in set(sys.modules) - before if hasattr(sys.modules[name], "__file__")]
print(*sorted({{name.partition(".")[0] for name in new}} - sys.stdlib_module_names))
"""
    assert python("-c", script, cwd=tmp_path).stdout.strip() == expected


@pytest.mark.parametrize(
    ("flags", "path"), [(["-S"], []), ([], [str(ROOT)])], ids=["nothing installed", "installed"]
)
def test_an_unbuilt_checkout_says_what_to_do(flags, path, tmp_path):
    unbuilt = shutil.ignore_patterns("*.so", "__pycache__")
    shutil.copytree(ROOT / "chess_rules", tmp_path / "chess_rules", ignore=unbuilt)
    done = python(*flags, "-c", f"import sys; sys.path += {path}; import chess_rules", cwd=tmp_path)
    assert "is not compiled. Start Python in another folder" in done.stderr
