import asyncio
import copy
import pickle
import threading

import pytest

from chess_ai import Stop, analyse, review_game, review_game_in_steps, run_async
from chess_rules import Game, GameOver

MATED = Game(moves="f3 e5 g4 Qh4")


class Search:
    """An analysis that would take ten seconds."""

    def __init__(self):
        self.started, self.stop, self.result = threading.Event(), None, None

    def __call__(self, stop):
        self.stop = stop
        self.started.set()
        self.result = analyse(Game(), max_time_ms=10_000, stop=stop)
        return self.result

    async def begin(self, **options):
        task = asyncio.create_task(run_async(self, **options))
        await asyncio.to_thread(self.started.wait)
        return task


def test_results_and_errors_reach_the_caller():
    assert asyncio.run(run_async(analyse, MATED.undo(), depth=2))[0].move.san == "Qh4#"
    with pytest.raises(GameOver):
        asyncio.run(run_async(analyse, MATED))


def test_steps_come_as_a_list():
    assert asyncio.run(run_async(review_game_in_steps, MATED))[-1] == review_game(MATED)


def test_cancelling_stops_that_search_alone_and_a_shared_stop_the_rest():
    shared, searches = Stop(), [Search(), Search(), Search()]

    async def main():
        plain = await searches[0].begin()
        cancelled, other = [await each.begin(stop=shared) for each in searches[1:]]
        for task in (plain, cancelled):
            task.cancel()
            with pytest.raises(asyncio.CancelledError):
                await task
        assert [each.stop.requested for each in searches] == [True, True, False]
        shared.request()
        await other
        assert searches[2].stop.requested

    asyncio.run(main())
    assert all(each.result[0].search.truncated for each in searches)


@pytest.mark.parametrize("duplicate", [pickle.dumps, copy.copy, copy.deepcopy])
def test_a_stop_cannot_be_sent_where_it_would_do_nothing(duplicate):
    with pytest.raises(TypeError, match="would not reach the copy"):
        duplicate(Stop())
