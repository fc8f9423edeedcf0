"""What an operation has besides its members: its caller, and the server that hosts it."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager
from typing import TypeVar
from wsgiref.types import WSGIEnvironment

from werkzeug.datastructures import MIMEAccept
from werkzeug.http import parse_accept_header

from chess_service.errors import Busy
from chess_service.http.host import Host
from chess_service.sharing.jobs import Job
from chess_service.sharing.lanes import Effort

CLIENT = "chess.client"  # a server may put a `Client` under this WSGI key

_T = TypeVar("_T")


class Context(Job):
    """One request's. Whatever it asks of the host may raise `Busy`."""

    __slots__ = ("_environ", "_held", "host", "size")

    def __init__(self, host: Host, environ: WSGIEnvironment, searches: bool = False) -> None:
        super().__init__(host.callers.of(environ), environ.get(CLIENT), searches)
        self.host = host
        self.size = 0  # of the body or the query, in bytes
        self._environ = environ
        self._held: ExitStack | None = None

    @property
    def held(self) -> ExitStack:
        """What the request has until `close`. Most requests need nothing."""
        if self._held is None:
            self._held = ExitStack()
            self._held.callback(self.free_memory)
        return self._held

    def close(self) -> None:
        if self._held:
            self._held.close()

    def hold_memory(self, size: int, common: Hashable = None) -> None:
        """Counts that many bytes against the host's, and only once if several have them."""
        _ = self.held
        with self._counting_refusal("memory"):
            self.check()
            self.host.memory.take(self, size, common)

    def free_memory(self) -> None:
        self.host.memory.give_back(self)

    def hold_stream(self) -> None:
        with self._counting_refusal("streams"):
            self.host.streams.take(self, 1)
        self.held.callback(self.host.streams.give_back, self)

    def begin(self, effort: Effort) -> None:
        """Comes before the first step of the request's work."""
        if effort is Effort.INSTANT:
            return
        with self._counting_refusal(effort.name.lower()):
            self.held.enter_context(self.host.lanes[effort].begin(self))

    def run(self, effort: Effort, work: Callable[[], _T], is_patient: bool = False) -> _T:
        """Does `work` in the lane of that effort. A patient request waits however full that is."""
        if effort is Effort.INSTANT:
            return work()
        with self._counting_refusal(effort.name.lower()):
            return self.host.lanes[effort].run(self, work, is_patient)

    def prefers(self, media_type: str, to: str) -> bool:
        """Whether the `Accept` header ranks `media_type` above the one that is usual."""
        accepted = parse_accept_header(self._environ.get("HTTP_ACCEPT"), MIMEAccept)
        return accepted.best_match([to, media_type]) == media_type

    @contextmanager
    def _counting_refusal(self, limit: str) -> Iterator[None]:
        try:
            yield
        except Busy as refusal:
            self.host.meter.count_refusal(refusal.limit or limit)
            raise
