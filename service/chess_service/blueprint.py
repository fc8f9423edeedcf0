"""Serves the operations through Flask."""

from collections.abc import Callable
from typing import Any

import orjson
from flask import Blueprint, Request, Response, request
from gunicorn.http.errors import ParseException

from chess_rules import ChessError
from chess_service import wire
from chess_service.operation import Effort, Operation
from chess_service.problems import Refusal
from chess_service.routes import OPERATIONS
from chess_service.schemas.requests import Members

# Does a request's work, or raises a `Refusal` if there is no room for it.
Runner = Callable[[Effort, Callable[[], Any]], Any]
# Is told of each request that was answered without an error.
Observer = Callable[[Operation, Members], None]

# Up to here a request takes a few milliseconds at most. That holds 1,000 plies.
_INSTANT_BYTES = 8 * 1024
# Up to here, a few tenths of a second. That holds a full batch of long games.
_BULKY_BYTES = 256 * 1024
# Writing out each ply costs several times as much as replaying it.
_PLIES_WEIGHT = 4


def create_blueprint() -> Blueprint:
    """The `/v1` routes, to mount in any Flask application, whose own routes they leave alone.

    Searches run in the thread that handles the request.
    """
    return build_blueprint(lambda effort, work: work())


def build_blueprint(run: Runner, observe: Observer = lambda operation, members: None) -> Blueprint:
    blueprint = Blueprint("chess", __name__)
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        blueprint.add_url_rule(
            rule, operation.name, _view(operation, run, observe), methods=operation.methods
        )
    return blueprint


def _view(operation: Operation, run: Runner, observe: Observer) -> Callable[..., Response]:
    def view(**_path_parameters: str) -> Response:
        # Each use of the proxy would look the request up again.
        current: Request = request._get_current_object()  # type: ignore[attr-defined]
        try:
            members = operation.request.read(_read_members(current, operation))
            effort = _effort(operation, members, _size(current, members))
            reply = run(effort, lambda: operation.answer(members))
        except (ChessError, Refusal) as error:
            return wire.problem_response(error)
        observe(operation, members)
        if isinstance(operation.reply, str):
            return Response(reply, mimetype=operation.reply)
        return wire.json_response(reply)

    return view


def _read_members(current: Request, operation: Operation) -> object:
    try:
        return wire.read_members(current, operation)
    except ParseException:  # where other servers raise an OSError
        raise Refusal("invalid_json", "The body is wrongly chunked.") from None


def _size(current: Request, members: Members) -> int:
    length = current.content_length if current.method == "POST" else None
    if length is not None:
        return length
    try:  # sent in chunks or in the URL
        return len(orjson.dumps(members))
    except TypeError:  # a file, whose route knows its size, or nested too deeply to measure
        return _BULKY_BYTES


def _effort(operation: Operation, members: Members, size: int) -> Effort:
    """Any route is slow if the game is long enough."""
    if size > _BULKY_BYTES:
        return Effort.HEAVY
    effort = operation.effort(members)
    weight = size * _PLIES_WEIGHT if members.get("plies") else size
    return Effort.BULKY if effort is Effort.INSTANT and weight > _INSTANT_BYTES else effort
