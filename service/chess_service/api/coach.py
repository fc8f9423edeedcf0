"""Hints, the review of a move, and draw offers."""

from typing import Any

from marshmallow import Schema

import chess_ai
from chess_ai import NoteCode, Theme, Verdict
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
from chess_service.api.values import Move, Reason
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.reply_fields import (
    flag,
    integer,
    list_of,
    nested,
    one_of,
    open_set,
    text,
)
from chess_service.http.request_fields import (
    Members,
    choice,
)
from chess_service.sharing.lanes import Effort


class ReviewRequest(GameRequest):
    move = move_field()


class DrawOfferRequest(GameRequest, StrengthRequest):
    by = choice(Colour, "The colour that offers the draw.", required=True)


class HintReply(Schema):
    move = nested(Move, "The suggested move.")
    theme = open_set(Theme, "What it is for: the first that fits.")
    message = text("The move and its purpose, for a beginner.")


class Note(Reason):
    """The members of a reason, with codes of its own."""

    code = open_set(NoteCode, "What the note is about.")


class ReviewReply(Schema):
    move = nested(Move, "The move that was judged.")
    verdict = one_of(Verdict, "How it compares with the best move.")
    best = nested(Move, "The best move found.")
    reply = nested(Move, "The opponent's best answer; null if the game is over.", nullable=True)
    notes = list_of(Note, "Its faults, or its merits.")
    score_cp = integer("After the move, from White's side; null with a `mate`.", nullable=True)
    mate = integer(
        "Moves to mate after the move: positive if White mates, and 0 if the move is checkmate.",
        nullable=True,
    )


class DrawOfferReply(Schema):
    accept = flag("Whether the AI agrees. End the game with `agree_draw` if so.")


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
        reply=HintReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.BRIEF,
        example={"moves": ["e4", "e5", "Nf3", "Qh4"]},
    ),
    Operation(
        path="/v1/ai/review",
        tag="ai",
        answer=ai_review,
        request=ReviewRequest(),
        reply=ReviewReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.BRIEF,
        example={"moves": ["e4", "e5", "Qh5", "Nc6"], "move": "Qxe5"},
    ),
    Operation(
        path="/v1/ai/draw-offer",
        tag="ai",
        answer=ai_draw_offer,
        request=DrawOfferRequest(),
        reply=DrawOfferReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.BRIEF,
        example={"moves": ["e4", "e5"], "by": "white", "level": 4},
    ),
)
