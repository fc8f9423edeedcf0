"""Passes on the events of work that runs once, in one slot, and never waits for its reader."""

import threading
from collections.abc import Callable, Iterator
from typing import NamedTuple

from chess_service.errors import Busy
from chess_service.http import events
from chess_service.http.context import Context
from chess_service.http.responses import Stream
from chess_service.sharing.lanes import Effort
from chess_service.sharing.threads import Channel

Send = Callable[[bytes], object]

# Only a write shows that a caller has gone, so this is about how long the work outlives one.
_HEARTBEAT_S = 0.1
_UNREAD_BYTES = 256 * 1024  # five lines at each of 64 depths


class _Last(NamedTuple):
    event: bytes


_News = bytes | _Last | Exception


def relay(work: Callable[[Send], bytes], effort: Effort, context: Context) -> Stream:
    """Waits for the first event, so that a refusal is still raised as one.

    `work` returns its last event, which goes out once its slot is free. It must end soon after
    `context.stop`, which the end of the request sets.
    """
    channel: Channel[_News] = Channel()

    def run() -> None:
        try:
            channel.put(_Last(context.run(effort, lambda: work(channel.put))))
        except Exception as error:
            channel.put(error)

    context.begin(effort)
    context.held.callback(context.stop.request)
    threading.Thread(target=run).start()  # which gevent makes a greenlet
    first = channel.get()
    if isinstance(first, Exception):
        raise first
    return Stream(_events(first, channel), events.MEDIA_TYPE, holds=_UNREAD_BYTES)


def _events(news: _News | None, channel: Channel[_News]) -> Iterator[bytes]:
    while not isinstance(news, _Last | Exception):
        yield news or events.HEARTBEAT
        news = channel.get(_HEARTBEAT_S)
    if isinstance(news, _Last):
        yield news.event
    elif not isinstance(news, Busy):  # a stream that has to give way just ends
        raise news
