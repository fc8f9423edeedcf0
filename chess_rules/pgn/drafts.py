"""What the text says about one game, before any of its moves has been played."""

from collections.abc import Iterable

from chess_rules.errors import InvalidPgn
from chess_rules.languages import Language
from chess_rules.pgn.tokens import offset_of_move
from chess_rules.pgn.values import PgnError, PgnWarning, PgnWarningCode
from chess_rules.pgn.window import Window

MAX_WARNINGS = 20


class BadGame(Exception):
    def __init__(self, error: PgnError) -> None:
        self.error = error


class Draft:
    """Offsets are places in the window, from which lines are counted when one is needed."""

    def __init__(self, window: Window, language: Language) -> None:
        self.language = language
        self.tags: dict[str, str] = {}
        # The value and offset of each tag that bears on the game itself, by its name in lower case.
        self.ruling_tags: dict[str, tuple[str, int]] = {}
        self.moves: list[str] = []  # of the main line
        # Where a comment may have swallowed moves: the ply, those moves, and the comment's offset.
        self.doubts: list[tuple[int, tuple[str, ...], int]] = []
        self.result = ""
        self.result_offset = 0
        self.warnings: list[PgnWarning] = []
        self.fault: PgnError | None = None
        self.plies_before_fault = 0
        self._window = window
        self._runs: list[tuple[int, int]] = []  # of moves: the first ply and the offset of each

    def add_moves(self, run: Iterable[str], offset: int) -> None:
        self._runs.append((len(self.moves), offset))
        self.moves += run

    def offset_of(self, ply: int) -> int:
        first, offset = next(run for run in reversed(self._runs) if run[0] <= ply)
        return self.offset_in_run(offset, ply - first)

    def offset_in_run(self, offset: int, index: int) -> int:
        return offset_of_move(self._window.text, offset, index)

    def tag(self, name: str) -> tuple[str, int]:
        return self.ruling_tags.get(name, ("", self.result_offset))

    def warn(self, code: PgnWarningCode, detail: str, offset: int) -> None:
        if len(self.warnings) == MAX_WARNINGS:
            code = PgnWarningCode.MORE_WARNINGS
            detail = f"Only the first {MAX_WARNINGS} warnings of a game are listed."
        if len(self.warnings) <= MAX_WARNINGS:
            self.warnings.append(PgnWarning(code, detail, self._window.line_at(offset)))

    def refuse(self, detail: str, offset: int) -> None:
        """Notes the first fault in the text. Reading goes on, to find where the game ends."""
        if not self.fault:
            self.fault = self.bad(detail, offset).error
            self.plies_before_fault = len(self.moves)

    def bad(self, detail: str, offset: int, code: str = InvalidPgn.code) -> BadGame:
        return BadGame(PgnError(code, detail, self._window.line_at(offset)))
