"""Lazy SMP: several threads search one position, and help each other only through the table."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from chess_ai.engine.deepening import Engine, Limits
from chess_ai.engine.memory import allocate
from chess_ai.engine.stop import Stop
from chess_ai.engine.variations import SearchResult
from chess_rules import Game


class LazySmp:
    """The main thread's search gives the answer. With one thread, it is all that there is."""

    def __init__(self, table_mib: int, threads: int) -> None:
        memory = allocate(table_mib)
        self.main, *self._helpers = (Engine(memory) for _ in range(threads))

    def clear(self) -> None:
        self.main.clear()
        for helper in self._helpers:
            helper.search.history.clear()

    def think(
        self,
        game: Game,
        limits: Limits,
        *,
        lines: int,
        candidates: dict[int, int],
        report: Callable[[SearchResult], None],
        may_end: Callable[[], bool],
    ) -> SearchResult:
        """As `Engine.think`. The threads share `limits.nodes`, and reports count them all."""

        def report_for_all(result: SearchResult) -> None:
            helped = sum(helper.search.nodes for helper in self._helpers)
            report(replace(result, nodes=result.nodes + helped))

        share = limits.nodes // (1 + len(self._helpers))
        # With more threads than cores, the main one answers late unless helpers stop themselves.
        for_helpers = Limits(nodes=share, first_depth_nodes=share, time_ms=limits.time_ms)
        with self._helping(game, for_helpers, lines, candidates) as lost_ms:
            return self.main.think(
                game,
                replace(limits, nodes=share, time_ms=limits.time_ms - lost_ms),
                lines=lines,
                candidates=candidates,
                report=report_for_all,
                may_end=may_end,
            )

    @contextmanager
    def _helping(
        self, game: Game, limits: Limits, lines: int, candidates: dict[int, int]
    ) -> Iterator[float]:
        """Keeps the helpers searching, and gives the milliseconds that it took to start them."""
        started, stop, all_started = time.monotonic(), Stop(), threading.Event()

        def assist(helper: Engine) -> None:
            all_started.wait()  # or the first would take the processors from starting the rest
            helper.think(game, limits, lines=lines, candidates=candidates)

        for helper in self._helpers:
            helper.set_stop(stop)
            helper.search.begin(0, 0)  # so that no report counts its last search
            helper.search.table.share_with(self.main.search.table)
        threads = []
        try:
            with suppress(RuntimeError):  # the system allows no more threads, so fewer will do
                for helper in self._helpers:
                    thread = threading.Thread(target=assist, args=[helper])
                    thread.start()
                    threads.append(thread)
            all_started.set()
            yield (time.monotonic() - started) * 1000
        finally:
            stop.request()
            all_started.set()
            for thread in threads:
                thread.join()
