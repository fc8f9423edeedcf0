"""What a store does. It knows nothing of chess: a room is some bytes and a version."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple, Protocol

LIFETIME_S = 30 * 24 * 3600  # of a room, from its last write
TIMEOUT_S = 2  # for each wait on a store

# The id and new version of each room that was written, or None where writes may have gone unheard.
Writes = list[tuple[str, int | None]]


class StoreLost(Exception):
    """The store did not answer. A write may have happened all the same."""


class StoreFull(Exception):
    """It holds as many rooms as it may."""


class Usage(NamedTuple):
    rooms: int
    own_rooms: int  # those of one creator
    space: float  # the part of its memory or disk that is in use, or 0 if it knows no limit


class Store(Protocol):
    """Any thread may call it, and any method may raise `StoreLost`."""

    def read(self, ids: Sequence[str]) -> tuple[list[bytes | None], int]:
        """Each room unless it is unknown or expired, and the store's time in milliseconds."""

    def create(self, id: str, data: bytes, creator: str | None, max_rooms: int | None) -> None:
        """Writes version 1, unless the id is in use. Raises `StoreFull`."""

    def replace(self, id: str, data: bytes, version: int) -> bool:
        """Writes `version` if the one before it is still the latest, and says whether it did."""

    def writes(self, wanted: Callable[[], set[str]]) -> Generator[Writes, None, None]:
        """Any process's writes to the `wanted` rooms, and perhaps others.

        It gives a list, often empty, at least every tenth of a second.
        """

    def usage(self, creator: str | None = None) -> Usage:
        """Expired rooms do not count."""

    def close(self) -> None:
        """Closes this process's connections."""
