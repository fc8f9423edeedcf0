import ast
import graphlib
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import chess_ai
import chess_rules

ROOT = Path(__file__).parents[1]
PACKAGES = {
    "chess_rules": ROOT / "chess_rules",
    "chess_ai": ROOT / "ai/chess_ai",
    "chess_service": ROOT / "service/chess_service",
}


def imports(package):
    """Each importing module with the dotted name that it imports, both as tuples.

    A compiled module names `core` itself, for the reason that `chess_rules.inner` gives.
    """
    for source in PACKAGES[package].rglob("*.py"):
        importer = source.relative_to(PACKAGES[package]).with_suffix("").parts
        tree = ast.parse(source.read_bytes())
        for node in ast.walk(tree):
            module = getattr(node, "module", None) or ""
            if (
                package == "chess_ai"
                and module.startswith("chess_rules.core")
                and source.with_suffix(".pxd").exists()
            ):
                continue
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (f"{module}.{each.name}".lstrip(".") for each in node.names)
                yield from ((importer, tuple(name.split("."))) for name in names)


def imported_by(package):
    """Only pydantic itself runs the imports of `pydantic_support`."""
    found = {name[0] for importer, name in imports(package) if importer != ("pydantic_support",)}
    return found - sys.stdlib_module_names


def parts_used_by_each(package):
    """A part is a folder of the package, or a module at its top."""
    graph = {}
    for importer, name in imports(package):
        if name[0] == package and name[1] != importer[0]:
            graph.setdefault(importer[0], set()).add(name[1])
    return graph


def python(*arguments, cwd):
    return subprocess.run([sys.executable, *arguments], cwd=cwd, capture_output=True, text=True)


def test_imports_run_one_way():
    """Only the interpreted form of a hot module imports `cython`."""
    assert imported_by("chess_rules") == {"chess_rules", "cython"}
    assert imported_by("chess_ai") == {"chess_ai", "chess_rules", "cython"}
    assert {"chess_ai", "chess_rules"} < imported_by("chess_service")
    assert not {"babel", "training"} & imported_by("chess_service")


@pytest.mark.parametrize("package", PACKAGES)
def test_the_parts_of_a_package_form_no_circle(package):
    assert list(graphlib.TopologicalSorter(parts_used_by_each(package)).static_order())


@pytest.mark.parametrize("package", PACKAGES)
def test_the_modules_of_a_package_form_no_circle(package):
    """Imports within a function, and those only for type checkers, count too."""
    modules = {importer for importer, _ in imports(package)}
    graph = {module: set() for module in modules}
    for importer, (top, *name) in imports(package):
        if top == package:
            candidates = (tuple(name), tuple(name[:-1]), (*name[:-1], "__init__"))
            graph[importer].update([each for each in candidates if each in modules][:1])
    assert any(graph.values())
    assert list(graphlib.TopologicalSorter(graph).static_order())


def test_the_service_imports_from_serving_down_to_sharing():
    layers = ["serving", "app", "api", "http", "rooms", "sharing"]
    uses = parts_used_by_each("chess_service")
    for depth, layer in enumerate(layers):
        assert not uses[layer] & set(layers[:depth])


@pytest.mark.parametrize(
    ("importer", "package", "doors"),
    [
        ("chess_service", chess_rules, {"inner"}),
        ("chess_service", chess_ai, set()),
        ("chess_ai", chess_rules, {"inner"}),
    ],
)
def test_other_packages_are_entered_by_their_doors(importer, package, doors):
    used = {name[1] for _, name in imports(importer) if name[0] == package.__name__ and name[1:]}
    assert used <= {*package.__all__, "__version__", *doors}


def test_mounting_the_blueprint_loads_no_server(tmp_path):
    script = """
import sys, flask, chess_service
flask.Flask("host").register_blueprint(chess_service.create_blueprint())
print(sorted({"gevent", "gunicorn"} & set(sys.modules)))
"""
    assert python("-c", script, cwd=tmp_path).stdout.strip() == "[]"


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
