"""Reads what a caller sent, with none of the host application's settings involved."""

import json
import re
import sys
from collections import deque
from http import HTTPStatus
from typing import AnyStr

import orjson
from flask import Request
from werkzeug.wsgi import get_content_length

from chess_rules import InvalidRequest
from chess_rules.inner import quoted
from chess_service.errors import Busy
from chess_service.http import json_weight
from chess_service.http.context import Context
from chess_service.http.costs import INSTANT_BYTES, MIB
from chess_service.http.operation import Operation
from chess_service.http.problems import Refusal
from chess_service.http.request_fields import Members

# Spaces, the bytes of byte order marks, and the zeros that pad ASCII in UTF-16.
_FILLERS = b" \t\r\n\xef\xbb\xbf\xfe\xff\0"
_BLANK = re.compile(rb"(?:\xef\xbb\xbf|\xff\xfe|\xfe\xff)?[\s\0]*")
_JSON_WITH_A_MEMBER = re.compile(rb'\{"\w+":')
_HEAD_BYTES = 4096
_STEP_BYTES = 64 * 1024
_GZIP_SIGNATURE = b"\x1f\x8b"
_COMPRESSIONS = re.compile("gzip|deflate|br|zstd|compress")
_WIDEST_CHARACTER = 4  # one emoji makes every character of a Python string take this many bytes
_SIGNS_OF_AN_EMOJI = (b"\xf0", b"\\ud8", b"\\uD8")


def read_members(request: Request, operation: Operation, context: Context) -> Members:
    """The validated members. Sets `context.size`, and holds the memory that they take."""
    schema, file_member = operation.request, operation.file_member
    if schema is None:
        return {}
    if request.method != "POST":
        context.size = len(request.query_string)
        return schema.read(schema.read_query(_query(request)))
    if request.query_string and (not file_member or file_member in request.args):
        raise InvalidRequest("A POST takes its members in the body, not in the URL's query.")
    # A file leaves no room in the body for other members.
    beside = schema.read_query(_query(request)) if request.query_string else {}

    body = _read_body(request, operation.max_body_bytes, context)
    context.size = len(body)
    if file_member and not _is_json(request, body):
        _refuse_compressed(request, body)
        charset = {"encoding": request.mimetype_params.get("charset")}
        members = schema.read(charset | beside | {file_member: body})
        return members | {file_member: _in_blocks(body)}
    is_large = len(body) > INSTANT_BYTES
    if file_member and is_large and any(sign in body for sign in _SIGNS_OF_AN_EMOJI):
        context.hold_memory((_WIDEST_CHARACTER - 1) * len(body))  # until the text is in blocks
    sent = _parse_json(request, body, context)
    members = schema.read(beside | sent if beside and isinstance(sent, dict) else sent)
    del sent
    if file_member and file_member in members:
        members[file_member] = blocks = _in_blocks(members[file_member])
        if is_large:
            context.free_memory()
            context.hold_memory(sum(map(sys.getsizeof, blocks)))
    elif is_large and not _is_plain(body):
        context.hold_memory((_WIDEST_CHARACTER - 1) * len(body))
    return members


def _in_blocks(file: AnyStr) -> deque[AnyStr]:
    """Each can be freed once it is read, and an emoji widens only its own."""
    return deque(file[at : at + _STEP_BYTES] for at in range(0, len(file), _STEP_BYTES))


def _parse_json(request: Request, body: bytes, context: Context) -> object:
    if len(body) > INSTANT_BYTES:
        context.hold_memory(json_weight.weigh(body))
    try:
        if _is_plain(body):  # which needs no decoding, and orjson reads in a third of the time
            return orjson.loads(body)
        sent = json.loads(body)
        orjson.dumps(sent)  # refuses half a character, which no reply could repeat
    except (ValueError, TypeError, RecursionError) as error:
        if _BLANK.fullmatch(body):
            return {}
        _refuse_compressed(request, body)
        detail = f'The body must be a JSON object in UTF-8, such as {{"moves": ["e4"]}}: {error}.'
        raise Refusal("invalid_json", detail) from None
    return sent


def _is_plain(body: bytes) -> bool:
    return body.isascii() and b"\\" not in body and b"\0" not in body


def _refuse_compressed(request: Request, body: bytes) -> None:
    named = _COMPRESSIONS.search(request.headers.get("Content-Encoding", "").lower())
    if named or body.startswith(_GZIP_SIGNATURE):
        detail = (
            f"The body is compressed with {named[0] if named else 'gzip'}. "
            "Send it uncompressed, without a Content-Encoding."
        )
        raise Refusal("invalid_json", detail, {"Accept-Encoding": "identity"})


def _query(request: Request) -> dict[str, str]:
    for name, values in request.args.lists():
        if len(values) > 1:
            raise InvalidRequest(
                f"{quoted(name)} is given more than once. Separate a list's entries with commas."
            )
    return request.args.to_dict()


def _is_json(request: Request, body: bytes) -> bool:
    """Clients label files as JSON and JSON as forms, so the content has the last word."""
    head = body[:_HEAD_BYTES].translate(None, _FILLERS)
    return bool(_JSON_WITH_A_MEMBER.match(head)) or (request.is_json and head.startswith(b"{"))


def _read_body(request: Request, limit: int, context: Context) -> bytes:
    """Werkzeug's own limit would cut a chunked body short without a word."""
    length = get_content_length(request.environ)
    # WSGI hands over a body of unknown length only where the server says that it will end.
    if length is None and not request.environ.get("wsgi.input_terminated"):
        if "HTTP_TRANSFER_ENCODING" in request.environ:
            detail = "This server cannot take a chunked body. Send it whole, with a Content-Length."
            raise Refusal("invalid_request", detail, status=HTTPStatus.LENGTH_REQUIRED)
        return b""
    if (length or 0) <= limit:
        # A host's hook may have taken the stream, which leaves the body in the request's cache.
        taken = "stream" in vars(request)
        try:
            most = limit + 1 if length is None else length
            body = request.get_data() if taken else _receive(request, most, context)
        except Busy:
            raise
        except Exception:  # each WSGI server has its own errors for a broken body
            context.check()  # giving way breaks it too
            raise Refusal("invalid_json", "The body was cut short or wrongly chunked.") from None
        if len(body) < (length or 0):
            raise Refusal("invalid_json", "The body is shorter than its Content-Length.")
        if len(body) <= limit:
            return body
    raise Refusal("too_large", f"This route takes a body of at most {limit // MIB} MiB.")


def _receive(request: Request, most: int, context: Context) -> bytes:
    """Memory is held as the bytes arrive, so a length that is only promised costs nothing."""
    stream = request.environ["wsgi.input"]
    chunks: list[bytes] = []
    while most and (chunk := stream.read(min(most, _STEP_BYTES))):
        if chunks or len(chunk) > INSTANT_BYTES:
            context.hold_memory(len(chunk))
        chunks.append(chunk)
        most -= len(chunk)
    return b"".join(chunks)
