"""One `go`, from its arrival until its answer may be given."""

import threading
from dataclasses import replace

from chess_ai.engine.deepening import UNLIMITED, Limits
from chess_ai.engine.stop import Stop
from chess_ai.uci.go import Go
from chess_ai.uci.options import Options
from chess_rules import Game
from chess_rules.inner import bits, record_of

_PONDERING_BONUS = 1.25  # some moves will be thought out in the opponent's time


class SearchRequest:
    """A `go`, with the position and options that stood when it was read.

    `game` is None after a refused position. The session and the worker call it from two threads.
    """

    def __init__(self, go: Go, game: Game | None, options: Options) -> None:
        self.go = go
        self.game = game
        self.options = options
        self.stop = Stop()
        white_to_move = game is None or record_of(game).board.turn == bits.WHITE
        self._limits = go.limits(white_to_move, options.overhead_ms)
        self._has_end = (go.has_limit or options.rating is not None) and not go.infinite
        self._stops_on_ponderhit = False
        self._timer: threading.Timer | None = None
        self._may_answer = threading.Event()
        if self._has_end and not go.ponder:
            self._may_answer.set()

    @property
    def limits(self) -> Limits:
        """A search that ponders has no deadline, since our clock starts only at `ponderhit`."""
        limits = self._limits
        if self.options.ponder and limits.target_ms != UNLIMITED:
            limits = replace(limits, target_ms=_PONDERING_BONUS * limits.target_ms)
        return replace(limits, time_ms=UNLIMITED) if self.go.ponder else limits

    def may_end(self) -> bool:
        """The search asks this once it has had its share of the clock."""
        # This writes and then reads, and `end_pondering` does the reverse, so one sees the other.
        self._stops_on_ponderhit = True
        return not self.go.ponder or self._may_answer.is_set()

    def wait_to_answer(self) -> None:
        self._may_answer.wait()
        if self._timer:
            self._timer.cancel()

    def answer_now(self) -> None:
        self.stop.request()
        self._may_answer.set()

    def end_if_endless(self) -> None:
        """Ends a search that would wait for `stop`, and leaves any other to finish."""
        if not self._may_answer.is_set():
            self.answer_now()

    def end_pondering(self) -> None:
        """Starts our clock. The time already spent counts as thought, but costs nothing."""
        if not self.go.ponder or self.go.infinite or self._may_answer.is_set():
            return
        seconds = min(self._limits.time_ms / 1000, threading.TIMEOUT_MAX)
        self._timer = threading.Timer(seconds, self.stop.request)
        self._may_answer.set()
        if self._stops_on_ponderhit or not self._has_end:
            self.stop.request()
        else:  # only now, since starting a thread waits for a processor while our clock runs
            self._timer.daemon = True
            self._timer.start()
