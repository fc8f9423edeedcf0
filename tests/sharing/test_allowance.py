import pytest

from chess_service.errors import Busy
from chess_service.sharing.allowance import Allowance
from chess_service.sharing.callers import Caller
from chess_service.sharing.jobs import Job


def holder(allowance, caller, size, common=None):
    job = Job(Caller(caller))
    allowance.take(job, size, common)
    return job


def ousted(*jobs):
    return [job.stop.requested for job in jobs]


def test_a_lone_caller_gets_all_of_it_and_no_more():
    allowance = Allowance(10, "Full.")
    first = holder(allowance, "alone", 4)
    allowance.take(first, 6)
    with pytest.raises(Busy, match="Full"):
        holder(allowance, "alone", 1)
    allowance.give_back(first)
    assert ousted(first, holder(allowance, "alone", 10)) == [False, False]


def test_the_caller_with_most_gives_way_until_both_have_as_much():
    allowance = Allowance(5, "Full.")
    modest = holder(allowance, "modest", 1)
    greedy = [holder(allowance, "greedy", 1) for _ in range(4)]
    late = [holder(allowance, "late", 1) for _ in range(2)]
    for caller in ("greedy", "late"):
        with pytest.raises(Busy):
            holder(allowance, caller, 1)
    assert ousted(*greedy, modest, *late) == [True, True] + [False] * 5
    allowance.give_back(greedy[0])  # which it no longer has
    with pytest.raises(Busy):
        holder(allowance, "late", 1)


def test_what_several_have_in_common_counts_until_the_last_is_done():
    allowance = Allowance(10, "Full.")
    first, last = (holder(allowance, "alone", 10, "event") for _ in range(2))
    allowance.give_back(first)
    with pytest.raises(Busy):
        holder(allowance, "alone", 1)
    allowance.give_back(last)
    holder(allowance, "alone", 10)
