"""What reading a PGN file gives: its games, their trees of moves, and what was wrong with them."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from typing import Any

from chess_rules.game import Game
from chess_rules.pgn.comments import Remarks

MAX_DEPTH = 32  # of variations within variations
MAX_NAG = 255
NULL_SAN, NULL_UCI = "--", "0000"


@dataclass(frozen=True, slots=True)
class PgnNode:
    """One move of a line, with its annotations. To write it, `san` or `uci` is enough.

    `score_cp` and `mate` are from White's side. Each of the `variations` is a line that is played
    instead of this move.

    >>> PgnNode("e4", nags=(1,), variations=((PgnNode("d4"),),)).to_dict()
    {'san': 'e4', 'nags': [1], 'variations': [[{'san': 'd4'}]]}
    """

    san: str = ""
    uci: str = ""
    _: KW_ONLY
    comment_before: str | None = None
    comment: str | None = None
    nags: tuple[int, ...] = ()
    clock_ms: int | None = None
    score_cp: int | None = None
    mate: int | None = None
    variations: tuple[tuple["PgnNode", ...], ...] = ()

    def replace(self, **members: Any) -> "PgnNode":
        """A copy with those members changed. Either of `san` and `uci` replaces the move."""
        if "san" in members or "uci" in members:
            members = {"san": "", "uci": "", **members}
        return dataclasses.replace(self, **members)

    def to_dict(self) -> dict[str, Any]:
        members = self._given()
        if self.nags:
            members["nags"] = list(self.nags)
        if self.variations:
            members["variations"] = [[node.to_dict() for node in line] for line in self.variations]
        return members

    def __repr__(self) -> str:
        return f"PgnNode({', '.join(f'{name}={value!r}' for name, value in self._given().items())})"

    def _given(self) -> dict[str, Any]:
        return {
            name: value for name in NODE_MEMBERS if (value := getattr(self, name)) or value == 0
        }


NODE_MEMBERS = tuple(field.name for field in dataclasses.fields(PgnNode))


class _UnfrozenNode:
    __slots__ = NODE_MEMBERS


def make_node(
    san: str,
    uci: str,
    comment_before: str | None,
    remarks: Remarks,
    nags: tuple[int, ...],
    variations: tuple[tuple[PgnNode, ...], ...],
) -> PgnNode:
    """A `PgnNode` made in a fifth of the time: a frozen class sets each slot by a slow call."""
    node: Any = _UnfrozenNode()
    node.san, node.uci, node.comment_before = san, uci, comment_before
    node.comment, node.clock_ms, node.score_cp, node.mate = remarks
    node.nags, node.variations = nags, variations
    node.__class__ = PgnNode  # which has the same slots
    return node  # type: ignore[no-any-return]


class PgnWarningCode(StrEnum):
    BROKEN_TAG = auto()
    REPEATED_TAG = auto()
    STRAY_MARK = auto()
    NESTED_COMMENT = auto()
    SKIPPED_TEXT = auto()
    FEN_CORRECTED = auto()
    UNUSUAL_RESULT = auto()
    RESULT_CONFLICT = auto()
    ILLEGAL_MOVE = auto()
    MORE_WARNINGS = auto()


@dataclass(frozen=True, slots=True)
class PgnWarning:
    """Damage that was passed over. `line` counts from 1."""

    code: PgnWarningCode
    detail: str
    line: int

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, "line": self.line}


@dataclass(frozen=True, slots=True)
class PgnError:
    """Why one game could not be read. `line` counts from 1."""

    code: str
    detail: str
    line: int

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, "line": self.line}


@dataclass(frozen=True, slots=True)
class PgnGame:
    """A game's tags and warnings, with either the `game` or an `error`.

    Read with annotations, a `game` comes with `tree`, which has a node for each move of its
    history, and with any `comment` that stands before the first.
    """

    tags: dict[str, str]
    game: Game | None = None
    error: PgnError | None = None
    warnings: tuple[PgnWarning, ...] = ()
    tree: tuple[PgnNode, ...] | None = None
    comment: str | None = None

    def to_dict(self) -> dict[str, Any]:
        members: dict[str, Any] = {"tags": dict(self.tags)}
        if self.game:
            members["game"] = self.game.to_dict()
            members["status"] = self.game.status.to_dict()
            members["san"] = list(self.game.history_san)
        if self.error:
            members["error"] = self.error.to_dict()
        members["warnings"] = [warning.to_dict() for warning in self.warnings]
        if self.comment:
            members["comment"] = self.comment
        if self.tree is not None:
            members["tree"] = [node.to_dict() for node in self.tree]
        return members
