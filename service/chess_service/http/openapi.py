"""Describes operations as an OpenAPI document."""

import inspect
from collections.abc import Sequence
from typing import Any, cast

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from chess_rules.inner import JsonSchema, json_schema
from chess_service.http import events, problems
from chess_service.http.generators import suit_generators
from chess_service.http.operation import Operation
from chess_service.http.request_fields import ABSENT, Checked, Request

_ANY_REQUEST = ("unauthorized", "invalid_request", "busy")
_ANY_BODY = ("invalid_json", "too_large")
# The only kind of file that openapi-python-client can send or receive.
_ANY_FILE = "application/octet-stream"
_FILE = {"type": "string", "format": "binary"}
_ABSENT = {
    "description": "The same as leaving the member out.",
    "anyOf": [
        {"type": "null"},
        # With `const`, openapi-python-client would refuse every other text for the member.
        {"type": "string", "enum": [""]},
        {"type": "array", "items": {"type": "null"}, "maxItems": 0},
    ],
}


class Replies:
    """The schemas of declared values, each under its class's name unless it has another."""

    def __init__(self, names: dict[type, str]) -> None:
        self.schemas: dict[str, JsonSchema] = {}
        self._names = names

    def refer(self, kind: type) -> JsonSchema:
        name = self._names.get(kind, kind.__name__)
        if name not in self.schemas:
            self.schemas[name] = {}  # since a value may hold others of its kind
            self.schemas[name] = json_schema(kind, self.refer)
        return {"$ref": f"#/components/schemas/{name}"}


def describe(operations: Sequence[Operation], introduction: str, replies: Replies) -> str:
    """The document, in YAML."""
    specification, plugin = _specification(
        info={"description": introduction, "license": {"name": "MIT", "identifier": "MIT"}},
        servers=[{"url": "."}],
        security=[{}, {"apiKey": []}],
    )
    key = {"type": "http", "scheme": "bearer", "description": "Only where keys are configured."}
    specification.components.security_scheme("apiKey", key)
    for operation in operations:
        methods = {
            method.lower(): _describe(operation, method, plugin, replies)
            for method in operation.methods
        }
        specification.path(operation.path, operations=methods)

    document = specification.to_dict()
    schemas = document["components"]["schemas"]
    requests = [each.request for each in operations if each.request and "POST" in each.methods]
    for request in requests:
        parts = (each for each in request.fields.values() if isinstance(each, fields.Nested))
        requests += [cast(Request, part.schema) for part in parts]
    for name, request in {_name(each): each for each in requests}.items():
        schemas[name] = _as_read(schemas[name], request)
    # Later releases may add members to a reply, but a request may hold no unknown one.
    in_requests = orjson.dumps(schemas).decode()
    for name, schema in replies.schemas.items():
        is_sent = f'"#/components/schemas/{name}"' in in_requests
        schemas[name] = schema | ({"additionalProperties": False} if is_sent else {})
    schemas["Absent"] = _ABSENT
    suit_generators(document)
    # The round trip through JSON turns enums into text and shared objects into copies.
    plain = orjson.loads(orjson.dumps(document))
    return yaml.safe_dump(plain, sort_keys=False, allow_unicode=True, width=100)


def schema_of_field(field: fields.Field[Any]) -> JsonSchema:
    converter = _specification()[1].converter
    assert converter
    return dict(converter.field2property(field))


def _specification(**options: Any) -> tuple[APISpec, MarshmallowPlugin]:
    plugin = MarshmallowPlugin(schema_name_resolver=_name)
    specification = APISpec("chess-service", "1", "3.1.0", [plugin], **options)
    assert plugin.converter
    plugin.converter.add_attribute_function(_declared_schema)  # type: ignore[no-untyped-call]
    return specification, plugin


def _as_read(schema: dict[str, Any], request: Request) -> dict[str, Any]:
    """Adds what `Request.read` does: an empty member is absent, and an unknown one is wrong."""
    properties = dict(schema["properties"])
    for name in properties.keys() - schema.get("required", ()):
        value = dict(properties[name])
        description = value.pop("description")
        # Beside `anyOf`, a `default` would make openapi-typescript require the member.
        if "default" in value:
            description += f" Default: `{orjson.dumps(value['default']).decode()}`."
        properties[name] = {"description": description, "anyOf": [*_forms(value), ABSENT]}
    return schema | {"properties": properties, "additionalProperties": False} | request.rules


