"""Timing beside a peer, and tables in Markdown."""

import statistics
import time
from collections.abc import Callable, Iterable, Sequence

Rate = Callable[[], float]
Comparison = tuple[str, float, str, float]  # what was measured, our rate, the peer, and its rate

_ROUNDS = 3


def per_second(count: float, work: Callable[[], object]) -> Rate:
    def rate() -> float:
        started = time.perf_counter()
        work()
        return count / (time.perf_counter() - started)

    return rate


def interleaved(*rates: Rate) -> list[float]:
    """The median of each. They take turns, so that a machine's slow spell falls on all alike."""
    rounds = [[rate() for rate in rates] for _ in range(_ROUNDS)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def figure(value: float) -> str:
    """Three significant digits, which is more than a timing can promise."""
    if value >= 1e6:
        return f"{figure(value / 1e6)} million"
    rounded = float(f"{value:.3g}")
    return f"{rounded:,.0f}" if rounded >= 100 else f"{rounded:g}"


def share(results: Sequence[bool]) -> str:
    return f"{sum(results) / max(len(results), 1):.0%} of {len(results)}"


def table(heads: Sequence[str], rows: Iterable[Sequence[str | float]]) -> str:
    body = list(rows)
    rule = ["---" if isinstance(cell, str) else "---:" for cell in body[0]]
    lines = [heads, rule, *([c if isinstance(c, str) else figure(c) for c in row] for row in body)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def comparison(rows: Iterable[Comparison]) -> str:
    heads = ["Per second", "chess-service", "Peer", "The peer's rate", "Ratio"]
    return table(heads, ([*row, row[1] / row[3]] for row in rows))
