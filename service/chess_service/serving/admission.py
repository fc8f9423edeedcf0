"""Admission control: slow work takes a place in its own lane, or is refused at once.

Nothing here is tied to one server. Under gevent, waiting yields to other requests and the work
moves to a real thread. Under a threaded server both happen in the request's own thread.
"""

import errno
import fcntl
import os
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from chess_service.operation import Effort
from chess_service.problems import Refusal
from chess_service.serving.settings import Settings

MAX_WAIT_S = 10.0
RETRY_AFTER_S = 1

# Each search in progress holds an engine of about 10 MiB, so these bound a worker's memory.
_HEAVY_THREADS = 2
_LIGHT_THREADS = 1
_LIGHT_PLACES = 64
_QUEUE_PER_SLOT = 3
_POLL_S = 0.004
# No higher: on a crowded host, a starved thread that holds the GIL would stall the event loop.
_SEARCH_NICENESS = 5

Work = Callable[[], Any]


class Busy(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "busy",
            "There is no room for more slow work. Try again in a moment.",
            {"Retry-After": str(RETRY_AFTER_S)},
        )


class Tickets:
    """A fixed number of permits, shared by all processes that have `lock_file` open.

    Each is a lock on one byte of the file, which the kernel frees if its holder dies. Such a lock
    does not exclude its own process; `_unused` does that.
    """

    def __init__(self, numbers: range, lock_file: int | None = None) -> None:
        self._unused = set(numbers)
        self._lock_file = lock_file
        self._mutex = threading.Lock()

    @contextmanager
    def held(self, deadline: float = 0) -> Iterator[None]:
        number = self.take(deadline)
        try:
            yield
        finally:
            self.give_back(number)

    def take(self, deadline: float) -> int:
        """Raises `Busy` if none is free by then."""
        while True:
            with self._mutex:
                for number in self._unused:
                    if self._lock(number, fcntl.LOCK_EX | fcntl.LOCK_NB):
                        self._unused.remove(number)
                        return number
            if time.monotonic() >= deadline:
                raise Busy
            time.sleep(_POLL_S)

    def give_back(self, number: int) -> None:
        with self._mutex:
            self._lock(number, fcntl.LOCK_UN)
            self._unused.add(number)

    def _lock(self, number: int, command: int) -> bool:
        try:
            if self._lock_file is not None:
                fcntl.lockf(self._lock_file, command, 1, number)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                raise
            return False
        return True


class Lane:
    """Admits as much work as it has places, and runs `threads` pieces of it at a time."""

    def __init__(self, places: Tickets, threads: int, niceness: int = 0) -> None:
        self._places = places
        self._threads = threads
        self._niceness = niceness
        self._turns = threading.Semaphore(threads)
        self._pool: Any = None  # made on first use, since threads do not survive a fork

    def run(self, work: Work) -> Any:
        deadline = time.monotonic() + MAX_WAIT_S
        with self._places.held():
            if not self._turns.acquire(timeout=MAX_WAIT_S):
                raise Busy
            try:
                return self._start(work, deadline)
            finally:
                self._turns.release()

    def _start(self, work: Work, deadline: float) -> Any:
        monkey = sys.modules.get("gevent.monkey")
        if not (monkey and monkey.is_module_patched("threading")):
            return work()
        if self._pool is None:
            from gevent.threadpool import ThreadPool

            self._pool = ThreadPool(self._threads)
        result, error = self._pool.apply(self._in_thread, (work,))
        if error:
            raise error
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

    def _start(self, work: Work, deadline: float) -> Any:
        # Whoever waits at the door is next, or a worker could keep a slot for its own queue.
        with self._door.held(deadline):
            slot = self._slots.take(deadline)
        try:
            return super()._start(work, deadline)
        finally:
            self._slots.give_back(slot)


def lanes(settings: Settings, lock_file: int | None = None) -> dict[Effort, Lane]:
    """One for each effort but the least, so that no kind of work queues behind a slower kind."""
    slots = settings.heavy_slots or max(settings.workers, 2)
    queue = _QUEUE_PER_SLOT * slots if settings.heavy_queue is None else settings.heavy_queue
    return {
        Effort.BULKY: Lane(Tickets(range(_LIGHT_PLACES)), _LIGHT_THREADS),
        Effort.BRIEF: Lane(Tickets(range(_LIGHT_PLACES)), _LIGHT_THREADS, _SEARCH_NICENESS // 2),
        Effort.HEAVY: HeavyLane(slots, queue, lock_file),
    }
