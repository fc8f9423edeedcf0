"""Every catalogue is whole, the check of that finds each fault, and a new one needs no code."""

import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache

import pytest
from babel.messages import extract, pofile

from chess_rules import LANGUAGES
from support.catalogues import KEYWORDS, MESSAGES, PAGE, ROOT, Domain, faults, read, update

templates = cache(Domain.templates)


@pytest.mark.parametrize("language", LANGUAGES[1:])
@pytest.mark.parametrize("domain", [MESSAGES, PAGE], ids=["messages", "page"])
def test_no_message_is_missing_stale_or_malformed(domain, language):
    found = list(faults(domain.folder / f"{language.replace('-', '_')}.po", templates(domain)))
    assert not found, "Run `make catalogues`, and translate what it lists."


def test_babel_finds_every_template_of_the_page():
    scripts = [path for path in PAGE.files() if path.name != "say.js"]
    calls = {
        path: len(re.findall(r"\bsay(?:Counted)?\(", path.read_text("utf-8"))) for path in scripts
    }
    found = {path: len(extract.extract_from_file("javascript", path, KEYWORDS)) for path in scripts}
    assert found == calls
    assert sum(found.values()) > 100


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ('msgid "Castle kingside."\nmsgstr "Rochiere kurz."', "", "missing"),
        ('msgid "Castle kingside."', 'msgid "Castle short."', "stale"),
        ('msgid "Castle kingside."', '#, fuzzy\nmsgid "Castle kingside."', "fuzzy"),
        ("Rochiere kurz.", "", "untranslated"),
        ('msgstr[1] "Das führt zum Matt in {count} Zügen."', "", "untranslated"),
        ("Auf {square} steht", "Auf {feld} steht", "unknown part"),
        ("Auf {square} steht", "Da steht", "a part is left out"),
        ("Auf {square} steht", "Auf {square} } steht", "a brace"),
        ("greift {targets:acc}", "greift {targets:akk}", "no phrase has the form"),
        ("|dat=dem Turm auf {square}", "", "the form dat is missing"),
        ("|zu=kurz zu rochieren", "", "the form zu is missing"),
        ("|zu=kurz", "|kurz", "a form has no name"),
        ("K D T L S", "K D T L K", "five different letters"),
    ],
)
def test_each_kind_of_fault_is_found(old, new, fault, tmp_path):
    text = (MESSAGES.folder / "de.po").read_text("utf-8").replace('"\n"', "")
    text = re.sub(r"(?<=[^ ]\\n)(?=\w)", '"\n"', text)  # the header keeps its lines
    assert old in text
    (tmp_path / "de.po").write_text(text.replace(old, new, 1), "utf-8")
    assert any(each.startswith(fault) for each in faults(tmp_path / "de.po", templates(MESSAGES)))


def test_updating_a_current_catalogue_changes_nothing(tmp_path):
    copy = shutil.copyfile(MESSAGES.folder / "fr.po", tmp_path / "fr.po")
    update(copy, templates(MESSAGES))
    assert {each.id: each.string for each in read(copy) if each.id} == {
        each.id: each.string for each in read(MESSAGES.folder / "fr.po") if each.id
    }


RUSSIAN = {
    "K Q R B N": "\u041a\u0440 \u0424 \u041b \u0421 \u041a",  # the king's is the knight's and more
    "There is no piece on {square}.": "{square}: пусто.",
    "Chess": "Шахматы",
    "{count} move": ("{count} ход", "{count} хода", "{count} ходов"),
}
USE_RUSSIAN = """
import json, re, chess_service
client = chess_service.create_app().test_client()
def validate(move):
    return client.post("/v1/validate", json={"moves": "e4 e5", "move": move, "language": "ru"}).json
print(json.dumps([
    [validate(move)["move"] for move in ("\\u041a\\u0440e2", "\\u041ae2")],
    [validate(move)["reason"]["message"] for move in ("a3a4", "a1a1")],
    re.search('data-languages="(.*?)"', client.get("/").text)[1].split(),
    client.get("/play/languages/ru.json").json,
]))
"""


@pytest.fixture
def checkout(tmp_path):
    for package in ("chess_rules", "service/chess_service"):
        shutil.copytree(ROOT / package, tmp_path / package)
    return tmp_path


def build(checkout):
    command = [sys.executable, ROOT / "setup.py", "--quiet", "build_ext", "--inplace"]
    subprocess.run(command, cwd=checkout, env=os.environ | {"CHESS_PURE_PYTHON": "1"}, check=True)


def run_in(checkout, script):
    environment = os.environ | {"PYTHONPATH": str(checkout / "service")}
    command = [sys.executable, "-c", script]
    return subprocess.run(command, cwd=checkout, env=environment, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("domain", "word", "path"),
    [
        (MESSAGES, "Meister", "/v1/ai/levels?language=de"),
        (PAGE, "Schach", "/play/languages/de.json"),
    ],
    ids=["messages", "page"],
)
def test_a_stale_catalogue_is_never_served(domain, word, path, checkout):
    source = checkout / domain.folder.relative_to(ROOT) / "de.po"
    source.write_text(source.read_text("utf-8").replace(f'"{word}"', '"Edited"'), "utf-8")
    script = f"import chess_service as s; print(s.create_app().test_client().get({path!r}).text)"
    assert f"{source} has not been compiled since it changed" in run_in(checkout, script).stderr
    build(checkout)
    assert '"Edited"' in run_in(checkout, script).stdout
    assert len(list(source.parent.glob("de.*"))) == 2


def test_a_language_is_added_with_two_catalogues_alone(checkout):
    for domain in (MESSAGES, PAGE):
        path = checkout / domain.folder.relative_to(ROOT) / "ru.po"
        update(path, templates(domain))
        catalogue = read(path)
        for template in filter(catalogue.get, RUSSIAN):
            catalogue[template].string = RUSSIAN[template]
        with path.open("wb") as file:
            pofile.write_po(file, catalogue)
    build(checkout)
    printed = run_in(checkout, USE_RUSSIAN).stdout
    moves, messages, offered, page = json.loads(printed.splitlines()[-1])
    assert [(each["san"], each["local_san"]) for each in moves] == [
        ("Ke2", "\u041a\u0440e2"),
        ("Ne2", "\u041ae2"),
    ]
    assert messages == ["a3: пусто.", "The rook on a1 must move to another square."]
    assert "ru" in offered
    assert page["forms"]["Chess"] == ["Шахматы"]
    forms = [page["forms"]["{count} move"][page["plurals"][count]] for count in (21, 22, 111)]
    assert forms == list(RUSSIAN["{count} move"])
