"""The AI's moves, levels and analysis."""

from typing import Any

import chess_ai
from chess_service.operation import Effort, Operation
from chess_service.routes.rules import played
from chess_service.schemas import replies, requests
from chess_service.schemas.requests import Members
from chess_service.turns import GAME_ERRORS, game_in

_LAST_INSTANT_LEVEL = 4
_LAST_BRIEF_LEVEL = 6


def ai_move(members: Members) -> dict[str, Any]:
    """Have the AI play a move.

    A level is a budget of nodes, so the same game, `level` and `seed` give the same move on any
    replica of one release, unless `search.truncated` says that `max_time_ms` ran out.
    """
    choice = chess_ai.choose_move(
        game_in(members),
        members["level"],
        seed=members.get("seed"),
        max_time_ms=members["max_time_ms"],
    )
    about = {"level": choice.level, "seed": choice.seed, "search": choice.search.to_dict()}
    return played(choice.game, members) | about


def ai_levels(members: Members) -> dict[str, Any]:
    """List the AI's levels.

    Each has a number, a name and a rating.
    """
    return {"levels": [level.to_dict() for level in chess_ai.LEVELS]}


def ai_analysis(members: Members) -> dict[str, Any]:
    """Analyse a position at full strength.

    Gives the best `lines`, searched to `depth` or until `max_time_ms` is up.
    """
    lines = chess_ai.analyse(
        game_in(members),
        lines=members["lines"],
        depth=members.get("depth"),
        max_time_ms=members["max_time_ms"],
    )
    return {"lines": [line.to_dict() for line in lines]}


def _effort_of_level(members: Members) -> Effort:
    if members["level"] <= _LAST_INSTANT_LEVEL:
        return Effort.INSTANT
    return Effort.BRIEF if members["level"] <= _LAST_BRIEF_LEVEL else Effort.HEAVY


OPERATIONS = (
    Operation(
        path="/v1/ai/move",
        answer=ai_move,
        request=requests.AiMoveRequest(),
        reply=replies.AiMoveReply,
        errors=GAME_ERRORS,
        effort=_effort_of_level,
        example={"moves": ["e4"], "level": 4, "seed": 7},
    ),
    Operation(
        path="/v1/ai/levels",
        methods=("GET",),
        answer=ai_levels,
        request=requests.Request(),
        reply=replies.LevelsReply,
        example={},
    ),
    Operation(
        path="/v1/ai/analysis",
        answer=ai_analysis,
        request=requests.AnalysisRequest(),
        reply=replies.AnalysisReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.HEAVY,
        example={"moves": ["e4", "e5"], "lines": 2, "depth": 6},
    ),
)
