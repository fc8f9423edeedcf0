"""The page's imports run one way. Biome's rule against circles does not see those in JSDoc."""

import graphlib
import re
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "service/chess_service/web/static/play/scripts"
# From the top down. The other modules that stand alone come last, and import no folder.
LAYERS = [
    *("main.js", "views", "dialogs", "address.js", "learn", "train", "live", "opponents"),
    *("study", "setup", "new-game", "review", "solving"),
    *("session", "game", "service", "widgets", "sounds.js", "storage", "board"),
]
# Any relative path in quotes, so that it does not matter how an import is written.
_PATH = re.compile(r"""["'`](\.\.?/[^"'`$]+)["'`]""")
_COMPUTED_IMPORT = re.compile(r"""\bimport\((?!\s*["'][^"']+["']\s*\))""")


def imports_in(folder):
    """For each module, those that it imports."""
    graph = {}
    for module in folder.rglob("*.js"):
        text = module.read_text("utf-8")
        assert not _COMPUTED_IMPORT.search(text), f"{module} must name what it imports."
        graph[module] = {(module.parent / path).resolve(True) for path in _PATH.findall(text)}
    return graph


def depth_of(module):
    part = module.relative_to(SCRIPTS).parts[0]
    return len(LAYERS) if part.endswith(".js") and part not in LAYERS else LAYERS.index(part)


def test_the_modules_form_no_circle():
    graphlib.TopologicalSorter(imports_in(SCRIPTS)).prepare()


def test_no_module_imports_from_a_layer_above_it():
    pairs = [(module, other) for module, others in imports_in(SCRIPTS).items() for other in others]
    assert [(module, other) for module, other in pairs if depth_of(other) < depth_of(module)] == []


@pytest.mark.parametrize(
    "line",
    [
        'import {\n  a,\n} from "./a.js";',
        'import "./a.js";',
        'export * from "./a.js";',
        'await import("./a.js");',
        '/** @import { A } from "./a.js" */',
        "/** @type {import('./a.js').A} */",
    ],
)
def test_a_circle_is_seen_however_it_is_closed(line, tmp_path):
    (tmp_path / "a.js").write_text('import { b } from "./b.js";')
    (tmp_path / "b.js").write_text(line)
    with pytest.raises(graphlib.CycleError):
        graphlib.TopologicalSorter(imports_in(tmp_path.resolve())).prepare()
