"""What the service tells a server's metrics."""


class Meter:
    """This one keeps no count, as suits a mounted blueprint."""

    def count_search(self, route: str, level: int | None) -> None:
        """The AI has answered."""

    def count_refusal(self, limit: str) -> None:
        """A request was refused, or gave way, at a lane or another limit."""

    def count_streams(self, change: int) -> None:
        """A stream of a room has opened (1) or closed (-1)."""

    def count_event(self) -> None:
        """A stream is about to send a room."""