def _forms(schema: dict[str, Any]) -> list[dict[str, Any]]:
    return schema["anyOf"] if schema.keys() == {"anyOf"} else [schema]


def _name(schema: Any) -> str:
    return str(schema.__name__ if isinstance(schema, type) else type(schema).__name__)


def _declared_schema(self: Any, field: fields.Field[Any], **_context: Any) -> dict[str, Any]:
    return dict(field.json_schema) if isinstance(field, Checked) else {}


def _describe(
    operation: Operation, method: str, plugin: MarshmallowPlugin, replies: Replies
) -> dict[str, Any]:
    summary, _, details = (inspect.getdoc(operation.answer) or "").partition("\n\n")
    is_alternative = method != operation.methods[0]
    described: dict[str, Any] = {
        "operationId": operation.name + ("_by_query" if is_alternative else ""),
        "tags": [operation.tag or operation.answer.__module__.rpartition(".")[2]],
        "summary": summary.rstrip("."),
        "description": details or summary,
    }
    if method == "POST":
        content = {
            "application/json": {"schema": type(operation.request), "example": operation.example}
        }
        if operation.file_member:
            example = operation.example[operation.file_member]
            content[_ANY_FILE] = {"schema": _FILE, "example": example}
        members = operation.request.fields.values() if operation.request else ()
        is_required = any(member.required for member in members)
        described["requestBody"] = {"required": is_required, "content": content}
    if parameters := _parameters(operation, method, plugin):
        described["parameters"] = parameters
    codes = [*_ANY_REQUEST, *(_ANY_BODY if method == "POST" else ()), *operation.errors]
    return described | {
        "responses": _responses(operation, codes if operation.request else [], replies)
    }


def _parameters(
    operation: Operation, method: str, plugin: MarshmallowPlugin
) -> list[dict[str, Any]]:
    assert plugin.converter
    parameters = []
    taken: dict[str, fields.Field[Any]] = {
        name: Checked(str, doc=doc, required=True)
        for name, doc in operation.path_parameters.items()
    }
    if operation.request and (method != "POST" or operation.file_member):
        taken |= operation.request.query_fields()
        taken.pop(operation.file_member or "", None)
    for name, field in taken.items():
        schema = plugin.converter.field2property(field)
        in_path = name in operation.path_parameters
        parameter: dict[str, Any] = {"name": name, "in": "path" if in_path else "query"}
        parameter["required"] = field.required
        parameter["description"] = schema.pop("description")
        is_scalar = isinstance(field, fields.Integer | fields.Boolean) or "enum" in schema
        parameter["schema"] = schema if is_scalar else {"type": "string"}
        if (example := operation.example.get(name)) is not None:
            parameter["example"] = ",".join(example) if isinstance(example, list) else example
        parameters.append(parameter)
    return parameters


def _responses(operation: Operation, codes: list[str], replies: Replies) -> dict[str, Any]:
    content: dict[str, Any]
    if isinstance(operation.reply, str) and operation.reply.startswith("image/"):
        content = {operation.reply: {"schema": _FILE}, _ANY_FILE: {"schema": _FILE}}
    elif isinstance(operation.reply, str):
        content = {operation.reply: {"schema": {"type": "string"}}}
    else:
        content = {"application/json": {"schema": replies.refer(operation.reply)}}
    if operation.also_events or operation.answer_live:
        content[events.MEDIA_TYPE] = {"schema": {"type": "string"}}
    responses = {str(operation.status): {"description": "The answer.", "content": content}}
    for status in sorted({problems.CODES[code][0] for code in codes}):
        named = ", ".join(f"`{code}`" for code in codes if problems.CODES[code][0] == status)
        responses[str(status.value)] = {
            "description": f"A problem with the code {named}.",
            "content": {problems.MEDIA_TYPE: {"schema": replies.refer(problems.Problem)}},
        }
    return responses
