"""The application as it is served: with lanes, keys, headers, a log and metrics."""

import os
from collections.abc import Iterable

from flask import Flask, request

import chess_ai
import chess_rules
from chess_service.app import Application
from chess_service.http.host import Host
from chess_service.serving import access, middleware, shortcut
from chess_service.serving.metrics import Metrics
from chess_service.serving.rasteriser import rasterise_apart
from chess_service.serving.tallies import Tallies, tallies_of_another_server
from chess_service.settings import Settings, read_settings


def create_app(
    *,
    api_keys: Iterable[str] | None = None,
    cors_origins: Iterable[str] | None = None,
    trusted_proxies: Iterable[str] | None = None,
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


def build_app(
    settings: Settings,
    lock_file: int | None = None,
    tallies: Tallies | None = None,
    hooks: bool = True,
) -> Flask:
    """Processes that share `lock_file` share their slots for heavy work.

    Without `hooks` the API is quicker, but skips whatever is later registered with Flask.
    """
    chess_ai.load_engine()  # damaged weights should stop the start, not the first search
    for language in chess_rules.LANGUAGES:  # and so should a damaged catalogue
        chess_ai.levels(language)
    metrics = Metrics(tallies or tallies_of_another_server())
    host = Host(settings, metrics, lock_file, rasterise_apart)
    app = Application(host)
    app.add_url_rule("/metrics", "metrics", lambda: metrics.exposition(host.rooms))
    app.before_request(lambda: access.check_key(request, host.callers))
    if host.rooms:  # not yet, since this may be the parent of the workers
        app.before_request(host.rooms.timekeeper.start)
    inner = app.wsgi_app if hooks else shortcut.around(app)
    app.wsgi_app = middleware.wrap(inner, settings, host.callers, metrics)  # type: ignore[method-assign, assignment]
    return app
