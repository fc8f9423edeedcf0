"""`public_surface.txt` lists what the manual shows. After changing either, run `make surface`."""

import re

import pytest

import chess_ai
import chess_rules
from support import surface


def test_the_list_has_what_the_code_has_and_the_manual_shows():
    """A line that must go or lose a word is a broken promise, and needs an upgrade step."""
    assert surface.LIST.read_text("utf-8").splitlines() == surface.lines()


def test_the_manual_shows_every_exported_name_route_error_and_flag():
    assert [line for word, line in surface.entries() if not surface.sections_with(word)] == []


def test_every_route_in_the_manual_exists():
    shown = set(re.findall(r"/v1/[\w./{}$#-]+", "".join(surface.SECTIONS)))
    routes = "|".join(re.sub(r"{\w+}", "[^/]+", path) for path in surface.PATHS)
    assert shown
    assert [path for path in shown if not re.fullmatch(routes, path)] == []


@pytest.mark.parametrize(
    ("function", "arguments"),
    [
        (chess_rules.perft, [0]),
        (chess_rules.write_link, []),
        (chess_rules.write_pgn, []),
        (chess_ai.choose_move, []),
        (chess_ai.analyse, []),
        (chess_ai.analyse_in_steps, []),
        (chess_ai.predict, []),
        (chess_ai.hint, []),
        (chess_ai.review, ["e4"]),
        (chess_ai.accepts_draw, ["white"]),
    ],
)
def test_a_fen_in_place_of_a_game_is_explained(function, arguments):
    with pytest.raises(chess_rules.InvalidRequest, match=r"such as `Game\(fen\)`"):
        function(chess_rules.Game().fen, *arguments)
