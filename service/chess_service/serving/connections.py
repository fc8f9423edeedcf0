"""A worker's connections, by caller. No caller can keep the rest out, or keep them waiting."""

import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from operator import attrgetter

import gevent
from gevent.lock import Semaphore

from chess_service.serving.connection import Connection
from chess_service.sharing.callers import Caller

_REQUESTS_PER_ROUND = 16
_ROUND_S = 0.005
_NO_TIME_S = 1e-6  # unlike no pause at all, it has the event loop look at every socket first


@dataclass(slots=True)
class _Holding:
    connections: dict[Connection, None] = field(default_factory=dict)  # least recently used first
    requests_left: int = 0
    round_ends: float = 0
    gate: Semaphore = field(default_factory=Semaphore)


class Connections:
    def __init__(self, most: int) -> None:
        self._room = most
        self._holdings: dict[Caller, _Holding] = {}

    def __iter__(self) -> Iterator[Connection]:
        return iter([each for holding in self._holdings.values() for each in holding.connections])

    def add(self, connection: Connection) -> None:
        """Never refuses it: behind a proxy, only its request will say whose it is."""
        if not self._room:
            self._close_one()
        self._room -= 1
        if connection.caller not in self._holdings:
            self._holdings[connection.caller] = _Holding()
        self._holdings[connection.caller].connections[connection] = None

    def remove(self, connection: Connection) -> None:
        holding = self._holdings.get(connection.caller)
        if holding and connection in holding.connections:
            self._room += 1
            del holding.connections[connection]
            if not holding.connections:
                del self._holdings[connection.caller]

    def take_turn(self, connection: Connection, caller: Caller) -> None:
        """Comes before each request, and makes the connection that caller's.

        The event loop serves connections in turn, which favours a caller who has thousands. So
        each caller gets only a few requests into one round.
        """
        if connection.is_closed:
            return
        self.remove(connection)
        connection.caller = caller
        self.add(connection)
        holding = self._holdings[caller]
        if len(holding.connections) > 1:
            with holding.gate:
                if not holding.requests_left or time.monotonic() > holding.round_ends:
                    gevent.sleep(_NO_TIME_S)
                    holding.requests_left = _REQUESTS_PER_ROUND
                    holding.round_ends = time.monotonic() + _ROUND_S
                holding.requests_left -= 1

    def _close_one(self) -> None:
        largest = max(self._holdings.values(), key=lambda holding: len(holding.connections))
        cheapest = min(largest.connections, key=attrgetter("stage"))
        self.remove(cheapest)
        cheapest.close()
