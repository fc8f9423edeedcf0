"""What a store does. It knows nothing of chess: a room is some bytes and a version."""

from collections.abc import Generator
from typing import Protocol

LIFETIME_S = 30 * 24 * 3600  # of a room, from its last write
TIMEOUT_S = 2  # for each wait on a store

# The id and the new version of each room that was written.
Writes = list[tuple[str, int]]


class StoreLost(Exception):
    """The store did not answer. A write may have happened all the same."""


class StoreFull(Exception):
    """It holds as many rooms as it may."""


class Store(Protocol):
    """Any thread may call it, and any method may raise `StoreLost`."""

    def read(self, id: str) -> tuple[bytes | None, int]:
        """The room unless it is unknown or expired, and the store's time in milliseconds."""

    def create(self, id: str, data: bytes, max_rooms: int) -> None:
        """Writes version 1, unless the id is in use. Raises `StoreFull`."""

    def replace(self, id: str, data: bytes, version: int) -> bool:
        """Writes `version` if the one before it is still the latest, and says whether it did."""

    def writes(self) -> Generator[Writes, None, None]:
        """What any process replaces after the first list, with a list at least every second."""

    def count(self) -> int:
        """The number of rooms that have not expired."""

    def close(self) -> None:
        """Closes this process's connections."""
