"""Gunicorn's gevent worker, with deadlines for clients, a prompt shutdown and errors in JSON."""

import logging
import os
import signal
import socket
from contextlib import suppress
from http import HTTPStatus
from typing import Any
from wsgiref.types import WSGIEnvironment

from gunicorn.http import errors
from gunicorn.http.message import Request
from gunicorn.http.unreader import SocketUnreader
from gunicorn.workers.ggevent import GeventWorker

from chess_service.app import REQUEST_ID
from chess_service.errors import Busy
from chess_service.http import problems, responses
from chess_service.http.context import CLIENT
from chess_service.http.problems import Refusal
from chess_service.serving import access, environs, framing, logs
from chess_service.serving.connection import Connection, Disconnected, Stage
from chess_service.serving.connections import Connections
from chess_service.sharing.allowance import Allowance
from chess_service.sharing.callers import Caller

MAX_REQUEST_LINE = 32 * 1024

# For unusually long URLs and headers, which take several times their size once they are parsed.
_HEADS_BYTES = 4 << 20
_URL_LIMIT = f"{MAX_REQUEST_LINE // 1024} KiB"
_CONTINUE = b"HTTP/1.1 100 Continue\r\n\r\n"
_STOP_SIGNALS = {signal.SIGINT, signal.SIGQUIT, signal.SIGTERM}
_log = logging.getLogger(__name__)


def hold_signals() -> None:
    """Until a new worker has its own handlers, its parent's would swallow an order to stop."""
    signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)


def release_signals() -> None:
    signal.pthread_sigmask(signal.SIG_UNBLOCK, _STOP_SIGNALS)


class Worker(GeventWorker):
    app: Any
    wsgi: Any

    def init_process(self) -> None:
        self._connections = Connections(self.app.max_connections)
        self._heads = Allowance(
            _HEADS_BYTES, "Too many long URLs and headers are in hand. Try again in a moment."
        )
        # The parser reads a dozen settings for each request, each through two calls otherwise.
        vars(self.cfg).update({name: getattr(self.cfg, name) for name in self.cfg.settings})
        super().init_process()

    def init_signals(self) -> None:
        super().init_signals()
        release_signals()

    def run(self) -> None:
        if rooms := self.wsgi.host.rooms:
            rooms.timekeeper.start()
        super().run()
        if rooms:
            rooms.close()  # which waits for any write in hand

    def handle(self, listener: Any, client: socket.socket, addr: Any) -> None:
        """Answers one connection's requests. gevent closes it afterwards."""
        peer = Caller(self.wsgi.host.callers.address_of(addr[0]))
        connection = Connection(client, peer, self.app.settings.client_timeout, self._heads)
        self._connections.add(connection)
        source = SocketUnreader(connection)  # type: ignore[arg-type]  # it only calls `recv`
        try:
            shared = environs.of_connection(client.getsockname(), addr)
            shared[CLIENT] = connection
            while self._answer(Request(self.cfg, source, addr), connection, shared):
                connection.end_request()
        except (Disconnected, StopIteration, errors.NoMoreData):
            pass  # the client went, or stalled, before it had sent a whole head
        except Exception as error:
            self._refuse(error, connection)
        finally:
            connection.end_request()
            self._connections.remove(connection)

    def _answer(self, req: Any, connection: Connection, shared: WSGIEnvironment) -> bool:
        """True if the connection can take another request."""
        connection.end_head()
        environ = environs.of_request(req, shared)
        self._connections.take_turn(connection, self.wsgi.host.callers.of(environ))
        try:
            # The parser has refused any other expectation.
            if "HTTP_EXPECT" in environ and req.version >= (1, 1):
                connection.send(_CONTINUE)
            close = self._reply(req, connection, environ)
            if req.body.failed:
                connection.linger()
            else:  # a client that is still sending a refused body would miss the refusal
                while req.body.read(1 << 16):
                    pass
        except (Disconnected, Busy, errors.ParseException, errors.NoMoreData):
            return False
        except Exception:
            if connection.stage is not Stage.REPLY:
                raise
            # The missing end of the stream tells the client that it is incomplete.
            members = {"request_id": environ.get(REQUEST_ID)}
            _log.exception("A reply failed midway.", extra={"members": members})
            return False
        return self.alive and not close and not connection.has_given_way

    def _reply(self, req: Any, connection: Connection, environ: WSGIEnvironment) -> bool:
        """Calls the application and sends what it gives. True if the connection must close."""
        started: list[tuple[str, access.Headers]] = []
        pieces = self.wsgi(environ, lambda status, headers, _: started.append((status, headers)))
        try:
            status, headers = started[-1]  # Flask starts its reply before it returns
            can_chunk = req.version >= (1, 1)
            close: bool = not self.alive or req.body.failed or req.should_close()
            close = close or connection.has_given_way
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
                rooms.timekeeper.stop()  # it takes no new request, and so no move
            for connection in self._connections:
                if connection.stage is Stage.IDLE:
                    connection.give_way()

    def handle_quit(self, sig: int, frame: Any) -> None:
        """Ctrl-C signals a worker twice, and the second would crash a slower exit."""
        os._exit(0)

    def _refuse(self, error: Exception, connection: Connection) -> None:
        refusal, request_id = _refusal_of(error), logs.request_id()
        problem = refusal.to_dict()
        status = HTTPStatus(problem["status"])
        members = {"request_id": request_id, "client": connection.caller.address, "status": status}
        if status is HTTPStatus.INTERNAL_SERVER_ERROR:
            _log.error(refusal.detail, exc_info=error, extra={"members": members})
        else:
            _log.warning(refusal.detail, extra={"members": members})
        body = responses.encode(problem)
        headers = [
            ("Content-Type", problems.MEDIA_TYPE),
            ("Content-Length", str(len(body))),
            ("X-Request-ID", request_id),
            *problems.headers_of(refusal).items(),
        ]
        access.add_safe_headers(headers)
        access.add_cors_headers(headers, {}, self.app.settings.cors_origins)
        with suppress(Disconnected):
            framing.send_reply(
                connection.send, f"{status} {status.phrase}", headers, [body], close=True
            )
        connection.linger()


def _refusal_of(error: Exception) -> Refusal | Busy:
    """Gunicorn's own messages repeat the input, at any length."""
    if isinstance(error, Refusal | Busy):
        return error
    if isinstance(error, errors.LimitRequestLine):
        detail = f"A URL may have at most {_URL_LIMIT}. Use POST."
        return Refusal("too_large", detail, status=HTTPStatus.REQUEST_URI_TOO_LONG)
    if isinstance(error, errors.LimitRequestHeaders):
        # The parser also ends up here when a URL never ends.
        detail = f"A request may have 100 headers of 8 KiB each, and a URL of {_URL_LIMIT}."
        return Refusal("too_large", detail, status=HTTPStatus.REQUEST_HEADER_FIELDS_TOO_LARGE)
    if isinstance(error, errors.ParseException):
        detail = (
            f"The request is not well-formed HTTP/1.1 ({type(error).__name__}). "
            "Spaces in a URL must be written as %20."
        )
        return Refusal("invalid_request", detail, status=HTTPStatus.BAD_REQUEST)
    return Refusal("internal_error", "The service failed. Its log has the cause.")
