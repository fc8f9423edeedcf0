"""Gunicorn's gevent worker, with deadlines for clients, a prompt shutdown and errors in JSON."""

import io
import logging
import os
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import gevent
import orjson
from gunicorn.http import errors, wsgi
from gunicorn.workers.ggevent import GeventWorker

from chess_service import problems
from chess_service.problems import Refusal
from chess_service.serving import access, logs, replies
from chess_service.serving.connection import Connection

MAX_REQUEST_LINE = 32 * 1024

_URL_LIMIT = f"{MAX_REQUEST_LINE // 1024} KiB"
_UNTIL_TIMEOUT = suppress(TimeoutError)
_NOTHING_LEFT = io.BytesIO()
_log = logging.getLogger(__name__)


class Worker(GeventWorker):
    app: Any
    wsgi: Any

    def init_process(self) -> None:
        self._connections: set[Connection] = set()
        # The parser reads a dozen settings for each request, each through two calls otherwise.
        vars(self.cfg).update({name: getattr(self.cfg, name) for name in self.cfg.settings})
        super().init_process()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        connection: Any = Connection(client, self.app.settings.client_timeout)
        self._connections.add(connection)
        try:
            super().handle(listener, connection, addr)
        finally:
            self._connections.remove(connection)

    def timeout_ctx(self) -> Any:
        """Surrounds the wait for a request's head. The connection keeps the time."""
        return _UNTIL_TIMEOUT

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:  # type: ignore[override]
        """Raises `StopIteration` to have the connection closed, as Gunicorn's own does."""
        if sock.idle:  # a pipelined request, read along with the one before
            sock.begin_request()
            gevent.sleep(0)
        environ: Any = wsgi.create(req, sock, addr, listener_name, self.cfg)[1]
        environ["wsgi.multithread"] = True
        reply = replies.call(self.wsgi, environ)
        close = not self.alive or req.body.failed or req.should_close()
        try:
            sock.send(replies.format_reply(*reply, close=close))
            if req.body.failed:
                sock.linger()
            else:  # a client that is still sending a refused body would miss the refusal
                while req.body.read(1 << 16):
                    pass
        except (OSError, errors.ParseException):
            close = True
        if close:
            raise StopIteration
        req.body = _NOTHING_LEFT
        sock.idle = True

    def notify(self) -> None:
        """Called every second. Idle connections would hold up a shutdown until it is forced."""
        super().notify()
        if not self.alive:
            for connection in self._connections:
                if connection.idle:
                    connection.stop_reading()

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C signals a worker twice, and the second would crash a slower exit."""
        os._exit(0)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        if not isinstance(exc, Exception):  # the worker is being stopped
            return
        status, refusal = _refusal_of(exc)
        request_id = logs.request_id()
        members = {"request_id": request_id, "client": addr[0], "status": status.value}
        if status is HTTPStatus.INTERNAL_SERVER_ERROR:
            _log.error(refusal.detail, exc_info=exc, extra={"members": members})
        else:
            _log.warning(refusal.detail, extra={"members": members})
        body = orjson.dumps(problems.problem_of(refusal) | {"status": status.value})
        headers = [("Content-Type", problems.MEDIA_TYPE), ("X-Request-ID", request_id)]
        access.add_safe_headers(headers, "")
        access.add_cors_headers(headers, {}, self.app.settings.cors_origins)
        with suppress(OSError):
            client.send(
                replies.format_reply(f"{status} {status.phrase}", headers, body, close=True)
            )
        client.linger()


def _refusal_of(error: Exception) -> tuple[HTTPStatus, Refusal]:
    """Gunicorn's own messages repeat the input, at any length."""
    if isinstance(error, errors.LimitRequestLine):
        detail = f"A URL may have at most {_URL_LIMIT}. Use POST."
        return HTTPStatus.REQUEST_URI_TOO_LONG, Refusal("too_large", detail)
    if isinstance(error, errors.LimitRequestHeaders):
        # The parser also ends up here when a URL never ends.
        detail = f"A request may have 100 headers of 8 KiB each, and a URL of {_URL_LIMIT}."
        return HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE, Refusal("too_large", detail)
    if isinstance(error, errors.ConfigurationProblem):
        detail = "The path is outside the prefix at which the service is mounted."
        return HTTPStatus.NOT_FOUND, Refusal("not_found", detail)
    if isinstance(error, errors.ParseException):
        detail = (
            f"The request is not well-formed HTTP/1.1 ({type(error).__name__}). "
            "Spaces in a URL must be written as %20."
        )
        return HTTPStatus.BAD_REQUEST, Refusal("invalid_request", detail)
    detail = "The service failed. Its log has the cause."
    return HTTPStatus.INTERNAL_SERVER_ERROR, Refusal("internal_error", detail)
