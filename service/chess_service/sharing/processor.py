"""Shares the processor among callers, by the niceness of the threads that work for them."""

import mmap
import time

from chess_service.sharing.jobs import Job

_COMPANY_LASTS_S = 60
_LAST_CALLER, _COMPANY_UNTIL = range(2)

# Only a search may be made very nice. Any other starved thread would hold the GIL, and so stall
# the event loop.
_LONE_SEARCH = 5  # so that the same caller's quick requests go first
_MODEST_SEARCH = 1
_SWAMPING_SEARCH, _SWAMPING_OTHER = 12, 5


class Processor:
    """Workers that inherit it know when another of them has a second caller."""

    def __init__(self) -> None:
        self._shared = memoryview(mmap.mmap(-1, 16)).cast("q")

    def note(self, job: Job) -> None:
        if self._shared[_LAST_CALLER] not in (0, job.caller.number):
            self._shared[_COMPANY_UNTIL] = int(time.monotonic()) + _COMPANY_LASTS_S
        self._shared[_LAST_CALLER] = job.caller.number

    def niceness(self, job: Job, is_swamping: bool) -> int:
        if time.monotonic() >= self._shared[_COMPANY_UNTIL]:
            return _LONE_SEARCH if job.searches else 0
        if is_swamping:
            return _SWAMPING_SEARCH if job.searches else _SWAMPING_OTHER
        return _MODEST_SEARCH if job.searches else 0
