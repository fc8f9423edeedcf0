"""Prometheus metrics, added up over all workers."""

from bisect import bisect_left
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate

from flask import Response
from prometheus_client import Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

from chess_service.meter import Meter
from chess_service.rooms.keeper import Keeper
from chess_service.rooms.stores.store import StoreLost
from chess_service.serving.tallies import STREAMS, Series, Tallies
from chess_service.sharing.lanes import Effort

_BUCKETS_S = (0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)
_BOUNDS = (*(str(float(bound)) for bound in _BUCKETS_S), "+Inf")
_LANES = [each.name.lower() for each in Effort if each is not Effort.INSTANT]
_LIMITS = (*_LANES, "memory", "streams", "rooms")
_COUNTERS = {
    "chess_requests": ("Requests answered.", ["route", "status"]),
    "chess_searches": ("Searches completed.", ["route", "level"]),
    "chess_refusals": ("Requests refused as busy.", ["lane"]),
    "chess_room_events": ("Rooms sent to streams.", []),
}


class Metrics(Meter):
    """No label takes its value from the caller's text, so the number of series is bounded."""

    def __init__(self, tallies: Tallies) -> None:
        self._tallies = tallies

    def count_request(self, rule: str, status: int, seconds: float) -> None:
        add, route = self._tallies.add, rule.replace("<", "{").replace(">", "}")
        add(("chess_requests", route, str(status)))
        add(("bucket", route, _BOUNDS[bisect_left(_BUCKETS_S, seconds)]))
        add(("seconds", route), seconds)

    def count_search(self, route: str, level: int | None) -> None:
        self._tallies.add(("chess_searches", route, str(level or "")))

    def count_refusal(self, limit: str) -> None:
        self._tallies.add(("chess_refusals", limit))

    def count_streams(self, change: int) -> None:
        self._tallies.add(STREAMS, change)

    def count_event(self) -> None:
        self._tallies.add(("chess_room_events",))

    def exposition(self, rooms: Keeper | None) -> Response:
        # A series that starts from zero shows its first count as a rise.
        zeros = [("chess_room_events",), *(("chess_refusals", limit) for limit in _LIMITS)]
        scrape = _Scrape(dict.fromkeys(zeros, 0.0) | self._tallies.totals(), rooms)
        text = generate_latest(scrape)
        return Response(text, content_type="text/plain; version=0.0.4; charset=utf-8")


@dataclass(frozen=True, slots=True)
class _Scrape:
    totals: dict[Series, float]
    rooms: Keeper | None

    def collect(self) -> Iterator[Metric]:
        for name, (doc, labels) in _COUNTERS.items():
            counter = CounterMetricFamily(name, doc, labels=labels)
            for values, total in self._named(name):
                counter.add_metric(values, total)
            yield counter
        yield self._durations()
        streams = self.totals.get(STREAMS, 0)
        yield GaugeMetricFamily("chess_room_streams", "Open streams of rooms.", streams)
        if self.rooms:
            with suppress(StoreLost):
                count = self.rooms.store.usage().rooms
                yield GaugeMetricFamily("chess_rooms", "Rooms in the store.", count)

    def _durations(self) -> Metric:
        doc = "From a request's headers to its reply, any wait for a slot included."
        histogram = HistogramMetricFamily("chess_request_duration_seconds", doc, labels=["route"])
        for (route,), seconds in self._named("seconds"):
            counts = accumulate(self.totals.get(("bucket", route, each), 0) for each in _BOUNDS)
            histogram.add_metric([route], list(zip(_BOUNDS, counts, strict=True)), seconds)
        return histogram

    def _named(self, name: str) -> list[tuple[Series, float]]:
        return sorted((series[1:], n) for series, n in self.totals.items() if series[0] == name)
