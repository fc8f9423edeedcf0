"""Runs the application under Gunicorn."""

import ctypes
import gc
import logging
import os
import platform
import resource
import sys
import tempfile
from dataclasses import replace
from typing import Any

from gevent.server import StreamServer
from gunicorn.app.base import BaseApplication
from gunicorn.http import message
from gunicorn.workers import base

from chess_rules import Game
from chess_service.api import document
from chess_service.serving import logs
from chess_service.serving.application import build_app
from chess_service.serving.connection import KEEP_ALIVE_S
from chess_service.serving.heartbeat import Heartbeat
from chess_service.serving.tallies import Sheet, Tallies
from chess_service.serving.worker import MAX_REQUEST_LINE, Worker, hold_signals, release_signals
from chess_service.settings import Settings

# The longest wait for a slot, then the longest search, and some to spare.
GRACEFUL_TIMEOUT_S = 25

_MAX_CONNECTIONS = 4000  # in each worker
_STREAMS_SHARE = 0.75  # of those, so that streams cannot shut other requests out
_SPARE_FILES = 96
_ACCEPTED_AT_ONCE = 8  # these use spare files until others have been closed for them
_GENERATIONS = 4
# The event loop waits this long for the GIL after each system call while a thread parses PGN.
_SWITCH_INTERVAL_S = 0.0005
_LARGE_BLOCK_BYTES = 1 << 20
_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD = -1, -3  # from glibc's malloc.h

_log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    """Returns only by `SystemExit`, in the workers as in their parent."""
    base.WorkerTmp = Heartbeat  # type: ignore[assignment, attr-defined]
    message.MAX_REQUEST_LINE = MAX_REQUEST_LINE  # type: ignore[misc]  # it caps the setting at 8 KiB
    StreamServer.max_accept = _ACCEPTED_AT_ONCE
    sys.setswitchinterval(_SWITCH_INTERVAL_S)
    _return_large_blocks()
    os.register_at_fork(after_in_parent=release_signals)
    with tempfile.TemporaryFile() as lock_file:  # it has no name and stays empty
        _Server(settings, lock_file.fileno()).run()


class _Server(BaseApplication):
    def __init__(self, settings: Settings, lock_file: int) -> None:
        self.max_connections = _allow_open_files(_MAX_CONNECTIONS + _SPARE_FILES) - _SPARE_FILES
        max_streams = min(settings.max_streams, int(_STREAMS_SHARE * self.max_connections))
        self.settings = replace(settings, max_streams=max_streams)
        self._lock_file = lock_file
        # On SIGHUP, new workers start before the old ones have stopped.
        self._tallies = Tallies(_GENERATIONS * settings.workers)
        super().__init__()

    def load_config(self) -> None:
        options = {
            "bind": self.settings.bind,
            "workers": self.settings.workers,
            "worker_class": Worker,
            # A connection that was closed for a newcomer counts here until its request notices.
            "worker_connections": 2 * self.max_connections,
            "preload_app": True,
            "keepalive": KEEP_ALIVE_S,
            "graceful_timeout": GRACEFUL_TIMEOUT_S,
            "limit_request_line": MAX_REQUEST_LINE,
            # Gunicorn believes no proxy's header, so it need not tell proxies from others.
            "forwarded_allow_ips": "*",
            "forwarder_headers": "",
            "secure_scheme_headers": {},
            "control_socket_disable": True,
            "logconfig_dict": logs.CONFIGURATION,
            "when_ready": lambda arbiter: self._announce(),
            "pre_fork": self._before_fork,
            "child_exit": lambda arbiter, worker: worker.sheet.forget_streams(),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def load(self) -> Any:
        app = build_app(self.settings, self._lock_file, self._tallies, hooks=False)
        # Both are cached now, or their first use would stall each worker's event loop.
        document.as_yaml()
        _ = Game(moves="e4").opening
        gc.freeze()  # collections skip what is loaded by now, and its pages stay shared
        return app

    def _before_fork(self, arbiter: Any, worker: Any) -> None:
        """With no sheet free, the worker gets one that nobody else can read."""
        taken = [each.sheet for each in arbiter.WORKERS.values()]
        free = (sheet for sheet in self._tallies.sheets if sheet not in taken)
        worker.sheet = self._tallies.own = next(free, None) or Sheet()
        hold_signals()

    def _announce(self) -> None:
        members = {"workers": self.settings.workers, "api_keys": len(self.settings.api_keys)}
        _log.info("Serving on http://%s", self.settings.bind, extra={"members": members})


def _return_large_blocks() -> None:
    """Left to itself, glibc keeps freed blocks of up to 32 MiB for the thread that used them."""
    if platform.libc_ver()[0] == "glibc":
        for setting in (_M_TRIM_THRESHOLD, _M_MMAP_THRESHOLD):
            ctypes.CDLL(None).mallopt(setting, _LARGE_BLOCK_BYTES)


def _allow_open_files(wanted: int) -> int:
    """Raises the soft limit towards `wanted`, and gives how many of those files may be opened."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    allowed = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < allowed:
        resource.setrlimit(resource.RLIMIT_NOFILE, (allowed, hard))
    return allowed
