"""A bound on the memory that clients can make a worker hold."""

import threading

from chess_service.http.problems import Busy


class Allowance:
    def __init__(self, size: int) -> None:
        self._left = size
        self._mutex = threading.Lock()

    def take(self, size: int) -> None:
        with self._mutex:
            if size > self._left:
                raise Busy("Too many large requests are in hand. Try again in a moment.")
            self._left -= size

    def give_back(self, size: int) -> None:
        with self._mutex:
            self._left += size
