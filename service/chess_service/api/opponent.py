"""The AI's moves, its levels, and analysis."""

from typing import Any, ClassVar

from marshmallow import Schema, fields

import chess_ai
from chess_ai import LEVELS, LIMITS
from chess_rules import InvalidRequest
from chess_service.api.games import (
    GAME_ERRORS,
    GameRequest,
    LanguageField,
    TurnRequest,
    game_in,
    played,
)
from chess_service.api.values import Move, MoveReply
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.reply_fields import (
    flag,
    integer,
    list_of,
    nested,
    text,
    texts,
)
from chess_service.http.request_fields import (
    ABSENT,
    ABSENT_VALUES,
    Members,
    Request,
    number,
)
from chess_service.sharing.lanes import Effort

# A search visits one or two thousand nodes in a millisecond.
_INSTANT_NODES = 1000
_BRIEF_NODES = 20_000


class StrengthRequest(Request):
    level = number(1, len(LEVELS), "The AI's strength.", LIMITS.default_level)
    elo = number(LIMITS.min_elo, LIMITS.max_elo, "A rating to play at, in place of `level`.")
    rules: ClassVar[Members] = {
        "anyOf": [{"properties": {name: ABSENT}} for name in ("level", "elo")]
    }

    def read(self, sent: object) -> Members:
        """With `elo`, the members' `level` is the nearest one, by which the metrics count."""
        members = super().read(sent)
        if "elo" not in members:
            return members
        if isinstance(sent, dict) and sent.get("level") not in ABSENT_VALUES:
            raise InvalidRequest("Send `level` or `elo`, not both.", field="elo")
        return members | {"level": chess_ai.nearest_level(members["elo"])}


def _max_time_field() -> fields.Integer:
    doc = "The deadline for the search."
    return number(LIMITS.min_time_ms, LIMITS.max_time_ms, doc, LIMITS.default_time_ms)


class LevelsRequest(Request):
    language = LanguageField("Of the names. Default: `en`.")


class AiMoveRequest(TurnRequest, StrengthRequest):
    seed = number(0, LIMITS.seed, "Repeats an earlier choice. Default: drawn at random.")
    max_time_ms = _max_time_field()


class AnalysisRequest(GameRequest):
    lines = number(1, LIMITS.lines, "How many of the best moves to give.", 1)
    depth = number(1, LIMITS.depth, "Plies to search. Default: until time is up.")
    max_time_ms = _max_time_field()


class Search(Schema):
    score_cp = integer("Centipawns from White's side; null for a mate.", nullable=True)
    mate = integer("Moves to mate; negative if Black gives it.", nullable=True)
    depth = integer("Plies searched.")
    nodes = integer("Positions visited.")
    time_ms = integer("Time taken.")
    pv = texts("The expected line, in UCI.")
    pv_san = texts("The same in SAN.")
    truncated = flag("Whether `max_time_ms` cut the search short.")


class AiMoveReply(MoveReply):
    level = integer("The level that played, or the one nearest to `elo`.")
    elo = integer("The rating that played, which is at most level 8's.")
    seed = integer("Send it again to repeat this move.")
    search = nested(Search, "About the position before the move.")


class Level(Schema):
    level = integer("From 1.")
    name = text("For people to read.")
    elo = integer("Measured, on the scale of engine rating lists.")


class LevelsReply(Schema):
    levels = list_of(Level, "Weakest first.")


class Line(Schema):
    move = nested(Move, "The line's first move.")
    search = nested(Search, "Its score and continuation.")


class AnalysisReply(Schema):
    lines = list_of(Line, "Best first.")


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


def ai_analysis(members: Members, context: Context) -> dict[str, Any]:
    """Analyse a position at full strength.

    Gives the best `lines`, searched to `depth` or until `max_time_ms` is up.
    """
    lines = chess_ai.analyse(
        game_in(members),
        lines=members["lines"],
        depth=members.get("depth"),
        max_time_ms=members["max_time_ms"],
        stop=context.stop,
    )
    return {"lines": [line.to_dict() for line in lines]}


def _effort_of_strength(members: Members) -> Effort:
    """A rating between two levels counts as the stronger."""
    elo = members.get("elo", LEVELS[members["level"] - 1].elo)
    nodes = next((each for each in LEVELS if each.elo >= elo), LEVELS[-1]).nodes
    if nodes <= _INSTANT_NODES:
        return Effort.INSTANT
    return Effort.BRIEF if nodes <= _BRIEF_NODES else Effort.HEAVY


OPERATIONS = (
    Operation(
        path="/v1/ai/move",
        tag="ai",
        answer=ai_move,
        request=AiMoveRequest(),
        reply=AiMoveReply,
        errors=GAME_ERRORS,
        effort=_effort_of_strength,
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
    Operation(
        path="/v1/ai/analysis",
        tag="ai",
        answer=ai_analysis,
        request=AnalysisRequest(),
        reply=AnalysisReply,
        errors=GAME_ERRORS,
        effort=lambda members: Effort.HEAVY,
        example={"moves": ["e4", "e5"], "lines": 2, "depth": 6},
    ),
)
