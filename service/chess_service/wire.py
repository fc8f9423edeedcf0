"""Reads requests and writes replies, with none of the host application's settings involved."""

import codecs
import re
from typing import Any

import orjson
from flask import Request, Response
from werkzeug.exceptions import ClientDisconnected
from werkzeug.wsgi import get_input_stream

from chess_rules import ChessError, InvalidRequest
from chess_rules.errors import quoted
from chess_service import problems
from chess_service.operation import MIB, Operation
from chess_service.problems import Refusal

_JSON_WITH_A_MEMBER = re.compile(rb'(?:\xef\xbb\xbf)?\s*\{\s*"\w+"\s*:')


def read_members(request: Request, operation: Operation) -> object:
    """What the caller sent, not yet validated."""
    if request.method != "POST":
        return operation.request.read_query(_query(request)) | (request.view_args or {})
    if request.query_string:
        raise InvalidRequest("A POST takes its members in the body, not in the URL's query.")
    body = _read_body(request, operation.max_body_bytes)
    if operation.file_member and not _is_json(request, body):
        return {operation.file_member: body}
    return parse_json(body)


def parse_json(body: bytes) -> object:
    try:
        if body.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            body = body.decode("utf-16").encode()  # as Windows PowerShell saves files
        body = body.removeprefix(codecs.BOM_UTF8)
        return orjson.loads(body) if body and not body.isspace() else {}
    except ValueError as error:
        detail = f'The body must be a JSON object in UTF-8, such as {{"moves": ["e4"]}}: {error}.'
        raise Refusal("invalid_json", detail) from None


def json_response(data: Any) -> Response:
    return Response(_encode(data), content_type="application/json")


def problem_response(error: ChessError | Refusal) -> Response:
    problem = problems.problem_of(error)
    headers = error.headers if isinstance(error, Refusal) else None
    return Response(_encode(problem), problem["status"], headers, content_type=problems.MEDIA_TYPE)


def _encode(data: Any) -> bytes:
    return orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE)


def _query(request: Request) -> dict[str, str]:
    for name, values in request.args.lists():
        if len(values) > 1:
            raise InvalidRequest(
                f"{quoted(name)} is given more than once. Separate a list's entries with commas."
            )
    return request.args.to_dict()


def _is_json(request: Request, body: bytes) -> bool:
    """Clients label files as JSON and JSON as forms, so the content has the last word."""
    if _JSON_WITH_A_MEMBER.match(body):
        return True
    return request.is_json and body.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{")


def _read_body(request: Request, limit: int) -> bytes:
    """Werkzeug's own limit would cut a chunked body short without a word."""
    length = request.content_length
    if (length or 0) <= limit:
        try:
            # A host's hook may have taken the stream, which leaves the body in the request's cache.
            taken = "stream" in vars(request)
            body = request.get_data() if taken else _read_stream(request, length or limit + 1)
        except (OSError, ClientDisconnected):
            raise Refusal("invalid_json", "The body was cut short or wrongly chunked.") from None
        if len(body) < (length or 0):
            raise Refusal("invalid_json", "The body is shorter than its Content-Length.")
        if len(body) <= limit:
            return body
    raise Refusal("too_large", f"This route takes a body of at most {limit // MIB} MiB.")


def _read_stream(request: Request, most: int) -> bytes:
    stream, chunks = get_input_stream(request.environ), []
    while most and (chunk := stream.read(most)):
        chunks.append(chunk)
        most -= len(chunk)
    return b"".join(chunks)
