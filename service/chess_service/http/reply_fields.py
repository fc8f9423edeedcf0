"""Fields that describe a reply.

Replies are built as plain data, since dumping them through a schema would cost more than the rest
of the request. The tests hold real replies to their schemas instead.
"""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, fields, validate


def described(doc: str, optional: bool = False, nullable: bool = False) -> dict[str, Any]:
    return {"required": not optional, "allow_none": nullable, "metadata": {"description": doc}}


def text(doc: str, **kind: bool) -> fields.String:
    return fields.String(**described(doc, **kind))


def one_of(values: Iterable[str], doc: str, **kind: bool) -> fields.String:
    return fields.String(validate=validate.OneOf(list(values)), **described(doc, **kind))


def open_set(values: Iterable[str], doc: str, **kind: bool) -> fields.String:
    """Text whose values may grow, so that a generated client must not close the set."""
    return text(f"{doc} Now one of: {', '.join(f'`{value}`' for value in values)}.", **kind)


def integer(doc: str, **kind: bool) -> fields.Integer:
    return fields.Integer(**described(doc, **kind))


def flag(doc: str) -> fields.Boolean:
    return fields.Boolean(**described(doc))


def nested(schema: type[Schema], doc: str, **kind: bool) -> fields.Nested:
    return fields.Nested(schema, **described(doc, **kind))


def list_of(schema: type[Schema], doc: str, **kind: bool) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **described(doc, **kind))


def texts(doc: str, **kind: bool) -> fields.List[str]:
    return fields.List(fields.String(), **described(doc, **kind))
