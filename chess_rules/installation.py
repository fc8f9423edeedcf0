"""Finds out whether the core is compiled, and explains an import from an unbuilt checkout."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from os.path import dirname, isfile, join, realpath


def _has_compiled_core(package: str) -> bool:
    return any(isfile(join(package, "core", f"board{suffix}")) for suffix in EXTENSION_SUFFIXES)


_HERE = dirname(realpath(__file__))
COMPILED = _has_compiled_core(_HERE)


def check() -> None:
    """Python looks in the current folder first, where sources can hide the installed package."""
    if COMPILED:
        return
    hides_another = any(_has_compiled_core(join(folder, "chess_rules")) for folder in sys.path)
    if hides_another or find_spec("cython") is None:
        raise ImportError(
            f"chess_rules was found in {_HERE}, where it is not compiled. Start Python in another "
            "folder to use the installed package, or build this one with `pip install -e .`."
        )
