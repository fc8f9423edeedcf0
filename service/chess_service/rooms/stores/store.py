"""What a store does. It knows nothing of chess: a room is some bytes and a version."""

from collections.abc import Callable, Generator, Sequence
from typing import NamedTuple, Protocol

TIMEOUT_S = 2  # for each wait on a store
PURGED_AT_ONCE = 100

# The id and new version of each room that was written, or None where it may have any or be gone.
Writes = list[tuple[str, int | None]]


class StoreLost(Exception):
    """The store did not answer. A write may have happened all the same."""


class StoreFull(Exception):
    """It holds as many rooms as it may."""


class Record(NamedTuple):
    id: str
    version: int
    data: bytes
    written_ms: int  # in game time


class Usage(NamedTuple):
    rooms: int
    own_rooms: int  # those of one creator
    space: float  # the part of its memory or disk that is in use, or 0 if it knows no limit


class Store(Protocol):
    """Any thread may call it, and any method may raise `StoreLost`."""

    def read(self, ids: Sequence[str]) -> tuple[list[bytes | None], bytes | None, int]:
        """Each room unless it is unknown, the latest note, and the store's time in milliseconds."""

    def create(self, record: Record, creator: str | None, max_rooms: int | None) -> bool:
        """False if the id is in use. Raises `StoreFull`."""

    def replace(self, record: Record) -> bool:
        """Writes it if the version before it is still the latest, and says whether it did."""

    def delete(self, id: str) -> None: ...

    def note(self, before: bytes | None, after: bytes) -> bool:
        """Replaces the note if it is still the one `before`, and says whether it did."""

    def purge(self, before_ms: int) -> bool:
        """Deletes some of the rooms that were last written by then. True if more may be left."""

    def writes(self, wanted: Callable[[], set[str]]) -> Generator[Writes, None, None]:
        """Any process's writes to the `wanted` rooms, and perhaps others.

        It gives a list, often empty, at least every tenth of a second.
        """

    def ids(self) -> list[str]: ...

    def last_write_ms(self) -> int | None: ...

    def usage(self, creator: str | None = None) -> Usage: ...

    def close(self) -> None:
        """Closes this process's connections."""
