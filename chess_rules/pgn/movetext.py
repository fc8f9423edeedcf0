"""Writes a tree of moves as movetext, and checks all of it on the way."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from chess_rules.arguments import is_absent
from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import format_san, format_uci
from chess_rules.errors import InvalidRequest, quoted
from chess_rules.languages import Language
from chess_rules.laws.reasons import explain
from chess_rules.notation.moves import ENGLISH_READER, MoveReader
from chess_rules.pgn.comments import MAX_CLOCK_MS, MAX_MATE, MAX_SCORE_CP, format_commands, tidy
from chess_rules.pgn.lines import NO_NULL_MOVE, after_null_move, move_number
from chess_rules.pgn.outline import MAX_MOVES
from chess_rules.pgn.values import MAX_DEPTH, MAX_NAG, NODE_MEMBERS, NULL_SAN, PgnNode
from chess_rules.pgn.words import MAX_WORD_LENGTH, NULL_MOVES, read_word

Tree = Sequence[PgnNode | Mapping[str, Any]]

_LINE_WIDTH = 79
_RANGES = {
    "clock_ms": (0, MAX_CLOCK_MS),
    "score_cp": (-MAX_SCORE_CP, MAX_SCORE_CP),
    "mate": (-MAX_MATE, MAX_MATE),
}
# A line of a comment must not start like a tag or an escape, and a command reads best unbroken.
_PIECE_OF_COMMENT = re.compile(r"(?:\{?\[%\w++ )?\S++(?: (?:%|\[(?!%))\S*+){0,1000}")
_STRETCH_OF_COMMENT = re.compile(rf"\S(?:.{{0,{_LINE_WIDTH - 3}}}(?!\S)|\S*+)")


class Movetext:
    """Lines of under 80 characters, wherever no single word is longer."""

    def __init__(self, language: Language) -> None:
        self._language = language
        self.main_line: list[str] = []  # in UCI
        self._lines: list[str] = []
        self._line = self._opening = ""
        self._room = MAX_MOVES

    def lines(self) -> list[str]:
        return [*self._lines, self._line]

    def add_word(self, word: str) -> None:
        word, self._opening = self._opening + word, ""
        if self._line and len(self._line) + 1 + len(word) > _LINE_WIDTH:
            self._end_line()
        self._line = f"{self._line} {word}" if self._line else word

    def add_comment(self, text: str | None, commands: Sequence[str] = ()) -> bool:
        """False if there was nothing to say."""
        text = tidy(text) if text else ""
        # Braces cannot be escaped, but a comment that runs to the end of its line may hold them.
        # Some readers take a backslash before the closing brace for an escape all the same.
        to_line_end = "{" in text or "}" in text or text.endswith("\\")
        if braced := " ".join(commands if to_line_end or not text else [*commands, text]):
            for piece in _PIECE_OF_COMMENT.finditer(f"{{{braced}}}"):
                self.add_word(piece[0])
        if to_line_end:
            for stretch in _STRETCH_OF_COMMENT.finditer(text):
                self.add_word(f"; {stretch[0]}")
                self._end_line()
        return bool(text or commands)

    def add_history(self, sans: Sequence[str], start: Board) -> None:
        for ply, san in enumerate(sans, start.turn):
            if ply % 2 == bits.WHITE:
                self.add_word(f"{start.fullmove_number + ply // 2}.")
            elif ply == start.turn:
                self.add_word(move_number(start))
            self.add_word(san)

    def add_line(self, line: object, start: Board, place: str = "tree", depth: int = 0) -> None:
        if not isinstance(line, list | tuple):
            raise _wrong(place, f"must be a list of nodes, not {quoted(line)}")
        if depth > MAX_DEPTH:
            raise _wrong("tree", f"may nest variations at most {MAX_DEPTH} deep")
        if (room := self._room - len(line)) < 0:
            raise _wrong("tree", f"may have at most {MAX_MOVES} moves")
        self._room = room
        board, interrupted = start.copy(), True
        for index, entry in enumerate(line):
            here = f"{place}[{index}]"
            node = _checked(entry, here)
            move = _find(node, board, here, self._language, may_pass=depth > 0)
            interrupted = self._add_move(node, move, board, interrupted, opens_line=not index)
            for number, variation in enumerate(node.variations):
                if not is_absent(variation):
                    self._opening, interrupted = "(", True
                    self.add_line(variation, board, f"{here}.variations[{number}]", depth + 1)
                    self._close_variation()
            if move == bits.NO_MOVE:
                board = after_null_move(board)
                continue
            if not depth:
                self.main_line.append(format_uci(move, board.chess960))
            board.make(move)

    def _add_move(
        self, node: PgnNode, move: int, board: Board, interrupted: bool, opens_line: bool
    ) -> bool:
        """Whether a comment follows it, after which Black's move is numbered again."""
        if opens_line:
            self.add_comment(node.comment_before)
        if board.turn == bits.WHITE or interrupted or node.comment_before:
            self.add_word(move_number(board))
        if not opens_line:
            self.add_comment(node.comment_before)  # before the number, it would be the last move's
        self.add_word(NULL_SAN if move == bits.NO_MOVE else format_san(board, move))
        for nag in dict.fromkeys((*_nags_in(node.san), *node.nags)):
            self.add_word(f"${nag}")
        commands = format_commands(node.clock_ms, node.score_cp, node.mate)
        return self.add_comment(node.comment, commands)

    def _close_variation(self) -> None:
        if len(self._line) >= _LINE_WIDTH:
            self._end_line()
        self._line += ")"

    def _end_line(self) -> None:
        self._lines.append(self._line)
        self._line = ""


