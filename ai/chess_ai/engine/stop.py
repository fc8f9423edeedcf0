"""Ends a search from another thread."""

from typing import NoReturn

from chess_rules import InvalidRequest


class Stop:
    """Give it to any number of searches, and `request` ends them all. It cannot be taken back."""

    # A byte that the compiled search reads without the GIL. There is no lock, because one that
    # gevent has patched is not safe between real threads.
    __slots__ = ("_flag",)

    def __init__(self) -> None:
        self._flag = bytearray(1)

    def request(self) -> None:
        """Any thread may call this, before or during a search. It does not wait."""
        self._flag[0] = 1

    @property
    def requested(self) -> bool:
        return bool(self._flag[0])

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "A `Stop` cannot be pickled or copied, since `request` would not reach the copy. "
            "Search in a thread, as `run_async` does."
        )


def read_stop(stop: object) -> Stop:
    if not isinstance(stop, Stop | None):
        raise InvalidRequest("stop must be a `chess_ai.Stop` or None.", field="stop")
    return stop or Stop()


def flag_of(stop: Stop) -> bytearray:
    return stop._flag
