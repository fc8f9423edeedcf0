"""A request in progress, as the things that it holds see it."""

from collections.abc import Callable
from typing import Protocol

from chess_ai import Stop
from chess_service.errors import Busy
from chess_service.sharing.callers import Caller

GAVE_WAY = "This caller holds the most of something that has run out. Try again in a moment."


class CallerGone(Exception):
    """Nobody is waiting for the reply any more."""


class Client(Protocol):
    """What a server can do with a request's connection beyond WSGI."""

    def has_hung_up(self) -> bool:
        """Never waits."""

    def give_way(self) -> None:
        """Waits for the client no longer, and closes the connection after this request."""


class Job:
    """`stop` is requested once its caller has gone or it has had to give way."""

    __slots__ = ("_client", "_has_given_way", "caller", "on_giving_way", "searches", "stop")

    def __init__(
        self, caller: Caller, client: Client | None = None, searches: bool = False
    ) -> None:
        self.caller = caller
        self.searches = searches  # whether its work is mostly a search, which needs no GIL
        self.stop = Stop()
        self.on_giving_way: Callable[[], None] | None = None  # ends a wait of the job's own
        self._client = client
        self._has_given_way = False

    def give_way(self) -> None:
        """Ends the job, for another caller who needs what it holds."""
        self._has_given_way = True
        self.stop.request()
        if self.on_giving_way:
            self.on_giving_way()
        if self._client:
            self._client.give_way()

    def look_for_caller(self) -> None:
        """Asks the server, which the real threads that do a lane's work may not do."""
        if self._client and not self.stop.requested and self._client.has_hung_up():
            self.stop.request()

    def check(self) -> None:
        """Raises `Busy` or `CallerGone` if the job should end. Any thread may call it."""
        if self.stop.requested:
            raise Busy(GAVE_WAY) if self._has_given_way else CallerGone
