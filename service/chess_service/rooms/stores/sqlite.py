"""Rooms in a SQLite file, which all processes of one machine share."""

import shutil
import sqlite3
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, TypeVar

from chess_service.rooms.stores.store import (
    PURGED_AT_ONCE,
    TIMEOUT_S,
    Record,
    StoreFull,
    StoreLost,
    Usage,
    Writes,
)
from chess_service.sharing.threads import Threads

_T = TypeVar("_T")

_POLL_S = 0.02  # the longest that a move takes to reach another worker's streams
_POLLS_PER_ROLL_CALL = 50  # which finds what was deleted, or restored from an older copy
_LOCK_WAIT_S, _LOCK_PAUSE_S = 0.02, 0.002

# With a rollback journal and full syncs, a commit is in the file itself and on the disk. A
# write-ahead log is quicker, but holds games that a copy of the file lacks, and before SQLite
# 3.51.3 it can lose writes when several processes checkpoint.
_ON_CONNECTING = "PRAGMA journal_mode = TRUNCATE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;"
# `written_us` is the time of the last write, made unique. As the table's own key it finds both the
# latest writes and the expired rooms, with no index to keep up.
_ROOMS = """
CREATE TABLE IF NOT EXISTS rooms (
    written_us INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    version INTEGER NOT NULL,
    data BLOB NOT NULL
)
"""
_HAS_NOTES = "SELECT 1 FROM sqlite_master WHERE name = 'notes'"
_ADDED_IN_FORMAT_2 = (
    "ALTER TABLE rooms ADD COLUMN creator TEXT",
    "CREATE INDEX rooms_by_creator ON rooms (creator)",
    "CREATE TABLE notes AS SELECT NULL AS note",
)
_LAST_WRITE = "SELECT coalesce(max(written_us), 0) FROM rooms"
_NEXT_WRITE = f"max(1000 * :written_ms, ({_LAST_WRITE}) + 1)"
_READ = "SELECT data FROM rooms WHERE id = ?"
_COUNT = "SELECT count(*) FROM rooms"
_CREATE = f"INSERT INTO rooms VALUES ({_NEXT_WRITE}, :id, :version, :data, :creator)"
_REPLACE = f"""
UPDATE rooms SET written_us = {_NEXT_WRITE}, version = :version, data = :data
WHERE id = :id AND version = :version - 1
"""
_EXPIRED = f"SELECT written_us FROM rooms WHERE written_us <= 1000 * ? LIMIT {PURGED_AT_ONCE}"
_WRITES = "SELECT written_us, id, version FROM rooms WHERE written_us > ? ORDER BY 1"
_FILE_BYTES = """
SELECT page_size * page_count, page_size * freelist_count
FROM pragma_page_size, pragma_page_count, pragma_freelist_count
"""


