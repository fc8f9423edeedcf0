"""Keeps a few idle engines, so that a search need not allocate its tables."""

from collections.abc import Iterator
from contextlib import contextmanager

from chess_ai.engine.deepening import UNLIMITED, Engine
from chess_ai.engine.memory import allocate
from chess_ai.engine.stop import Stop, read_stop

_MAX_IDLE_ENGINES = 4
_TABLE_MIB = 6  # enough for level 8, and a server's worker holds several

_idle_engines: list[Engine] = []  # `pop` and `append` are atomic, so it needs no lock


@contextmanager
def borrowed_engine(nodes: int = UNLIMITED, stop: Stop | None = None) -> Iterator[Engine]:
    """An engine with nothing remembered, for searches of about `nodes` that `stop` can end."""
    stop = read_stop(stop)
    try:
        engine = _idle_engines.pop()
    except IndexError:
        engine = Engine(allocate(_TABLE_MIB))
    engine.clear(nodes)
    engine.set_stop(stop)
    yield engine
    if len(_idle_engines) < _MAX_IDLE_ENGINES:
        _idle_engines.append(engine)
