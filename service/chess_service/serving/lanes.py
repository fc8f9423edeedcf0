"""Admission control: slow work takes a place in its own lane, or is refused at once.

Nothing here is tied to one server. Under gevent, waiting yields to other requests and the work
moves to a real thread. Under a threaded server both happen in the request's own thread.
"""

import math
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any

from chess_service.http.context import Context, Effort, Runner, Work
from chess_service.http.problems import Busy
from chess_service.serving.tickets import Tickets
from chess_service.settings import Settings

MAX_WAIT_S = 10.0
MAX_REVIEW_WAIT_S = 25.0  # a proxy commonly gives up on a silent reply after 30

# Each search in progress holds an engine of about 8 MiB, so these bound a worker's memory.
_HEAVY_THREADS = 2
_LIGHT_THREADS = 1
_LIGHT_PLACES = 64
_REVIEW_PLACES = 16
_REVIEWS_BEGUN = 2  # each holds an engine of 4 MiB from its first step to its last
_QUEUE_PER_SLOT = 3
_TICKET_POLL_S = 0.004
_CALLER_POLL_S = 0.05
# No higher: on a crowded host, a starved thread that holds the GIL would stall the event loop.
_SEARCH_NICENESS = 5
_NO_ROOM = "There is no room for more slow work. Try again in a moment."


class _Wait:
    """One request's patience, which ends at a deadline or when its caller goes."""

    def __init__(self, context: Context, seconds: float) -> None:
        self.context = context
        self.deadline = time.monotonic() + seconds

    def check(self) -> None:
        self.context.look_for_caller()
        self.context.require_caller()
        if time.monotonic() >= self.deadline:
            raise Busy(_NO_ROOM)

    def for_ticket(self, tickets: Tickets) -> int:
        while (number := tickets.take()) is None:
            self.check()
            time.sleep(_TICKET_POLL_S)
        return number


class Lane:
    """Admits as many requests as it has places, and runs `threads` pieces of work at a time."""

    def __init__(self, places: Tickets, threads: int, niceness: int = 0) -> None:
        self._places = places
        self._threads = threads
        self._niceness = niceness
        self._line: deque[threading.Event] = deque()  # those at its head are running
        self._mutex = threading.Lock()
        self._pool: Any = None  # made on first use, since threads do not survive a fork

    @contextmanager
    def place(self, context: Context, patient: bool = False) -> Iterator[Runner]:
        """Each piece of work queues anew, so a stream lets others in between its pieces."""
        if (number := self._places.take()) is None:
            raise Busy(_NO_ROOM)
        wait = _Wait(context, math.inf if patient else MAX_WAIT_S)

        def run(work: Work) -> Any:
            with self._turn(wait):
                return self._start(work, wait)

        try:
            yield run
        finally:
            self._places.give_back(number)

    @contextmanager
    def _turn(self, wait: _Wait) -> Iterator[None]:
        turn = threading.Event()
        try:
            with self._mutex:
                self._line.append(turn)
                self._call_those_at_the_head()
            while not turn.wait(_CALLER_POLL_S):
                wait.check()
            yield
        finally:
            with self._mutex:
                self._line.remove(turn)
                self._call_those_at_the_head()

    def _call_those_at_the_head(self) -> None:
        for turn in islice(self._line, self._threads):
            turn.set()

    def _start(self, work: Work, wait: _Wait) -> Any:
        monkey = sys.modules.get("gevent.monkey")
        if not (monkey and monkey.is_module_patched("threading")):
            return work()
        if self._pool is None:
            from gevent.threadpool import ThreadPool

            self._pool = ThreadPool(self._threads)
        running = self._pool.spawn(self._in_thread, work)
        while not running.wait(_CALLER_POLL_S):
            wait.context.look_for_caller()
        result, error = running.get()
        if error:
            raise error
        wait.context.require_caller()
        return result

    def _in_thread(self, work: Work) -> tuple[Any, Exception | None]:
        # Only on Linux is niceness a thread's own. It lets the event loop have a core at once.
        if self._niceness and sys.platform == "linux":
            with suppress(OSError):
                base = os.getpriority(os.PRIO_PROCESS, os.getpid())
                os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), base + self._niceness)
        try:
            return work(), None
        except Exception as error:  # the pool would print even an illegal move as a crash
            return None, error


class HeavyLane(Lane):
    """Its places and slots belong to the whole server, however connections fall among workers."""

    def __init__(self, slots: int, queue: int, lock_file: int | None) -> None:
        self._door = Tickets(range(1), lock_file)
        self._slots = Tickets(range(1, 1 + slots), lock_file)
        places = Tickets(range(1 + slots, 1 + 2 * slots + queue), lock_file)
        super().__init__(places, _HEAVY_THREADS, _SEARCH_NICENESS)

    def _start(self, work: Work, wait: _Wait) -> Any:
        # Whoever waits at the door is next, or a worker could keep a slot for its own queue.
        door = wait.for_ticket(self._door)
        try:
            slot = wait.for_ticket(self._slots)
        finally:
            self._door.give_back(door)
        try:
            return super()._start(work, wait)
        finally:
            self._slots.give_back(slot)


class PictureLane(Lane):
    """Its work only waits for another process, so it stays in the request's own thread."""

    def _start(self, work: Work, wait: _Wait) -> Any:
        return work()


class ReviewLane(Lane):
    """A few reviews take turns step by step, so that a long game does not hold up a short one."""

    def __init__(self) -> None:
        super().__init__(Tickets(range(_REVIEW_PLACES)), _LIGHT_THREADS, _SEARCH_NICENESS)
        self._begun = Lane(Tickets(range(0)), _REVIEWS_BEGUN)  # only its line is used

    @contextmanager
    def place(self, context: Context, patient: bool = False) -> Iterator[Runner]:
        with (
            super().place(context, patient) as run,
            self._begun._turn(_Wait(context, MAX_REVIEW_WAIT_S)),
        ):
            yield run


def lanes(settings: Settings, lock_file: int | None = None) -> dict[Effort, Lane]:
    """One for each effort but the least, so that no kind of work queues behind a slower kind."""
    slots = settings.heavy_slots or max(settings.workers, 2)
    queue = _QUEUE_PER_SLOT * slots if settings.heavy_queue is None else settings.heavy_queue
    return {
        Effort.BULKY: Lane(Tickets(range(_LIGHT_PLACES)), _LIGHT_THREADS),
        Effort.BRIEF: Lane(Tickets(range(_LIGHT_PLACES)), _LIGHT_THREADS, _SEARCH_NICENESS // 2),
        Effort.PICTURE: PictureLane(Tickets(range(_LIGHT_PLACES)), _LIGHT_THREADS),
        Effort.REVIEW: ReviewLane(),
        Effort.HEAVY: HeavyLane(slots, queue, lock_file),
    }
