"""Fields that validate a request. They check names and types, and the rules check the meaning."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from enum import StrEnum
from functools import cached_property
from typing import Any, ClassVar

from marshmallow import EXCLUDE, Schema, ValidationError, fields, missing, validate
from marshmallow.exceptions import SCHEMA

from chess_rules import InvalidRequest
from chess_rules.inner import quoted

Members = dict[str, Any]

ABSENT_VALUES: tuple[object, ...] = (None, "", [])
ABSENT = {"$ref": "#/components/schemas/Absent"}  # those values, in the OpenAPI document

_LONGEST_NAME = 64
_UNKNOWN = "is not a known member. "
_INTEGER = re.compile(r"-?[0-9]{1,18}")
_BOOLEANS = {"true": True, "1": True, "false": False, "0": False}
_JSON_TYPES = {str: "string", list: "array", dict: "object"}
_TYPE_NAMES = {str: "text", list: "a list", dict: "an object"}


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
        kind = {} if "anyOf" in json_schema else {"type": names if len(names) > 1 else names[0]}
        self.json_schema: dict[str, object] = {**kind, **json_schema}

    def deserialize(self, value: Any, *arguments: Any, **options: Any) -> Any:
        if type(self) is Checked and not self.validators and isinstance(value, self._types):
            return value  # there is nothing more to check
        return super().deserialize(value, *arguments, **options)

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


def bounded_text(shortest: int, longest: int, doc: str) -> Checked:
    field = Checked(str, doc=doc)
    lengths = f"at most {longest}" if shortest <= 1 else f"{shortest} to {longest}"
    field.validators = [validate.Length(shortest, longest, error=f"must have {lengths} characters")]
    return field


def number(
    lowest: int, highest: int, doc: str, default: int | None = None, required: bool = False
) -> fields.Integer:
    message = f"must be a whole number from {lowest} to {highest}"
    field = Integer(
        strict=True,
        required=required,
        validate=validate.Range(lowest, highest, error=message),
        error_messages={"invalid": message},
        metadata={"description": doc},
    )
    if default is not None:
        field.load_default = default
    return field


class Request(Schema):
    # JSON Schema for what the members require of each other, which no one field can say.
    rules: ClassVar[Members] = {}

    class Meta:
        unknown = EXCLUDE  # `load` has refused them

    def load(self, data: object, **options: Any) -> Any:
        """`null`, `""` and `[]` count as absent."""
        if not isinstance(data, dict):
            raise ValidationError({SCHEMA: ["must be an object"]})
        present = {}
        for name, value in data.items():
            # marshmallow would list every unknown one, at a cost that grows with their square.
            if name not in self.fields:
                raise ValidationError({name: [_UNKNOWN + self._advice_on(name)]})
            if value not in ABSENT_VALUES:
                present[name] = value
        # Most of its time would go on absent fields, though most of those have nothing to do.
        options["partial"] = present.keys() >= self._required_or_with_default
        return super().load(present, **options)

    def on_bind_field(self, field_name: str, field_obj: fields.Field[Any]) -> None:
        meaning = field_obj.metadata["description"].rstrip(".")
        template = meaning.replace("{", "{{").replace("}", "}}")
        field_obj.error_messages["required"] = f"is missing. {template}"

    def read(self, sent: object) -> Members:
        """Loads it, and raises the first fault as an `InvalidRequest`."""
        try:
            members: Members = self.load(sent)
        except ValidationError as error:
            name = next(iter(error.messages_dict))
            field = None if name == SCHEMA else name[:_LONGEST_NAME]
            raise InvalidRequest(_first_fault(error.messages_dict), field=field) from None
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
        return {
            name: each for name, each in self.fields.items() if not isinstance(each, fields.Nested)
        }

    @cached_property
    def _required_or_with_default(self) -> set[str]:
        named = self.fields.items()
        return {name for name, each in named if each.required or each.load_default is not missing}

    def _advice_on(self, unknown: str) -> str:
        if unknown == "game" and "fen" in self.fields:
            return "Put the members of `game` at the top level of the request"
        if similar := get_close_matches(unknown[:_LONGEST_NAME].lower(), self.fields, n=1):
            return f"Did you mean `{similar[0]}`?"
        return f"The members are {', '.join(self.fields) or 'none'}"


def nested(request: type[Request], doc: str, required: bool = False) -> fields.Nested:
    return fields.Nested(request, required=required, metadata={"description": doc})


def _first_fault(faults: dict[str, Any], subject: str = "The request") -> str:
    name, found = next(iter(faults.items()))
    if isinstance(found, dict):
        return f"`{name}` is wrong. {_first_fault(found, 'It')}"
    if found[0].startswith(_UNKNOWN):
        subject = quoted(name)
    elif name != SCHEMA:
        subject = f"`{name}`"
    return f"{subject} {found[0]}{'' if found[0].endswith('?') else '.'}"
