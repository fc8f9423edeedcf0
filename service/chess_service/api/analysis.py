"""The best lines of a position, what a person would play in it, and its exact result."""

from typing import Annotated, Any

import chess_ai
from chess_ai import LIMITS, Endgame, Line, Prediction
from chess_rules import Game
from chess_service.api.games import GAME_ERRORS, GameRequest, game_in, move_list_field
from chess_service.api.opponent import max_time_field
from chess_service.http import events
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.relay import Send
from chess_service.http.request_fields import Members, number

_MAX_NODES = 10**9  # more than any processor searches before the deadline
_OPTIONS = ("lines", "candidates", "depth", "nodes", "max_time_ms")


class AnalysisRequest(GameRequest):
    lines = number(1, LIMITS.lines, "How many of the best moves to give.", 1)
    candidates = move_list_field("The only moves to search. Default: all.")
    depth = number(1, LIMITS.depth, "Plies to search. Default: until time is up.")
    nodes = number(1, _MAX_NODES, "The most positions to visit.")
    max_time_ms = max_time_field()


class PredictRequest(GameRequest):
    rating = number(
        0,
        LIMITS.max_rating,
        "The person's, on Lichess's scale. Outside 1100 to 1900 it counts as the nearer of those.",
        LIMITS.default_rating,
    )


class AnalysisReply:
    lines: Annotated[list[Line], "Of one depth, best first."]


class EndgameReply:
    endgame: Annotated[Endgame | None, "Null with more than four men, or with a castling right."]


def ai_analysis(members: Members, context: Context) -> dict[str, Any]:
    """Analyse a position at full strength.

    Gives the best `lines`, searched until `depth`, `nodes` or `max_time_ms` is reached. The game's
    `ending` is ignored. With `Accept: text/event-stream` it sends a `depth` event with the `lines`
    of each depth, and then one `analysis` event, whose data is the reply.
    """
    return _reply(
        chess_ai.analyse(_game_without_ending(members), **_options(members), stop=context.stop)
    )


def _analyse_live(members: Members, context: Context, send: Send) -> bytes:
    depth = 0
    for lines in chess_ai.analyse_in_steps(
        _game_without_ending(members), **_options(members), stop=context.stop
    ):
        reply = _reply(lines)
        if lines[0].search.depth > depth:
            depth = lines[0].search.depth
            send(events.event(reply, name="depth"))
    return events.event(reply, name="analysis")


def _game_without_ending(members: Members) -> Game:
    """So `moves` may also go on from where a game was resigned."""
    return game_in(members | {"ending": None})


def _options(members: Members) -> Members:
    return {name: members[name] for name in _OPTIONS if name in members}


def _reply(lines: list[Line]) -> dict[str, Any]:
    return {"lines": [line.to_dict() for line in lines]}


def ai_predict(members: Members, context: Context) -> dict[str, Any]:
    """Predict a person's move.

    Gives every legal move with the `probability` that a person of that `rating` plays it. It does
    not search. Send the game's moves where you have them, since people react to the last few.
    """
    return chess_ai.predict(_game_without_ending(members), members["rating"]).to_dict()


def ai_endgame(members: Members, context: Context) -> dict[str, Any]:
    """Give the exact result of an ending.

    For up to four men, gives the outcome of best play from the position and after each legal move.
    It has no regard to the fifty-move count or earlier positions.
    """
    found = chess_ai.endgame(_game_without_ending(members))
    return {"endgame": found.to_dict() if found else None}


OPERATIONS = (
    Operation(
        path="/v1/ai/analysis",
        tag="ai",
        answer=ai_analysis,
        answer_live=_analyse_live,
        request=AnalysisRequest(),
        reply=AnalysisReply,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5"], "lines": 2, "depth": 6},
    ),
    Operation(
        path="/v1/ai/predict",
        tag="ai",
        answer=ai_predict,
        request=PredictRequest(),
        reply=Prediction,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5"], "rating": 1300},
    ),
    Operation(
        path="/v1/ai/endgame",
        tag="ai",
        answer=ai_endgame,
        request=GameRequest(),
        reply=EndgameReply,
        errors=GAME_ERRORS,
        example={"fen": "6k1/8/8/8/8/8/5P2/2K5 w - - 0 1"},
    ),
)
