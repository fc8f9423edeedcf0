"""The one door through which our other packages reach what is not public.

It may change in any release. A compiled module of the engine names `chess_rules.core` itself,
because Cython finds a C type only in the module that declares it.
"""

from chess_rules.arguments import read_choice, read_integer
from chess_rules.core import attacks, bits, mating, movegen, notation
from chess_rules.core.board import Board
from chess_rules.declarations import (
    OMITTED,
    OPEN_SET,
    JsonSchema,
    Value,
    declare,
    json_schema,
    one_of,
)
from chess_rules.errors import quoted
from chess_rules.game import diagram_of, game_of, language_of, record_of, require_playable
from chess_rules.languages import Language, read_language
from chess_rules.laws.history import illegal_entry, read_list
from chess_rules.laws.outcome import board_termination
from chess_rules.messages import wording
from chess_rules.messages.catalogues import read_compiled
from chess_rules.messages.endings import called_off
from chess_rules.messages.templates import Message, line, say, say_counted
from chess_rules.nodes import Nodes
from chess_rules.notation.fen import STARTING_FEN, Setup, build_board, parse_fen
from chess_rules.notation.moves import MoveInput, parse_move
from chess_rules.notation.typography import plain, word_of
from chess_rules.pgn.reader import read_all
from chess_rules.tree import annotated_game
from chess_rules.turns import turn_of
from chess_rules.values import RESULTS

__all__ = [
    "OMITTED",
    "OPEN_SET",
    "RESULTS",
    "STARTING_FEN",
    "Board",
    "JsonSchema",
    "Language",
    "Message",
    "MoveInput",
    "Nodes",
    "Setup",
    "Value",
    "annotated_game",
    "attacks",
    "bits",
    "board_termination",
    "build_board",
    "called_off",
    "declare",
    "diagram_of",
    "game_of",
    "illegal_entry",
    "json_schema",
    "language_of",
    "line",
    "mating",
    "movegen",
    "notation",
    "one_of",
    "parse_fen",
    "parse_move",
    "plain",
    "quoted",
    "read_all",
    "read_choice",
    "read_compiled",
    "read_integer",
    "read_language",
    "read_list",
    "record_of",
    "require_playable",
    "say",
    "say_counted",
    "turn_of",
    "word_of",
    "wording",
]
