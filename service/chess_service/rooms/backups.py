"""Copies the rooms of a running store to a file, and back into any store.

The file has a JSON object on each line: a room as it is stored, and the game time of its copying.
"""

import codecs
import os
import struct
from dataclasses import replace
from pathlib import Path
from tempfile import NamedTemporaryFile

import orjson

from chess_rules import InvalidRequest
from chess_service.rooms import rules
from chess_service.rooms.room import Room
from chess_service.rooms.stored import format_room, parse_room, upgraded
from chess_service.rooms.stores.store import Record, Store
from chess_service.rooms.timekeeper import Timekeeper

_READ_AT_ONCE = 100


def back_up(store: Store, path: Path) -> int:
    """Gives the number of rooms. An earlier file stays until the new one is whole."""
    timekeeper, ids, count = Timekeeper(store), store.ids(), 0
    if not ids:  # as when the store's name is mistyped, which must not cost an earlier copy
        raise InvalidRequest("The store holds no room, so nothing was written.")
    # Only its owner can read it, as befits ids that open games.
    with NamedTemporaryFile(dir=path.parent, prefix=f"{path.name}.", delete=False) as file:
        try:
            for start in range(0, len(ids), _READ_AT_ONCE):
                found, moment = timekeeper.read(ids[start : start + _READ_AT_ONCE])
                for stored in filter(None, found):
                    room = parse_room(upgraded(stored, moment.game_time_of))
                    settled = format_room(rules.settle(room, moment))
                    file.write(b'{"now_ms":%d,"room":%b}\n' % (moment.now_ms, settled))
                    count += 1
            file.flush()
            os.fsync(file.fileno())
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
    return count


def restore(store: Store, path: Path) -> int:
    """Adds the rooms that the store lacks, and gives their number. Clocks go on where they were."""
    timekeeper, count = Timekeeper(store), 0
    with path.open("rb") as file:
        for number, line in enumerate(file, 1):
            if line.isspace():
                continue
            room, copied_ms = _parse_line(line, f"Line {number} of {path}")
            _, moment = timekeeper.read()
            if clock := room.clock:
                since_ms = clock.since_ms + moment.now_ms - copied_ms
                room = replace(room, clock=replace(clock, since_ms=since_ms))
            timekeeper.expect_clock(rules.clock_runs_until_ms(room, moment), moment)
            record = Record(room.id, room.version, format_room(room), moment.now_ms)
            count += store.create(record, room.creator, max_rooms=None)
    return count


def _parse_line(line: bytes, place: str) -> tuple[Room, int]:
    try:
        entry = orjson.loads(line.removeprefix(codecs.BOM_UTF8))
        return parse_room(upgraded(orjson.dumps(entry["room"]), int)), int(entry["now_ms"])
    except (ValueError, LookupError, TypeError, struct.error):
        detail = f"{place} is not a room from `chess-service backup` of this or an earlier release."
        raise InvalidRequest(detail) from None
