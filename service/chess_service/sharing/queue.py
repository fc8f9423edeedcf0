"""Requests wait here for a slot, and callers take turns."""

import math
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from chess_service.errors import Busy
from chess_service.sharing.callers import Caller
from chess_service.sharing.jobs import GAVE_WAY, Job
from chess_service.sharing.tickets import Slots, Tickets

# Of all who wait, one wakes this often at most, to look for its caller and for a free slot.
_POLL_S = 0.004
_MODEST_REQUESTS = 2
_NO_ROOM = "There is no room for more slow work. Try again in a moment."


@dataclass(slots=True, eq=False)
class _Turn:
    caller: Caller
    is_patient: bool
    decided: threading.Event | None = None  # only for a turn that has to wait
    is_running: bool = False
    slot: int | None = None  # None too while it runs in the spare one
    ticket: int | None = None


@dataclass(slots=True, kw_only=True)
class Queue:
    """The next free slot goes to the caller who has fewest, and among equals to each in turn.

    A request needs one of the `tickets` to wait. Where work takes seconds, one caller could keep
    all slots for that long, so a caller who has none may use a `spare` one.
    """

    slots: Slots
    tickets: Tickets
    has_spare: bool = False
    shortest_pause_s: float = 0.05  # too long where another worker can free a slot
    # The caller who was served longest ago is first.
    _waiting: dict[Caller, list[_Turn]] = field(default_factory=dict)
    _running: Counter[Caller] = field(default_factory=Counter)
    _in_spare: list[_Turn] = field(default_factory=list)
    _mutex: threading.Lock = field(default_factory=threading.Lock)

    @contextmanager
    def turn(self, job: Job, wait_s: float) -> Iterator[None]:
        """Raises `Busy` or `CallerGone`. A job that can wait for ever is never refused."""
        turn = _Turn(job.caller, is_patient=wait_s == math.inf)
        try:
            with self._mutex:
                self._waiting.setdefault(turn.caller, []).append(turn)
                self._start_turns()
                if not turn.is_running:
                    self._admit(turn)
            if turn.decided:
                self._wait(turn, job, time.monotonic() + wait_s)
            yield
        finally:
            with self._mutex:
                self._end(turn)
                self._start_turns()

    def is_swamped_by(self, caller: Caller) -> bool:
        return self._held_by(caller) > _MODEST_REQUESTS

    def _wait(self, turn: _Turn, job: Job, deadline: float) -> None:
        assert turn.decided
        while True:
            pause_s = max(_POLL_S * self._length(), self.shortest_pause_s)
            is_decided = turn.decided.wait(max(min(pause_s, deadline - time.monotonic()), 0))
            job.look_for_caller()
            job.check()
            if is_decided:
                break
            if time.monotonic() >= deadline:
                raise Busy(_NO_ROOM)
            with self._mutex:
                self._start_turns()
        if not turn.is_running:
            raise Busy(GAVE_WAY)

    def _admit(self, turn: _Turn) -> None:
        turn.decided = threading.Event()
        if turn.is_patient:
            return
        turn.ticket = self.tickets.take()
        if turn.ticket is not None:
            return
        holds = self._held_by(turn.caller) - 1
        rival = self._last_of_the_greediest(turn.caller)
        rival_holds = self._held_by(rival.caller) if rival else 0
        is_crowding = rival_holds > holds + 1
        is_newcomer = self._is_newcomer(turn.caller)
        if is_newcomer and not is_crowding and self._length() <= self.tickets.number:
            return  # other workers have the tickets, and this one cannot make their callers yield
        if not (rival and rival.decided and (is_crowding or (is_newcomer and not holds))):
            raise Busy(_NO_ROOM)
        turn.ticket, rival.ticket = rival.ticket, None
        self._stop_waiting(rival)
        rival.decided.set()

    def _start_turns(self) -> None:
        while self._waiting:
            slot = self.slots.take()
            if slot is not None and self._in_spare:
                self._in_spare.pop(0).slot = slot
            elif slot is not None:
                self._start(min(self._waiting, key=self._running.__getitem__)).slot = slot
            elif caller := self._next_for_the_spare():
                self._in_spare.append(self._start(caller))
            else:
                return
        self.slots.stop_asking()

    def _start(self, caller: Caller) -> _Turn:
        turn = self._waiting[caller][0]
        self._stop_waiting(turn)
        self._send_to_the_back(caller)
        self._running[caller] += 1
        self.slots.mark(caller)
        turn.is_running = True
        if turn.decided:
            turn.decided.set()
        return turn

    def _end(self, turn: _Turn) -> None:
        if not turn.is_running:
            if turn in self._waiting.get(turn.caller, ()):
                self._stop_waiting(turn)
            return
        if turn.slot is None:
            self._in_spare.remove(turn)
        else:
            self.slots.give_back(turn.slot)
        self._send_to_the_back(turn.caller)
        self._running[turn.caller] -= 1
        if not self._running[turn.caller]:
            del self._running[turn.caller]
            self.slots.unmark(turn.caller)

    def _stop_waiting(self, turn: _Turn) -> None:
        self._waiting[turn.caller].remove(turn)
        if not self._waiting[turn.caller]:
            del self._waiting[turn.caller]
        if turn.ticket is not None:
            self.tickets.give_back(turn.ticket)

    def _send_to_the_back(self, caller: Caller) -> None:
        if caller in self._waiting:
            self._waiting[caller] = self._waiting.pop(caller)

    def _next_for_the_spare(self) -> Caller | None:
        """A caller who took the spare, and then got another worker's slots, blocks nobody."""
        if not self.has_spare or self._running.total() > self.slots.most_here:
            return None
        if not all(self.slots.is_marked_elsewhere(turn.caller) for turn in self._in_spare):
            return None
        return next(filter(self._is_newcomer, self._waiting), None)

    def _is_newcomer(self, caller: Caller) -> bool:
        return (
            caller not in self._running
            and not self.is_swamped_by(caller)
            and not self.slots.is_marked_elsewhere(caller)
        )

    def _last_of_the_greediest(self, asker: Caller) -> _Turn | None:
        """Of the other callers' turns that may be refused."""
        rivals = sorted(self._waiting.keys() - {asker}, key=self._held_by, reverse=True)
        turns = (turn for rival in rivals for turn in reversed(self._waiting[rival]))
        return next((turn for turn in turns if not turn.is_patient), None)

    def _held_by(self, caller: Caller) -> int:
        return self._running[caller] + len(self._waiting.get(caller, ()))

    def _length(self) -> int:
        return sum(map(len, list(self._waiting.values())))