class SqliteStore:
    """A process has one connection, which it opens on first use and so after any fork."""

    def __init__(self, path: str) -> None:
        self._path = Path(path).expanduser().absolute()
        self._connection: sqlite3.Connection | None = None
        self._inode = 0
        self._thread = Threads(1)  # so that a slow disk cannot stop an event loop
        try:
            _patiently(lambda: self._connect().close())
        except sqlite3.Error as error:
            raise ValueError(f"names {self._path}, which cannot hold rooms: {error}") from None

    def read(self, ids: Sequence[str]) -> tuple[list[bytes | None], bytes | None, int]:
        def read(file: sqlite3.Connection) -> tuple[list[bytes | None], bytes | None, int]:
            with file.execute("BEGIN").connection:
                rows = [file.execute(_READ, [id]).fetchone() for id in ids]
                (note,) = file.execute("SELECT note FROM notes").fetchone()
            return [row and row[0] for row in rows], note, time.time_ns() // 1_000_000

        return self._run(read)

    def create(self, record: Record, creator: str | None, max_rooms: int | None) -> bool:
        def insert(file: sqlite3.Connection) -> bool:
            with file.execute("BEGIN IMMEDIATE").connection:
                if file.execute(_READ, [record.id]).fetchone():
                    return False
                if max_rooms and file.execute(_COUNT).fetchone()[0] >= max_rooms:
                    raise StoreFull
                file.execute(_CREATE, record._asdict() | {"creator": creator})
            return True

        return self._run(insert)

    def replace(self, record: Record) -> bool:
        return self._run(lambda file: file.execute(_REPLACE, record._asdict()).rowcount == 1)

    def delete(self, id: str) -> None:
        self._change("DELETE FROM rooms WHERE id = ?", id)

    def note(self, before: bytes | None, after: bytes) -> bool:
        return self._change("UPDATE notes SET note = ? WHERE note IS ?", after, before) == 1

    def purge(self, before_ms: int) -> bool:
        statement = f"DELETE FROM rooms WHERE written_us IN ({_EXPIRED})"
        return self._change(statement, before_ms) == PURGED_AT_ONCE

    def writes(self, wanted: Callable[[], set[str]]) -> Generator[Writes, None, None]:
        def roll_call(file: sqlite3.Connection) -> tuple[int, Writes]:
            with file.execute("BEGIN").connection:
                rows = (file.execute("SELECT version FROM rooms WHERE id = ?", [id]) for id in ids)
                versions = [(row.fetchone() or [None])[0] for row in rows]
                return file.execute(_LAST_WRITE).fetchone()[0], list(
                    zip(ids, versions, strict=True)
                )

        yield [(id, None) for id in wanted()]
        while True:
            ids = list(wanted())
            seen_us, versions = self._run(roll_call)
            yield versions
            for _ in range(_POLLS_PER_ROLL_CALL):
                time.sleep(_POLL_S)
                if rows := self._rows(_WRITES, seen_us):
                    seen_us = rows[-1][0]
                yield [(id, version) for _, id, version in rows]

    def ids(self) -> list[str]:
        return [id for (id,) in self._rows("SELECT id FROM rooms")]

    def last_write_ms(self) -> int | None:
        return int(self._rows(_LAST_WRITE)[0][0]) // 1000 or None

    def usage(self, creator: str | None = None) -> Usage:
        def measure(file: sqlite3.Connection) -> Usage:
            (rooms,) = file.execute(_COUNT).fetchone()
            (own_rooms,) = file.execute(f"{_COUNT} WHERE creator = ?", [creator]).fetchone()
            size, unused = file.execute(_FILE_BYTES).fetchone()
            free = shutil.disk_usage(self._path.parent).free
            return Usage(rooms, own_rooms, (size - unused) / (size + free))

        return self._run(measure)

    def close(self) -> None:
        self._thread.run(self._disconnect)

    def _rows(self, query: str, *values: object) -> list[Any]:
        return self._run(lambda file: file.execute(query, values).fetchall())

    def _change(self, statement: str, *values: object) -> int:
        return self._run(lambda file: file.execute(statement, values).rowcount)

    def _run(self, work: Callable[[sqlite3.Connection], _T]) -> _T:
        try:
            return _patiently(
                lambda: self._thread.run(lambda: work(self._connected()), timeout_s=TIMEOUT_S)
            )
        except TimeoutError:
            raise StoreLost("the disk does not answer") from None
        except (sqlite3.Error, OSError) as error:
            raise StoreLost(str(error)) from error

    def _connected(self) -> sqlite3.Connection:
        """SQLite would go on reading a file that has been deleted or replaced."""
        inode = self._path.stat().st_ino
        if self._connection is None or inode != self._inode:
            self._disconnect()
            self._connection, self._inode = self._connect(), inode
        return self._connection

    def _connect(self) -> sqlite3.Connection:
        file = sqlite3.connect(
            self._path, timeout=_LOCK_WAIT_S, isolation_level=None, check_same_thread=False
        )
        with ExitStack() as on_failure:
            on_failure.enter_context(closing(file))
            file.executescript(_ON_CONNECTING)
            with file.execute("BEGIN IMMEDIATE").connection:  # which a read-only file refuses
                file.execute(_ROOMS)
                file.execute("DELETE FROM rooms WHERE written_us < 0")
                if not file.execute(_HAS_NOTES).fetchone():
                    for statement in _ADDED_IN_FORMAT_2:
                        file.execute(statement)
            on_failure.pop_all()
        return file

    def _disconnect(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None


def _patiently(work: Callable[[], _T]) -> _T:
    """Waits for another process's lock mostly outside SQLite, so that reads can go on meanwhile."""
    deadline = time.monotonic() + TIMEOUT_S
    while True:
        try:
            return work()
        except sqlite3.Error as error:
            is_locked = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
            if not is_locked or time.monotonic() > deadline:
                raise
        time.sleep(_LOCK_PAUSE_S)
