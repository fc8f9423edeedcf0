"""The page's own catalogues, which it fetches as JSON. Each .po file in `locales` is one."""

from collections.abc import Iterator, Sequence
from functools import cache
from gettext import c2py
from pathlib import Path

import orjson
from babel.messages import pofile

from chess_rules import LANGUAGES

_FOLDER = Path(__file__).with_name("locales")
_FILES = {file.stem.replace("_", "-"): file for file in _FOLDER.glob("*.po")}
# From 100 on, plural rules look at the last two digits alone. `say.js` knows this length.
_TABLED_COUNTS = 200

# The page shows the API's messages too, so it speaks only what the API does.
PAGE_LANGUAGES = tuple(code for code in LANGUAGES if code == "en" or code in _FILES)


def catalogues() -> Iterator[tuple[str, bytes]]:
    return ((code, _as_json(_FILES[code])) for code in PAGE_LANGUAGES if code in _FILES)


@cache
def _as_json(file: Path) -> bytes:
    """`forms` has the translations of each template, and `plurals` the form for each count."""
    with file.open("rb") as source:
        catalogue = pofile.read_po(source, abort_invalid=True)
    forms = {
        _listed(message.id)[0]: _listed(message.string)
        for message in catalogue
        if message.id and not message.fuzzy and all(_listed(message.string))
    }
    plurals = list(map(c2py(catalogue.plural_expr), range(_TABLED_COUNTS)))
    return orjson.dumps({"forms": forms, "plurals": plurals})


def _listed(texts: str | Sequence[str] | None) -> list[str]:
    return [texts or ""] if isinstance(texts, str | None) else list(texts)
