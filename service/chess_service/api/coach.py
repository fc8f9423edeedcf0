"""Hints, the review of a move, and draw offers."""

from typing import Annotated, Any

import chess_ai
from chess_ai import Hint, Review
from chess_rules import (
    Colour,
)
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    game_in,
    move_field,
)
from chess_service.api.opponent import StrengthRequest
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    Members,
    choice,
)


class ReviewRequest(GameRequest):
    move = move_field()


class DrawOfferRequest(GameRequest, StrengthRequest):
    by = choice(Colour, "The colour that offers the draw.", required=True)


class DrawOfferReply:
    accept: Annotated[bool, "Whether the AI agrees. End the game with `agree_draw` if so."]


def ai_hint(members: Members, context: Context) -> dict[str, Any]:
    """Suggest a move.

    Gives a good move, its theme, and a message that says what it is for.
    """
    return chess_ai.hint(game_in(members), stop=context.stop).to_dict()


def ai_review(members: Members, context: Context) -> dict[str, Any]:
    """Judge a move.

    Send the game as it stood before the move. Gives a verdict, the best move, the opponent's best
    answer, and notes for a beginner.
    """
    return chess_ai.review(game_in(members), members["move"], stop=context.stop).to_dict()


def ai_draw_offer(members: Members, context: Context) -> dict[str, Any]:
    """Offer the AI a draw.

    It accepts when it stands worse, or level late in the game. This does not end the game.
    """
    game, by, level, elo = game_in(members), members["by"], members["level"], members.get("elo")
    return {"accept": chess_ai.accepts_draw(game, by, level, elo=elo, stop=context.stop)}


OPERATIONS = (
    Operation(
        path="/v1/ai/hint",
        tag="ai",
        answer=ai_hint,
        request=GameRequest(),
        reply=Hint,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5", "Nf3", "Qh4"]},
    ),
    Operation(
        path="/v1/ai/review",
        tag="ai",
        answer=ai_review,
        request=ReviewRequest(),
        reply=Review,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5", "Qh5", "Nc6"], "move": "Qxe5"},
    ),
    Operation(
        path="/v1/ai/draw-offer",
        tag="ai",
        answer=ai_draw_offer,
        request=DrawOfferRequest(),
        reply=DrawOfferReply,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5"], "by": "white", "level": 4},
    ),
)
