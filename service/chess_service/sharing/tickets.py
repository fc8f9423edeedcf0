"""What all of a server's workers share: permits, and the knowledge of whose work is running.

Each is a lock on one byte of a file, which the kernel frees if its holder dies. Without a file, a
process has them to itself. Nothing here waits, and whoever calls it holds a mutex.
"""

import errno
import fcntl
from itertools import count

from chess_service.sharing.callers import Caller

_CALLERS_BYTES = 1 << 32  # above those of all tickets


class LockFile:
    def __init__(self, descriptor: int | None = None) -> None:
        self._descriptor = descriptor
        self._bytes = count()

    def reserve(self, length: int) -> set[int]:
        """Bytes that nothing else uses. All workers agree, since this happens before they fork."""
        return {next(self._bytes) for _ in range(length)}

    def lock(self, byte: int, kind: int = fcntl.LOCK_EX) -> bool:
        """A lock does not exclude its own process."""
        try:
            if self._descriptor is not None:
                fcntl.lockf(self._descriptor, kind | fcntl.LOCK_NB, 1, byte)
        except OSError as error:
            if error.errno not in (errno.EACCES, errno.EAGAIN):
                raise
            return False
        return True

    def unlock(self, byte: int) -> None:
        if self._descriptor is not None:
            fcntl.lockf(self._descriptor, fcntl.LOCK_UN, 1, byte)


class Tickets:
    def __init__(self, number: int, file: LockFile) -> None:
        self.number = number
        self._unused = file.reserve(number)
        self._file = file

    def take(self) -> int | None:
        ticket = next(filter(self._file.lock, self._unused), None)
        if ticket is not None:
            self._unused.remove(ticket)
        return ticket

    def give_back(self, ticket: int) -> None:
        self._file.unlock(ticket)
        self._unused.add(ticket)


class Slots:
    """Tickets to run, which workers get in the order of asking."""

    def __init__(self, number: int, most_here: int, file: LockFile) -> None:
        self._slots = Tickets(number, file)
        self.most_here = self._left_here = most_here
        self._marked: set[Caller] = set()
        # Whoever waits at the door is next, or a worker could keep a slot for its own queue.
        self._door = Tickets(1, file)
        self._at_door: int | None = None
        self._file = file

    def take(self) -> int | None:
        """After a refusal, either ask again soon or call `stop_asking`."""
        if not self._left_here:
            return None
        if self._at_door is None:
            self._at_door = self._door.take()
        if self._at_door is None or (slot := self._slots.take()) is None:
            return None
        self.stop_asking()
        self._left_here -= 1
        return slot

    def stop_asking(self) -> None:
        if self._at_door is not None:
            self._door.give_back(self._at_door)
            self._at_door = None

    def give_back(self, slot: int) -> None:
        self._slots.give_back(slot)
        self._left_here += 1

    def mark(self, caller: Caller) -> None:
        """Tells other workers that work of this caller runs here."""
        self._file.lock(_byte_of(caller), fcntl.LOCK_SH)
        self._marked.add(caller)

    def unmark(self, caller: Caller) -> None:
        self._file.unlock(_byte_of(caller))
        self._marked.discard(caller)

    def is_marked_elsewhere(self, caller: Caller) -> bool:
        if not self._file.lock(_byte_of(caller)):
            return True
        restore = self.mark if caller in self._marked else self.unmark
        restore(caller)
        return False


def _byte_of(caller: Caller) -> int:
    return _CALLERS_BYTES + caller.number
