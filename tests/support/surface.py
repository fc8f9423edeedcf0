"""What the code offers and the user's manual shows. As a script, it writes `public_surface.txt`.

A word is shown if a user's page sets it as code. An optional argument must stand under the same
heading as its function. The members of requests and replies are listed by `openapi.yaml`.
"""

import argparse
import enum
import inspect
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import yaml

import chess_ai
import chess_rules
import chess_service
from chess_service import cli
from chess_service.api.document import as_yaml
from chess_service.http import problems
from support.manual import PAGES, ROOT, code_by_section

LIST = ROOT / "tests/public_surface.txt"
PATHS = yaml.safe_load(as_yaml())["paths"]
SECTIONS = [
    code
    for page, text in PAGES.items()
    if page != "CHANGELOG.md" and not page.startswith("docs/contributing/")
    for code in code_by_section(text)
]


class Entry(NamedTuple):
    word: str  # by which the manual shows it
    line: str


@cache
def sections_with(word):
    pattern = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-])")
    return {number for number, code in enumerate(SECTIONS) if pattern.search(code)}


def signature(word, function):
    """Without types, and without the optional arguments that are not shown."""
    shown = [
        each.replace(annotation=each.empty)
        for name, each in inspect.signature(function).parameters.items()
        if name != "self"
        and (each.default is each.empty or sections_with(name) & sections_with(word))
    ]
    return str(inspect.Signature(shown))


def lines_of_class(name, kind):
    """One with its members, and one for each call that takes arguments."""
    if issubclass(kind, chess_rules.ChessError):
        return [f"{name}({kind.__base__.__name__}) {getattr(kind, 'code', '')}".rstrip()]
    inherited = dir(Sequence) if issubclass(kind, Sequence) else ()
    named = dict.fromkeys(getattr(kind, "__dataclass_fields__", ())) | dict(
        inspect.getmembers(kind)
    )
    found = [(word, named[word]) for word in sorted(named) if word not in inherited]
    if issubclass(kind, enum.Enum):
        found = [(each.value, None) for each in kind]
        found += [(word, None) for word, value in vars(kind).items() if isinstance(value, property)]
    members = [
        word + signature(word, value) if callable(value) else word
        for word, value in found
        if sections_with(word) and not word.startswith("_")
    ]
    calls = [each for each in members if re.search(r"\(.+\)", each)]
    rest = " ".join(each for each in members if each not in calls)
    made = [name + signature(kind.__name__, kind)] if is_called(kind.__name__) else []
    return [f"{name}: {rest}".removesuffix(": "), *made, *(f"{name}.{each}" for each in calls)]


def is_called(name):
    return any(f"{name}(" in SECTIONS[number] for number in sections_with(name))


def python_entries():
    for package in (chess_rules, chess_ai, chess_service):
        for word in package.__all__:
            name, value = f"{package.__name__}.{word}", getattr(package, word)
            if inspect.isclass(value):
                yield from (Entry(word, line) for line in lines_of_class(name, value))
            else:
                yield Entry(word, name + signature(word, value) if callable(value) else name)


def http_entries():
    for path, methods in PATHS.items():
        yield Entry(path, f"{path} {' '.join(sorted(methods)).upper()}")
    for code, (status, _) in problems.CODES.items():
        yield Entry(code, f"error {code} {status.value}")


def command_entries():
    (commands,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    for name, parser in commands.choices.items():
        command = f"chess-service {name}"
        yield Entry(command, command)
        flags = {flag for action in parser._actions for flag in action.option_strings}
        yield from (Entry(flag, f"{command} {flag}") for flag in flags - {"-h", "--help"})


def entries():
    return [*python_entries(), *http_entries(), *command_entries()]


def lines():
    return sorted(entry.line for entry in entries() if sections_with(entry.word))


if __name__ == "__main__":
    LIST.write_text("".join(f"{line}\n" for line in lines()), "utf-8")
