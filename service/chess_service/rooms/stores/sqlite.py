"""Rooms in a SQLite file, which all processes of one machine share."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any, TypeVar

from chess_service.rooms.stores.store import TIMEOUT_S, StoreFull, StoreLost, Usage, Writes
from chess_service.sharing.threads import Threads

_T = TypeVar("_T")

_POLL_S = 0.02  # the longest that a move takes to reach another worker's streams
_LOCK_POLL_S = 0.002
_PURGED_AT_ONCE = 100

# `written_us` is the time of the last write, made unique. As the table's own key it finds both the
# latest writes and the expired rooms, with no index to keep up.
_SET_UP = """
PRAGMA journal_mode = WAL;
CREATE TABLE IF NOT EXISTS rooms (
    written_us INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    data BLOB NOT NULL
);
BEGIN IMMEDIATE;
DELETE FROM rooms WHERE written_us < 0;  -- nothing, but a file that is read-only refuses it
"""
_HAS_CREATORS = "SELECT 1 FROM pragma_table_info('rooms') WHERE name = 'creator'"
_ADD_CREATORS = (
    "ALTER TABLE rooms ADD COLUMN creator TEXT",
    "CREATE INDEX rooms_by_creator ON rooms (creator)",
)
# A commit has reached the kernel, so it survives any process. Only a checkpoint waits for the disk.
_ON_CONNECTING = "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 4000;"
_LAST_WRITE = "SELECT coalesce(max(written_us), 0) FROM rooms"
_NEXT_WRITE = f"max(:now_us, ({_LAST_WRITE}) + 1)"
_READ = "SELECT data FROM rooms WHERE id = :id AND written_us > :expired_us"
# Without a condition, SQLite counts by the page instead of by the row.
_COUNT = """
SELECT (SELECT count(*) FROM rooms) - (SELECT count(*) FROM rooms WHERE written_us <= :expired_us)
"""
_COUNT_OWN = "SELECT count(*) FROM rooms WHERE creator = :creator AND written_us > :expired_us"
_FILE_BYTES = """
SELECT page_size * page_count, page_size * freelist_count
FROM pragma_page_size, pragma_page_count, pragma_freelist_count
"""
_PURGE = f"""
DELETE FROM rooms WHERE written_us IN
    (SELECT written_us FROM rooms WHERE written_us <= :expired_us LIMIT {_PURGED_AT_ONCE})
"""
_CREATE = f"INSERT OR REPLACE INTO rooms VALUES ({_NEXT_WRITE}, :id, 1, :data, :creator)"
_REPLACE = f"""
UPDATE rooms SET written_us = {_NEXT_WRITE}, version = :version, data = :data
WHERE id = :id AND version = :version - 1 AND written_us > :expired_us
"""
_WRITES = "SELECT written_us, id, version FROM rooms WHERE written_us > :seen_us ORDER BY 1"


class SqliteStore:
    """A process has one connection, which it opens on first use and so after any fork."""

    def __init__(self, path: str, lifetime_s: float) -> None:
        self._path = Path(path).expanduser().absolute()
        self._lifetime_us = round(lifetime_s * 1e6)
        self._connection: sqlite3.Connection | None = None
        self._thread = Threads(1)  # so that a slow disk cannot stop an event loop
        try:
            # Processes may start together, and SQLite does not itself wait to change the journal.
            with closing(sqlite3.connect(self._path)) as connection:
                _patiently(lambda: _set_up(connection))
        except sqlite3.Error as error:
            raise ValueError(f"names {self._path}, which cannot hold rooms: {error}") from None

    def read(self, ids: Sequence[str]) -> tuple[list[bytes | None], int]:
        rows = self._run(lambda: [self._execute(_READ, id=id).fetchone() for id in ids])
        return [row and row[0] for row in rows], time.time_ns() // 1_000_000

    def create(self, id: str, data: bytes, creator: str | None, max_rooms: int | None) -> None:
        def insert() -> None:
            with self._execute("BEGIN IMMEDIATE").connection:
                if self._execute(_READ, id=id).fetchone():
                    return
                if max_rooms and self._execute(_COUNT).fetchone()[0] >= max_rooms:
                    raise StoreFull
                self._execute(_PURGE)
                self._execute(_CREATE, id=id, data=data, creator=creator)

        self._run(insert)

    def replace(self, id: str, data: bytes, version: int) -> bool:
        values = {"id": id, "data": data, "version": version}
        return self._run(lambda: self._execute(_REPLACE, **values).rowcount == 1)

    def writes(self, wanted: Callable[[], set[str]]) -> Generator[Writes, None, None]:
        def since(seen_us: int) -> list[Any]:
            return self._run(lambda: self._execute(_WRITES, seen_us=seen_us).fetchall())

        (seen_us,) = self._run(lambda: self._execute(_LAST_WRITE).fetchone())
        yield [(id, None) for id in wanted()]
        while True:
            if rows := since(seen_us):
                seen_us = rows[-1][0]
            yield [(id, version) for _, id, version in rows]
            time.sleep(_POLL_S)

    def usage(self, creator: str | None = None) -> Usage:
        def measure() -> Usage:
            (rooms,) = self._execute(_COUNT).fetchone()
            (own_rooms,) = self._execute(_COUNT_OWN, creator=creator).fetchone()
            size, unused = self._execute(_FILE_BYTES).fetchone()
            free = shutil.disk_usage(self._path.parent).free
            return Usage(rooms, own_rooms, (size - unused) / (size + free))

        return self._run(measure)

    def close(self) -> None:
        def disconnect() -> None:
            if self._connection:
                self._connection.close()
            self._connection = None

        self._run(disconnect)

    def _execute(self, statement: str, **values: object) -> sqlite3.Cursor:
        if self._connection is None:
            connection = sqlite3.connect(
                self._path, timeout=0, isolation_level=None, check_same_thread=False
            )
            connection.executescript(_ON_CONNECTING)
            self._connection = connection
        now_us = time.time_ns() // 1000
        times = {"now_us": now_us, "expired_us": now_us - self._lifetime_us}
        return self._connection.execute(statement, values | times)

    def _run(self, work: Callable[[], _T]) -> _T:
        try:
            return _patiently(lambda: self._thread.run(work, timeout_s=TIMEOUT_S))
        except TimeoutError:
            raise StoreLost("the disk does not answer") from None
        except (sqlite3.Error, OSError) as error:
            raise StoreLost(str(error)) from error


def _set_up(connection: sqlite3.Connection) -> None:
    with connection:
        connection.executescript(_SET_UP)
        if not connection.execute(_HAS_CREATORS).fetchone():
            for statement in _ADD_CREATORS:
                connection.execute(statement)


def _patiently(work: Callable[[], _T]) -> _T:
    """Waits for another process's lock outside SQLite, so that reads can go on meanwhile."""
    deadline = time.monotonic() + TIMEOUT_S
    while True:
        try:
            return work()
        except sqlite3.Error as error:
            is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not is_locked or time.monotonic() > deadline:
                raise
        time.sleep(_LOCK_POLL_S)