def _nags_in(san: str | None) -> tuple[int, ...]:
    """A node that was made by hand may have its signs in its move, as in "e4!?"."""
    return read_word(san[:MAX_WORD_LENGTH]).nags if san else ()


def _find(node: PgnNode, board: Board, place: str, language: Language, may_pass: bool) -> int:
    """The node's move, which is NO_MOVE for a null move."""
    moves = set(_moves_named(node, board, place, language, may_pass))
    if len(moves) > 1:
        raise _wrong(place, "has a `san` and a `uci` that are different moves")
    if not moves:
        raise _wrong(place, "needs `san` or `uci`")
    return moves.pop()


def _moves_named(
    node: PgnNode, board: Board, place: str, language: Language, may_pass: bool
) -> Iterator[int]:
    for text in filter(None, (node.san, node.uci)):
        reader = _reader_of(text, language)
        pattern = reader.parse(text)
        move = pattern.find(board) if pattern else bits.NO_MOVE
        is_null = text in NULL_MOVES
        if move == bits.NO_MOVE and not (is_null and may_pass and not board.checkers):
            reason = explain(board, text, reader)
            why = NO_NULL_MOVE if is_null else reason.message
            detail = f"`{place}`, {quoted(text)}, cannot be played. {why}"
            raise language.refusal(reason, detail, field="tree", index=_index(place))
        yield move


def _reader_of(text: str, language: Language) -> MoveReader:
    """A node's `san` is English, as an import gives it, unless it has a letter that only
    `language` has. So a French tree's "R" is a rook, and a round trip changes nothing.
    """
    own = (each for each in language.reader.letters if each not in ENGLISH_READER.letters)
    return language.reader if any(each in text for each in own) else ENGLISH_READER


def _checked(entry: object, place: str) -> PgnNode:
    if isinstance(entry, PgnNode):
        node = entry
    elif isinstance(entry, Mapping):
        for name in entry:
            if name not in NODE_MEMBERS:
                raise _wrong(place, f"has {quoted(name)}, but takes {', '.join(NODE_MEMBERS)}")
        node = PgnNode(
            **{name: _whole(value) for name, value in entry.items() if not is_absent(value)}
        )
    else:
        raise _wrong(place, f"must be a node with `san` or `uci`, not {quoted(entry)}")
    for name in ("san", "uci", "comment_before", "comment"):
        if not isinstance(getattr(node, name), str | None):
            raise _wrong(f"{place}.{name}", "must be text")
    for name, (lowest, highest) in _RANGES.items():
        if (value := getattr(node, name)) is not None and not _is_within(value, lowest, highest):
            raise _wrong(f"{place}.{name}", f"must be a whole number from {lowest} to {highest}")
    if node.score_cp is not None and node.mate is not None:
        raise _wrong(place, "may have `score_cp` or `mate`, but not both")
    if not isinstance(node.nags, list | tuple) or not all(
        _is_within(nag, 0, MAX_NAG) for nag in node.nags
    ):
        raise _wrong(f"{place}.nags", f"must be a list of whole numbers from 0 to {MAX_NAG}")
    if not isinstance(node.variations, list | tuple):
        raise _wrong(f"{place}.variations", "must be a list of lines")
    return node


def _whole(value: Any) -> Any:
    """JSON may write a whole number as 4.0."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _is_within(value: object, lowest: int, highest: int) -> bool:
    return type(value) is int and lowest <= value <= highest


def _wrong(place: str, fault: str) -> InvalidRequest:
    return InvalidRequest(f"`{place}` {fault}.", field="tree", index=_index(place))


def _index(place: str) -> int | None:
    """Of the main line's move that `place` is in."""
    found = re.match(r"tree\[([0-9]+)", place)
    return int(found[1]) if found else None
