"""The AI's moves, levels and analysis, and the coach."""

from typing import Any

import chess_ai
from chess_service.operation import Effort, Operation
from chess_service.routes.rules import played
from chess_service.schemas import coach, replies, requests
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


def ai_hint(members: Members) -> dict[str, Any]:
    """Suggest a move.

    Gives a good move, its theme, and a message that says what it is for.
    """
    return chess_ai.hint(game_in(members)).to_dict()


def ai_review(members: Members) -> dict[str, Any]:
    """Judge a move.

    Send the game as it stood before the move. Gives a verdict, the best move, the opponent's best
    answer, and notes for a beginner.
    """
    return chess_ai.review(game_in(members), members["move"]).to_dict()


def ai_draw_offer(members: Members) -> dict[str, Any]:
    """Offer the AI a draw.

    It accepts when it stands worse, or level late in the game. This does not end the game.
    """
    return {"accept": chess_ai.accepts_draw(game_in(members), members["by"], members["level"])}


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
    Operation(
        path="/v1/ai/hint",
        answer=ai_hint,
        request=requests.GameRequest(),
        reply=coach.HintReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.BRIEF,
        example={"moves": ["e4", "e5", "Nf3", "Qh4"]},
    ),
    Operation(
        path="/v1/ai/review",
        answer=ai_review,
        request=coach.ReviewRequest(),
        reply=coach.ReviewReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.BRIEF,
        example={"moves": ["e4", "e5", "Qh5", "Nc6"], "move": "Qxe5"},
    ),
    Operation(
        path="/v1/ai/draw-offer",
        answer=ai_draw_offer,
        request=coach.DrawOfferRequest(),
        reply=coach.DrawOfferReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.BRIEF,
        example={"moves": ["e4", "e5"], "by": "white", "level": 4},
    ),
)
