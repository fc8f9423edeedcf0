"""Joins the page's modules, since over HTTP/1.1 every six files cost a round trip.

The first module is served with all that it imports. So is each one that is loaded on demand, with
`import()`, but without what the first one has brought. Every module becomes a function in a table
that the bundles share, so it keeps its own names and runs once, however many bundles hold it.

This is no parser. It knows `import` and `export` in the few forms that the page uses, as the
formatter writes them, and refuses the others.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

_PRELUDE = "const $modules = (globalThis.pageModules ??= {});\n"
_JSDOC = re.compile(r"(?<![^\s(])/\*\*\s.*?\*/", re.DOTALL)
_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
_IMPORT_ON_DEMAND = re.compile(r'\bimport\(\s*"(\.[^"]+)",?\s*\)')
# Not `let`, whose later values an importer would miss.
_EXPORT = re.compile(
    r"^export (?=(?:const|class|function\*?|async function\*?) (\w+)[ (])|^export \{\};",
    re.MULTILINE,
)
_OTHER_FORM = re.compile(r"^(?:import|export) .*", re.MULTILINE)


@dataclass(frozen=True, slots=True)
class _Module:
    name: str
    text: str

    def resolve(self, path: str) -> str:
        return posixpath.normpath(posixpath.join(self.name, "..", path))

    @property
    def imports(self) -> list[str]:
        return [self.resolve(path) for _, path in _IMPORT.findall(self.text)]

    @property
    def imports_on_demand(self) -> list[str]:
        return [self.resolve(path) for path in _IMPORT_ON_DEMAND.findall(self.text)]


def bundles(sources: Mapping[str, str], first: str) -> Iterator[tuple[str, str]]:
    """Each bundle's text, under the name of the module that it is for."""
    modules = {name: _Module(name, _JSDOC.sub("", text)) for name, text in sources.items()}
    at_once = _in_running_order(first, modules, set())
    yield first, _bundle(first, at_once)
    for name in sorted({name for each in modules.values() for name in each.imports_on_demand}):
        loaded = {module.name for module in at_once}
        yield name, _bundle(name, _in_running_order(name, modules, loaded))


def _in_running_order(name: str, modules: Mapping[str, _Module], seen: set[str]) -> list[_Module]:
    if name in seen:
        return []
    seen.add(name)
    module = modules[name]
    before = [each for other in module.imports for each in _in_running_order(other, modules, seen)]
    return [*before, module]


def _bundle(name: str, modules: list[_Module]) -> str:
    folder = posixpath.dirname(name)
    return _PRELUDE + "".join(_as_function(module, folder) for module in modules)


def _as_function(module: _Module, folder: str) -> str:
    """For a bundle in `folder`, from which its relative URLs must now lead."""

    def url_of(name: str) -> str:
        return f'"./{posixpath.relpath(name, folder)}"'

    def take(found: re.Match[str]) -> str:
        names = (found[1] or "{}").replace(" as ", ": ")
        return f'const {names} = await $modules["{module.resolve(found[2])}"];'

    def load(found: re.Match[str]) -> str:
        name = module.resolve(found[1])
        return f'import({url_of(name)}).then(() => $modules["{name}"])'

    exported = ", ".join(filter(None, _EXPORT.findall(module.text)))
    body = _IMPORT_ON_DEMAND.sub(load, _IMPORT.sub(take, _EXPORT.sub("", module.text)))
    if other := _OTHER_FORM.search(body):
        raise ValueError(f"{module.name} cannot be bundled with this form: {other[0]}")
    body = body.replace("import.meta.url", f"new URL({url_of(module.name)}, import.meta.url).href")
    function = f"async () => {{\n{body}\nreturn {{ {exported} }};\n}}"
    return f'await ($modules["{module.name}"] ??= ({function})());\n'
