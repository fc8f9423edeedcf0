"""What most routes share: the members that carry a game in, and the turn that goes out."""

from collections.abc import Mapping
from enum import StrEnum
from typing import Annotated, Any, ClassVar

import orjson

import chess_rules
from chess_rules import (
    Action,
    Colour,
    DrawRules,
    Game,
    Move,
    Ply,
    Status,
    Variant,
)
from chess_rules.inner import OMITTED, RESULTS, turn_of
from chess_service.http.request_fields import (
    ABSENT,
    Checked,
    Flag,
    Members,
    Request,
    choice,
    nested,
)
from chess_service.http.responses import encoded_list

GAME_ERRORS = (
    "invalid_fen",
    "impossible_position",
    "history_mismatch",
    "illegal_move",
    "no_claim",
    "game_over",
)
_TEXT = {"type": "string"}
_MOVE_SQUARES = {
    "title": "MoveSquares",
    "type": "object",
    "properties": {
        "from": _TEXT,
        "to": _TEXT,
        "promotion": {"type": ["string", "null"]},
    },
    "required": ["from", "to"],
}
_LIST = {"type": "array", "maxItems": chess_rules.LIMITS.plies}
_MOVE_LISTS = [
    _LIST | {"items": {"anyOf": [_TEXT, _MOVE_SQUARES]}},
    _LIST | {"items": _TEXT},  # to mypy, a reply's `list[str]` is not a list of the first kind
    _TEXT,
]


# As an enum, the codes become one shared type in generated clients.
_LANGUAGES = StrEnum("Language", {code: code for code in chess_rules.LANGUAGES})  # type: ignore[misc]


class LanguageField(Checked):
    """Refuses an unknown language before the route does anything, such as a move in a room."""

    def __init__(self, doc: str) -> None:
        super().__init__(str, doc=doc, enum=list(_LANGUAGES))

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> str:
        return Game(language=value).language


class LanguageRequest(Request):
    language = LanguageField(
        "Of messages, and of the piece letters with which SAN is read. It adds `local_san` to "
        "each move, and is no part of the game. Default: `en`."
    )


def move_list_field(doc: str) -> Checked:
    return Checked(list, str, doc=doc, anyOf=_MOVE_LISTS)


class EndingRequest(Request):
    action = choice(Action, "How the game ends.", required=True)
    by = choice(Colour, "The colour that resigned, ran out of time or claims the draw.")
    result = Checked(str, doc="For `adjudicate`.", enum=list(RESULTS))
    # A resignation or timeout names its loser, and only an adjudication has a result.
    rules: ClassVar[Members] = {
        "if": {"properties": {"action": {"enum": [Action.RESIGN, Action.TIMEOUT]}}},
        "then": {"required": ["by"], "properties": {"by": {"not": ABSENT}, "result": ABSENT}},
        "else": {
            "if": {"properties": {"action": {"const": Action.ADJUDICATE}}},
            "then": {"required": ["result"], "properties": {"result": {"not": ABSENT}}},
            "else": {"properties": {"result": ABSENT}},
        },
    }


class GameRequest(LanguageRequest):
    fen = Checked(str, doc="A position. Default: wherever `history` arrives.")
    history = Checked(
        list,
        str,
        doc="What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of "
        "each earlier ply. It may run past draws that nobody claimed.",
        anyOf=_MOVE_LISTS,
    )
    start_fen = Checked(str, doc="Where a `history` of moves starts. Default: the standard start.")
    moves = move_list_field("Moves to play after `fen`.")
    variant = choice(
        Variant,
        "Default: `standard`. Under `free` a side may have no king; the AI, rooms and links "
        "refuse that.",
    )
    draw_rules = choice(
        DrawRules,
        "`automatic` (default): a third repetition or fifty moves ends the game. `fide`: those "
        "are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and "
        "stalemate end it.",
    )
    ending = nested(
        EndingRequest, "How the game ended where the board cannot show it, as `/v1/end` writes it."
    )


def plies_flag() -> Flag:
    return Flag(metadata={"description": "Also give each move of the history with its position."})


def move_field() -> Checked:
    doc = 'A move in SAN ("Nf3"), in UCI ("g1f3"), or as {"from": "g1", "to": "f3"}.'
    forms = [_TEXT | {"minLength": 1}, _MOVE_SQUARES]
    return Checked(str, dict, doc=doc, required=True, anyOf=forms)


class TurnRequest(GameRequest):
    plies = plies_flag()


class Turn:
    game: Annotated[Game, "Send this as the top level of the next request."]
    status: Annotated[Status, "The state of the game."]
    legal_moves: Annotated[list[Move], "Sorted by `uci`. A drawn or ended game still has them."]
    dests: Annotated[dict[str, list[str]], "For each square, the squares that its piece can reach."]
    plies: Annotated[list[Ply], "With `plies`: each move of the history.", OMITTED]


class MoveReply(Turn):
    move: Annotated[Move, "The move that was played."]


_GAME_MEMBERS = frozenset(GameRequest().fields)


def game_in(members: Members) -> Game:
    if _GAME_MEMBERS.issuperset(members):
        return Game(**members)
    return Game(**{name: value for name, value in members.items() if name in _GAME_MEMBERS})


def turn(game: Game, members: Members) -> dict[str, Any]:
    """All that a frontend needs to show the position and judge the next drag."""
    reply = turn_of(game, members.get("square"), orjson.Fragment)
    if members.get("plies"):
        reply["plies"] = encoded_list(ply.to_dict() for ply in game.plies())
    return reply


def played(game: Game, members: Members) -> dict[str, Any]:
    """The turn after a move, headed by that move."""
    reply = turn(game, members)
    return {"move": reply["status"]["last_move"], **reply}
