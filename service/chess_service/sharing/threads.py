"""Keeps slow work off an event loop."""

import os
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Generic, TypeVar, cast

if TYPE_CHECKING:
    from gevent.queue import Queue as GeventQueue
    from gevent.threadpool import ThreadPool

_T = TypeVar("_T")

_POLL_S = 0.05


class Threads:
    """Under gevent, work moves to a real thread and other requests go on meanwhile.

    Under a threaded server it stays in the thread that asks, and has no supervision or timeout.
    """

    def __init__(self, size: int) -> None:
        self._size = size
        self._at_work = threading.Semaphore(size)
        # One for each niceness, which a thread can gain but never lose. They are made on first
        # use, since threads do not survive a fork.
        self._pools: dict[int, ThreadPool] = {}

    def run(
        self,
        work: Callable[[], _T],
        supervise: Callable[[], int] = lambda: 0,
        timeout_s: float | None = None,
    ) -> _T:
        """`supervise` is called at the start and then often, and gives the niceness to work at.

        After a `TimeoutError` the work may still be done.
        """
        if not _is_under_gevent():
            with self._at_work:
                return work()
        from gevent import Timeout, threadpool

        def in_thread() -> _T | Exception:
            thread.append(threading.get_native_id())
            _set_niceness(thread[0], niceness)
            try:
                return work()
            except Exception as error:  # the pool would print even an illegal move as a crash
                return error

        thread: list[int] = []
        niceness = first = supervise()
        if first not in self._pools:
            self._pools[first] = threadpool.ThreadPool(self._size)
        pool = self._pools[first]
        with Timeout(timeout_s, TimeoutError):
            running = pool.spawn(in_thread)
            running.wait(_POLL_S)
            while not running.ready():
                if (wanted := supervise()) > niceness and thread:
                    _set_niceness(thread[0], niceness := wanted)
                    self._retire(pool, first)
                running.wait(_POLL_S)
        outcome = cast("_T | Exception", running.get())
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    def _retire(self, pool: "ThreadPool", niceness: int) -> None:
        import gevent

        if self._pools.get(niceness) is pool:
            del self._pools[niceness]
            gevent.spawn(pool.join).link(lambda _: pool.kill())


class Channel(Generic[_T]):
    """Carries items in order, from any thread to the one that made it. `put` never waits."""

    def __init__(self) -> None:
        self.put: Callable[[_T], object]
        self._items: queue.SimpleQueue[_T] | GeventQueue[_T]
        if _is_under_gevent():
            import gevent.queue

            # Only the event loop's own thread may wake a greenlet.
            self._items, loop = gevent.queue.Queue(), gevent.get_hub().loop
            self.put = lambda item: loop.run_callback_threadsafe(partial(self._items.put, item))
        else:
            self._items = queue.SimpleQueue()
            self.put = self._items.put

    def get(self, timeout_s: float | None = None) -> _T | None:
        """None if nothing comes in that time."""
        try:
            return self._items.get(timeout=timeout_s)
        except queue.Empty:
            return None


def _is_under_gevent() -> bool:
    monkey = sys.modules.get("gevent.monkey")
    return bool(monkey and monkey.is_module_patched("threading"))


def _set_niceness(thread_id: int, niceness: int) -> None:
    if niceness and sys.platform == "linux":  # only there is niceness a thread's own
        with suppress(OSError):
            base = os.getpriority(os.PRIO_PROCESS, os.getpid())
            os.setpriority(os.PRIO_PROCESS, thread_id, base + niceness)
