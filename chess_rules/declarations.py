"""A value is declared once, by annotations. Its plain data and its JSON Schema follow from those.

Beside its type, a member's annotation has its description and perhaps some of these marks:

    promotion: Annotated[str | None, "What a pawn becomes.", one_of("nbrq"), OMITTED]

A property is a member too if it is annotated in that way. A mark such as `tuple[Move, ...]` is the
type that a sequence of our own counts as in plain data.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import fields
from enum import StrEnum
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, Union, get_args, get_origin, get_type_hints

from chess_rules import pydantic_support
from chess_rules.pydantic_support import Check

JsonSchema = dict[str, Any]
# A member's name, what makes it plain, and the values for which it is omitted.
_Step = tuple[str, Callable[[Any], Any] | None, tuple[object, ...]]

OMITTED = "omitted"  # from plain data where it is None or, if it cannot be None, empty
OPEN_SET = "open set"  # of an enum that later releases may add to

_SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean"}
_declared_apart: dict[type, dict[str, Any]] = {}


class Member(NamedTuple):
    name: str
    kind: Any  # without None
    doc: str
    is_nullable: bool
    is_omitted: bool
    is_open_set: bool
    keywords: JsonSchema


class Value:
    """The base of an immutable value, usually a frozen dataclass, whose members are declared."""

    __slots__ = ()

    def to_dict(self) -> dict[str, Any]:
        """As the HTTP API gives it."""
        kind: type = type(self)
        names, steps = _steps_of(kind)
        members = {name: getattr(self, name) for name in names}
        for name, convert, omitted in steps:
            value = members[name]
            if omitted and (value is None or value in omitted):
                del members[name]
            elif convert and value is not None:
                members[name] = convert(value)
        return members

    @classmethod
    def _from_dict(cls: Any, data: Any, check: Check) -> object:
        """The reverse of `to_dict`, for pydantic."""
        members, taken = check(data), {each.name for each in fields(cls) if each.init}
        return cls(**{name: value for name, value in members.items() if name in taken})

    @classmethod
    def __get_pydantic_core_schema__(cls: Any, source: type, handler: Any) -> Any:
        return pydantic_support.core_schema_of(cls, members_of(cls), cls._from_dict, handler)

    @property
    def __pydantic_serializer__(self) -> object:
        return pydantic_support.serializer()

    @property
    def __dict__(self) -> dict[str, Any]:  # type: ignore[override]
        """From a route without a return type, FastAPI writes the `vars` of what is no dataclass."""
        return self.to_dict()


def one_of(values: Iterable[str]) -> JsonSchema:
    """A mark for text that has only these values. Any other JSON Schema is a mark as well."""
    return {"enum": list(values)}


def declare(kind: type, members: dict[str, Any]) -> None:
    """For a class whose plain data is not its attributes, and which writes its own `to_dict`."""
    _declared_apart[kind] = members


@cache
def members_of(kind: type) -> tuple[Member, ...]:
    hints = _declared_apart.get(kind) or get_type_hints(kind, include_extras=True) | {
        name: get_type_hints(each.fget, include_extras=True).get("return")
        for base in reversed(kind.__mro__)
        for name, each in vars(base).items()
        if isinstance(each, property)
    }
    return tuple(_member(*each) for each in hints.items() if get_origin(each[1]) is Annotated)


def json_schema(kind: type, refer: Callable[[type], JsonSchema]) -> JsonSchema:
    """`refer` gives the schema, usually a reference, for a declared class within this one."""
    members = members_of(kind)
    schema = {"type": "object", "properties": {m.name: _described(m, refer) for m in members}}
    required = sorted(member.name for member in members if not member.is_omitted)
    return schema | ({"required": required} if required else {})


def _member(name: str, hint: Any) -> Member:
    kind, doc, *marks = get_args(hint)
    kind, is_nullable = _without_none(kind)
    kind = next(filter(get_origin, marks), kind)
    keywords = {k: v for mark in marks if isinstance(mark, dict) for k, v in mark.items()}
    return Member(name, kind, doc, is_nullable, OMITTED in marks, OPEN_SET in marks, keywords)


def _without_none(kind: Any) -> tuple[Any, bool]:
    if get_origin(kind) not in (Union, UnionType):
        return kind, False
    (other,) = (each for each in get_args(kind) if each is not NoneType)
    return other, True


@cache
def _steps_of(kind: type) -> tuple[list[str], list[_Step]]:
    """The names of all members, and a step for each that is not written as it stands."""
    absent = {True: (None,), False: ("", ())}
    steps: list[_Step] = [
        (each.name, _converter(each.kind), absent[each.is_nullable] if each.is_omitted else ())
        for each in members_of(kind)
    ]
    return [name for name, _, _ in steps], [step for step in steps if any(step[1:])]


def _converter(kind: Any) -> Callable[[Any], Any] | None:
    """None for what is plain already. An enum's member is its text."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is tuple:
        item = _converter(parts[0])
        return (lambda items: [item(each) for each in items]) if item else list
    if origin in (dict, Mapping):
        entry = _converter(parts[1])
        return (lambda items: {key: entry(each) for key, each in items.items()}) if entry else dict
    return (lambda value: value.to_dict()) if hasattr(kind, "to_dict") else None


def _described(member: Member, refer: Callable[[type], JsonSchema]) -> JsonSchema:
    doc, schema = member.doc, _schema_of(member.kind, refer) | member.keywords
    if member.is_open_set:  # or a generated client would refuse a later value
        doc += f" Now one of: {', '.join(f'`{value}`' for value in schema.pop('enum'))}."
    if member.is_nullable and not member.is_omitted:
        schema = _or_null(schema)
    return schema | {"description": doc}


def _schema_of(kind: Any, refer: Callable[[type], JsonSchema]) -> JsonSchema:
    kind, is_nullable = _without_none(kind)
    origin, parts = get_origin(kind), get_args(kind)
    if is_nullable:
        return _or_null(_schema_of(kind, refer))
    if origin in (tuple, list):
        return {"type": "array", "items": _schema_of(parts[0], refer)}
    if origin in (dict, Mapping):
        values = True if parts[1] is Any else _schema_of(parts[1], refer)
        return {"type": "object", "additionalProperties": values}
    if kind in _SCALARS:
        return {"type": _SCALARS[kind]}
    return {"type": "string", "enum": list(kind)} if issubclass(kind, StrEnum) else refer(kind)


def _or_null(schema: JsonSchema) -> JsonSchema:
    if "type" not in schema:
        return {"anyOf": [schema, {"type": "null"}]}
    choices = {"enum": [*schema["enum"], None]} if "enum" in schema else {}
    return schema | {"type": [schema["type"], "null"]} | choices
