"""Serves the operations through Flask."""

from collections.abc import Callable
from typing import Any

from flask import Blueprint, Response, request

from chess_rules import ChessError
from chess_service import wire
from chess_service.operation import Effort, Operation
from chess_service.problems import Refusal
from chess_service.routes import OPERATIONS

# Does a request's work, or raises a `Refusal` if there is no room for it.
Runner = Callable[[Effort, Callable[[], Any]], Any]


def create_blueprint() -> Blueprint:
    """The `/v1` routes, to mount in any Flask application, whose own routes they leave alone.

    Searches run in the thread that handles the request.
    """
    return build_blueprint(lambda effort, work: work())


def build_blueprint(run: Runner) -> Blueprint:
    blueprint = Blueprint("chess", __name__)
    for operation in OPERATIONS:
        rule = operation.path.replace("{", "<").replace("}", ">")
        blueprint.add_url_rule(
            rule, operation.name, _view(operation, run), methods=operation.methods
        )
    return blueprint


def _view(operation: Operation, run: Runner) -> Callable[..., Response]:
    def view(**_path_parameters: str) -> Response:
        try:
            members = operation.request.read(wire.read_members(request, operation))
            reply = run(operation.effort(members), lambda: operation.answer(members))
        except (ChessError, Refusal) as error:
            return wire.problem_response(error)
        if isinstance(operation.reply, str):
            return Response(reply, mimetype=operation.reply)
        return wire.json_response(reply)

    return view
