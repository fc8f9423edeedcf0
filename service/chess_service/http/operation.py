"""What a route is, apart from Flask. The views, batches and OpenAPI all work from this."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from marshmallow import Schema

from chess_service.http.context import Context
from chess_service.http.request_fields import Members, Request
from chess_service.sharing.lanes import Effort

MIB = 1 << 20
# Up to this size a request takes a few milliseconds at most. It holds 1,000 plies.
INSTANT_BYTES = 8 * 1024
# Writing out each ply costs several times as much as replaying it.
PLIES_WEIGHT = 4

# Up to this size, a few tenths of a second.
_BULKY_BYTES = 256 * 1024


@dataclass(frozen=True, kw_only=True)
class Operation:
    """`answer` gives plain data or a `Stream`, and its docstring documents the route.

    `path` has its parameters in braces. `path_parameters` describes them, and they become members.
    Without a `request`, whatever is sent is ignored. `requires` may refuse before it is read.
    `reply` is a schema for JSON, or the media type of what `answer` gives. `errors` are the codes
    beyond those that any request can get. With `file_member`, a body that is not JSON is loaded as
    that member's bytes, and the other members may be in the query. An operation that
    `paces_itself` leaves all slow work to its stream or to `Context.run`.

    Generated clients are organised by `tag`, so a released route keeps its own. It defaults to
    the name of the module of `answer`.
    """

    path: str
    answer: Callable[[Members, Context], Any]
    path_parameters: dict[str, str] = field(default_factory=dict)
    requires: Callable[[Context], object] | None = None
    request: Request | None = None
    reply: type[Schema] | str
    also_events: bool = False  # whether a caller may ask for server-sent events instead
    status: int = 200
    example: Members = field(default_factory=dict)
    methods: tuple[str, ...] = ("POST",)
    errors: tuple[str, ...] = ()
    effort: Callable[[Members], Effort] = field(default=lambda members: Effort.INSTANT)
    paces_itself: bool = False
    max_body_bytes: int = MIB
    file_member: str | None = None
    tag: str | None = None

    @property
    def name(self) -> str:
        return self.answer.__name__

    @property
    def searches(self) -> bool:
        return self.path.startswith("/v1/ai/") and "POST" in self.methods

    def effort_of(self, members: Members, size: int) -> Effort:
        """Any route is slow if the game is long enough."""
        if self.paces_itself:
            return Effort.INSTANT
        if effort_of_size(size) is Effort.HEAVY:
            return Effort.HEAVY
        effort = self.effort(members)
        weight = size * PLIES_WEIGHT if members.get("plies") else size
        return Effort.BULKY if effort is Effort.INSTANT and weight > INSTANT_BYTES else effort


def effort_of_size(size: int) -> Effort:
    """Of replaying a game that takes that many bytes."""
    if size > _BULKY_BYTES:
        return Effort.HEAVY
    return Effort.BULKY if size > INSTANT_BYTES else Effort.INSTANT
