"""Lazy SMP: several threads search one position, and help each other only through the table."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace

from chess_ai.engine.deepening import Engine, Limits
from chess_ai.engine.stop import Stop
from chess_ai.engine.table import reserve
from chess_ai.engine.variations import Findings
from chess_rules import Game


class Team:
    """The leader's search gives the answer. With one thread, it is all that there is."""

    def __init__(self, table_mib: int, threads: int) -> None:
        memory = reserve(table_mib)
        self.leader, *self._helpers = (Engine(memory) for _ in range(threads))

    def forget(self) -> None:
        self.leader.forget()
        for helper in self._helpers:
            helper.search.history.clear()

    def think(
        self,
        game: Game,
        limits: Limits,
        *,
        lines: int,
        candidates: dict[int, int],
        report: Callable[[Findings], None],
        may_end: Callable[[], bool],
    ) -> Findings:
        """As `Engine.think`. The threads share `limits.nodes`, and reports count them all."""

        def report_for_all(findings: Findings) -> None:
            helped = sum(helper.search.nodes for helper in self._helpers)
            report(replace(findings, nodes=findings.nodes + helped))

        share = limits.nodes // (1 + len(self._helpers))
        # With more threads than cores, the leader answers late unless the rest stop by themselves.
        for_helpers = Limits(nodes=share, first_depth_nodes=share, time_ms=limits.time_ms)
        with self._helping(game, for_helpers, lines, candidates) as lost_ms:
            return self.leader.think(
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
            helper.heed(stop)
            helper.search.begin(0, 0)  # so that no report counts its last search
            helper.search.table.follow(self.leader.search.table)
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
