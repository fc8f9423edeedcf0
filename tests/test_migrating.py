"""Runs each row of the manual's tables for those who come from python-chess or chess.js."""

import json
import re
from functools import cache, reduce
from operator import getitem
from pathlib import Path

import pytest

from support.contract import client, documented

DOCS = Path(__file__).parents[1] / "docs"


def section(page, library):
    return (DOCS / page).read_text(encoding="utf-8").partition(f"## Coming from {library}")[2]


def rows(page, library):
    text = section(page, library)
    table = text[text.index(f"| {library} |") :].partition("\n\n")[0]
    cells = [[cell.strip() for cell in line.split("|")[1:-1]] for line in table.splitlines()[2:]]
    return [pytest.param(*(c.replace("`", "") for c in row[1:]), id=row[0]) for row in cells]


@cache
def names():
    found = {}
    exec(re.search(r"```python\n(.*?)```", section("embedding.md", "python-chess"), re.S)[1], found)
    return found


@pytest.mark.parametrize(("call", "shown"), rows("embedding.md", "python-chess"))
def test_from_python_chess(call, shown):
    value = eval(call, names())
    assert not shown or value == eval(shown, names())


@pytest.mark.parametrize(("route", "members", "member", "shown"), rows("frontends.md", "chess.js"))
def test_from_chess_js(route, members, member, shown):
    path, _, alone = route.partition(" ")
    body = ({} if alone else names()["game"].to_dict()) | json.loads(f"{{{members}}}")
    steps = [int(step) if step.isdigit() else step for step in re.findall(r"\w+", member)]
    value = reduce(getitem, steps, documented(path, client().post(path, json=body)))
    assert value == json.loads(shown) if shown else value, value
