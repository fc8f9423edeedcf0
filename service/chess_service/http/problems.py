"""The one place where errors become HTTP: RFC 9457 problem details."""

from http import HTTPStatus
from typing import Annotated, Any

from chess_rules import ChessError, Game, GameOver, IllegalMove, ImpossiblePosition, Reason, Status
from chess_rules.inner import OMITTED, OPEN_SET, one_of
from chess_service.errors import Busy

MEDIA_TYPE = "application/problem+json"

_RETRY_AFTER_S = 1

# Every code, with its status and title.
CODES = {
    "invalid_json": (HTTPStatus.BAD_REQUEST, "The body is not JSON"),
    "unauthorized": (HTTPStatus.UNAUTHORIZED, "An API key is needed"),
    "wrong_seat": (HTTPStatus.FORBIDDEN, "Wrong seat"),
    "not_found": (HTTPStatus.NOT_FOUND, "Not found"),
    "rooms_disabled": (HTTPStatus.NOT_FOUND, "Rooms are disabled"),
    "method_not_allowed": (HTTPStatus.METHOD_NOT_ALLOWED, "Method not allowed"),
    "game_over": (HTTPStatus.CONFLICT, "The game is over"),
    "room_full": (HTTPStatus.CONFLICT, "The room is full"),
    "not_started": (HTTPStatus.CONFLICT, "The game has not started"),
    "stale": (HTTPStatus.CONFLICT, "The room has changed"),
    "too_large": (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "The request is too large"),
    "invalid_request": (HTTPStatus.UNPROCESSABLE_ENTITY, "Invalid request"),
    "invalid_fen": (HTTPStatus.UNPROCESSABLE_ENTITY, "Invalid FEN"),
    "impossible_position": (HTTPStatus.UNPROCESSABLE_ENTITY, "Impossible position"),
    "history_mismatch": (HTTPStatus.UNPROCESSABLE_ENTITY, "The history does not fit"),
    "illegal_move": (HTTPStatus.UNPROCESSABLE_ENTITY, "Illegal move"),
    "no_claim": (HTTPStatus.UNPROCESSABLE_ENTITY, "No draw can be claimed"),
    "invalid_pgn": (HTTPStatus.UNPROCESSABLE_ENTITY, "Invalid PGN"),
    "invalid_link": (HTTPStatus.UNPROCESSABLE_ENTITY, "Invalid link"),
    "internal_error": (HTTPStatus.INTERNAL_SERVER_ERROR, "Internal error"),
    "busy": (HTTPStatus.SERVICE_UNAVAILABLE, "The service is busy"),
}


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


def headers_of(error: ChessError | Refusal) -> dict[str, str]:
    if isinstance(error, Refusal):
        return error.headers
    return {"Retry-After": str(_RETRY_AFTER_S)} if isinstance(error, Busy) else {}


def problem_of(error: ChessError | Refusal) -> dict[str, Any]:
    status, title = CODES[error.code]
    if isinstance(error, Refusal):
        status = error.status
    problem: dict[str, Any] = {"title": title, "status": status.value}
    problem |= {"code": error.code, "detail": error.detail}
    if isinstance(error, ChessError):
        problem |= {"field": error.field, "index": error.index}
    if isinstance(error, GameOver):
        problem |= {"game": error.game.to_dict(), "game_status": error.game.status.to_dict()}
    elif isinstance(error, IllegalMove):
        problem["reason"] = error.reason.to_dict()
    elif isinstance(error, ImpossiblePosition):
        problem["suggested_fen"] = error.suggested_fen
    return {name: value for name, value in problem.items() if value is not None}
