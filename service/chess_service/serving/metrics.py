"""Prometheus metrics. With `PROMETHEUS_MULTIPROC_DIR` set, they add up over all workers."""

import os
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from flask import Response

from chess_service.http.context import Effort
from chess_service.http.request_fields import Members
from chess_service.rooms.keeper import LIMITS, Meter
from chess_service.rooms.stores.store import Store, StoreLost

DIRECTORY_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
MEMORY = "memory"  # stands for a lane where a request is refused for want of memory

_BUCKETS_S = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics(Meter):
    """No label takes its value from the caller's text, so the number of series is bounded."""

    def __init__(self) -> None:
        # The library reads its variable on import, and the server sets it just before this.
        from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, multiprocess

        own = self._registry = CollectorRegistry()
        self._requests = Counter(
            "chess_requests", "Requests answered.", ["route", "status"], registry=own
        )
        self._durations = Histogram(
            "chess_request_duration_seconds",
            "From a request's headers to its reply, any wait for a slot included.",
            ["route"],
            buckets=_BUCKETS_S,
            registry=own,
        )
        self._searches = Counter(
            "chess_searches", "Searches completed.", ["route", "level"], registry=own
        )
        self._refusals = Counter(
            "chess_refusals", "Requests refused as busy.", ["lane"], registry=own
        )
        self._streams = Gauge(
            "chess_room_streams",
            "Open streams of rooms.",
            multiprocess_mode="livesum",
            registry=own,
        )
        self._events = Counter("chess_room_events", "Rooms sent to streams.", registry=own)
        self._series: dict[tuple[str, int], tuple[Any, Any]] = {}
        for lane in [MEMORY, *(each.name.lower() for each in Effort if each is not Effort.INSTANT)]:
            self._refusals.labels(lane)  # so that the first one shows as a rise
        if DIRECTORY_VARIABLE in os.environ:
            self._registry = CollectorRegistry()
            multiprocess.MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]

    def count_request(self, rule: str, status: int, seconds: float) -> None:
        series = self._series.get((rule, status))
        if series is None:
            route = rule.replace("<", "{").replace(">", "}")
            series = self._requests.labels(route, status), self._durations.labels(route)
            self._series[rule, status] = series
        series[0].inc()
        series[1].observe(seconds)

    def count_answer(self, path: str, members: Members) -> None:
        if path.startswith("/v1/ai/") and path != "/v1/ai/levels":
            self._searches.labels(path, members.get("level", "")).inc()

    def count_refusal(self, lane: str) -> None:
        self._refusals.labels(lane).inc()

    def count_streams(self, change: int) -> None:
        self._streams.inc(change)

    def count_event(self) -> None:
        self._events.inc()

    def count_rooms_in(self, store: Store) -> None:
        for lane in LIMITS:
            self._refusals.labels(lane)
        self._registry.register(_RoomCount(store))

    def exposition(self) -> Response:
        from prometheus_client import generate_latest

        text = generate_latest(self._registry)
        return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")


class _RoomCount:
    """Asks the store at each scrape, and reports nothing while it is out of reach."""

    def __init__(self, store: Store) -> None:
        self._store = store

    def collect(self) -> Iterator[Any]:
        from prometheus_client.core import GaugeMetricFamily

        with suppress(StoreLost):
            yield GaugeMetricFamily("chess_rooms", "Rooms in the store.", self._store.count())


def forget_worker(pid: int) -> None:
    """Its streams went with it."""
    from prometheus_client import multiprocess

    multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]
