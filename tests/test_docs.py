"""Runs the examples of the README, the changelog and docs/, and follows their links.

- A page's `python` and `pycon` blocks run in order, in one namespace; `pycon` is a doctest.
- An `sh` block that starts with `curl -s localhost:8000/` runs against a real server. If the next
  block is `json`, it is the reply, abridged: members and list entries may be left out, and "..."
  stands for any value or, at the end of a text, for the rest of it.
"""

import doctest
import json
import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest

from support.manual import PAGES, ROOT, anchors, blocks, links
from support.servers import serving

BLOCKS = {page: blocks(text) for page, text in PAGES.items()}
PYTHON_PAGES = [page for page, found in BLOCKS.items() if {"python", "pycon"} & dict(found).keys()]
CALLS = [
    pytest.param(text, after[1] if after[0] == "json" else None, id=f"{page}-{number}")
    for page, found in BLOCKS.items()
    for number, ((language, text), after) in enumerate(
        zip(found, [*found, ("", "")][1:], strict=True)
    )
    if language == "sh" and re.match(r"""curl -s ['"]?localhost:8000/""", text)
]


def abridges(shown, real):
    if isinstance(shown, dict) and isinstance(real, dict):
        return all(name in real and abridges(value, real[name]) for name, value in shown.items())
    if isinstance(shown, list) and isinstance(real, list) and shown:
        rest = iter(real)
        return all(each == "..." or any(abridges(each, entry) for entry in rest) for each in shown)
    if isinstance(shown, str) and shown.endswith("..."):
        return str(real).startswith(shown.removesuffix("..."))
    return type(shown) is type(real) and shown == real


def test_an_abridged_reply_must_be_true():
    real = {"a": [1, 2, 3], "b": "text"}
    assert abridges({"a": [1, 3, "..."], "b": "te..."}, real)
    for wrong in ({"a": [3, 1]}, {"a": []}, {"a": [True]}, {"b": "x..."}, {"c": "..."}):
        assert not abridges(wrong, real)


def leads_somewhere(page, link):
    url = urlsplit(link)
    target = (ROOT / page).parent / unquote(url.path) if url.path else ROOT / page
    if not url.fragment:
        return target.exists()
    return target.is_file() and url.fragment in anchors(target.read_text(encoding="utf-8"))


def test_a_link_must_name_a_file_and_one_of_its_headings():
    assert leads_somewhere("docs/api.md", "../README.md#in-python")
    for wrong in ("README.md", "#in-a-flask-application", "../README.md#Limits", "examples#api"):
        assert not leads_somewhere("docs/api.md", wrong)


@pytest.mark.parametrize("page", PAGES)
def test_every_relative_link_leads_somewhere(page):
    relative = [link for link in links(PAGES[page]) if not urlsplit(link).scheme]
    assert [link for link in relative if not leads_somewhere(page, link)] == []


def test_every_page_has_a_link_from_another():
    linked = {
        ((ROOT / page).parent / urlsplit(link).path).resolve()
        for page, text in PAGES.items()
        for link in links(text)
    }
    assert [page for page in PAGES if ROOT / page not in linked] == ["README.md"]


@pytest.mark.parametrize("page", PYTHON_PAGES)
def test_python_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, text in BLOCKS[page]:
        if language == "python":
            exec(text, names)
        elif language == "pycon":
            example = doctest.DocTestParser().get_doctest(text, names, page, page, 0)
            runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS)
            assert not runner.run(example, clear_globs=False).failed
            names = example.globs


@pytest.fixture(scope="module")
def server():
    with serving("--rooms", "sqlite:///rooms.db") as running:
        yield running


@pytest.mark.parametrize(("command", "shown"), CALLS)
def test_curl_examples(server, command, shown, tmp_path):
    command = command.replace("localhost:8000", f"127.0.0.1:{server.port}")
    if shown is None:
        command = command.replace("curl -s", "curl -s --fail")
    reply = subprocess.check_output(["bash", "-eo", "pipefail", "-c", command], cwd=tmp_path)
    assert shown is None or abridges(json.loads(shown), json.loads(reply)), reply
