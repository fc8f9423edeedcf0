"""Permits that all of a server's workers share."""

import errno
import fcntl
import threading


class Tickets:
    """A fixed number of permits, shared by all processes that have `lock_file` open.

    Each is a lock on one byte of the file, which the kernel frees if its holder dies. Such a lock
    does not exclude its own process; `_unused` does that.
    """

    def __init__(self, numbers: range, lock_file: int | None = None) -> None:
        self._unused = set(numbers)
        self._lock_file = lock_file
        self._mutex = threading.Lock()

    def take(self) -> int | None:
        """A free one's number, if there is any."""
        with self._mutex:
            for number in self._unused:
                if self._lock(number, fcntl.LOCK_EX | fcntl.LOCK_NB):
                    self._unused.remove(number)
                    return number
        return None

    def give_back(self, number: int) -> None:
        with self._mutex:
            self._lock(number, fcntl.LOCK_UN)
            self._unused.add(number)

    def _lock(self, number: int, command: int) -> bool:
        try:
            if self._lock_file is not None:
                fcntl.lockf(self._lock_file, command, 1, number)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                raise
            return False
        return True
