"""One JSON object a line: requests on standard output, all else on standard error."""

import logging
import random
import re
import sys
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from wsgiref.types import WSGIEnvironment

import orjson

from chess_service.api import OPERATIONS, probes
from chess_service.app import REQUEST_ID
from chess_service.sharing.callers import Caller, short_hash

_USABLE_ID = re.compile(r"[A-Za-z0-9_.:=+/@-]{1,128}")
# Keeps a line within what a pipe writes atomically, so that workers' lines never interleave.
_MAX_PATH = 200
_MAX_METHOD = 20
_MAX_PARTS = 20
_WORDS_OF_ROUTES = frozenset(
    [
        *(word for each in (*OPERATIONS, *probes.OPERATIONS) for word in each.path.split("/")),
        *("docs", "play", "metrics", "favicon.ico", "robots.txt"),
    ]
)
_OPTIONS = orjson.OPT_APPEND_NEWLINE | orjson.OPT_UTC_Z


def request_id(offered: str | None = None) -> str:
    if offered and _USABLE_ID.fullmatch(offered):
        return offered
    return f"{random.getrandbits(64):016x}"


def log_request(
    environ: WSGIEnvironment, caller: Caller, rule: str | None, status: int, seconds: float
) -> None:
    """Bypasses `logging`, whose records cost a tenth of a whole request."""
    entry = {
        "time": datetime.now(UTC),
        "level": "info",
        "request_id": environ[REQUEST_ID],
        "client": caller.address,
        "key": caller.key,
        "method": environ["REQUEST_METHOD"][:_MAX_METHOD],
        "path": _without_secrets(environ.get("PATH_INFO", ""), rule)[:_MAX_PATH],
        "status": status,
        "duration_ms": round(seconds * 1000, 2),
    }
    # A full disk or a closed pipe must not fail the request.
    with suppress(OSError, UnicodeError):
        sys.stdout.write(orjson.dumps(entry, option=_OPTIONS).decode())
        sys.stdout.flush()


def _without_secrets(path: str, rule: str | None) -> str:
    """A room's id or a link's token opens a game, and a mistyped path may hold one anywhere."""
    if rule and (rule == path or not rule.startswith("/v1/")):
        return path
    parts = path.split("/")[:_MAX_PARTS]
    return "/".join(part if part in _WORDS_OF_ROUTES else f"#{short_hash(part)}" for part in parts)


class JsonFormatter(logging.Formatter):
    """Adds the members of `extra={"members": ...}`."""

    def format(self, record: logging.LogRecord) -> str:
        entry: dict[str, Any] = {
            "time": datetime.fromtimestamp(record.created, UTC),
            "level": record.levelname.lower(),
            "message": _encodable(record.getMessage()),
            **getattr(record, "members", {}),
        }
        if record.exc_info:
            entry["exception"] = _encodable(self.formatException(record.exc_info))
        return orjson.dumps(entry, option=orjson.OPT_UTC_Z).decode()


def _encodable(text: str) -> str:
    return text.encode(errors="backslashreplace").decode()


CONFIGURATION = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"()": JsonFormatter}},
    "handlers": {"json": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"level": "INFO", "handlers": ["json"]},
    "loggers": {"gunicorn.error": {"level": "WARNING", "handlers": [], "propagate": True}},
}
