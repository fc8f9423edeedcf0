"""Which operations are tools, and what a model is told about each."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from chess_service.api import OPERATIONS
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Members
from chess_service.mcp import replies

INSTRUCTIONS = (
    "Exact chess rules, an engine and a coach. Use them in place of working out a position "
    "yourself. Nothing is remembered between calls, so give each tool the whole game: `moves` "
    'such as "e4 e5 Nf3", or a `fen`, or the members of the last reply\'s `game`. A board shows '
    "White's pieces in capitals. Scores are from White's side."
)

_BY_PATH = {operation.path: operation for operation in OPERATIONS}


@dataclass(frozen=True, slots=True)
class Tool:
    """It takes the members of the route at `path`, whose reply `shorten` makes fit for a model."""

    path: str
    description: str
    shorten: Callable[[Any, Members], Any] = replies.short

    @property
    def operation(self) -> Operation:
        return _BY_PATH[self.path]


TOOLS = {
    "legal_moves": Tool(
        "/v1/legal-moves",
        "List the legal moves of a chess game, with its status. Every tool takes a game as this "
        "one does; with no members it is the starting position.",
    ),
    "validate": Tool(
        "/v1/validate", "Check a chess move without playing it. An illegal one gets the reason."
    ),
    "move": Tool(
        "/v1/move",
        "Play a chess move. To go on, send the members of the reply's `game` with the next call.",
    ),
    "ai_move": Tool(
        "/v1/ai/move",
        "Have the chess AI play the side to move, after any `moves`. To go on, send the members "
        "of the reply's `game` with the next call.",
    ),
    "analysis": Tool("/v1/ai/analysis", "Find the best lines of a chess position, with scores."),
    "hint": Tool("/v1/ai/hint", "Suggest a good chess move, and say what it is for."),
    "review": Tool(
        "/v1/ai/review", "Judge one chess move. Send the game as it stood before that move."
    ),
    "game_review": Tool(
        "/v1/ai/game-review",
        f"Review a whole chess game: each side's accuracy, and the {replies.MOST_FAULTS} worst "
        "moves. With `tags` or `tree`, also the annotated PGN.",
        replies.short_game_review,
    ),
    "board": Tool(
        "/v1/board.png",
        "Show a chess board as text. With `size`, `arrows` or `marks`, also as a picture.",
    ),
}
