"""What a store does. It knows nothing of chess: a room is some bytes and a version."""

from collections.abc import Callable, Generator
from typing import Protocol

LIFETIME_S = 30 * 24 * 3600  # of a room, from its last write
TIMEOUT_S = 2  # for each wait on a store

# The id and new version of each room that was written, or None where writes may have gone unheard.
Writes = list[tuple[str, int | None]]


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

    def writes(self, wanted: Callable[[], set[str]]) -> Generator[Writes, None, None]:
        """Any process's writes to the `wanted` rooms, and perhaps others. Many lists are empty."""

    def count(self) -> int:
        """The number of rooms that have not expired."""

    def close(self) -> None:
        """Closes this process's connections."""
