"""Live games for a Python program, through the same operations as the routes."""

from collections.abc import Generator, Sequence
from contextlib import closing
from typing import Any, Self

from chess_service.api import rooms
from chess_service.http import calls, events
from chess_service.http.context import Context
from chess_service.http.host import Host
from chess_service.http.request_fields import Members
from chess_service.settings import read_settings

_OPERATIONS = {operation.answer: operation for operation in rooms.OPERATIONS}


class Rooms:
    """The rooms in the store at `url`, which servers and other programs may share.

    Each method takes the members of its route as keywords, and gives the route's reply as plain
    data or raises a `ChessError`. Any thread may call them.

    While the object is in use, its process counts as one that could take a move, so clocks run.
    """

    def __init__(self, url: str, *, max_rooms: int | None = None) -> None:
        self._host = Host(read_settings({}, keywords={"rooms": url, "max_rooms": max_rooms}))
        if not self._host.rooms:
            raise ValueError("`url` must name a store, such as sqlite:///rooms.db.")
        self._keeper = self._host.rooms

    def create(self, **members: Any) -> dict[str, Any]:
        return self._call(rooms.create_room, members)

    def join(self, id: str, **members: Any) -> dict[str, Any]:
        return self._call(rooms.join_room, members, id)

    def seat(self, id: str, **members: Any) -> dict[str, Any]:
        return self._call(rooms.room_seat, members, id)

    def get(self, id: str, **members: Any) -> dict[str, Any]:
        return self._call(rooms.read_room, members, id)

    def get_many(self, ids: Sequence[str], **members: Any) -> dict[str, Any]:
        return self._call(rooms.read_rooms, members | {"ids": ids})

    def move(self, id: str, **members: Any) -> dict[str, Any]:
        return self._call(rooms.move_in_room, members, id)

    def act(self, id: str, **members: Any) -> dict[str, Any]:
        return self._call(rooms.act_in_room, members, id)

    def pgn(self, id: str) -> dict[str, Any]:
        return self._call(rooms.room_pgn, {}, id)

    def watch(
        self, id: str, *, heartbeats: bool = False, **members: Any
    ) -> Generator[Any, None, None]:
        """The room at once and after each change, until it is deleted or the generator is closed.

        With `heartbeats`, None stands for each heartbeat of a silent stream.
        """
        with closing(Context(self._host, {})) as context:
            event = b""
            for piece in rooms.room_events(_read(rooms.room_events, members, id), context).pieces:
                if piece is events.HEARTBEAT:
                    yield from [None] if heartbeats else []
                elif (event := event + piece).endswith(events.CLOSING):
                    yield events.data_of(event)
                    event = b""

    def close(self) -> None:
        """Ends each `watch`, and lets go of the store."""
        self._keeper.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()

    def _call(self, answer: Any, members: Members, id: str = "") -> dict[str, Any]:
        operation = _OPERATIONS[answer]
        reply: dict[str, Any] = calls.call(operation, _read(answer, members, id), self._host)
        return reply


def _read(answer: Any, members: Members, id: str) -> Members:
    return calls.read(_OPERATIONS[answer], members) | {"id": str(id)}
