"""Keeps slow work off an event loop."""

import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar, cast

if TYPE_CHECKING:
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
        monkey = sys.modules.get("gevent.monkey")
        if not (monkey and monkey.is_module_patched("threading")):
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


def _set_niceness(thread_id: int, niceness: int) -> None:
    if niceness and sys.platform == "linux":  # only there is niceness a thread's own
        with suppress(OSError):
            base = os.getpriority(os.PRIO_PROCESS, os.getpid())
            os.setpriority(os.PRIO_PROCESS, thread_id, base + niceness)
