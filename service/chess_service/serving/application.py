"""The application as it is served: with lanes, keys, headers, a log and metrics."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import partial

from flask import Flask, request

import chess_ai
import chess_rules
from chess_service.app import Application, keeper_of
from chess_service.http.context import Context, Effort, Host, Runner
from chess_service.http.problems import Busy
from chess_service.http.request_fields import Members
from chess_service.rooms.keeper import Keeper
from chess_service.serving import access, lanes, middleware, shortcut
from chess_service.serving.allowance import Allowance
from chess_service.serving.metrics import MEMORY, Metrics
from chess_service.serving.rasteriser import rasterise_apart
from chess_service.settings import Settings, read_settings

# For the bodies and replies that a worker holds at once. Six of the largest files fit.
_MEMORY_BYTES = 24 << 20


def create_app(
    *,
    api_keys: Iterable[str] | None = None,
    cors_origins: Iterable[str] | None = None,
    workers: int | None = None,
    heavy_slots: int | None = None,
    heavy_queue: int | None = None,
    access_log: bool | None = None,
    rooms: str | None = None,
    max_rooms: int | None = None,
    max_streams: int | None = None,
) -> Flask:
    """A WSGI application. A setting without a keyword comes from its `CHESS_*` variable.

    A bad one raises `ValueError`. `workers` only sets the default of `heavy_slots`.
    """
    return build_app(read_settings(os.environ, keywords=locals()))


def build_app(settings: Settings, lock_file: int | None = None, hooks: bool = True) -> Flask:
    """Processes that share `lock_file` share their slots for heavy work.

    Without `hooks` the API is quicker, but skips whatever is later registered with Flask.
    """
    chess_ai.load_engine()  # damaged weights should stop the start, not the first search
    for language in chess_rules.LANGUAGES:  # and so should a damaged catalogue
        chess_ai.levels(language)
    metrics = Metrics()
    rooms = keeper_of(settings, metrics)
    if rooms:
        metrics.count_rooms_in(rooms.store)
    host = _LimitedHost(lanes.lanes(settings, lock_file), metrics, rooms)
    host.needs_key = bool(settings.api_keys)
    app = Application(host)
    app.add_url_rule("/metrics", view_func=metrics.exposition)
    keys = access.Keys(settings.api_keys)
    app.before_request(partial(keys.check, request))
    inner = app.wsgi_app if hooks else shortcut.around(app, keys)
    app.wsgi_app = middleware.wrap(inner, settings, metrics)  # type: ignore[method-assign, assignment]
    return app


class _LimitedHost(Host):
    def __init__(
        self, by_effort: dict[Effort, lanes.Lane], metrics: Metrics, rooms: Keeper | None
    ) -> None:
        super().__init__(rooms)
        self._lanes = by_effort
        self._memory = Allowance(_MEMORY_BYTES)
        self._metrics = metrics

    @contextmanager
    def place(self, effort: Effort, context: Context, patient: bool = False) -> Iterator[Runner]:
        with (
            self._counting(effort.name.lower()),
            self._lanes[effort].place(context, patient) as run,
        ):
            yield run

    @contextmanager
    def memory(self, size: int) -> Iterator[None]:
        with self._counting(MEMORY):
            self._memory.take(size)
        try:
            yield
        finally:
            self._memory.give_back(size)

    def rasterise(self, svg: str) -> bytes:
        return rasterise_apart(svg)

    def count_answer(self, path: str, members: Members) -> None:
        self._metrics.count_answer(path, members)

    @contextmanager
    def _counting(self, lane: str) -> Iterator[None]:
        try:
            yield
        except Busy:
            self._metrics.count_refusal(lane)
            raise
