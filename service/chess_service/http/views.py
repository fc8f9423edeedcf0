"""Serves operations through Flask."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, suppress
from functools import partial
from http import HTTPStatus

from flask import Blueprint, Request, Response, request

from chess_rules import ChessError
from chess_service.http import bodies, costs, events, responses
from chess_service.http.context import Context
from chess_service.http.host import Host
from chess_service.http.operation import Operation
from chess_service.http.problems import Refusal
from chess_service.http.relay import relay
from chess_service.http.request_fields import Members
from chess_service.http.responses import PIECE_BYTES, Cacheable, Stream, WholeResponse
from chess_service.sharing.jobs import CallerGone
from chess_service.sharing.lanes import Effort

# Only logs and metrics ever see it. The number is nginx's.
_CLIENT_CLOSED_REQUEST = "499 Client Closed Request"
# Not for ever, since a later release may draw differently.
_MAX_AGE_S = 24 * 60 * 60


def blueprint_of(name: str, operations: Iterable[Operation], host: Host) -> Blueprint:
    blueprint = Blueprint(name, __name__)
    for operation in operations:
        rule = operation.path.replace("{", "<").replace("}", ">")
        view = _view(operation, host)
        blueprint.add_url_rule(rule, operation.name, view, methods=operation.methods)
    return blueprint


def _view(operation: Operation, host: Host) -> Callable[..., Response]:
    def view(**path_parameters: str) -> Response:
        # Each use of the proxy would look the request up again.
        current: Request = request._get_current_object()  # type: ignore[attr-defined]
        return respond(operation, host, current, **path_parameters)

    return view


def respond(operation: Operation, host: Host, current: Request, **path_parameters: str) -> Response:
    """Needs none of Flask's contexts, so neither may an operation."""
    context, response = Context(host, current.environ, operation.searches), None
    try:
        if operation.requires:
            operation.requires(context)
        members = bodies.read_members(current, operation, context)
        for name in operation.path_parameters:
            members[name] = path_parameters[name]
        effort = costs.effort_of(operation.path, members, context.size)
        reply: bytes | Stream | Cacheable
        if operation.answer_live and context.prefers(events.MEDIA_TYPE, to=responses.JSON):
            reply = relay(partial(operation.answer_live, members, context), effort, context)
            effort = Effort.INSTANT  # the work is under way, and only its sending is left
        elif effort is Effort.INSTANT:
            reply = _answer(operation, members, context)
        else:
            context.begin(effort)
            reply = context.run(effort, lambda: _answer(operation, members, context))
        if isinstance(reply, Cacheable):
            response = _cacheable_response(operation, reply, context, current)
        else:
            response = _response(operation, reply, context, effort)
    except (ChessError, Refusal) as error:
        return responses.problem_response(error)
    except CallerGone:
        return Response(status=_CLIENT_CLOSED_REQUEST)
    finally:
        if not isinstance(response, _StreamedResponse):
            context.close()
    if operation.status != 200:
        response.status_code = operation.status
    if operation.searches:
        host.meter.count_search(operation.path, members.get("level"))
    return response


def _answer(operation: Operation, members: Members, context: Context) -> bytes | Stream | Cacheable:
    answer = operation.answer(members, context)
    if isinstance(answer, (Stream, Cacheable, bytes)):
        return answer
    return answer.encode() if isinstance(answer, str) else responses.encode(answer)


def _cacheable_response(
    operation: Operation, reply: Cacheable, context: Context, current: Request
) -> Response:
    if current.if_none_match.contains_weak(reply.etag):
        response = Response(status=HTTPStatus.NOT_MODIFIED)
    else:
        response = _response(operation, reply.make(), context)
    response.set_etag(reply.etag)
    # Without `public`, a shared cache keeps no reply to a request that carried an API key.
    response.cache_control.max_age = _MAX_AGE_S
    return response


def _response(
    operation: Operation, reply: bytes | Stream, context: Context, effort: Effort = Effort.INSTANT
) -> Response:
    if isinstance(reply, bytes):
        media_type = operation.reply if isinstance(operation.reply, str) else responses.JSON
        if len(reply) <= PIECE_BYTES:
            return WholeResponse(reply, media_type)
        reply = Stream([reply], media_type, length=len(reply), holds=len(reply))
    if reply.length is not None and reply.length <= PIECE_BYTES:
        return WholeResponse(b"".join(reply.pieces), reply.media_type)
    return _streamed(reply, context, effort if reply.length is None else Effort.INSTANT)


class _StreamedResponse(Response):
    def iter_encoded(self) -> Iterator[bytes]:
        """Werkzeug's own iterator would keep the last piece while a stream is idle."""
        return map(lambda piece: piece.encode() if isinstance(piece, str) else piece, self.response)  # noqa: C417


def _streamed(stream: Stream, context: Context, effort: Effort) -> Response:
    """Takes all that the stream needs before its first byte, while it can still be refused."""
    if close := getattr(stream.pieces, "close", None):
        context.held.callback(close)
    if stream.length is not None:
        context.free_memory()  # the reply is made, so the request's own is no longer in use
    if stream.holds:
        context.hold_memory(stream.holds)
    pieces = _pieces(iter(stream.pieces), effort, context)
    next(pieces)
    response = _StreamedResponse(pieces, mimetype=stream.media_type)
    if stream.length is not None:
        response.content_length = stream.length
    if stream.media_type == events.MEDIA_TYPE:
        response.headers.update(events.HEADERS)
    return response


def _pieces(pieces: Iterator[bytes], effort: Effort, context: Context) -> Iterator[bytes]:
    """It pauses with an empty piece, and from then on will close the context."""
    make = partial(next, pieces, None)
    with closing(context), suppress(CallerGone):
        yield b""
        yield from iter(lambda: context.run(effort, make, is_patient=True), None)
