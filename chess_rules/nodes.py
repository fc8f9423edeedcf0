"""A move with its annotations, and the checks that a caller's nodes pass to become a tree's."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

from chess_rules.arguments import is_absent
from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import format_san, format_uci
from chess_rules.declarations import OMITTED, Value
from chess_rules.errors import InvalidRequest, quoted
from chess_rules.languages import Language
from chess_rules.laws.history import check_length
from chess_rules.laws.reasons import explain
from chess_rules.notation.moves import ENGLISH_READER, MoveReader
from chess_rules.notation.words import MAX_WORD_LENGTH, NULL_MOVES, read_word
from chess_rules.pydantic_support import Check

MAX_NESTING = 32  # of variations within variations
# These bound the memory of a tree that comes from text or from plain data.
MAX_MOVES = 30_000
MAX_COMMENT_CHARACTERS = 1_000_000

MAX_NAG = 255
MAX_SCORE_CP = 99_999_999
NO_NULL_MOVE = "A null move may stand only in a variation, and never answers a check."

# The most that PGN's commands can say, as we read them.
_RANGES = {
    "clock_ms": (0, 10_000 * 3_600_000 - 1),
    "score_cp": (-MAX_SCORE_CP, MAX_SCORE_CP),
    "mate": (-999_999, 999_999),
    "depth": (0, 999_999),
}


class _Members(NamedTuple):
    """A file makes a node for each move, and a frozen dataclass takes four times as long."""

    san: Annotated[str, "The move. An export needs this or `uci`.", OMITTED] = ""
    uci: Annotated[str, "A null move is `0000` here and `--` in `san`.", OMITTED] = ""
    comment_before: Annotated[str | None, "A comment that leads up to the move.", OMITTED] = None
    comment: Annotated[str | None, "The one after it, less clock and evaluation.", OMITTED] = None
    clock_ms: Annotated[int | None, "The mover's time left, from `[%clk]`.", OMITTED] = None
    score_cp: Annotated[int | None, "From White's side, from `[%eval]`.", OMITTED] = None
    mate: Annotated[int | None, "Moves to mate, negative if Black gives it.", OMITTED] = None
    depth: Annotated[int | None, "Of the search that gave `score_cp` or `mate`.", OMITTED] = None
    nags: Annotated[tuple[int, ...], "Glyphs from 0 to 255, such as 2 for `?`.", OMITTED] = ()
    variations: Annotated[tuple["Line", ...], "Lines played instead of this move.", OMITTED] = ()


class PgnNode(_Members, Value):
    """One move of a line, with its annotations. To write it, `san` or `uci` is enough.

    >>> PgnNode("e4", nags=(1,), variations=((PgnNode("d4"),),)).to_dict()
    {'san': 'e4', 'nags': [1], 'variations': [[{'san': 'd4'}]]}
    """

    __slots__ = ()

    def replace(self, **members: Any) -> "PgnNode":
        """A copy with those members changed. Either of `san` and `uci` replaces the move."""
        if "san" in members or "uci" in members:
            members = {"san": "", "uci": "", **members}
        if "score_cp" in members or "mate" in members:
            members = {"depth": None, **members}
        return PgnNode(**self._asdict() | members)

    @classmethod
    def _from_dict(cls, data: Any, check: Check) -> "PgnNode":
        return cls(**check(data))

    def __repr__(self) -> str:
        shown = (f"{name}={value!r}" for name, value in _members_of(self).items())
        return f"PgnNode({', '.join(shown)})"


Line = tuple[PgnNode, ...]
Nodes = Sequence[PgnNode | Mapping[str, Any]]

# The node of a move without annotations. Trees share these, which saves time and memory.
bare_node: Callable[[str, str], PgnNode] = lru_cache(maxsize=4096)(PgnNode)
NULL_NODE = PgnNode("--", "0000")


def with_members(line: Line, place: int, **members: Any) -> Line:
    """The line with those members changed on one of its nodes."""
    return (*line[:place], line[place].replace(**members), *line[place + 1 :])


def find_move(move: object, board: Board, reader: MoveReader) -> int | None:
    """The legal move that is meant, which is NO_MOVE for a null move, or else None."""
    if isinstance(move, str) and move in NULL_MOVES:
        return None if board.checkers else bits.NO_MOVE
    pattern = reader.parse(move)
    return found if pattern and (found := pattern.find(board)) != bits.NO_MOVE else None


def node_of(move: int, board: Board) -> PgnNode:
    """The board must be the caller's own, as for `format_san`."""
    if move == bits.NO_MOVE:
        return NULL_NODE
    return bare_node(format_san(board, move), format_uci(move, board.chess960))


def after_null_move(board: Board) -> Board:
    """The side to move must not be in check."""
    after = Board()
    after.chess960, after.free = board.chess960, board.free
    pieces = list(map(board.piece_at, range(64)))
    after.set_up(pieces, board.turn ^ 1, board.castling, bits.NO_SQUARE)
    after.fullmove_number = board.fullmove_number + board.turn
    return after


