"""A tool's JSON Schema: its route's members, in few words, since a model reads them every turn."""

from typing import Any

import orjson
from marshmallow import fields

from chess_rules.inner import JsonSchema
from chess_service.api.games import GameRequest
from chess_service.http.openapi import schema_of_field
from chess_service.http.request_fields import Request

_GAME_MEMBERS = frozenset(GameRequest().fields)
_USUAL_MEMBERS = ("fen", "history", "moves")


def input_schema(request: Request, explains_game: bool) -> JsonSchema:
    """The members of a game are the same for all tools, so only one need explain them in full."""
    properties = {
        name: _described(field)
        if explains_game or name not in _GAME_MEMBERS
        else _abridged(name, field)
        for name, field in request.fields.items()
    }
    schema: JsonSchema = {"type": "object", "properties": properties}
    if required := [name for name, field in request.fields.items() if field.required]:
        schema["required"] = required
    plain: JsonSchema = orjson.loads(orjson.dumps(schema))  # in which enums are text
    return plain


def _described(field: fields.Field[Any]) -> JsonSchema:
    if isinstance(field, fields.Nested):
        assert isinstance(field.schema, Request)
        return input_schema(field.schema, explains_game=True) | dict(field.metadata)
    schema = schema_of_field(field)
    # Text can say all that the other forms can, and every client understands a single type.
    if any(form.get("type") == "string" for form in schema.get("anyOf", ())):
        return {"type": "string", "description": schema["description"]}
    if "default" in schema:  # a client that filled it in would send `level` beside `elo`
        schema["description"] += f" Default: {schema.pop('default')}."
    if "$ref" in schema.get("items", ()):
        schema["items"] = {"type": "object", "description": 'Such as {"san": "e4"}.'}
    return schema


def _abridged(name: str, field: fields.Field[Any]) -> JsonSchema:
    schema = _described(field)
    abridged: JsonSchema = {key: schema[key] for key in ("type", "enum") if key in schema}
    if name in _USUAL_MEMBERS:
        abridged["description"] = schema["description"].partition(". ")[0].partition(":")[0]
    return abridged
