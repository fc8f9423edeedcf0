"""Each kind of slow work has a lane, so that none queues behind a slower kind."""

import math
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from typing import TypeVar

from chess_service.settings import Settings
from chess_service.sharing.jobs import Job
from chess_service.sharing.processor import Processor
from chess_service.sharing.queue import Queue
from chess_service.sharing.threads import Threads
from chess_service.sharing.tickets import LockFile, Slots, Tickets

_T = TypeVar("_T")

MAX_WAIT_S = 10.0
MAX_REVIEW_WAIT_S = 20.0  # as long as a search can be silent: its wait, and its own ten seconds

# With the spare one, these bound a worker's memory: a search holds 8 MiB, and a review 4 MiB.
_HEAVY_AT_ONCE = 2
_REVIEWS_AT_ONCE = 2
_QUEUE_PER_SLOT = 3
_LIGHT_QUEUE = 63
_REVIEW_QUEUE = 14
_STORE_AT_ONCE, _STORE_QUEUE, _STORE_WAIT_S = 16, 1024, 2


class Effort(Enum):
    """How long a request's work can take, which decides where and whether it runs."""

    INSTANT = auto()  # a few milliseconds at most
    BULKY = auto()  # instant but for the size of the request
    BRIEF = auto()  # tens of milliseconds
    HEAVY = auto()  # seconds
    REVIEW = auto()  # seconds in all, in steps of tens of milliseconds
    PICTURE = auto()  # tenths of a second, spent waiting for another process
    STORE = auto()  # milliseconds, spent waiting for the store of rooms


@dataclass(frozen=True, slots=True)
class Lane:
    processor: Processor
    queue: Queue
    threads: Threads | None = None  # work that only waits stays in the request's own thread
    wait_s: float = MAX_WAIT_S
    gate: Queue | None = None  # for work that holds memory between its steps

    def begin(self, job: Job) -> AbstractContextManager[None]:
        """Lasts from the first step of some work to its last."""
        return self.gate.turn(job, MAX_REVIEW_WAIT_S) if self.gate else nullcontext()

    def run(self, job: Job, work: Callable[[], _T], is_patient: bool = False) -> _T:
        """Each step queues anew, so that long work lets others in between its steps."""
        self.processor.note(job)
        with self.queue.turn(job, math.inf if is_patient else self.wait_s):
            result = (
                self.threads.run(work, lambda: self._supervise(job)) if self.threads else work()
            )
        job.check()
        return result

    def niceness(self, job: Job) -> int:
        """For the thread or the process that does the job's work."""
        is_swamping = (self.gate or self.queue).is_swamped_by(job.caller)
        return self.processor.niceness(is_swamping, bool(self.threads) and not job.searches)

    def _supervise(self, job: Job) -> int:
        job.look_for_caller()
        return self.niceness(job)


def lanes(settings: Settings, lock_file: int | None = None) -> dict[Effort, Lane]:
    """The heavy lane belongs to the whole server, however connections fall among its workers."""
    slots = settings.heavy_slots or max(settings.workers, 2)
    waiting = _QUEUE_PER_SLOT * slots if settings.heavy_queue is None else settings.heavy_queue
    shared = LockFile(lock_file)
    heavy = Queue(
        slots=Slots(slots, _HEAVY_AT_ONCE, shared),
        tickets=Tickets(waiting, shared),
        has_spare=True,
        shortest_pause_s=0,
    )
    reviews = _own_queue(_REVIEWS_AT_ONCE, _REVIEW_QUEUE, has_spare=True)
    lane = partial(Lane, Processor())
    return {
        Effort.BULKY: lane(_own_queue(), Threads(1)),
        Effort.BRIEF: lane(_own_queue(), Threads(1)),
        Effort.PICTURE: lane(_own_queue()),
        Effort.STORE: lane(_own_queue(_STORE_AT_ONCE, _STORE_QUEUE), wait_s=_STORE_WAIT_S),
        Effort.REVIEW: lane(_own_queue(), Threads(1), gate=reviews),
        Effort.HEAVY: lane(heavy, Threads(_HEAVY_AT_ONCE + 1)),
    }


def _own_queue(slots: int = 1, waiting: int = _LIGHT_QUEUE, has_spare: bool = False) -> Queue:
    own = LockFile()
    return Queue(slots=Slots(slots, slots, own), tickets=Tickets(waiting, own), has_spare=has_spare)
