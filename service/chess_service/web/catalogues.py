"""The page's own catalogues, which it fetches as JSON. Each .po file in `locales` is one."""

from collections.abc import Iterator
from pathlib import Path

from chess_rules import LANGUAGES
from chess_rules.inner import read_compiled

_FOLDER = Path(__file__).with_name("locales")
_FILES = {file.stem.replace("_", "-"): str(file) for file in _FOLDER.glob("*.po")}

# The page shows the API's messages too, so it speaks only what the API does.
PAGE_LANGUAGES = tuple(code for code in LANGUAGES if code == "en" or code in _FILES)


def catalogues() -> Iterator[tuple[str, bytes]]:
    for code in PAGE_LANGUAGES:
        if code in _FILES:
            yield code, read_compiled(_FILES[code], ".json")