class Checker:
    """Makes a caller's nodes into a tree's own: legal, within limits, and with both names."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self._own_letters = set(language.reader.letters) - set(ENGLISH_READER.letters)
        self._moves = self._characters = 0

    def line(self, entries: object, start: Board, place: str = "tree", nesting: int = 0) -> Line:
        if not isinstance(entries, Sequence) or isinstance(entries, str | bytes | PgnNode):
            raise _wrong(place, f"must be a list of nodes, not {quoted(entries)}")
        if nesting > MAX_NESTING:
            raise too_deep()
        if not nesting:
            check_length(len(entries), "tree")
        board, nodes = start.copy(), []
        for index, entry in enumerate(entries):
            here = f"{place}[{index}]"
            members = checked_members(entry, here)
            if not isinstance(entry, PgnNode):
                self._count(members)
            move = self._move(members, board, here, may_pass=nesting > 0)
            variations: list[Line] = []
            for number, each in enumerate(members.pop("variations", ())):
                if line := self.line(
                    each or (), board, f"{here}.variations[{number}]", nesting + 1
                ):
                    # The alternatives to its first move are alternatives to this one.
                    variations += with_members(line, 0, variations=()), *line[0].variations
            # A node that was made by hand may have its signs in its move, as in "e4!?".
            if signs := read_word(members.pop("san", "")[:MAX_WORD_LENGTH]).nags:
                members["nags"] = tuple(dict.fromkeys((*signs, *members.get("nags", ()))))
            members.pop("uci", None)
            node = node_of(move, board)
            if members or variations:
                node = PgnNode(node.san, node.uci, **members, variations=tuple(variations))
            nodes.append(node)
            if move == bits.NO_MOVE:
                board = after_null_move(board)
            else:
                board.make(move)
        return tuple(nodes)

    def _count(self, members: dict[str, Any]) -> None:
        self._moves += 1
        self._characters += len(members.get("comment", "")) + len(members.get("comment_before", ""))
        if self._moves > MAX_MOVES:
            raise _wrong("tree", f"may have at most {MAX_MOVES} moves")
        if self._characters > MAX_COMMENT_CHARACTERS:
            raise _wrong(
                "tree", f"may have at most {MAX_COMMENT_CHARACTERS} characters of comments"
            )

    def _move(self, members: dict[str, Any], board: Board, place: str, may_pass: bool) -> int:
        """A `san` is English, as an import gives it, unless it has a letter that only the language
        has. So a French tree's "R" is a rook, and a round trip changes nothing.
        """
        moves = set()
        for text in filter(None, (members.get("san"), members.get("uci"))):
            is_local = any(letter in text for letter in self._own_letters)
            reader = self._language.reader if is_local else ENGLISH_READER
            move = find_move(text, board, reader)
            if move is None or (move == bits.NO_MOVE and not may_pass):
                reason = explain(board, text, reader)
                why = NO_NULL_MOVE if text in NULL_MOVES else reason.message
                detail = f"`{place}`, {quoted(text)}, cannot be played. {why}"
                raise self._language.refusal(reason, detail, field="tree", index=_index(place))
            moves.add(move)
        if len(moves) > 1:
            raise _wrong(place, "has a `san` and a `uci` that are different moves")
        if not moves:
            raise _wrong(place, "needs `san` or `uci`")
        return moves.pop()


def _members_of(node: PgnNode) -> dict[str, Any]:
    pairs = zip(node._fields, node, strict=True)
    return {name: value for name, value in pairs if value or value == 0}


def checked_members(entry: object, place: str) -> dict[str, Any]:
    """The members that a node has, each of the right type."""
    if not isinstance(entry, PgnNode | Mapping):
        raise _wrong(place, f"must be a node with `san` or `uci`, not {quoted(entry)}")
    members = {}
    for name, value in (_members_of(entry) if isinstance(entry, PgnNode) else entry).items():
        if name not in PgnNode._fields:
            raise _wrong(place, f"has {quoted(name)}, but takes {', '.join(PgnNode._fields)}")
        if is_absent(value):
            continue
        if name in _RANGES:
            value = _whole(value, *_RANGES[name], f"{place}.{name}")
        elif name not in ("nags", "variations"):
            if not isinstance(value, str):
                raise _wrong(f"{place}.{name}", "must be text")
        elif not isinstance(value, list | tuple):
            raise _wrong(f"{place}.{name}", "must be a list")
        elif name == "nags":
            nags = (_whole(nag, 0, MAX_NAG, f"{place}.nags[{at}]") for at, nag in enumerate(value))
            value = tuple(dict.fromkeys(nags))
        members[name] = value
    if "score_cp" in members and "mate" in members:
        raise _wrong(place, "may have `score_cp` or `mate`, but not both")
    if "depth" in members and "score_cp" not in members and "mate" not in members:
        raise _wrong(place, "may have a `depth` only with `score_cp` or `mate`")
    return members


def _whole(value: Any, lowest: int, highest: int, place: str) -> int:
    """JSON may write a whole number as 4.0."""
    if type(value) not in (int, float) or not lowest <= value <= highest or value % 1:
        raise _wrong(place, f"must be a whole number from {lowest} to {highest}")
    return int(value)


def too_deep() -> InvalidRequest:
    return _wrong("tree", f"may nest variations at most {MAX_NESTING} deep")


def _wrong(place: str, fault: str) -> InvalidRequest:
    return InvalidRequest(f"`{place}` {fault}.", field="tree", index=_index(place))


def _index(place: str) -> int | None:
    """Of the main line's move that `place` is in."""
    return int(place[len("tree[") : place.index("]")]) if place.startswith("tree[") else None
