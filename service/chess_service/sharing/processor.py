"""Shares the processor among callers, by the niceness of the threads that work for them."""

import mmap
import time

from chess_service.sharing.jobs import Job

_COMPANY_LASTS_S = 60
_LAST_CALLER, _COMPANY_UNTIL = range(2)

# Only a search, or another process, may be made very nice. Any other starved thread would hold
# the GIL, and so stall the event loop.
_LONE = 5  # so that the same caller's quick requests go first
_MODEST = 1
_SWAMPING, _SWAMPING_WITH_GIL = 12, 5


class Processor:
    """Workers that inherit it know when another of them has a second caller."""

    def __init__(self) -> None:
        self._shared = memoryview(mmap.mmap(-1, 16)).cast("q")

    def note(self, job: Job) -> None:
        if self._shared[_LAST_CALLER] not in (0, job.caller.number):
            self._shared[_COMPANY_UNTIL] = int(time.monotonic()) + _COMPANY_LASTS_S
        self._shared[_LAST_CALLER] = job.caller.number

    def niceness(self, is_swamping: bool, needs_gil: bool) -> int:
        if time.monotonic() >= self._shared[_COMPANY_UNTIL]:
            return 0 if needs_gil else _LONE
        if is_swamping:
            return _SWAMPING_WITH_GIL if needs_gil else _SWAMPING
        return 0 if needs_gil else _MODEST
