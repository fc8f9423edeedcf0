"""Writes the engine's lines."""

import threading
from contextlib import suppress
from typing import TextIO

from chess_ai.engine.variations import SearchResult
from chess_rules.inner import notation


class Output:
    """Any thread may write. Once the other end has gone, lines are dropped."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._lock = threading.Lock()

    @property
    def closed(self) -> bool:
        return self._stream.closed

    def send(self, line: str) -> None:
        with self._lock:
            if self.closed:
                return
            try:
                self._stream.write(f"{line}\n")
                self._stream.flush()
            except OSError:
                # Left open, it would fail again when Python flushes it on the way out.
                with suppress(OSError):
                    self._stream.close()

    def warn(self, sentence: str) -> None:
        """The sentence may quote any input, and only ASCII is safe in every stream's encoding."""
        self.send(f"info string {sentence.encode('ascii', 'backslashreplace').decode()}")

    def report(self, result: SearchResult, chess960: bool) -> None:
        rate = round(1000 * result.nodes / max(result.time_ms, 1))
        for rank, variation in enumerate(result.variations, 1):
            score = f"cp {variation.score}" if variation.mate is None else f"mate {variation.mate}"
            moves = " ".join(notation.format_uci(move, chess960) for move in variation.moves)
            self.send(
                f"info depth {variation.depth} multipv {rank} score {score} nodes {result.nodes} "
                f"nps {rate} time {round(result.time_ms)} pv {moves}"
            )
