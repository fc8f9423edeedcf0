"""Compiles each module that has a .pxd beside it. The rest is declared in pyproject.toml."""

import os
import platform
import sys
import sysconfig
from pathlib import Path

from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

PACKAGES = [Path("chess_rules"), Path("ai/chess_ai")]
# A .pxd that opens with these words is complete: compiled code uses it in place of its .py.
TWIN = "# The C twin of "
HEADERS = ["ai/chess_ai/engine/kernels.h"]
DIRECTIVES = {
    "language_level": 3,
    "annotation_typing": False,
    "infer_types": True,
    "cdivision": True,
    "boundscheck": False,
    "wraparound": False,
    "initializedcheck": False,
    "auto_pickle": False,
}
DEPENDENCIES = [
    "apispec>=6.8,<7",
    "babel>=2.17,<3",
    "charset-normalizer>=3.4,<4",
    "flask>=3.1,<4",
    "flask-swagger-ui>=5.21,<6",
    "gevent>=25",
    "gunicorn[gevent]>=27.0.1,<28",  # our worker extends its classes
    "marshmallow>=4,<5",
    "orjson>=3.10,<4",
    "prometheus-client>=0.21,<1",
    "pyyaml>=6,<7",
    "redis>=6,<9",
    "resvg-py>=0.5,<0.6",
    "tqdm>=4.66,<5",
]


class BuildOrExplain(build_ext):
    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = self.parallel or os.cpu_count()
        # An editable install would otherwise compile everything again in a temporary folder.
        if self.editable_mode:
            self.build_lib = str(
                Path("build", f"lib.{sysconfig.get_platform()}-{sys.implementation.cache_tag}")
            )

    def run(self) -> None:
        try:
            super().run()
        except (BaseError, CCompilerError) as error:
            raise SystemExit(
                f"chess-service could not be compiled: {error}\n"
                "Install a C compiler and the Python headers, or set CHESS_PURE_PYTHON=1 to "
                "install it interpreted, with the same results at about a hundredth of the speed."
            ) from error


def compiled_sources() -> list[Path]:
    return [
        declarations.with_suffix(".py")
        for package in PACKAGES
        for declarations in sorted(package.rglob("*.pxd"))
        if not declarations.read_text(encoding="utf-8").startswith(TWIN)
    ]


def training_extensions() -> list[Extension]:
    """These are never installed, so they may use all of this processor, and reorder sums."""
    maths = ["-fassociative-math", "-ffinite-math-only", "-fno-signed-zeros", "-fno-trapping-math"]
    return [
        Extension(
            f"training.network.{source.stem}",
            [str(source)],
            include_dirs=["ai/chess_ai/engine"],
            depends=[*HEADERS, *map(str, source.parent.glob("*.h"))],
            extra_compile_args=["-O3", "-g0", "-march=native", "-funroll-loops", *maths],
        )
        for source in sorted(Path("ai/training/network").glob("*.pyx"))
    ]


def extensions() -> list[Extension]:
    from Cython.Build import cythonize

    # No -march=native: what is built here must run on other machines.
    flags = ["-O3", "-g0", *(["-mpopcnt"] if platform.machine() == "x86_64" else [])]
    modules = [
        Extension(
            ".".join(source.with_suffix("").parts).removeprefix("ai."),
            [str(source)],
            include_dirs=["ai/chess_ai/engine"],
            depends=HEADERS if source.is_relative_to("ai") else [],
            extra_compile_args=flags,
        )
        for source in compiled_sources()
    ]
    compiled: list[Extension] = cythonize(
        [*modules, *(training_extensions() if os.environ.get("CHESS_TRAINING") == "1" else [])],
        build_dir="build",
        include_path=[".", "ai"],
        compiler_directives=DIRECTIVES,
        quiet=True,
    )
    processor = Extension("chess_rules.core.processor", ["chess_rules/core/processor.c"])
    return [processor, *compiled]


if os.environ.get("CHESS_PURE_PYTHON") == "1":
    # Interpreted, the hot modules import Cython's stand-ins for `nogil` and `compiled`.
    setup(install_requires=[*DEPENDENCIES, "cython>=3.1,<4"])
else:
    # Gunicorn's parser in C may come as source only, so a wheel for other machines cannot need it.
    parser = [] if os.environ.get("CHESS_PORTABLE_WHEEL") == "1" else ["gunicorn[fast]"]
    setup(
        install_requires=[*DEPENDENCIES, *parser],
        ext_modules=extensions(),
        cmdclass={"build_ext": BuildOrExplain},
    )
