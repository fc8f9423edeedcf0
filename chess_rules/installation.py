"""Finds out whether the core is compiled, and explains an installation that cannot run."""

import sys
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from os.path import dirname, isfile, join, realpath


def _has_compiled_core(package: str) -> bool:
    return any(isfile(join(package, "core", f"board{suffix}")) for suffix in EXTENSION_SUFFIXES)


_HERE = dirname(realpath(__file__))
COMPILED = _has_compiled_core(_HERE)


def check() -> None:
    if COMPILED:
        _check_processor()
    else:
        _check_sources()


def _check_processor() -> None:
    """The compiled core would otherwise kill the process with an illegal instruction."""
    from chess_rules.core.processor import lacks_popcnt

    if lacks_popcnt():
        raise ImportError(
            "chess_rules is compiled for processors with the POPCNT instruction, and this one "
            "lacks it. In a virtual machine, choose the processor type `host` or `x86-64-v2`. "
            "Otherwise install chess-service again with CHESS_PURE_PYTHON=1, which runs on any "
            "processor but is far slower."
        )


def _check_sources() -> None:
    """Python looks in the current folder first, where sources can hide the installed package."""
    hides_another = any(_has_compiled_core(join(folder, "chess_rules")) for folder in sys.path)
    if hides_another or find_spec("cython") is None:
        raise ImportError(
            f"chess_rules was found in {_HERE}, where it is not compiled. Start Python in another "
            "folder to use the installed package, or build this one with `pip install -e .`."
        )
