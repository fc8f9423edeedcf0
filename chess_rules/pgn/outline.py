"""Keeps a game's variations and annotations as they are written, until its moves are played."""

from operator import itemgetter

from chess_rules.pgn.comments import MAX_COMMENT_CHARACTERS
from chess_rules.pgn.drafts import Draft
from chess_rules.pgn.tokens import Run
from chess_rules.pgn.values import MAX_DEPTH, PgnWarningCode

MAX_MOVES = 30_000  # in a game with its variations, which bounds the memory of its tree

_COMMENT_OF_MOVE = itemgetter(1)

# Several comments in one place gather in UTF-8, where adding to them takes no copy of the whole.
Comments = str | bytearray | None


class Step:
    """A move as written. Most have no other annotation than a comment, so the rest start shared."""

    __slots__ = ("before", "comment", "index", "move", "nags", "offset", "variations")

    def __init__(self, move: str, offset: int, index: int = 0, comment: Comments = None) -> None:
        self.move, self.comment = move, comment
        self.offset, self.index = offset, index  # of its run, and within that
        self.before: Comments = None
        self.nags: tuple[int, ...] = ()
        self.variations: list[list[Step]] | None = None


class Outline:
    """Once the game has a fault, nothing more is kept."""

    def __init__(self, draft: Draft) -> None:
        self.main_line: list[Step] = []
        self.comment: Comments = None
        self._draft = draft
        self._line = self.main_line
        # For each open variation: the line that it leaves, and the move that it replaces.
        self._open: list[tuple[list[Step], Step]] = []
        self._room, self._room_for_comments = MAX_MOVES, MAX_COMMENT_CHARACTERS
        # What belongs to the next move, since it stands after its number or opens a variation.
        self._after_number = False
        self._before: Comments = None
        self._nags: tuple[int, ...] = ()

    def add_run(self, run: Run, offset: int) -> None:
        self._count_comments(sum(map(len, map(_COMMENT_OF_MOVE, run))), offset)
        self._add([Step(move, offset, at, comment) for at, (move, comment, _) in enumerate(run)])

    def add_move(self, move: str, offset: int) -> None:
        self._add([Step(move, offset)])

    def drop_last_move(self) -> None:
        del self.main_line[-1:]

    def add_number(self) -> None:
        self._after_number = True

    def add_nags(self, nags: tuple[int, ...]) -> None:
        if self._line and not self._after_number:
            self._line[-1].nags = _merged(self._line[-1].nags, nags)
        else:
            self._nags = _merged(self._nags, nags)

    def add_comment(self, text: str, offset: int) -> None:
        self._count_comments(len(text), offset)
        if self._draft.fault:
            return
        if not self._line and not self._open:
            self.comment = _joined(self.comment, text)
        elif self._line and not self._after_number:
            self._line[-1].comment = _joined(self._line[-1].comment, text)
        else:
            self._before = _joined(self._before, text)

    def open_variation(self, offset: int) -> None:
        if len(self._open) == MAX_DEPTH:
            self._draft.refuse(f"Variations may be nested at most {MAX_DEPTH} deep.", offset)
        if self._draft.fault:
            return
        if self._open and len(self._line) <= 1:
            replaced = self._open[-1][1]  # as does the first move of the variation around it
        elif self._line:
            replaced = self._line[-1]
        else:
            replaced = Step("", offset)
            detail = "A variation before the first move replaces no move, and was passed over."
            self._draft.warn(PgnWarningCode.SKIPPED_TEXT, detail, offset)
        self.end_line()
        self._open.append((self._line, replaced))
        self._line = []

    def close_variation(self) -> None:
        if not self._draft.fault:
            self.end_line()
            self._line = self._open.pop()[0]

    def end_line(self) -> None:
        """A comment that waits for a move that never comes goes to the nearest one."""
        if self._before is not None and (self._line or self._open):
            last = self._line[-1] if self._line else self._open[-1][1]
            last.comment = _joined(last.comment, text_of(self._before))
            self._before = None
        self._after_number = False

    def _count_comments(self, characters: int, offset: int) -> None:
        self._room_for_comments -= characters
        if self._room_for_comments < 0:
            detail = f"A game's comments may have at most {MAX_COMMENT_CHARACTERS} characters."
            self._draft.refuse(detail, offset)

    def _add(self, steps: list[Step]) -> None:
        first = steps[0]
        self._room -= len(steps)
        if self._room < 0:
            detail = f"A game with its variations may have at most {MAX_MOVES} moves."
            self._draft.refuse(detail, first.offset)
        if self._draft.fault:
            return
        first.before, first.nags = self._before, self._nags
        self._before, self._nags, self._after_number = None, (), False
        if self._open and not self._line:
            replaced = self._open[-1][1]
            replaced.variations = replaced.variations or []
            replaced.variations.append(self._line)
        self._line += steps


def text_of(comments: Comments) -> str:
    if isinstance(comments, bytearray):
        return comments.decode(errors="surrogatepass")
    return comments or ""


def _joined(comments: Comments, text: str) -> Comments:
    if not comments:
        return text
    if isinstance(comments, str):
        comments = bytearray(comments.encode(errors="surrogatepass"))
    comments += b" " + text.encode(errors="surrogatepass")
    return comments


def _merged(nags: tuple[int, ...], more: tuple[int, ...]) -> tuple[int, ...]:
    for nag in more:
        if nag not in nags:
            nags += (nag,)
    return nags
