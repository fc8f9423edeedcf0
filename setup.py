"""Compiles the catalogues, and each module that has a .pxd beside it.

It also holds what the two distributions share. Each declares the rest in its pyproject.toml.
"""

import json
import os
import platform
import re
import sys
import sysconfig
from binascii import crc32
from collections.abc import Callable, Sequence
from gettext import c2py
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, mofile, pofile
from setuptools import Extension, find_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.errors import BaseError, CCompilerError

IS_SLIM = not Path("service").is_dir()  # deploy/slim builds from a copy without that folder
IS_INTERPRETED = os.environ.get("CHESS_PURE_PYTHON") == "1"

PACKAGES = [Path("chess_rules"), Path("ai/chess_ai")]
PACKAGES += [] if IS_SLIM else [Path("service/chess_service")]
PACKAGE_DATA = {
    "": ["py.typed", "locales/*"],
    "chess_rules.openings": ["table.txt"],
    "chess_ai.engine": ["network.bin", "tablebase.bin"],
    "chess_ai.opponent": ["policy.bin"],
    "chess_service.web": ["static/**"],
}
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
# From 100 on, plural rules look at the last two digits alone. `say.js` knows this length.
TABLED_COUNTS = 200
SERVICE_DEPENDENCIES = [
    "apispec>=6.8,<7",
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
    "segno>=1.6,<2",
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
                "install it interpreted, with the same results but far more slowly."
            ) from error


def compiled_sources() -> list[Path]:
    return [
        declarations.with_suffix(".py")
        for package in PACKAGES
        for declarations in sorted(package.rglob("*.pxd"))
        if not declarations.read_text(encoding="utf-8").startswith(TWIN)
    ]


def discard_if_stale(source: Path) -> None:
    """Cython sees no dependency in `from package cimport module`, and so would keep its old C."""
    generated = Path("build", source.with_suffix(".c"))
    text = source.with_suffix(".pxd").read_text(encoding="utf-8")
    declarations = (
        Path(root, *package.split("."), f"{name}.pxd")
        for package, names in re.findall(r"^from (\S+) cimport (.+)", text, re.MULTILINE)
        for name in names.split(", ")
        for root in (".", "ai")
    )
    changes = [each.stat().st_mtime for each in declarations if each.exists()]
    if generated.exists() and generated.stat().st_mtime < max(changes, default=0):
        generated.unlink()


def extensions() -> list[Extension]:
    from Cython.Build import cythonize

    for source in compiled_sources():
        discard_if_stale(source)
    # No -march=native: what is built here must run on other machines.
    flags = ["-O3", "-g0", *(["-mpopcnt"] if platform.machine() == "x86_64" else [])]
    sources = compiled_sources()
    if os.environ.get("CHESS_TRAINING") == "1":
        sources += Path("ai/training").rglob("*.pyx")
    modules = [
        Extension(
            ".".join(source.with_suffix("").parts).removeprefix("ai."),
            [str(source)],
            include_dirs=["ai/chess_ai/engine"],
            depends=HEADERS if source.is_relative_to("ai") else [],
            extra_compile_args=flags,
        )
        for source in sources
    ]
    compiled: list[Extension] = cythonize(
        modules,
        build_dir="build",
        include_path=[".", "ai"],
        compiler_directives=DIRECTIVES,
        quiet=True,
    )
    processor = Extension("chess_rules.core.processor", ["chess_rules/core/processor.c"])
    return [processor, *compiled]


def as_mo(catalogue: Catalog) -> bytes:
    compiled = BytesIO()
    mofile.write_mo(compiled, catalogue)
    return compiled.getvalue()


def as_json(catalogue: Catalog) -> bytes:
    """`forms` has the translations of each template, and `plurals` the form for each count."""

    def listed(texts: str | Sequence[str] | None) -> list[str]:
        return [texts or ""] if isinstance(texts, str | None) else list(texts)

    forms = {
        listed(message.id)[0]: listed(message.string)
        for message in catalogue
        if message.id and not message.fuzzy and all(listed(message.string))
    }
    plurals = list(map(c2py(catalogue.plural_expr), range(TABLED_COUNTS)))
    return json.dumps({"forms": forms, "plurals": plurals}, ensure_ascii=False).encode()


def compile_catalogues(folder: str, suffix: str, convert: Callable[[Catalog], bytes]) -> None:
    """Beside their sources, under the names that `read_compiled` in chess_rules looks for."""
    outdated = set(Path(folder).glob(f"*{suffix}"))
    for source in Path(folder).glob("[!.]*.po"):
        text = source.read_bytes()
        compiled = source.with_suffix(f".{crc32(text):08x}{suffix}")
        compiled.write_bytes(convert(pofile.read_po(BytesIO(text), abort_invalid=True)))
        outdated.discard(compiled)
    for file in outdated:
        file.unlink()


def dependencies() -> list[str]:
    needed = [] if IS_SLIM else SERVICE_DEPENDENCIES
    if IS_INTERPRETED:  # the hot modules then import Cython's stand-ins for `nogil` and `compiled`
        return [*needed, "cython>=3.1,<4"]
    # Gunicorn's parser in C may come as source only, so a wheel for other machines cannot need it.
    if IS_SLIM or os.environ.get("CHESS_PORTABLE_WHEEL") == "1":
        return needed
    return [*needed, "gunicorn[fast]"]


compile_catalogues("chess_rules/messages/locales", ".mo", as_mo)
compile_catalogues("service/chess_service/web/locales", ".json", as_json)
setup(
    packages=[
        name
        for package in PACKAGES
        for name in find_packages(str(package.parent), include=[f"{package.name}*"])
    ],
    # `training` is here only so that its extension is built in place.
    package_dir={package.name: str(package) for package in [*PACKAGES, Path("ai/training")]},
    package_data=PACKAGE_DATA,
    install_requires=dependencies(),
    ext_modules=[] if IS_INTERPRETED else extensions(),
    cmdclass={"build_ext": BuildOrExplain},
)
