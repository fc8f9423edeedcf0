"""Gunicorn's gevent worker, with deadlines for clients, a prompt shutdown and errors in JSON."""

import io
import logging
import os
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import gevent
from gunicorn.http import errors, wsgi
from gunicorn.workers.ggevent import GeventWorker

from chess_service.app import REQUEST_ID
from chess_service.http import problems, responses
from chess_service.http.context import HUNG_UP
from chess_service.http.problems import Refusal
from chess_service.serving import access, framing, logs
from chess_service.serving.allowance import Allowance
from chess_service.serving.connection import Connection

MAX_REQUEST_LINE = 32 * 1024

# For unusually long URLs and headers, which take several times their size once they are parsed.
_HEADS_BYTES = 4 << 20
_URL_LIMIT = f"{MAX_REQUEST_LINE // 1024} KiB"
_UNTIL_TIMEOUT = suppress(TimeoutError)
_NOTHING_LEFT = io.BytesIO()
_log = logging.getLogger(__name__)


class Worker(GeventWorker):
    app: Any
    wsgi: Any

    def init_process(self) -> None:
        self._connections: set[Connection] = set()
        self._heads = Allowance(_HEADS_BYTES)
        # The parser reads a dozen settings for each request, each through two calls otherwise.
        vars(self.cfg).update({name: getattr(self.cfg, name) for name in self.cfg.settings})
        super().init_process()

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        connection: Any = Connection(client, self.app.settings.client_timeout, self._heads)
        self._connections.add(connection)
        try:
            super().handle(listener, connection, addr)
        finally:
            connection.end_request()
            self._connections.remove(connection)

    def timeout_ctx(self) -> Any:
        """Surrounds the wait for a request's head. The connection keeps the time."""
        return _UNTIL_TIMEOUT

    def handle_request(self, listener_name: Any, req: Any, sock: Any, addr: Any) -> None:  # type: ignore[override]
        """Raises `StopIteration` to have the connection closed, as Gunicorn's own does."""
        if sock.idle:  # a pipelined request, read along with the one before
            sock.begin_request()
            gevent.sleep(0)
        sock.in_head = False
        environ: Any = wsgi.create(req, sock, addr, listener_name, self.cfg)[1]
        environ["wsgi.multithread"] = True
        environ[HUNG_UP] = sock.has_hung_up
        try:
            close = self._reply(req, sock, environ)
            if req.body.failed:
                sock.linger()
            else:  # a client that is still sending a refused body would miss the refusal
                while req.body.read(1 << 16):
                    pass
        except (OSError, errors.ParseException):
            close = True
        except Exception:
            if not sock.replying:
                raise
            # The missing end of the stream tells the client that it is incomplete.
            members = {"request_id": environ.get(REQUEST_ID)}
            _log.exception("A reply failed midway.", extra={"members": members})
            close = True
        if close or not self.alive:
            raise StopIteration
        req.body = _NOTHING_LEFT
        sock.end_request()

    def _reply(self, req: Any, connection: Connection, environ: Any) -> bool:
        """Calls the application and sends what it gives. True if the connection must close."""
        started: list[tuple[str, access.Headers]] = []
        pieces = self.wsgi(environ, lambda status, headers, _: started.append((status, headers)))
        try:
            status, headers = started[-1]  # Flask starts its reply before it returns
            can_chunk = req.version >= (1, 1)
            close: bool = not self.alive or req.body.failed or req.should_close()
            close = close or not (can_chunk or "Content-Length" in dict(headers))
            framing.send_reply(
                connection.send_reply,
                status,
                headers,
                pieces,
                close=close,
                head_only=req.method == "HEAD",
                can_chunk=can_chunk,
            )
        finally:
            if hasattr(pieces, "close"):
                pieces.close()
        return close

    def notify(self) -> None:
        """Called every second. Idle connections and rooms' streams would hold up a shutdown."""
        super().notify()
        if not self.alive:
            if rooms := self.wsgi.host.rooms:
                rooms.end_streams()
            for connection in self._connections:
                if connection.idle:
                    connection.stop_reading()

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C signals a worker twice, and the second would crash a slower exit."""
        os._exit(0)

    def handle_error(self, req: Any, client: Any, addr: Any, exc: BaseException) -> None:
        if not isinstance(exc, Exception):  # the worker is being stopped
            return
        refusal = _refusal_of(exc)
        status, request_id = refusal.status, logs.request_id()
        members = {"request_id": request_id, "client": addr[0], "status": status.value}
        if status is HTTPStatus.INTERNAL_SERVER_ERROR:
            _log.error(refusal.detail, exc_info=exc, extra={"members": members})
        else:
            _log.warning(refusal.detail, extra={"members": members})
        body = responses.encode(problems.problem_of(refusal))
        headers = [
            ("Content-Type", problems.MEDIA_TYPE),
            ("Content-Length", str(len(body))),
            ("X-Request-ID", request_id),
            *refusal.headers.items(),
        ]
        access.add_safe_headers(headers, "")
        access.add_cors_headers(headers, {}, self.app.settings.cors_origins)
        with suppress(OSError):
            framing.send_reply(
                client.send, f"{status} {status.phrase}", headers, [body], close=True
            )
        client.linger()


def _refusal_of(error: Exception) -> Refusal:
    """Gunicorn's own messages repeat the input, at any length."""
    if isinstance(error, Refusal):
        return error
    if isinstance(error, errors.LimitRequestLine):
        detail = f"A URL may have at most {_URL_LIMIT}. Use POST."
        return Refusal("too_large", detail, status=HTTPStatus.REQUEST_URI_TOO_LONG)
    if isinstance(error, errors.LimitRequestHeaders):
        # The parser also ends up here when a URL never ends.
        detail = f"A request may have 100 headers of 8 KiB each, and a URL of {_URL_LIMIT}."
        return Refusal("too_large", detail, status=HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
    if isinstance(error, errors.ConfigurationProblem):
        detail = "The path is outside the prefix at which the service is mounted."
        return Refusal("not_found", detail)
    if isinstance(error, errors.ParseException):
        detail = (
            f"The request is not well-formed HTTP/1.1 ({type(error).__name__}). "
            "Spaces in a URL must be written as %20."
        )
        return Refusal("invalid_request", detail, status=HTTPStatus.BAD_REQUEST)
    return Refusal("internal_error", "The service failed. Its log has the cause.")
