"""What an operation has besides its members: its caller, and the server that hosts it."""

from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, TypeVar
from wsgiref.types import WSGIEnvironment

from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from chess_ai import Stop
from chess_service.http.request_fields import Members
from chess_service.pictures import png

if TYPE_CHECKING:
    from chess_service.rooms.keeper import Keeper

# A server may put a function under this WSGI key that says whether the client has hung up.
HUNG_UP = "chess.hung_up"

_T = TypeVar("_T")

Work = Callable[[], Any]
# Does one piece of work when its turn has come, and gives the result.
Runner = Callable[[Work], Any]


class Effort(Enum):
    """How long a request's work can take, which decides where and whether it runs."""

    INSTANT = auto()  # a few milliseconds at most
    BULKY = auto()  # instant but for the size of the request
    BRIEF = auto()  # tens of milliseconds
    HEAVY = auto()  # seconds
    REVIEW = auto()  # seconds in all, in steps of tens of milliseconds
    PICTURE = auto()  # tenths of a second, spent in `Host.rasterise`


class CallerGone(Exception):
    """Nobody is waiting for the reply any more."""


class Host:
    """What a server gives to all requests. This one has no limits, as suits a mounted blueprint."""

    needs_key = False  # whether `/v1` is closed to a caller without an API key

    def __init__(self, rooms: "Keeper | None" = None) -> None:
        self.rooms = rooms

    def place(
        self, effort: Effort, context: "Context", patient: bool = False
    ) -> AbstractContextManager[Runner]:
        """A place among the work of that effort. Raises `Busy` if there is none.

        The runner raises `Busy` too after a long wait, unless the request is `patient`.
        """
        return nullcontext(lambda work: work())

    def memory(self, size: int) -> AbstractContextManager[None]:
        """Leave to hold that many bytes. Raises `Busy` if too many are held."""
        return nullcontext()

    def rasterise(self, svg: str) -> bytes:
        """The drawing as a PNG."""
        return png.rasterise(svg)

    def count_answer(self, path: str, members: Members) -> None:
        """Is told of each request that was answered without an error."""


class Context:
    """One request's. `stop` is requested once its caller has gone, and ends a search."""

    __slots__ = ("_environ", "held", "host", "size", "stop")

    def __init__(self, host: Host, environ: WSGIEnvironment) -> None:
        self.host = host
        self.stop = Stop()
        self.size = 0  # of the body or the query, in bytes
        self.held = ExitStack()  # closed when the reply has been handed over
        self._environ = environ

    def hold(self, size: int) -> None:
        """Counts that many bytes against the host's memory until the request ends."""
        self.held.enter_context(self.host.memory(size))

    def run(self, effort: Effort, work: Callable[[], _T]) -> _T:
        """Does `work` where the host does work of that effort. Raises `Busy`."""
        if effort is Effort.INSTANT:
            return work()
        with self.host.place(effort, self) as run:
            result: _T = run(work)
        return result

    def prefers(self, media_type: str, to: str) -> bool:
        """Whether the `Accept` header ranks `media_type` above the one that is usual."""
        accepted = parse_accept_header(self._environ.get("HTTP_ACCEPT"), MIMEAccept)
        return accepted.best_match([to, media_type]) == media_type

    def look_for_caller(self) -> None:
        """Asks the server, which only the thread that handles the request may do."""
        hung_up = self._environ.get(HUNG_UP)
        if hung_up and hung_up():
            self.stop.request()

    def require_caller(self) -> None:
        """Raises `CallerGone` if the last look found that. Any thread may call it."""
        if self.stop.requested:
            raise CallerGone
