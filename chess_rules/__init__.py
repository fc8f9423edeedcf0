"""The rules of chess and Chess960. The names in `__all__` are public; submodules are not."""

from chess_rules import installation

installation.check()

from chess_rules.chess960 import chess960_fen
from chess_rules.errors import (
    ChessError,
    HistoryMismatch,
    IllegalMove,
    ImpossiblePosition,
    InvalidFen,
    InvalidLink,
    InvalidPgn,
    InvalidRequest,
    NoClaim,
)
from chess_rules.game import Game, GameOver, dests, perft
from chess_rules.installation import COMPILED
from chess_rules.links.games import read_link, write_link
from chess_rules.messages.catalogues import LANGUAGES
from chess_rules.nodes import PgnNode
from chess_rules.openings.lookup import Opening
from chess_rules.pgn.reader import read_pgn
from chess_rules.pgn.values import PgnError, PgnGame, PgnWarning, PgnWarningCode
from chess_rules.pgn.writer import write_pgn
from chess_rules.position import Material, Piece, Position
from chess_rules.tree import Tree
from chess_rules.values import (
    LIMITS,
    Action,
    Castling,
    Claim,
    Colour,
    DrawRules,
    Ending,
    Move,
    Ply,
    Reason,
    ReasonCode,
    Result,
    Status,
    Termination,
    Validation,
    Variant,
)

__version__ = "1.2.0"  # of all three packages, and of both distributions

__all__ = [
    "COMPILED",
    "LANGUAGES",
    "LIMITS",
    "Action",
    "Castling",
    "ChessError",
    "Claim",
    "Colour",
    "DrawRules",
    "Ending",
    "Game",
    "GameOver",
    "HistoryMismatch",
    "IllegalMove",
    "ImpossiblePosition",
    "InvalidFen",
    "InvalidLink",
    "InvalidPgn",
    "InvalidRequest",
    "Material",
    "Move",
    "NoClaim",
    "Opening",
    "PgnError",
    "PgnGame",
    "PgnNode",
    "PgnWarning",
    "PgnWarningCode",
    "Piece",
    "Ply",
    "Position",
    "Reason",
    "ReasonCode",
    "Result",
    "Status",
    "Termination",
    "Tree",
    "Validation",
    "Variant",
    "chess960_fen",
    "dests",
    "perft",
    "read_link",
    "read_pgn",
    "write_link",
    "write_pgn",
]
