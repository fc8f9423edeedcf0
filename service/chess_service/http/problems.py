"""Errors as HTTP gives them: RFC 9457 problem details."""

from http import HTTPStatus
from typing import Annotated, Any

import chess_rules
from chess_rules import ChessError, Game, Reason, Status
from chess_rules.inner import OMITTED, OPEN_SET, one_of
from chess_service import errors

MEDIA_TYPE = "application/problem+json"

_RETRY_AFTER_S = 1

_REFUSALS = {
    "invalid_json": (HTTPStatus.BAD_REQUEST, "The body is not JSON"),
    "unauthorized": (HTTPStatus.UNAUTHORIZED, "An API key is needed"),
    "rooms_disabled": (HTTPStatus.NOT_FOUND, "Rooms are disabled"),
    "method_not_allowed": (HTTPStatus.METHOD_NOT_ALLOWED, "Method not allowed"),
    "too_large": (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large"),
    "internal_error": (HTTPStatus.INTERNAL_SERVER_ERROR, "Internal error"),
}
_ERRORS = {
    kind.code: (HTTPStatus(kind.http_status), kind.title)
    for module in (chess_rules, errors)
    for kind in vars(module).values()
    if isinstance(kind, type) and issubclass(kind, ChessError) and kind is not ChessError
}
# Every code, with its status and title.
CODES = dict(sorted((_REFUSALS | _ERRORS).items(), key=lambda each: (each[1][0], each[0])))


class Problem:
    title: Annotated[str, "The kind of problem."]
    status: Annotated[int, "The HTTP status."]
    code: Annotated[str, "Stable, for programs.", one_of(CODES), OPEN_SET]
    detail: Annotated[str, "How to put it right."]
    field: Annotated[str, "The member at fault.", OMITTED]
    index: Annotated[int, "The place within that member's list, from 0.", OMITTED]
    reason: Annotated[Reason, "With `illegal_move`.", OMITTED]
    suggested_fen: Annotated[str, "With `impossible_position`, where a repair is obvious.", OMITTED]
    game: Annotated[Game, "With `game_over`: the finished game.", OMITTED]
    game_status: Annotated[Status, "With `game_over`: its status.", OMITTED]


class Refusal(Exception):
    """A request is turned down for a reason that only HTTP knows.

    `status` replaces the code's own where HTTP has a more exact one.
    """

    def __init__(
        self,
        code: str,
        detail: str,
        headers: dict[str, str] | None = None,
        status: HTTPStatus | None = None,
    ) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.headers = headers or {}
        self.status = status or CODES[code][0]

    def to_dict(self) -> dict[str, Any]:
        title = CODES[self.code][1]
        return {
            "title": title,
            "status": self.status.value,
            "code": self.code,
            "detail": self.detail,
        }


def headers_of(error: ChessError | Refusal) -> dict[str, str]:
    if isinstance(error, Refusal):
        return error.headers
    return {"Retry-After": str(_RETRY_AFTER_S)} if isinstance(error, errors.Busy) else {}
