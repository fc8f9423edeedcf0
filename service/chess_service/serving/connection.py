"""A client's socket, as Gunicorn's parser sees it, with a deadline on every wait."""

import socket
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import IntEnum, auto

import gevent

from chess_service.sharing.allowance import Allowance
from chess_service.sharing.callers import Caller

# Longer than proxies and load balancers keep an idle connection, so that they close it first.
KEEP_ALIVE_S = 75

_LINGER_S = 1
# A send that takes less did not wait for the client, and a long stream makes very many.
_NOTICEABLE_WAIT_S = 0.01
_FREE_HEAD_BYTES = 16 * 1024
_BODY_STEP_BYTES = 128 * 1024
# A pause on a timer, however short, lets a new request run to its end before the uploads go on.
_UPLOAD_PAUSE_S = 0.0005
_FIRST_BYTE = b"H"  # of every reply


class Disconnected(Exception):
    """The client went or stalled. It is no `OSError`, since the application has those too."""


class Stage(IntEnum):
    """What a connection is doing. Closing it costs its client least in the first."""

    IDLE = auto()  # between requests
    HEAD = auto()
    BODY = auto()
    REPLY = auto()  # a stream, or a reply that its client is slow to take
    WORK = auto()


class Connection:
    """A request has `timeout_s` from its first byte to its last, and so has a client to read."""

    def __init__(
        self, client: socket.socket, caller: Caller, timeout_s: float, heads: Allowance
    ) -> None:
        self.caller = caller
        self.stage = Stage.HEAD
        self.is_closed = self.has_given_way = False
        self._client = client
        self._timeout_s = self._sending_s = timeout_s
        self._deadline = time.monotonic() + timeout_s
        self._heads = heads
        self._long_head: _LongHead | None = None
        self._is_sending = False
        self._head_bytes = self._body_bytes = self._sent_early = 0

    def recv(self, size: int) -> bytes:
        is_upload = self._body_bytes >= _BODY_STEP_BYTES
        # gevent switches only when a read would block, so a fast sender would starve the rest.
        gevent.sleep(_UPLOAD_PAUSE_S if is_upload else 0)
        if self.stage is Stage.IDLE:
            data = self._receive(size, KEEP_ALIVE_S)
            self._begin_request()
        elif self.stage is Stage.HEAD:
            data = self._receive(size, self._deadline - time.monotonic())
            self._hold_head(len(data))
        else:
            stage, self.stage = self.stage, Stage.BODY
            size = _BODY_STEP_BYTES if is_upload else size
            data = self._receive(size, self._deadline - time.monotonic())
            self.stage = stage
            self._body_bytes += len(data)
        return data

    def end_head(self) -> None:
        if self.stage is Stage.IDLE:  # a pipelined request, read along with the one before
            self._begin_request()
            gevent.sleep(0)
        self.stage = Stage.WORK

    def end_request(self) -> None:
        if self._long_head:
            self._heads.give_back(self._long_head)
        self._long_head, self._head_bytes, self._body_bytes = None, 0, 0
        self._sending_s = self._timeout_s
        self.stage = Stage.IDLE

    def send(self, data: bytes) -> None:
        """Sends all of it. Only time spent waiting for the client counts against its timeout."""
        data, self._sent_early = data[self._sent_early :], 0
        started, self._is_sending = time.monotonic(), True
        try:
            self._client.settimeout(max(self._sending_s, 0))
            # Most replies fit in one call, without the set-up of `sendall`.
            if (sent := self._client.send(data)) < len(data):
                self._client.sendall(memoryview(data)[sent:])
        except OSError:
            raise Disconnected from None
        self._is_sending = False
        if (waited_s := time.monotonic() - started) > _NOTICEABLE_WAIT_S:
            self._sending_s -= waited_s

    def send_reply(self, data: bytes) -> None:
        """Sends a reply, or the next part of one."""
        if self.stage is Stage.REPLY:
            gevent.sleep(0)  # a fast reader would starve the rest, as a fast sender would
        self.stage = Stage.REPLY
        self.send(data)

    def has_hung_up(self) -> bool:
        """Never waits.

        A client that has only closed its sending half still wants its reply, and looks the same
        from here. So it is sent the reply's first byte, which a closed socket answers with a reset.
        """
        if self._is_sending:  # which will find out by itself, and needs its timeout left alone
            return False
        try:
            self._client.settimeout(0)
            if self._client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                return True
            if not self._client.recv(1, socket.MSG_PEEK) and self.stage is not Stage.REPLY:
                self._sent_early = self._sent_early or self._client.send(_FIRST_BYTE)
        except BlockingIOError:
            pass
        except OSError:
            return True
        return False

    def give_way(self) -> None:
        """Waits for the client no longer. What can be sent at once still is, such as a refusal."""
        self.has_given_way, self._sending_s = True, 0
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RDWR if self._is_sending else socket.SHUT_RD)

    def close(self) -> None:
        """Frees the socket now. Whatever waits on it, or later uses it, finds it disconnected."""
        self.is_closed = True
        self._client.close()

    def linger(self) -> None:
        """Closing with input unread resets the connection, and the client may lose the reply."""
        self._deadline, self.stage = time.monotonic() + _LINGER_S, Stage.BODY
        with suppress(OSError, Disconnected):
            self._client.shutdown(socket.SHUT_WR)
            while self.recv(1 << 16):
                pass

    def _begin_request(self) -> None:
        self.stage = Stage.HEAD
        self._deadline = time.monotonic() + self._timeout_s

    def _receive(self, size: int, timeout_s: float) -> bytes:
        if timeout_s <= 0:
            raise Disconnected
        try:
            self._client.settimeout(timeout_s)
            return self._client.recv(size)
        except OSError:
            raise Disconnected from None

    def _hold_head(self, size: int) -> None:
        self._head_bytes += size
        if self._head_bytes > _FREE_HEAD_BYTES:
            self._long_head = self._long_head or _LongHead(self.caller, self.give_way)
            self._heads.take(self._long_head, size)


@dataclass(frozen=True, slots=True, eq=False)
class _LongHead:
    """It counts as the caller's who had the connection before the head could be read."""

    caller: Caller
    give_way: Callable[[], None]
