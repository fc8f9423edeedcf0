"""Calls an operation from Python, with no request: plain data goes in, and plain data comes out."""

from contextlib import closing
from operator import methodcaller
from typing import Any

import orjson

from chess_ai import Stop
from chess_rules import InvalidRequest
from chess_service.http import costs
from chess_service.http.context import Context
from chess_service.http.host import Host
from chess_service.http.operation import Operation
from chess_service.http.request_fields import Members
from chess_service.http.responses import Cacheable, Stream


def read(operation: Operation, sent: Members) -> Members:
    """The validated members, as if they had come as JSON."""
    assert operation.request
    try:
        plain = _plain(sent)
    except TypeError as error:
        raise InvalidRequest(f"Give values that JSON can hold. {error}.") from None
    return operation.request.read(plain)


def call(operation: Operation, members: Members, host: Host, stop: Stop | None = None) -> Any:
    """The whole reply, made in the operation's lane. That of a picture is its bytes."""
    with closing(Context(host, {}, operation.searches)) as context:
        context.stop = stop or context.stop
        effort = costs.effort_of(operation.path, members, context.size)
        context.begin(effort)
        return context.run(effort, lambda: _whole(operation.answer(dict(members), context)))


def _whole(reply: object) -> Any:
    if isinstance(reply, Cacheable):
        return reply.make()
    return orjson.loads(b"".join(reply.pieces)) if isinstance(reply, Stream) else _plain(reply)


def _plain(value: object) -> Any:
    """A `Move` or an `Ending` becomes its plain data, and a `datetime` its text."""
    return orjson.loads(orjson.dumps(value, methodcaller("to_dict")))
