"""Passes on the events of work that runs once, in one slot, and never waits for its reader."""

import threading
from collections import deque
from collections.abc import Callable, Iterator

from chess_service.errors import Busy
from chess_service.http import events
from chess_service.http.context import Context
from chess_service.http.responses import Stream
from chess_service.sharing.lanes import Effort
from chess_service.sharing.threads import Channel

Send = Callable[[bytes], None]

# Between the first event and the last, there is one write in each such interval. A write for each
# event would add a tenth to a short search, and without any a caller's going would not show.
_INTERVAL_S = 0.05
_UNREAD_BYTES = 256 * 1024  # five lines at each of 64 depths


def relay(work: Callable[[Send], bytes], effort: Effort, context: Context) -> Stream:
    """Waits for the first event, so that a refusal is still raised as one.

    `work` returns its last event, which goes out once its slot is free. It must end soon after
    `context.stop`, which the end of the request sets.
    """
    mailbox = _Mailbox()

    def run() -> None:
        try:
            mailbox.send(context.run(effort, lambda: work(mailbox.send)))
        except Exception as error:
            mailbox.error = error
        finally:
            mailbox.close()

    context.begin(effort)
    context.held.callback(context.stop.request)
    threading.Thread(target=run).start()  # which gevent makes a greenlet
    return Stream(mailbox.open(), events.MEDIA_TYPE, holds=_UNREAD_BYTES)


class _Mailbox:
    """The work sends from its thread, and the request reads in its own."""

    def __init__(self) -> None:
        self.error: Exception | None = None
        self._unread: deque[bytes] = deque()
        self._has_begun = False
        self._is_closed: Channel[bool] = Channel()  # wakes the reader, at the first event too

    def send(self, event: bytes) -> None:
        self._unread.append(event)
        if not self._has_begun:
            self._has_begun = True
            self._is_closed.put(False)

    def close(self) -> None:
        self._is_closed.put(True)

    def open(self) -> Iterator[bytes]:
        if self._is_closed.get():
            assert self.error, "work that succeeds has sent its last event"
            raise self.error
        return self._pieces()

    def _pieces(self) -> Iterator[bytes]:
        yield self._take()
        while not self._is_closed.get(_INTERVAL_S):
            yield self._take() or events.HEARTBEAT
        if rest := self._take():
            yield rest
        if self.error and not isinstance(self.error, Busy):  # a stream that gives way just ends
            raise self.error

    def _take(self) -> bytes:
        return b"".join([self._unread.popleft() for _ in range(len(self._unread))])
