"""The build backend of the slim distribution.

setuptools cannot package files from above a project's folder. So it runs in a temporary one, with
this folder's pyproject.toml and the repository's sources except for the service.
"""

import shutil
from collections.abc import Callable
from contextlib import chdir
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from setuptools import build_meta

_HERE = Path(__file__).resolve().parent
# An unpacked sdist has its sources beside this file.
_ROOT = _HERE if (_HERE / "setup.py").exists() else _HERE.parents[1]
_BUILT = shutil.ignore_patterns("*.so", "__pycache__")


def _staged(build: Callable[..., str], output: str, *arguments: object, **options: object) -> str:
    destination = str(Path(output).resolve())
    with TemporaryDirectory() as stage, chdir(stage):
        for package in ("chess_rules", "ai/chess_ai"):
            shutil.copytree(_ROOT / package, package, ignore=_BUILT)
        for name in ("LICENSE", "MANIFEST.in", "README.md", "constraints.txt", "setup.py"):
            shutil.copy(_ROOT / name, stage)
        for name in ("pyproject.toml", "staging.py"):
            shutil.copy(_HERE / name, stage)
        with Path("MANIFEST.in").open("a", encoding="utf-8") as manifest:
            manifest.write("include staging.py\n")
        return build(destination, *arguments, **options)


build_sdist = partial(_staged, build_meta.build_sdist)
build_wheel = partial(_staged, build_meta.build_wheel)
