"""What a route is, apart from Flask. The blueprint, batches and OpenAPI all work from this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from marshmallow import Schema

from chess_service.schemas.requests import Members, Request

MIB = 1 << 20


class Effort(Enum):
    """How long a request's work can take, which decides where and whether it runs."""

    INSTANT = auto()  # a few milliseconds at most
    BULKY = auto()  # instant but for the size of the request
    BRIEF = auto()  # tens of milliseconds
    HEAVY = auto()  # seconds


@dataclass(frozen=True, kw_only=True)
class Operation:
    """`answer` takes the loaded request and gives plain data. Its docstring documents the route.

    `path` has its parameters in braces. `reply` is a schema for JSON, or the media type of the text
    that `answer` gives. `errors` are the codes beyond those that any request can get. With
    `file_member`, a body that is not JSON is loaded as that member's bytes.
    """

    path: str
    answer: Callable[[Members], Any]
    request: Request
    reply: type[Schema] | str
    example: Members
    methods: tuple[str, ...] = ("POST",)
    errors: tuple[str, ...] = ()
    effort: Callable[[Members], Effort] = field(default=lambda members: Effort.INSTANT)
    max_body_bytes: int = MIB
    file_member: str | None = None

    @property
    def name(self) -> str:
        return self.answer.__name__
