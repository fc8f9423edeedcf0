"""What each route takes. Names and types are checked here, and their meaning by the rules."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from enum import StrEnum
from typing import Any

from marshmallow import Schema, ValidationError, fields, validate

from chess_ai.engine.deepening import MAX_DEPTH
from chess_ai.opponent import play
from chess_ai.opponent.levels import DEFAULT_LEVEL, LEVELS
from chess_rules import Action, Colour, DrawRules, InvalidRequest, Variant
from chess_rules.arguments import is_absent
from chess_rules.errors import quoted
from chess_rules.laws.history import MAX_PLIES
from chess_rules.pgn.writer import MAX_TAG_LENGTH, MAX_TAGS

Members = dict[str, Any]

MAX_BATCH = 100

_INTEGER = re.compile(r"-?[0-9]{1,18}")
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_JSON_TYPES = {str: "string", list: "array", dict: "object"}
_TYPE_NAMES = {str: "text", list: "a list", dict: "an object"}
_RESULTS = ["1-0", "0-1", "1/2-1/2"]


class Checked(fields.Field[Any]):
    """A value of one of some types, passed on whole.

    A field for each move of a history would cost more than all the chess in the request.
    """

    def __init__(
        self, *types: type, doc: str, required: bool = False, **json_schema: object
    ) -> None:
        super().__init__(required=required, metadata={"description": doc})
        self._types = types
        names = [_JSON_TYPES[each] for each in types if each in _JSON_TYPES]
        self.json_schema = {"type": names if len(names) > 1 else names[0], **json_schema}

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> Any:
        if not isinstance(value, self._types):
            names = [_TYPE_NAMES[each] for each in self._types if each in _TYPE_NAMES]
            raise ValidationError(f"must be {' or '.join(names)}")
        return value


class Flag(fields.Boolean):
    """True or false, and nothing that merely looks like them."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> bool:
        if not isinstance(value, bool):
            raise ValidationError("must be true or false")
        return value


