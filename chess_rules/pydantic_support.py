"""Tells pydantic about a declared value. Only pydantic calls this, so it is no dependency of ours.

The value's members become a `TypedDict`, from which pydantic makes its checks and its JSON Schema.
"""

import sys
from collections.abc import Callable, Iterable
from functools import cache
from operator import methodcaller
from typing import TYPE_CHECKING, Annotated, Any, NotRequired

if TYPE_CHECKING:
    from pydantic import GetCoreSchemaHandler
    from pydantic_core import CoreSchema, SchemaSerializer

# Checks plain data against the declaration, and makes the values within it.
Check = Callable[[Any], dict[str, Any]]

# One for each class, which is how pydantic sees that a value holds others of its kind.
_typed_dicts: dict[type, Any] = {}


def core_schema_of(
    kind: type,
    members: Iterable[Any],
    read: Callable[[Any, Check], object],
    handler: "GetCoreSchemaHandler",
) -> "CoreSchema":
    """It takes a value as it is, or plain data through `read`, and gives the value's `to_dict`."""
    from pydantic_core import PydanticCustomError, core_schema
    from typing_extensions import TypedDict  # pydantic needs this one before Python 3.12

    def validate(value: Any, check: Check) -> object:
        try:
            return value if isinstance(value, kind) else read(value, check)
        except ValueError as error:
            if not hasattr(error, "to_dict"):  # as a `ChessError` has
                raise
            problem = error.to_dict()
            raise PydanticCustomError(problem["code"], "{detail}", problem) from None

    if kind not in _typed_dicts:
        _typed_dicts[kind] = TypedDict(kind.__name__, dict(map(_hint_of, members)))  # type: ignore[operator]
    plain = handler.generate_schema(_typed_dicts[kind])
    return core_schema.no_info_wrap_validator_function(validate, plain, serialization=_by_to_dict())


def serializer() -> "SchemaSerializer":
    """For a value that pydantic meets where no type is declared, as in a `dict[str, Any]`."""
    if "pydantic_core" not in sys.modules:  # so a debugger that reads every attribute is asking
        raise AttributeError("__pydantic_serializer__")
    return _serializer()


@cache
def _serializer() -> "SchemaSerializer":
    from pydantic_core import SchemaSerializer, core_schema

    return SchemaSerializer(core_schema.any_schema(serialization=_by_to_dict()))


def _by_to_dict() -> Any:
    from pydantic_core import core_schema

    return core_schema.plain_serializer_function_ser_schema(methodcaller("to_dict"))


def _hint_of(member: Any) -> tuple[str, Any]:
    from pydantic import Field

    kind = member.kind | None if member.is_nullable else member.kind
    hint: Any = Annotated[kind, Field(description=member.doc, json_schema_extra=member.keywords)]
    return member.name, NotRequired[hint] if member.is_omitted else hint
