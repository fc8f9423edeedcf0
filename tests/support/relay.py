"""A network that can fall silent, between a browser and a server on loopback."""

import contextlib
import selectors
import socket
import threading
from dataclasses import dataclass


@dataclass(eq=False)
class _Connection:
    client: socket.socket
    server: socket.socket
    is_dead: bool
    is_stream: bool = False


class Relay:
    """A TCP relay. While it swallows, nothing passes, and no end is told.

    The connections of that time stay dead afterwards, as behind a router that has forgotten them.
    """

    def __init__(self, server):
        self._server = server
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.port = self._listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        self._connections = set()
        self._is_swallowing = self._is_closed = False
        self._lock = threading.Lock()
        self._selector = selectors.DefaultSelector()
        self._selector.register(self._listener, selectors.EVENT_READ)
        self._thread = threading.Thread(target=self._run)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._is_closed = True
        self._thread.join()
        for connection in list(self._connections):
            self._close(connection)
        self._selector.close()
        self._listener.close()

    @property
    def connections(self):
        return len(self._connections)

    @property
    def streams(self):
        """How many of a room's streams the browser holds."""
        with self._lock:
            return sum(each.is_stream for each in self._connections)

    def swallow(self):
        with self._lock:
            self._is_swallowing = True
            for connection in self._connections:
                connection.is_dead = True

    def restore(self):
        self._is_swallowing = False

    def _run(self):
        while not self._is_closed:
            for key, _ in self._selector.select(0.05):
                with self._lock:
                    if key.data is None:
                        self._accept()
                    elif key.data in self._connections:
                        self._pass_on(key.data, key.fileobj)

    def _accept(self):
        client, _ = self._listener.accept()
        connection = _Connection(client, self._server.connect(), self._is_swallowing)
        self._connections.add(connection)
        for end in (connection.client, connection.server):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._selector.register(end, selectors.EVENT_READ, connection)

    def _pass_on(self, connection, source):
        is_client = source is connection.client
        with contextlib.suppress(OSError):
            if data := source.recv(1 << 16):
                connection.is_stream |= is_client and b"/events?" in data.partition(b"\r\n")[0]
                if not connection.is_dead:
                    (connection.server if is_client else connection.client).sendall(data)
                return
        if connection.is_dead and not is_client:
            self._selector.unregister(source)  # even the server's farewell is lost
        else:
            self._close(connection)

    def _close(self, connection):
        self._connections.remove(connection)
        for end in (connection.client, connection.server):
            with contextlib.suppress(KeyError):
                self._selector.unregister(end)
            end.close()
