"""Many rules requests in one."""

from http import HTTPStatus
from typing import Annotated, Any

from chess_rules import (
    ChessError,
    InvalidRequest,
)
from chess_rules.inner import quoted
from chess_service.api import openings, position, rules
from chess_service.api.games import LanguageField
from chess_service.http import costs
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    ABSENT,
    Checked,
    Members,
    Request,
)
from chess_service.http.responses import Stream, list_member
from chess_service.sharing.lanes import Effort

MAX_BATCH = 100

_PATH = "/v1/batch"
_BY_PATH = {
    operation.path: operation
    for operation in (*rules.BATCHABLE, *position.OPERATIONS, *openings.OPERATIONS)
}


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


class BatchResponse:
    status: Annotated[int, "The HTTP status that the request would have got alone."]
    body: Annotated[dict[str, Any], "Its reply or problem."]


class BatchReply:
    responses: Annotated[list[BatchResponse], "In the order of `requests`."]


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
    if costs.effort_of(_PATH, members, context.size) is Effort.INSTANT:
        whole = b"".join(pieces)
        return Stream([whole], length=len(whole))
    return Stream(pieces, holds=costs.piece_of_a_batch_bytes(members, context.size))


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
        return {"status": error.http_status, "body": error.to_dict()}
    return {"status": HTTPStatus.OK, "body": body}


OPERATIONS = (
    Operation(
        path=_PATH,
        answer=batch,
        request=BatchRequest(),
        reply=BatchReply,
        example={
            "requests": [
                {"path": "/v1/validate", "body": {"move": "e5"}},
                {"path": "/v1/status", "body": {"moves": ["e4"]}},
            ]
        },
    ),
)
