"""The review of a whole game."""

from marshmallow import Schema, fields

import chess_ai
from chess_ai import GameReview, Progress
from chess_service.api.coach import ReviewReply
from chess_service.api.games import GAME_ERRORS, GameRequest, game_in
from chess_service.api.openings import opening_field
from chess_service.api.pgn import tags_field
from chess_service.http import events, responses
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.reply_fields import described, integer, list_of, nested, text, texts
from chess_service.http.request_fields import Members
from chess_service.http.responses import Stream
from chess_service.sharing.lanes import Effort


class GameReviewRequest(GameRequest):
    tags = tags_field()


class PlyReview(ReviewReply):
    best_line = texts("Best play in place of the move, in SAN. It begins with `best`.")
    accuracy = fields.Float(**described("From 0 to 100."))


class SideReview(Schema):
    accuracy = fields.Float(**described("From 0 to 100; null without a move.", nullable=True))
    inaccuracies = integer("How many of its moves have that verdict.")
    mistakes = integer("How many of its moves have that verdict.")
    blunders = integer("How many of its moves have that verdict.")


class GameReviewReply(Schema):
    plies = list_of(PlyReview, "One for each move of the game, in order.")
    white = nested(SideReview, "How White played.")
    black = nested(SideReview, "How Black played.")
    opening = opening_field()
    pgn = text("The game with evaluations, glyphs, the coach's notes and the better lines.")


def ai_game_review(members: Members, context: Context) -> Stream:
    """Review a whole game.

    Judges each move of a game of up to 600 plies, finished or not, and repeats exactly. With
    `Accept: text/event-stream` it sends `progress` events, whose data has `done` and `total`,
    and then one `review` event, whose data is the reply.
    """
    steps = chess_ai.review_game_in_steps(game_in(members), members.get("tags"), stop=context.stop)
    if context.prefers(events.MEDIA_TYPE, to=responses.JSON):
        return Stream(map(_as_event, steps), events.MEDIA_TYPE, effort=Effort.REVIEW)
    return Stream(map(_as_json, steps), effort=Effort.REVIEW)


def _as_event(step: Progress | GameReview) -> bytes:
    return events.event(step.to_dict(), name="progress" if isinstance(step, Progress) else "review")


def _as_json(step: Progress | GameReview) -> bytes:
    # JSON may begin with spaces. They keep a proxy from timing out on a long game.
    return b" " if isinstance(step, Progress) else responses.encode(step.to_dict())


OPERATIONS = (
    Operation(
        path="/v1/ai/game-review",
        tag="ai",
        answer=ai_game_review,
        request=GameReviewRequest(),
        reply=GameReviewReply,
        also_events=True,
        errors=GAME_ERRORS,
        example={"moves": ["f3", "e5", "g4", "Qh4"], "tags": {"White": "Ann"}},
    ),
)
