"""Many rules requests in one."""

from http import HTTPStatus
from typing import Any

from marshmallow import Schema, fields

from chess_rules import (
    ChessError,
    InvalidRequest,
)
from chess_rules.inner import quoted
from chess_service.api import openings, position, rules
from chess_service.api.games import LanguageField
from chess_service.http.context import Context
from chess_service.http.operation import INSTANT_BYTES, MIB, PLIES_WEIGHT, Operation
from chess_service.http.problems import problem_of
from chess_service.http.reply_fields import (
    described,
    integer,
    list_of,
)
from chess_service.http.request_fields import (
    ABSENT,
    Checked,
    Members,
    Request,
)
from chess_service.http.responses import PIECE_BYTES, Stream, list_member
from chess_service.sharing.lanes import Effort

MAX_BATCH = 100

_BY_PATH = {
    operation.path: operation
    for operation in (*rules.BATCHABLE, *position.OPERATIONS, *openings.OPERATIONS)
}
# With `plies`, the three bytes of "e4 " become some 200 of the reply.
_PLIES_GROWTH = 70
_LONGEST_RESPONSE = 5 * MIB


class BatchRequest(Request):
    requests = Checked(
        list,
        doc=f"Requests for any of {', '.join(f'`{path}`' for path in _BY_PATH)}.",
        items={
            "type": "object",
            "properties": {
                "path": {"type": "string"},
                "body": {"anyOf": [{"type": "object"}, ABSENT]},
            },
            "required": ["path"],
        },
        maxItems=MAX_BATCH,
    )
    language = LanguageField("For each request that has no `language` of its own.")


class BatchEntry(Request):
    path = Checked(str, doc='A route, such as "/v1/validate".', required=True)
    body = Checked(dict, doc="What that route takes.")


class BatchResponse(Schema):
    status = integer("The HTTP status that the request would have got alone.")
    body = fields.Dict(**described("Its reply or problem."))


class BatchReply(Schema):
    responses = list_of(BatchResponse, "In the order of `requests`.")


_ENTRY = BatchEntry()


def batch(members: Members, context: Context) -> Stream:
    """Answer up to 100 rules requests at once.

    Each gets the status and body that it would have got alone, and one failure spoils no other.
    A long batch is answered entry by entry, as a stream.
    """
    entries = members.get("requests", [])
    if len(entries) > MAX_BATCH:
        detail = f"A batch holds at most {MAX_BATCH} requests, not {len(entries)}. Split it."
        raise InvalidRequest(detail, field="requests")
    language = members.get("language")
    pieces = list_member("responses", (_respond(entry, language, context) for entry in entries))
    has_plies = any(map(_asks_for_plies, entries))
    if context.size * (PLIES_WEIGHT if has_plies else 1) <= INSTANT_BYTES:
        whole = b"".join(pieces)
        return Stream([whole], length=len(whole))
    holds = min(context.size * _PLIES_GROWTH, _LONGEST_RESPONSE) if has_plies else PIECE_BYTES
    return Stream(pieces, effort=Effort.BULKY, holds=holds)


def _asks_for_plies(entry: object) -> bool:
    match entry:
        case {"body": {"plies": True}}:
            return True
    return False


def _respond(entry: object, language: str | None, context: Context) -> dict[str, Any]:
    try:
        members = _ENTRY.read(entry)
        operation = _BY_PATH.get(members["path"])
        if not operation or not operation.request:
            detail = f"A batch can call {', '.join(_BY_PATH)}, but not {quoted(members['path'])}."
            raise InvalidRequest(detail, field="path")
        sent = operation.request.read(members.get("body", {}))
        body = operation.answer({"language": language} | sent if language else sent, context)
    except ChessError as error:
        problem = problem_of(error)
        return {"status": problem["status"], "body": problem}
    return {"status": HTTPStatus.OK, "body": body}


OPERATIONS = (
    Operation(
        path="/v1/batch",
        answer=batch,
        request=BatchRequest(),
        reply=BatchReply,
        paces_itself=True,
        example={
            "requests": [
                {"path": "/v1/validate", "body": {"move": "e5"}},
                {"path": "/v1/status", "body": {"moves": ["e4"]}},
            ]
        },
    ),
)
