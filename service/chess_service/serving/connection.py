"""A client's socket, as Gunicorn's parser sees it, with a deadline on every wait."""

import socket
import time
from contextlib import suppress

import gevent

from chess_service.serving.allowance import Allowance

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


class Connection:
    """A request has `timeout_s` from its first byte to its last, and so has a client to read."""

    def __init__(self, client: socket.socket, timeout_s: float, heads: Allowance) -> None:
        self.idle = False  # between requests
        self.replying = False
        self._in_head = True  # reading a request's line and headers
        self._client = client
        self._timeout_s = self._sending_s = timeout_s
        self._deadline = time.monotonic() + timeout_s
        self._heads = heads
        self._head_bytes = self._held_bytes = self._body_bytes = self._sent_early = 0

    def recv(self, size: int) -> bytes:
        is_upload = self._body_bytes >= _BODY_STEP_BYTES
        # gevent switches only when a read would block, so a fast sender would starve the rest.
        gevent.sleep(_UPLOAD_PAUSE_S if is_upload else 0)
        if self.idle:
            self._client.settimeout(KEEP_ALIVE_S)
            try:
                data = self._client.recv(size)
            except OSError:  # timed out, reset or stopped: with no request begun, nothing is lost
                return b""
            self._begin_request()
            return data
        remaining = self._deadline - time.monotonic()
        if remaining <= 0:
            raise TimeoutError
        self._client.settimeout(remaining)
        data = self._client.recv(_BODY_STEP_BYTES if is_upload else size)
        if self._in_head:
            self._hold_head(len(data))
        else:
            self._body_bytes += len(data)
        return data

    def _begin_request(self) -> None:
        self.idle = self.replying = False
        self._deadline = time.monotonic() + self._timeout_s

    def end_head(self) -> None:
        if self.idle:  # a pipelined request, read along with the one before
            self._begin_request()
            gevent.sleep(0)
        self._in_head = False

    def end_request(self) -> None:
        if self._held_bytes:
            self._heads.give_back(self._held_bytes)
        self._head_bytes = self._held_bytes = self._body_bytes = 0
        self._sending_s = self._timeout_s
        self.idle = self._in_head = True

    def send(self, data: bytes) -> None:
        """Sends all of it. Only time spent waiting for the client counts against its timeout."""
        data, self._sent_early = data[self._sent_early :], 0
        started = time.monotonic()
        self._client.settimeout(max(self._sending_s, 0))
        # Most replies fit in one call, without the set-up of `sendall`.
        if (sent := self._client.send(data)) < len(data):
            self._client.sendall(memoryview(data)[sent:])
        if (waited_s := time.monotonic() - started) > _NOTICEABLE_WAIT_S:
            self._sending_s -= waited_s

    def send_reply(self, data: bytes) -> None:
        """Sends a reply, or the next part of one."""
        if self.replying:
            gevent.sleep(0)  # a fast reader would starve the rest, as a fast sender would
        self.replying = True
        self.send(data)

    def has_hung_up(self) -> bool:
        """Never waits.

        A client that has only closed its sending half still wants its reply, and looks the same
        from here. So it is sent the reply's first byte, which a closed socket answers with a reset.
        """
        try:
            self._client.settimeout(0)
            if self._client.getsockopt(socket.SOL_SOCKET, socket.SO_ERROR):
                return True
            if not self._client.recv(1, socket.MSG_PEEK) and not self.replying:
                self._sent_early = self._sent_early or self._client.send(_FIRST_BYTE)
        except BlockingIOError:
            pass
        except OSError:
            return True
        return False

    def _hold_head(self, size: int) -> None:
        self._head_bytes += size
        if self._head_bytes > _FREE_HEAD_BYTES:
            self._heads.take(size)
            self._held_bytes += size

    def linger(self) -> None:
        """Closing with input unread resets the connection, and the client may lose the reply."""
        self._deadline, self._in_head = time.monotonic() + _LINGER_S, False
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_WR)
            while self.recv(1 << 16):
                pass

    def stop_reading(self) -> None:
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RD)
