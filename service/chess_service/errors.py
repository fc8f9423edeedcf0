"""Why the service itself turns a request down, where the rules of chess have no objection."""

from chess_rules import ChessError, Game, GameOver, IllegalMove, Reason, ReasonCode
from chess_rules.inner import called_off, language_of


class Busy(ChessError):
    """Something has run out, or is out of reach. The same request may succeed in a moment.

    `limit` names that thing for the metrics, where it is not the one that the request waited for.
    """

    code = "busy"
    http_status, title = 503, "The service is busy"

    def __init__(self, detail: str, limit: str | None = None) -> None:
        super().__init__(detail)
        self.limit = limit


class NotFound(ChessError):
    """There is no such room."""

    code = "not_found"
    http_status, title = 404, "Not found"


class WrongSeat(ChessError):
    """The secret is not one that the room gave out."""

    code = "wrong_seat"
    http_status, title = 403, "Wrong seat"


class RoomFull(ChessError):
    """Both seats are taken."""

    code = "room_full"
    http_status, title = 409, "The room is full"


class NotStarted(ChessError):
    """The room's `starts_at` has not come."""

    code = "not_started"
    http_status, title = 409, "The game has not started"


class Aborted(GameOver):
    """The room's game was called off, so it is over without a result."""

    def __init__(self, game: Game) -> None:
        message = language_of(game).words(called_off())
        IllegalMove.__init__(self, Reason(ReasonCode.GAME_OVER, message), called_off())
        self.game = game


class Stale(ChessError):
    """The room has changed since the player saw it."""

    code = "stale"
    http_status, title = 409, "The room has changed"
