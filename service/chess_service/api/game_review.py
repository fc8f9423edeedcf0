"""The review of a whole game."""

import chess_ai
from chess_ai import GameReview, Progress
from chess_service.api.games import GAME_ERRORS
from chess_service.api.pgn import MAX_TREE_BYTES, AnnotatedGameRequest, annotated_game_in
from chess_service.http import events, responses
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Flag, Members
from chess_service.http.responses import Stream


class GameReviewRequest(AnnotatedGameRequest):
    puzzles = Flag(
        metadata={"description": "Also give the positions in which one line punishes a mistake."}
    )


def ai_game_review(members: Members, context: Context) -> Stream:
    """Review a whole game.

    Judges each move of a game of up to 600 plies, finished or not, and repeats exactly. Its `pgn`
    keeps all that `tags`, `tree` and `comment` hold. With `Accept: text/event-stream` it sends
    `progress` events, whose data has `done` and `total`, and then one `review` event, whose data
    is the reply.
    """
    game, tree = annotated_game_in(members)
    tags, puzzles = members.get("tags"), members.get("puzzles", False)
    steps = chess_ai.review_game_in_steps(game, tags, tree=tree, puzzles=puzzles, stop=context.stop)
    if context.prefers(events.MEDIA_TYPE, to=responses.JSON):
        return Stream(map(_as_event, steps), events.MEDIA_TYPE)
    return Stream(map(_as_json, steps))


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
        reply=GameReview,
        also_events=True,
        errors=GAME_ERRORS,
        max_body_bytes=MAX_TREE_BYTES,
        example={"moves": ["f3", "e5", "g4", "Qh4"], "tags": {"White": "Ann"}},
    ),
)
