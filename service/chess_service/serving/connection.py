"""A client's socket, as Gunicorn's parser sees it, with a deadline on every wait."""

import socket
import time
from contextlib import suppress

import gevent

# Longer than proxies and load balancers keep an idle connection, so that they close it first.
KEEP_ALIVE_S = 75

_LINGER_S = 1


class Connection:
    """A request has `timeout_s` from its first byte to its last, and so has a reply."""

    def __init__(self, client: socket.socket, timeout_s: float) -> None:
        self.idle = False  # between requests
        self.setblocking, self.close = client.setblocking, client.close
        self._client = client
        self._timeout_s = timeout_s
        self._deadline = time.monotonic() + timeout_s

    def recv(self, size: int) -> bytes:
        # gevent switches only when a read would block, so a fast sender would starve the rest.
        gevent.sleep(0)
        if self.idle:
            self._client.settimeout(KEEP_ALIVE_S)
            try:
                data = self._client.recv(size)
            except OSError:  # timed out, reset or stopped: with no request begun, nothing is lost
                return b""
            self.begin_request()
            return data
        remaining = self._deadline - time.monotonic()
        if remaining <= 0:
            raise TimeoutError
        self._client.settimeout(remaining)
        return self._client.recv(size)

    def begin_request(self) -> None:
        self.idle = False
        self._deadline = time.monotonic() + self._timeout_s

    def send(self, data: bytes) -> None:
        """Sends all of it. Most replies fit in one call, without the set-up of `sendall`."""
        self._client.settimeout(self._timeout_s)
        sent = self._client.send(data)
        if sent < len(data):
            self._client.sendall(memoryview(data)[sent:])

    def linger(self) -> None:
        """Closing with input unread resets the connection, and the client may lose the reply."""
        self._deadline = time.monotonic() + _LINGER_S
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_WR)
            while self.recv(1 << 16):
                pass

    def stop_reading(self) -> None:
        with suppress(OSError):
            self._client.shutdown(socket.SHUT_RD)
