"""Generates the OpenAPI document from the operations. `make openapi` rewrites `openapi.yaml`."""

import inspect
from functools import cache
from typing import Any

import orjson
import yaml
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import fields

from chess_service import problems
from chess_service.operation import Operation
from chess_service.routes import OPERATIONS
from chess_service.schemas import replies
from chess_service.schemas.requests import Checked

_INTRODUCTION = """\
Legal moves, game status, reasons for illegal moves, and an AI opponent.

The service keeps nothing between requests. Each carries its game:
`start_fen` → `history` → `fen` → `moves`. All of these are optional, and `{}` is a new game.
Send a reply's `game` object back as the top level of the next request to go on.

Later releases may add members to replies, and values of `code`, `termination` and `theme`.
"""
_ANY_REQUEST = ("unauthorized", "invalid_request", "busy")
_ANY_BODY = ("invalid_json", "too_large")
_ROUTES_OUTSIDE_V1 = {
    "/healthz": ("health", "Whether the process is alive.", replies.Health),
    "/readyz": ("readiness", "Whether it is ready, and which core is loaded.", replies.Readiness),
}


@cache
def as_yaml() -> str:
    # The round trip through JSON turns enums into text and shared objects into copies.
    document = orjson.loads(orjson.dumps(_specification().to_dict()))
    return yaml.safe_dump(document, sort_keys=False, allow_unicode=True, width=100)


def _specification() -> APISpec:
    plugin = MarshmallowPlugin(schema_name_resolver=_name)
    specification = APISpec(
        "chess-service",
        "1",
        "3.1.0",
        [plugin],
        info={"description": _INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}},
        servers=[{"url": "."}],
        security=[{}, {"apiKey": []}],
    )
    assert plugin.converter
    plugin.converter.add_attribute_function(_declared_schema)  # type: ignore[no-untyped-call]
    key = {"type": "http", "scheme": "bearer", "description": "Only where keys are configured."}
    specification.components.security_scheme("apiKey", key)
    for operation in OPERATIONS:
        methods = {
            method.lower(): _describe(operation, method, plugin) for method in operation.methods
        }
        specification.path(operation.path, operations=methods)
    for path, (name, summary, reply) in _ROUTES_OUTSIDE_V1.items():
        answer = {"description": "It is.", "content": {"application/json": {"schema": reply}}}
        probe = {
            "operationId": name,
            "tags": ["probes"],
            "summary": summary,
            "description": summary,
        }
        specification.path(path, operations={"get": probe | {"responses": {"200": answer}}})
    return specification


def _name(schema: Any) -> str:
    return str(schema.__name__ if isinstance(schema, type) else type(schema).__name__)


def _declared_schema(self: Any, field: fields.Field[Any], **_context: Any) -> dict[str, Any]:
    return dict(field.json_schema) if isinstance(field, Checked) else {}


def _describe(operation: Operation, method: str, plugin: MarshmallowPlugin) -> dict[str, Any]:
    summary, _, details = (inspect.getdoc(operation.answer) or "").partition("\n\n")
    is_alternative = method != operation.methods[0]
    described: dict[str, Any] = {
        "operationId": operation.name + ("_by_query" if is_alternative else ""),
        "tags": [operation.answer.__module__.rpartition(".")[2]],
        "summary": summary.rstrip("."),
        "description": details or summary,
    }
    if method == "POST":
        content = {
            "application/json": {"schema": type(operation.request), "example": operation.example}
        }
        if operation.file_member:
            example = operation.example[operation.file_member]
            content["text/plain"] = {"schema": {"type": "string"}, "example": example}
        described["requestBody"] = {"content": content}
    elif parameters := _parameters(operation, plugin):
        described["parameters"] = parameters
    codes = [*_ANY_REQUEST, *(_ANY_BODY if method == "POST" else ()), *operation.errors]
    return described | {"responses": _responses(operation, codes)}


def _parameters(operation: Operation, plugin: MarshmallowPlugin) -> list[dict[str, Any]]:
    assert plugin.converter
    parameters = []
    for name, field in operation.request.query_fields().items():
        schema = plugin.converter.field2property(field)
        in_path = f"{{{name}}}" in operation.path
        parameter: dict[str, Any] = {"name": name, "in": "path" if in_path else "query"}
        parameter["required"] = field.required
        parameter["description"] = schema.pop("description")
        is_scalar = isinstance(field, fields.Integer | fields.Boolean) or "enum" in schema
        parameter["schema"] = schema if is_scalar else {"type": "string"}
        if (example := operation.example.get(name)) is not None:
            parameter["example"] = ",".join(example) if isinstance(example, list) else example
        parameters.append(parameter)
    return parameters


def _responses(operation: Operation, codes: list[str]) -> dict[str, Any]:
    content: dict[str, Any]
    if isinstance(operation.reply, str):
        content = {operation.reply: {"schema": {"type": "string"}}}
    else:
        content = {"application/json": {"schema": operation.reply}}
    responses = {"200": {"description": "The answer.", "content": content}}
    for status in sorted({problems.CODES[code][0] for code in codes}):
        named = ", ".join(f"`{code}`" for code in codes if problems.CODES[code][0] == status)
        responses[str(status.value)] = {
            "description": f"A problem with the code {named}.",
            "content": {problems.MEDIA_TYPE: {"schema": replies.Problem}},
        }
    return responses
