import threading

import pytest

from chess_ai import LEVELS, Stop, analyse, choose_move
from chess_ai.engine.deepening import Limits
from chess_ai.engine.pool import borrowed_engine
from chess_rules import Game

FEW_NODES = 1100  # the search looks at its stop every 1,024


def requested():
    stop = Stop()
    assert not stop.requested
    stop.request()
    assert stop.requested
    return stop


@pytest.mark.parametrize("level", range(1, len(LEVELS) + 1))
def test_a_stop_before_the_search_still_gives_a_move(level):
    choice = choose_move(Game(), level, stop=requested())
    assert choice.move in Game().legal_moves()
    assert choice.search.truncated
    assert choice.search.nodes < FEW_NODES


def test_one_stop_ends_any_number_of_analyses():
    stop = requested()
    for lines in (1, 5):
        best, *_ = analyse(Game(), lines=lines, stop=stop)
        assert (best.search.truncated, best.search.nodes < FEW_NODES) == (True, True)


def test_another_thread_stops_a_search_in_the_middle_of_a_depth():
    stop, nodes_at_request = Stop(), []

    def interrupt():
        while engine.search.nodes < 50_000:
            pass
        stop.request()
        nodes_at_request.append(engine.search.nodes)

    with borrowed_engine(stop=stop) as engine:
        engine.search.begin(0, 0)  # so that the last borrower's nodes are not counted
        thread = threading.Thread(target=interrupt, daemon=True)
        thread.start()
        result = engine.think(Game(), Limits())
        thread.join()
    assert result.truncated
    assert result.nodes < nodes_at_request[0] + 2 * FEW_NODES


def test_a_stop_does_not_reach_the_engines_next_borrower():
    stop = Stop()
    before = choose_move(Game(), 5, seed=1, stop=stop).search
    stop.request()
    after = choose_move(Game(), 5, seed=1).search
    assert (after.pv, after.nodes, after.truncated) == (before.pv, before.nodes, False)
