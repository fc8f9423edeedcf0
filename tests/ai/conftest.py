import random
import secrets
from dataclasses import replace

import pytest

from chess_ai.engine.deepening import MAX_DEPTH, UNLIMITED, Engine


@pytest.fixture(autouse=True)
def _repeatable_searches(monkeypatch):
    """Drawn seeds repeat, and a search with a budget of nodes or depth spends all of it.

    Such a search has a deadline of a second or more only as a safety net, which a busy machine
    would reach. Shorter deadlines, which are what a test of the clock sets, still hold.
    """
    deepen = Engine.deepen

    def deepen_to_the_budget(engine, game, limits, *arguments):
        if limits.time_ms >= 1000 and (limits.nodes < UNLIMITED or limits.depth < MAX_DEPTH):
            limits = replace(limits, time_ms=UNLIMITED)
        return deepen(engine, game, limits, *arguments)

    monkeypatch.setattr(Engine, "deepen", deepen_to_the_budget)
    monkeypatch.setattr(secrets, "randbits", random.Random(1).getrandbits)
