"""What reading a PGN file gives: its games, and what was wrong with them."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, Any

from chess_rules.declarations import OMITTED, OPEN_SET, Value
from chess_rules.game import Game
from chess_rules.nodes import Line
from chess_rules.pydantic_support import Check
from chess_rules.tree import Tree
from chess_rules.values import Status


class PgnWarningCode(StrEnum):
    GUESSED_ENCODING = auto()
    AMBIGUOUS_LETTERS = auto()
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
    tree: Annotated[Tree | None, "With `annotations`, its main line.", Line, OMITTED] = None
    comment: Annotated[
        str | None, "With `annotations`, any comment before the first move.", OMITTED
    ] = None

    @property
    def status(self) -> Annotated[Status | None, "At its end.", OMITTED]:
        return self.game.status if self.game else None

    @property
    def san(self) -> Annotated[tuple[str, ...] | None, "Its main line.", OMITTED]:
        return self.game.history_san if self.game else None

    @classmethod
    def _from_dict(cls, data: Any, check: Check) -> "PgnGame":
        members: Any = {name: each for name, each in check(data).items() if name in cls.__slots__}
        if "tree" in members:
            members["tree"] = Tree(members.get("game"), members["tree"], members.get("comment"))
        return cls(**members)
