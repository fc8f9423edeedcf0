"""Many rules requests in one."""

from http import HTTPStatus
from typing import Any

from chess_rules import ChessError, InvalidRequest
from chess_rules.errors import quoted
from chess_service.fragments import encoded_list
from chess_service.operation import Operation
from chess_service.problems import problem_of
from chess_service.routes.rules import BATCHABLE
from chess_service.schemas import replies, requests
from chess_service.schemas.requests import MAX_BATCH, Members

_BY_PATH = {operation.path: operation for operation in BATCHABLE}
_ENTRY = requests.BatchEntry()


def batch(members: Members) -> dict[str, Any]:
    """Answer up to 100 rules requests at once.

    Each gets the status and body that it would have got alone, and one failure spoils no other.
    """
    entries = members.get("requests", [])
    if len(entries) > MAX_BATCH:
        detail = f"A batch holds at most {MAX_BATCH} requests, not {len(entries)}. Split it."
        raise InvalidRequest(detail, field="requests")
    return {"responses": encoded_list(map(_respond, entries))}


def _respond(entry: object) -> dict[str, Any]:
    try:
        members = _ENTRY.read(entry)
        operation = _BY_PATH.get(members["path"])
        if not operation:
            detail = f"A batch can call {', '.join(_BY_PATH)}, but not {quoted(members['path'])}."
            raise InvalidRequest(detail, field="path")
        body = operation.answer(operation.request.read(members.get("body", {})))
    except ChessError as error:
        problem = problem_of(error)
        return {"status": problem["status"], "body": problem}
    return {"status": HTTPStatus.OK, "body": body}


OPERATIONS = (
    Operation(
        path="/v1/batch",
        answer=batch,
        request=requests.BatchRequest(),
        reply=replies.BatchReply,
        example={
            "requests": [
                {"path": "/v1/validate", "body": {"move": "e5"}},
                {"path": "/v1/status", "body": {"moves": ["e4"]}},
            ]
        },
    ),
)
