"""Reshapes an OpenAPI document so that client generators make good types of it.

What a schema accepts stays the same. `tests/clients` runs the generators that these rules are for.
"""

from enum import StrEnum
from typing import Any

JsonSchema = dict[str, Any]

_NULL = {"type": "null"}
_RULES = ("anyOf", "oneOf", "if", "then", "else")


def suit_generators(document: dict[str, Any]) -> None:
    named: dict[str, JsonSchema] = document["components"]["schemas"]
    for name, schema in list(named.items()):
        named[name] = _reshaped(schema, named)
    for methods in document["paths"].values():
        for operation in methods.values():
            for parameter in operation.get("parameters", ()):
                parameter["schema"] = _reshaped(parameter["schema"], named)


def _reshaped(schema: JsonSchema, named: dict[str, JsonSchema]) -> JsonSchema:
    schema = _with_parts_reshaped(schema, named)
    if schema.get("type") == "object" and "properties" not in schema:
        # Otherwise TypeScript gets an object that can have no member.
        schema.setdefault("additionalProperties", True)
    if "properties" in schema and schema.keys() & {"anyOf", "oneOf"}:
        schema = _with_rules_hidden(schema)
    if "enum" in schema:
        return _with_shared_enum(schema, named)
    return _shared(schema["title"], schema, named) if "title" in schema else schema


def _with_parts_reshaped(schema: JsonSchema, named: dict[str, JsonSchema]) -> JsonSchema:
    schema = dict(schema)
    if "properties" in schema:
        members = schema["properties"].items()
        schema["properties"] = {name: _reshaped(each, named) for name, each in members}
    if "anyOf" in schema:
        schema["anyOf"] = [_reshaped(each, named) for each in schema["anyOf"]]
    for keyword in ("items", "additionalProperties"):
        if isinstance(schema.get(keyword), dict):
            schema[keyword] = _reshaped(schema[keyword], named)
    return schema


def _with_rules_hidden(schema: JsonSchema) -> JsonSchema:
    """Generators would take alternatives among members for a union, but they skip a `then`."""
    rules = {keyword: value for keyword, value in schema.items() if keyword in _RULES}
    rest = {keyword: value for keyword, value in schema.items() if keyword not in _RULES}
    return rest | {"if": {"type": "object"}, "then": rules}


def _with_shared_enum(schema: JsonSchema, named: dict[str, JsonSchema]) -> JsonSchema:
    """All uses of a `StrEnum` get one type, so that a reply's value fits into a request."""
    values = [each for each in schema["enum"] if each is not None]
    choices: JsonSchema = {"type": "string", "enum": values}
    kind = type(values[0])
    if issubclass(kind, StrEnum) and values == list(kind):
        choices = _shared(kind.__name__, choices, named)
    rest = {keyword: value for keyword, value in schema.items() if keyword not in ("type", "enum")}
    return rest | ({"anyOf": [choices, _NULL]} if None in schema["enum"] else choices)


def _shared(name: str, schema: JsonSchema, named: dict[str, JsonSchema]) -> JsonSchema:
    """A generator would make a class with a long name of its own for each inline copy."""
    if named.setdefault(name, schema) != schema:
        raise ValueError(f"Two different schemas are named {name}.")
    return {"$ref": f"#/components/schemas/{name}"}
