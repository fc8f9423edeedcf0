"""What a release promises to keep. Add lines to `public_surface.txt`, and remove none."""

import argparse
import enum
import inspect
from pathlib import Path

import pytest
import yaml

import chess_ai
import chess_rules
import chess_service
from chess_service import cli
from chess_service.api.document import as_yaml
from chess_service.http import problems

PROMISED = Path(__file__).with_name("public_surface.txt")


def parameters(name, function):
    """One line each, so that adding an optional one removes no line."""
    for place, each in enumerate(inspect.signature(function).parameters.values()):
        if each.name != "self":
            how = "keyword" if each.kind is each.KEYWORD_ONLY else f"place {place}"
            default = "" if each.default is each.empty else f"={each.default}"
            yield f"{name}({each.name}{default}), {how}"


def members(name, kind):
    if issubclass(kind, chess_rules.ChessError):
        yield f"{name} is a {kind.__base__.__name__}, code {getattr(kind, 'code', None)}"
        return
    if kind is chess_rules.Game:
        yield from parameters(name, kind)
    for attribute, value in vars(kind).items():
        if not attribute.startswith("_") and not isinstance(value, enum.Enum):
            yield f"{name}.{attribute}"
            if inspect.isfunction(value):
                yield from parameters(f"{name}.{attribute}", value)
    if issubclass(kind, enum.Enum):
        yield from (f"{name}.{each.name} = {each.value}" for each in kind)


def python_names():
    for package in (chess_rules, chess_ai, chess_service):
        for short_name in package.__all__:
            name, value = f"{package.__name__}.{short_name}", getattr(package, short_name)
            yield name
            if inspect.isclass(value):
                yield from members(name, value)
            elif inspect.isfunction(value):
                yield from parameters(name, value)


def http_names():
    document = yaml.safe_load(as_yaml())
    for path, operations in document["paths"].items():
        yield from (f"{method.upper()} {path}" for method in operations)
    for name, schema in document["components"]["schemas"].items():
        yield from (f"schema {name}.{member}" for member in schema.get("properties", ()))
    yield from (f"error {code} {status.value}" for code, (status, _) in problems.CODES.items())


def command_line_names():
    (commands,) = (a for a in cli._parser()._actions if isinstance(a, argparse._SubParsersAction))
    for command, parser in commands.choices.items():
        for action in parser._actions:
            yield f"chess-service {command} {(action.option_strings or [action.dest])[-1]}"


def surface():
    return sorted({*python_names(), *http_names(), *command_line_names()})


def test_the_surface_is_the_promised_one():
    assert surface() == PROMISED.read_text("utf-8").splitlines()


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (chess_rules.perft, [0]),
        (chess_rules.write_link, []),
        (chess_rules.write_pgn, []),
        (chess_ai.choose_move, []),
        (chess_ai.analyse, []),
        (chess_ai.hint, []),
        (chess_ai.review, ["e4"]),
        (chess_ai.accepts_draw, ["white"]),
    ],
)
def test_a_fen_in_place_of_a_game_is_explained(function, arguments):
    with pytest.raises(chess_rules.InvalidRequest, match=r"such as `Game\(fen\)`"):
        function(chess_rules.Game().fen, *arguments)
