"""Finds the templates in the code, and checks or updates the catalogues that translate them.

`make catalogues` runs this file. Its arguments are languages to add, such as `it` or `pt_BR`.
"""

import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from chess_rules.openings.table import read_lines

ROOT = Path(__file__).parents[2]
KEYWORDS = {"say": (1,), "say_counted": (1, 2), "sayCounted": (1, 2)}
SLOT = re.compile(r"\{(\w+)(?::(\w+))?\}")
PIECE_LETTERS = "K Q R B N"
_ROWS_OF_A_COMMON_VARIATION = 5
# These would hold only placeholders, or change with every update.
_IDLE_HEADER = re.compile(
    rb'^"(?:Project-Id|Report-Msgid|POT?-|Last-Translator|Language-Team|Generated-By).*\n', re.M
)


@dataclass(frozen=True)
class Domain:
    """The catalogues in `folder` translate the templates of the `sources`."""

    folder: Path
    syntax: str
    sources: tuple[str, ...]
    terms: Callable[[], Iterable[str]] = tuple

    def files(self):
        return sorted(file for pattern in self.sources for file in ROOT.glob(pattern))

    def templates(self):
        found = Catalog()
        for file in self.files():
            calls = extract.extract_from_file(
                self.syntax, file, KEYWORDS, ["Translators:"], None, True
            )
            for _, template, comments, _ in calls:
                found.add(template, locations=[(file.name, None)], auto_comments=comments)
        for term in self.terms():
            found.add(term, locations=[("table.txt", None)])
        return found

    def catalogues(self):
        return sorted(self.folder.glob("*.po"))


def opening_terms():
    """Every family, and the variations that are common enough to be worth translating."""
    lines = list(read_lines())
    rows = Counter(each for line in lines for each in line.variations)
    common = {name for name, count in rows.items() if count >= _ROWS_OF_A_COMMON_VARIATION}
    return sorted({line.family for line in lines} | common)


MESSAGES = Domain(
    ROOT / "chess_rules/messages/locales",
    "python",
    (
        "chess_rules/**/*.py",
        "ai/chess_ai/coach/**/*.py",
        "ai/chess_ai/opponent/levels.py",
        "service/chess_service/cli/patterns.py",
    ),
    opening_terms,
)
PAGE = Domain(
    ROOT / "service/chess_service/web/locales",
    "javascript",
    ("service/chess_service/web/static/play/scripts/**/*.js",),
)


def read(path):
    with path.open("rb") as file:
        return pofile.read_po(file, abort_invalid=True)


def update(path, templates):
    """A reworded template keeps its old translation, marked `fuzzy` until somebody checks it."""
    catalogue = read(path) if path.exists() else Catalog(path.stem, header_comment="", fuzzy=False)
    catalogue.update(templates)
    for message in catalogue:
        message.flags &= {"fuzzy"}  # gettext's own format checks do not know `{piece:dative}`
    text = BytesIO()
    pofile.write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    path.write_bytes(_IDLE_HEADER.sub(b"", text.getvalue()))


def faults(path, templates):
    """All that is missing, stale or malformed in one catalogue, a line for each."""
    catalogue = read(path)
    entries = {message.id: message for message in catalogue if message.id}
    wanted = [message.id for message in templates if message.id]
    yield from (f"missing: {template}" for template in wanted if template not in entries)
    yield from (f"stale: {template}" for template in entries if template not in wanted)
    if str(catalogue.locale) != path.stem:
        yield f"the header's Language is not {path.stem}"
    for template, message in entries.items():
        texts = _listed(message.string)
        if message.fuzzy:
            yield f"fuzzy: {template}"
        if not all(texts) or len(texts) != (catalogue.num_plurals if message.pluralizable else 1):
            yield f"untranslated: {template}"
            continue
        for text in texts:
            yield from (f"{fault}: {template}" for fault in _faults_of_text(text, template))
    yield from _faults_of_forms(entries, allowed=path.parent != PAGE.folder)


def _faults_of_text(text, template):
    allowed = {name.lower() for name, _ in SLOT.findall(" ".join(_listed(template)))}
    # A plural may spell its number out, as "a pawn" does.
    required = allowed - {"count", "number"} if isinstance(template, tuple) else allowed
    first, *forms = text.split("|")
    if any(not re.match(r"\w+=", form) for form in forms):
        yield "a form has no name"
    if {"{", "}"} & set(SLOT.sub("", text)):
        yield "a brace is not part of a slot"
    if _parts(text) - allowed:
        yield "unknown part"
    if required - _parts(first):
        yield "a part is left out"
    if template == PIECE_LETTERS and not len(text.split()) == len(set(text.split())) == 5:
        yield "five different letters are needed"


def _faults_of_forms(entries, allowed):
    """Phrases that can stand in the same slot must have the same forms."""
    offered, asked = {}, set()
    for template, message in entries.items():
        for text in _listed(message.string):
            offered.setdefault(template, []).append(frozenset(re.findall(r"\|(\w+)=", text)))
            asked |= {form for _, form in SLOT.findall(text) if form}
    known = {form for sets in offered.values() for forms in sets for form in forms}
    if known and not allowed:
        yield "the page has no forms"
    yield from (f"no phrase has the form: {form}" for form in sorted(asked - known))
    yield from (f"no sentence asks for the form: {form}" for form in sorted(known - asked))
    families = {}
    for template, sets in offered.items():
        english = _listed(template)[0]
        family = "action" if _ACTION.match(english) else _SIDE.sub("+", _KIND.sub("*", english))
        families.setdefault(family, []).extend((template, forms) for forms in sets)
    for members in families.values():
        every = frozenset().union(*(forms for _, forms in members))
        for template, forms in members:
            yield from (f"the form {form} is missing: {template}" for form in sorted(every - forms))


# Templates that differ only in these words are one family, such as "the rook on {square}".
_KIND = re.compile("pawn|knight|bishop|rook|queen|king")
# So are the phrases that can be an `{action}`.
_ACTION = re.compile(r"castle |take |move |\{action\}")
_SIDE = re.compile("white|black", re.I)


def _parts(text):
    return {name.lower() for name, _ in SLOT.findall(text)}


def _listed(texts):
    return (texts,) if isinstance(texts, str) else tuple(texts)


if __name__ == "__main__":
    for domain in (MESSAGES, PAGE):
        found = domain.templates()
        added = [domain.folder / f"{code.replace('-', '_')}.po" for code in sys.argv[1:]]
        for each in sorted({*domain.catalogues(), *added}):
            update(each, found)
            for fault in faults(each, found):
                print(f"{each.relative_to(ROOT)}: {fault}")
