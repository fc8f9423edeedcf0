"""Every way that a caller's input can be wrong, but for `GameOver`, which holds a game."""

from typing import Any, ClassVar

from chess_rules.values import Reason

_QUOTED_LENGTH = 40


class ChessError(ValueError):
    """Bad input. `code` is stable and is the one that HTTP gives; `detail` says what to do.

    `field` names the argument at fault and `index` the place within it, where they apply.
    """

    code: ClassVar[str]
    title: ClassVar[str]
    http_status: ClassVar[int] = 422

    def __init__(self, detail: str, *, field: str | None = None, index: int | None = None) -> None:
        super().__init__(detail)
        self.detail = detail
        self.field = field
        self.index = index

    def to_dict(self) -> dict[str, Any]:
        """The problem that the HTTP API replies with, whose `status` is that of the reply."""
        problem = {"title": self.title, "status": self.http_status, "code": self.code}
        problem |= {"detail": self.detail, "field": self.field, "index": self.index}
        problem |= self._particulars()
        return {name: value for name, value in problem.items() if value is not None}

    def _particulars(self) -> dict[str, Any]:
        return {}

    def __reduce__(self) -> tuple[Any, ...]:
        # The default calls __init__ with `args` alone, which subclasses cannot be built from.
        return type(self).__new__, (type(self),), self.__dict__ | {"args": self.args}


class InvalidRequest(ChessError):
    """An argument has the wrong type, is out of range, or is over a limit."""

    code = "invalid_request"
    title = "Invalid request"


class InvalidFen(ChessError):
    """The text is not a FEN."""

    code = "invalid_fen"
    title = "Invalid FEN"


class ImpossiblePosition(ChessError):
    """The FEN can be read, but chess cannot be played from it."""

    code = "impossible_position"
    title = "Impossible position"

    def __init__(self, detail: str, *, suggested_fen: str | None = None) -> None:
        super().__init__(detail)
        self.suggested_fen = suggested_fen

    def _particulars(self) -> dict[str, Any]:
        return {"suggested_fen": self.suggested_fen}


class HistoryMismatch(ChessError):
    """The history does not lead to the position."""

    code = "history_mismatch"
    title = "The history does not fit"


class IllegalMove(ChessError):
    """A move cannot be played, for the given `reason`."""

    code = "illegal_move"
    title = "Illegal move"

    def __init__(
        self,
        reason: Reason,
        detail: str | None = None,
        *,
        field: str | None = None,
        index: int | None = None,
    ) -> None:
        super().__init__(detail or reason.message, field=field, index=index)
        self.reason = reason

    def _particulars(self) -> dict[str, Any]:
        return {"reason": self.reason.to_dict()}


class NoClaim(ChessError):
    """A draw was claimed that the rules do not grant."""

    code = "no_claim"
    title = "No draw can be claimed"


class InvalidPgn(ChessError):
    """The text holds no game."""

    code = "invalid_pgn"
    title = "Invalid PGN"


class InvalidLink(ChessError):
    """A link's token is damaged, or is not one of ours."""

    code = "invalid_link"
    title = "Invalid link"


def quoted(value: object) -> str:
    """A caller's value for use in a message: short, on one line, and safe to encode."""
    if not isinstance(value, str):
        return f"a value of type {type(value).__name__}"
    shown = "".join(c if c.isprintable() else ascii(c)[1:-1] for c in value[:_QUOTED_LENGTH])
    return f'"{shown}…"' if len(value) > _QUOTED_LENGTH else f'"{shown}"'
