"""The page's own catalogues, which it fetches as JSON. Each .po file in `locales` is one."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from chess_rules import LANGUAGES
from chess_rules.inner import read_compiled

_FOLDER = Path(__file__).with_name("locales")
_FILES = {file.stem.replace("_", "-"): str(file) for file in _FOLDER.glob("*.po")}
_MODE = re.compile(r"scripts/([\w-]+)/mode\.js")
# A template that is written otherwise stays in the first part, which is always there.
_TEMPLATE = re.compile(r'\bsay(?:Counted)?\(\s*("[^"\\]*")')

# The page shows the API's messages too, so it speaks only what the API does.
PAGE_LANGUAGES = tuple(code for code in LANGUAGES if code == "en" or code in _FILES)


def catalogues(scripts: Mapping[str, str]) -> Iterator[tuple[str, bytes]]:
    """Each language's, such as `de`, and its part for each mode of the board, such as `de.learn`.

    A part has the sentences that only modes say, which a first visit then need not fetch.
    """
    said = {name: set(map(json.loads, _TEMPLATE.findall(text))) for name, text in scripts.items()}
    modes = {found[1]: said.pop(name) for name in scripts if (found := _MODE.fullmatch(name))}
    later = set[str]().union(*modes.values()).difference(*said.values())
    for code in PAGE_LANGUAGES:
        if code in _FILES:
            whole = json.loads(read_compiled(_FILES[code], ".json"))
            yield code, _part(whole, whole["forms"].keys() - later)
            for mode, templates in modes.items():
                yield f"{code}.{mode}", _part(whole, templates & later)


def _part(catalogue: dict[str, Any], templates: set[str]) -> bytes:
    forms = {each: texts for each, texts in catalogue["forms"].items() if each in templates}
    return json.dumps(catalogue | {"forms": forms}, ensure_ascii=False).encode()