class Integer(fields.Integer):
    """A whole number, which JSON may also write as 4.0."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> int:
        is_whole = isinstance(value, float) and value.is_integer()
        return super()._deserialize(int(value) if is_whole else value, attr, data, **kwargs)


def choice(choices: type[StrEnum], doc: str, required: bool = False) -> Checked:
    return Checked(str, doc=doc, required=required, enum=list(choices))


def number(lowest: int, highest: int, doc: str, default: int | None = None) -> fields.Integer:
    message = f"must be a whole number from {lowest} to {highest}"
    field = Integer(
        strict=True,
        validate=validate.Range(lowest, highest, error=message),
        error_messages={"invalid": message},
        metadata={"description": doc},
    )
    if default is not None:
        field.load_default = default
    return field


_MOVE_OBJECT = {
    "properties": {name: {"type": "string"} for name in ("from", "to", "promotion")},
    "required": ["from", "to"],
}
_MOVE_LIST: Members = {
    "items": {"type": ["string", "object"], **_MOVE_OBJECT},
    "maxItems": MAX_PLIES,
}


class Request(Schema):
    def read(self, sent: object) -> Members:
        """The validated members. `null`, `""` and `[]` count as absent."""
        if not isinstance(sent, dict):
            raise InvalidRequest('The request must be a JSON object, such as {"moves": ["e4"]}.')
        for name in sent:
            if name not in self.fields:
                raise self._unknown(name)
        try:
            members: Members = self.load({k: v for k, v in sent.items() if v or not is_absent(v)})
        except ValidationError as error:
            name, (fault, *_) = next(iter(error.messages_dict.items()))
            if is_absent(sent.get(name)):
                fault = f"is missing. {self.fields[name].metadata['description'].rstrip('.')}"
            raise InvalidRequest(f"`{name}` {fault}.", field=name) from None
        return members

    def read_query(self, query: dict[str, str]) -> Members:
        """Gives query parameters the types that they would have in JSON."""
        members: Members = dict(query)
        for name, text in query.items():
            field = self.fields.get(name)
            if isinstance(field, fields.Integer) and _INTEGER.fullmatch(text):
                members[name] = int(text)
            elif isinstance(field, Flag):
                members[name] = _BOOLEANS.get(text.lower(), text)
        return members

    def query_fields(self) -> dict[str, fields.Field[Any]]:
        return {name: field for name, field in self.fields.items() if name != "ending"}

    def _unknown(self, name: str) -> InvalidRequest:
        short = name[:64]
        if name == "game" and "fen" in self.fields:
            advice = "Put the members of `game` at the top level of the request."
        elif similar := get_close_matches(short.lower(), self.fields, n=1):
            advice = f"Did you mean `{similar[0]}`?"
        else:
            advice = f"This route takes {', '.join(self.fields) or 'none'}."
        return InvalidRequest(f"{quoted(name)} is not a known member. {advice}", field=short)


class GameRequest(Request):
    fen = Checked(str, doc="A position. Default: wherever `history` arrives.")
    history = Checked(
        list,
        str,
        doc="What came before `fen`, oldest first: the moves from `start_fen`, or the FEN of "
        "each earlier ply. It may run past draws that nobody claimed.",
        **_MOVE_LIST,
    )
    start_fen = Checked(str, doc="Where a `history` of moves starts. Default: the standard start.")
    moves = Checked(list, str, doc="Moves to play after `fen`.", **_MOVE_LIST)
    variant = choice(Variant, "Default: `standard`.")
    draw_rules = choice(
        DrawRules,
        "`automatic` (default): a third repetition or fifty moves ends the game. `fide`: those "
        "are claims, and a fifth repetition or seventy-five moves ends it. `off`: only mate and "
        "stalemate end it.",
    )
    ending = Checked(
        dict,
        doc="How the game ended where the board cannot show it, as `/v1/end` writes it.",
        properties={
            "action": {"enum": list(Action)},
            "by": {"enum": list(Colour)},
            "result": {"enum": _RESULTS},
        },
    )


def plies_flag() -> Flag:
    return Flag(metadata={"description": "Also give each move of the history with its position."})


def move_field() -> Checked:
    doc = 'A move in SAN ("Nf3"), in UCI ("g1f3"), or as {"from": "g1", "to": "f3"}.'
    field = Checked(str, dict, doc=doc, required=True)
    field.json_schema |= _MOVE_OBJECT
    return field


def level_field() -> fields.Integer:
    return number(1, len(LEVELS), "The AI's strength.", DEFAULT_LEVEL)


def _max_time_field() -> fields.Integer:
    doc = "The deadline for the search."
    return number(play.MIN_TIME_MS, play.MAX_TIME_MS, doc, play.DEFAULT_TIME_MS)


class TurnRequest(GameRequest):
    plies = plies_flag()


class LegalMovesRequest(TurnRequest):
    square = Checked(str, doc="Keep only the moves of the piece on this square.")


class ValidateRequest(GameRequest):
    move = move_field()
    by = choice(Colour, "The colour that a referee knows to have sent the move.")


class MoveRequest(ValidateRequest):
    plies = plies_flag()


class EndRequest(TurnRequest):
    action = choice(Action, "How the game ends.", required=True)
    by = choice(Colour, "For `resign` and `timeout`: the colour that resigned or ran out of time.")
    result = Checked(str, doc="For `adjudicate`.", enum=_RESULTS)


class UndoRequest(TurnRequest):
    count = number(0, MAX_PLIES, "How many plies to take back.", 1)


class AiMoveRequest(TurnRequest):
    level = level_field()
    seed = number(0, play.MAX_SEED, "Repeats an earlier choice. Default: drawn at random.")
    max_time_ms = _max_time_field()


class AnalysisRequest(GameRequest):
    lines = number(1, play.MAX_LINES, "How many of the best moves to give.", 1)
    depth = number(1, MAX_DEPTH, "Plies to search. Default: until time is up.")
    max_time_ms = _max_time_field()


class PgnImportRequest(Request):
    pgn = Checked(str, bytes, doc="The text of a PGN file.")


class PgnExportRequest(GameRequest):
    tags = Checked(
        dict,
        doc="PGN tags. `Result`, `SetUp`, `FEN` and `Variant` always come from the game.",
        additionalProperties={"type": "string", "maxLength": MAX_TAG_LENGTH},
        maxProperties=MAX_TAGS,
    )


class BatchRequest(Request):
    requests = Checked(
        list,
        doc="Requests for `/v1/legal-moves`, `/v1/status`, `/v1/validate` or `/v1/move`.",
        items={
            "type": "object",
            "properties": {"path": {"type": "string"}, "body": {"type": "object"}},
            "required": ["path"],
        },
        maxItems=MAX_BATCH,
    )


class BatchEntry(Request):
    path = Checked(str, doc='A route, such as "/v1/validate".', required=True)
    body = Checked(dict, doc="What that route takes.")
