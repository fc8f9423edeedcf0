"""What a route is, apart from Flask. The views, batches and OpenAPI all work from this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from chess_service.http.context import Context
from chess_service.http.costs import MIB
from chess_service.http.relay import Send
from chess_service.http.request_fields import Members, Request


@dataclass(frozen=True, kw_only=True)
class Operation:
    """`answer` gives plain data or a `Stream`, and its docstring documents the route.

    `path` has its parameters in braces. `path_parameters` describes them, and they become members.
    Without a `request`, whatever is sent is ignored. `requires` may refuse before it is read.
    `reply` declares the JSON, or the media type of what `answer` gives. `errors` are the codes
    beyond those that any request can get. The text of a `file_member` comes in blocks, and a body
    that is not JSON gives that member's bytes, with its `charset` as `encoding` and the other
    members in the query. `costs.py` gives its lane.

    For a caller who asks for events, `answer_live` takes the place of `answer`. It runs once,
    sends each event as it happens, and returns the last.

    Generated clients are organised by `tag`, which defaults to the name of the module of `answer`.
    """

    path: str
    answer: Callable[[Members, Context], Any]
    path_parameters: dict[str, str] = field(default_factory=dict)
    requires: Callable[[Context], object] | None = None
    request: Request | None = None
    reply: type | str
    also_events: bool = False  # whether a caller may ask for server-sent events instead
    answer_live: Callable[[Members, Context, Send], bytes] | None = None
    status: int = 200
    example: Members = field(default_factory=dict)
    methods: tuple[str, ...] = ("POST",)
    errors: tuple[str, ...] = ()
    max_body_bytes: int = MIB
    file_member: str | None = None
    tag: str | None = None

    @property
    def name(self) -> str:
        return self.answer.__name__

    @cached_property
    def searches(self) -> bool:
        return self.path.startswith("/v1/ai/") and "POST" in self.methods
