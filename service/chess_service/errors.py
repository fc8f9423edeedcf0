"""Why the service itself turns a request down, where the rules of chess have no objection."""

from chess_rules import ChessError


class Busy(ChessError):
    """Something has run out, or is out of reach. The same request may succeed in a moment.

    `limit` names that thing for the metrics, where it is not the one that the request waited for.
    """

    code = "busy"

    def __init__(self, detail: str, limit: str | None = None) -> None:
        super().__init__(detail)
        self.limit = limit


class NotFound(ChessError):
    """There is no such room."""

    code = "not_found"


class WrongSeat(ChessError):
    """The secret is not one that the room gave out."""

    code = "wrong_seat"


class RoomFull(ChessError):
    """Both seats are taken."""

    code = "room_full"


class Stale(ChessError):
    """The room has changed since the player saw it."""

    code = "stale"
