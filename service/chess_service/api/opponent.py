"""The AI's moves and its levels."""

from typing import Annotated, Any, ClassVar

from marshmallow import ValidationError, fields, post_load

import chess_ai
from chess_ai import LEVELS, LIMITS, Level, SearchInfo
from chess_service.api.games import (
    GAME_ERRORS,
    LanguageField,
    MoveReply,
    TurnRequest,
    game_in,
    played,
)
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    ABSENT,
    ABSENT_VALUES,
    Members,
    Request,
    number,
)


class StrengthRequest(Request):
    level = number(1, len(LEVELS), "The AI's strength.", LIMITS.default_level)
    elo = number(LIMITS.min_elo, LIMITS.max_elo, "A rating to play at, in place of `level`.")
    rules: ClassVar[Members] = {
        "anyOf": [{"properties": {name: ABSENT}} for name in ("level", "elo")]
    }

    @post_load(pass_original=True)
    def _with_nearest_level(self, members: Members, sent: Members, **options: Any) -> Members:
        """With `elo`, the members' `level` is the nearest one, by which the metrics count."""
        if "elo" not in members:
            return members
        if sent.get("level") not in ABSENT_VALUES:
            raise ValidationError("takes the place of `level`. Send only one of them", "elo")
        return members | {"level": chess_ai.nearest_level(members["elo"])}


def max_time_field() -> fields.Integer:
    doc = "The deadline for the search."
    return number(LIMITS.min_time_ms, LIMITS.max_time_ms, doc, LIMITS.default_time_ms)


class LevelsRequest(Request):
    language = LanguageField("Of the names. Default: `en`.")


class AiMoveRequest(TurnRequest, StrengthRequest):
    seed = number(0, LIMITS.seed, "Repeats an earlier choice. Default: drawn at random.")
    max_time_ms = max_time_field()


class AiMoveReply(MoveReply):
    level: Annotated[int, "The level that played, or the one nearest to `elo`."]
    elo: Annotated[int, "The rating that played, which is at most level 8's."]
    seed: Annotated[int, "Send it again to repeat this move."]
    search: Annotated[SearchInfo, "About the position before the move."]


class LevelsReply:
    levels: Annotated[list[Level], "Weakest first."]


def ai_move(members: Members, context: Context) -> dict[str, Any]:
    """Have the AI play a move.

    Give its strength as a `level` or as a rating, `elo`. The same game, strength and `seed` give
    the same move on any replica of one release, unless `search.truncated` says that `max_time_ms`
    ran out.
    """
    choice = chess_ai.choose_move(
        game_in(members),
        members["level"],
        elo=members.get("elo"),
        seed=members.get("seed"),
        max_time_ms=members["max_time_ms"],
        stop=context.stop,
    )
    about = {"level": choice.level, "elo": choice.elo, "seed": choice.seed}
    return played(choice.game, members) | about | {"search": choice.search.to_dict()}


def ai_levels(members: Members, context: Context) -> dict[str, Any]:
    """List the AI's levels.

    Each has a number, a name and a rating.
    """
    return {"levels": [level.to_dict() for level in chess_ai.levels(members.get("language"))]}


OPERATIONS = (
    Operation(
        path="/v1/ai/move",
        tag="ai",
        answer=ai_move,
        request=AiMoveRequest(),
        reply=AiMoveReply,
        errors=GAME_ERRORS,
        example={"moves": ["e4"], "level": 4, "seed": 7},
    ),
    Operation(
        path="/v1/ai/levels",
        methods=("GET",),
        tag="ai",
        answer=ai_levels,
        request=LevelsRequest(),
        reply=LevelsReply,
        example={},
    ),
)
