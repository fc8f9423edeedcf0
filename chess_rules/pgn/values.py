"""What reading a PGN file gives: its games, their trees of moves, and what was wrong with them."""

import dataclasses
from dataclasses import KW_ONLY, dataclass
from enum import StrEnum, auto
from typing import Annotated, Any

from chess_rules.declarations import OMITTED, OPEN_SET, Value
from chess_rules.game import Game
from chess_rules.pgn.comments import Remarks
from chess_rules.values import Status

MAX_DEPTH = 32  # of variations within variations
MAX_NAG = 255
NULL_SAN, NULL_UCI = "--", "0000"


@dataclass(frozen=True, slots=True)
class PgnNode(Value):
    """One move of a line, with its annotations. To write it, `san` or `uci` is enough.

    `score_cp` and `mate` are from White's side. Each of the `variations` is a line that is played
    instead of this move.

    >>> PgnNode("e4", nags=(1,), variations=((PgnNode("d4"),),)).to_dict()
    {'san': 'e4', 'nags': [1], 'variations': [[{'san': 'd4'}]]}
    """

    san: Annotated[
        str, "The move. An import gives both this and `uci`; an export needs one.", OMITTED
    ] = ""
    uci: Annotated[
        str, "A null move, in a variation, is `0000` here and `--` in `san`.", OMITTED
    ] = ""
    _: KW_ONLY
    comment_before: Annotated[str | None, "A comment that leads up to the move.", OMITTED] = None
    comment: Annotated[
        str | None, "The comment after it, without its clock and evaluation.", OMITTED
    ] = None
    nags: Annotated[tuple[int, ...], "Glyphs from 0 to 255, such as 2 for `?`.", OMITTED] = ()
    clock_ms: Annotated[int | None, "The time that the mover has left, from `[%clk]`.", OMITTED] = (
        None
    )
    score_cp: Annotated[int | None, "From White's side, from `[%eval]`.", OMITTED] = None
    mate: Annotated[
        int | None, "Moves to mate, negative if Black gives it, from `[%eval]`.", OMITTED
    ] = None
    variations: Annotated[
        tuple[tuple["PgnNode", ...], ...], "Lines that are played instead of this move.", OMITTED
    ] = ()

    def replace(self, **members: Any) -> "PgnNode":
        """A copy with those members changed. Either of `san` and `uci` replaces the move."""
        if "san" in members or "uci" in members:
            members = {"san": "", "uci": "", **members}
        return dataclasses.replace(self, **members)

    def __repr__(self) -> str:
        return f"PgnNode({', '.join(f'{name}={value!r}' for name, value in self._given().items())})"

    def _given(self) -> dict[str, Any]:
        return {
            name: value for name in NODE_MEMBERS if (value := getattr(self, name)) or value == 0
        }


NODE_MEMBERS = tuple(field.name for field in dataclasses.fields(PgnNode))


class _UnfrozenNode(Value):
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
class PgnWarning(Value):
    """Damage that was passed over. `line` counts from 1."""

    code: Annotated[PgnWarningCode, "The kind of damage.", OPEN_SET]
    detail: Annotated[str, "What was passed over, or how it was read."]
    line: Annotated[int, "Where, counted from 1."]


@dataclass(frozen=True, slots=True)
class PgnError(Value):
    """Why one game could not be read. `line` counts from 1."""

    code: Annotated[str, "A problem's code."]
    detail: Annotated[str, "What is wrong."]
    line: Annotated[int, "Where, counted from 1."]


@dataclass(frozen=True, slots=True)
class PgnGame(Value):
    """A game's tags and warnings, with either the `game` or an `error`.

    Read with annotations, a `game` comes with `tree`, which has a node for each move of its
    history, and with any `comment` that stands before the first.
    """

    tags: Annotated[dict[str, str], "As in the file."]
    game: Annotated[Game | None, "If it could be read.", OMITTED] = None
    error: Annotated[PgnError | None, "If it could not be read.", OMITTED] = None
    warnings: Annotated[tuple[PgnWarning, ...], "Damage that was passed over. Usually empty."] = ()
    tree: Annotated[
        tuple[PgnNode, ...] | None, "With `annotations`, its main line as nodes.", OMITTED
    ] = None
    comment: Annotated[
        str | None, "With `annotations`, any comment before the first move.", OMITTED
    ] = None

    @property
    def status(self) -> Annotated[Status | None, "At its end.", OMITTED]:
        return self.game.status if self.game else None

    @property
    def san(self) -> Annotated[tuple[str, ...] | None, "Its main line.", OMITTED]:
        return self.game.history_san if self.game else None
