"""Checks that the installed slim distribution is whole, and that it brought no server along."""

import sys
from importlib.metadata import version
from importlib.resources import files
from importlib.util import find_spec

import chess_ai
import chess_rules
from chess_rules import Game

assert ("compiled" if chess_rules.COMPILED else "interpreted") == sys.argv[1]
assert chess_rules.__version__ == version("chess-service-slim")
assert all((files(package) / "py.typed").is_file() for package in (chess_rules, chess_ai))
assert not any(map(find_spec, ["babel", "chess_service", "flask", "gevent", "gunicorn", "redis"]))

(entry,) = chess_rules.read_pgn('[White "Müller"]\n\n1. e4 c5 *'.encode("cp1252"))
assert (entry.tags["White"], entry.game.opening.eco) == ("Müller", "B20")
assert chess_ai.choose_move(entry.game, level=2).move in entry.game.legal_moves()
assert chess_ai.endgame(Game("8/8/8/8/8/1k6/7q/K7 b - -")).mate == -1
games = [Game(moves="f3 e5 g4", language=language) for language in ("en", "de", "es", "fr")]
assert len({chess_ai.hint(game).message for game in games}) == len(games)
