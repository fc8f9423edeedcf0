import math
import multiprocessing
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from chess_service.errors import Busy
from chess_service.sharing.callers import Caller
from chess_service.sharing.jobs import CallerGone, Job
from chess_service.sharing.queue import Queue
from chess_service.sharing.tickets import LockFile, Slots, Tickets
from support.servers import wait_for


def queue_of(slots, waiting, has_spare=False):
    file = LockFile()
    return Queue(
        slots=Slots(slots, slots, file), tickets=Tickets(waiting, file), has_spare=has_spare
    )


def turn(queue, caller, wait_s=0, client=None):
    return queue.turn(Job(Caller(caller), client), wait_s)


def serve(queue, callers, wait_s=60):
    """They arrive in order while the first letter's work runs. Gives who was served, in order."""
    served = []

    def request(name):
        with turn(queue, name[0], wait_s):
            served.append(name)

    with ThreadPoolExecutor(len(callers)) as pool, turn(queue, callers[0][0]):
        requests = []
        for count, name in enumerate(callers, 1):
            requests.append(pool.submit(request, name))
            wait_for(lambda n=count: queue._length() + sum(r.done() for r in requests) == n)
    assert {type(each.exception()) for each in requests} <= {type(None), Busy}
    return " ".join(served)


def test_callers_take_turns():
    order = serve(queue_of(1, 9), ["a1", "a2", "a3", "b1", "b2", "c1"])
    assert order == "b1 c1 a1 b2 a2 a3"


def test_a_lone_caller_fills_the_queue_and_is_then_refused():
    assert serve(queue_of(1, 2), ["a1", "a2", "a3"]) == "a1 a2"


def test_the_latest_request_of_the_caller_with_most_gives_way():
    assert serve(queue_of(1, 3), ["a1", "a2", "a3", "b1", "c1", "a4"]) == "b1 c1 a1"


def test_a_patient_request_needs_no_room_and_never_gives_way():
    assert serve(queue_of(1, 0), ["a1", "a2", "b1"], math.inf) == "b1 a1 a2"


def test_waiting_ends_at_a_deadline_or_with_the_caller_and_leaks_nothing():
    queue, gone = queue_of(1, 1), SimpleNamespace(has_hung_up=lambda: True)
    for _ in range(3):
        with turn(queue, "a"):
            with pytest.raises(Busy), turn(queue, "a", 0.01):
                pass
            with pytest.raises(CallerGone), turn(queue, "a", 60, gone):
                pass


def test_only_a_caller_without_a_slot_gets_the_spare_one_and_only_until_another_is_free():
    queue = queue_of(2, 0, has_spare=True)
    with ExitStack() as first, turn(queue, "greedy"):
        first.enter_context(turn(queue, "greedy"))
        with pytest.raises(Busy), turn(queue, "greedy"):
            pass
        with turn(queue, "newcomer"):
            with pytest.raises(Busy), turn(queue, "third"):
                pass
            first.close()
            with pytest.raises(Busy), turn(queue, "greedy"):
                pass
            with turn(queue, "third"):
                pass


def test_a_caller_in_the_spare_slot_who_then_gets_another_workers_slots_blocks_no_newcomer(
    tmp_path,
):
    def other_worker():
        for caller in ("visitor", "greedy"):
            with turn(queue, caller), turn(queue, caller):
                there.send(caller)
                there.recv()

    forking = multiprocessing.get_context("fork")
    here, there = forking.Pipe()
    with (tmp_path / "locks").open("w+b") as locks:
        file = LockFile(locks.fileno())
        queue = Queue(slots=Slots(2, 2, file), tickets=Tickets(0, file), has_spare=True)
        worker = forking.Process(target=other_worker, daemon=True)
        worker.start()
        assert here.recv() == "visitor"
        with turn(queue, "greedy"):
            with pytest.raises(Busy), turn(queue, "newcomer"):
                pass
            here.send("next")
            assert here.recv() == "greedy"
            with turn(queue, "newcomer"), pytest.raises(Busy), turn(queue, "third"):
                pass
        here.send("done")
        worker.join()
