"""Makes a game's `Tree` of its draft, from all that stands between the moves of its main line."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from operator import itemgetter
from typing import Any

from chess_rules.core.bits import NO_MOVE
from chess_rules.core.board import Board
from chess_rules.core.notation import format_san, format_uci
from chess_rules.core.pattern import Pattern
from chess_rules.game import Game, record_of
from chess_rules.languages import Language
from chess_rules.nodes import (
    MAX_COMMENT_CHARACTERS,
    MAX_MOVES,
    MAX_NESTING,
    NULL_NODE,
    Line,
    PgnNode,
    after_null_move,
    bare_node,
)
from chess_rules.notation.words import NULL_MOVES, read_word
from chess_rules.pgn.comments import parse_comment, tidy
from chess_rules.pgn.drafts import MAX_WARNINGS, Draft, is_lone_letter
from chess_rules.pgn.games import warn_of_letters, why_not
from chess_rules.pgn.tokens import Run, Token, offset_of_move, tokenise
from chess_rules.pgn.values import PgnWarningCode
from chess_rules.tree import Tree, tree_of

_SHORTEST_COMMENT = 16  # as it counts against the limit, since each takes memory of its own
_COMMENT_OF_MOVE = itemgetter(1)

# What a move has beyond its run: comments "before" and "after" it, "nags" and "variations".
_Notes = defaultdict[str, list[Any]]


def make_tree(
    draft: Draft,
    game: Game,
    letters: list[Language],
    checkpoint: Callable[[], object],
    keeps_all: bool,
) -> Tree:
    """Of the languages in `letters`, the first is taken unless the other cuts fewer variations.

    With `keeps_all`, what is cut from a variation stays as a comment. Raises `BadGame`.
    """
    builder = _Builder(draft, letters[0], checkpoint, keeps_all)
    tree = builder.tree(game)
    if letters[1:] and builder.first_variation:
        other = _Builder(draft, letters[1], checkpoint, keeps_all)
        other_tree = other.tree(game)
        if other.moves > builder.moves:
            builder, tree = other, other_tree
        elif not other.cuts and other_tree != tree:
            warn_of_letters(draft, letters[0], builder.first_variation)
    for warning in builder.cuts:
        draft.warn(*warning)
    return tree


class _Line:
    """One that is being read. Its last move is no node yet, since more may be said of it."""

    def __init__(self, board: Board) -> None:
        self.board = self._before_null = board
        self.nodes: list[PgnNode] = []
        self.san = self._uci = self._comment = ""  # of the last move, with the comment in its run
        self._move = NO_MOVE
        self.last: _Notes = defaultdict(list)
        self.coming: _Notes = defaultdict(list)  # for a move whose number has come, or a first

    def play(self, run: Run, read_move: Callable[[str], Pattern | None]) -> int:
        """Gives how many of the moves were legal."""
        board, chess960 = self.board, self.board.chess960
        for index, (text, comment, _) in enumerate(run):
            pattern = read_move(text)
            move = pattern.find(board) if pattern else NO_MOVE
            if move == NO_MOVE and (text not in NULL_MOVES or board.checkers):
                return index
            if self.san:
                self.nodes.append(self.last_node())
            if self.last or self.coming:
                self.last, self.coming = self.coming, defaultdict(list)
            self._move, self._comment = move, comment
            if move == NO_MOVE:
                self.san, self._uci = NULL_NODE.san, NULL_NODE.uci
                self._before_null, self.board = board, after_null_move(board)
            else:
                self.san, self._uci = format_san(board, move), format_uci(move, chess960)
                board.make(move)
        return len(run)

    def board_before(self) -> Board:
        """A copy, from before the last move."""
        if self._move == NO_MOVE:
            return self._before_null.copy()
        board = self.board.copy()
        board.unmake(self._move)
        return board

    def last_node(self) -> PgnNode:
        notes, comment = self.last, self._comment
        if not notes and not comment:
            return bare_node(self.san, self._uci)
        if not notes:
            return PgnNode(self.san, self._uci, None, *parse_comment(comment))
        return PgnNode(
            self.san,
            self._uci,
            tidy(_joined(notes["before"])) or None if "before" in notes else None,
            *parse_comment(_joined([comment, *notes["after"]]) if "after" in notes else comment),
            tuple(notes.get("nags", ())),
            tuple(notes.get("variations", ())),
        )


class _Builder:
    def __init__(
        self, draft: Draft, language: Language, checkpoint: Callable[[], object], keeps_all: bool
    ) -> None:
        self.cuts: list[tuple[PgnWarningCode, str, int]] = []
        self.moves = self.first_variation = self._characters = 0
        self._draft, self._language, self._keeps_all = draft, language, keeps_all
        self._tokens, self._checkpoint = _tokens(draft), checkpoint

    def tree(self, game: Game) -> Tree:
        own: _Notes = defaultdict(list)
        nodes = self._line(record_of(game).start.copy(), own, nesting=0)
        return tree_of(game.at(0), nodes, tidy(_joined(own["after"])) if own else None)

    def _line(self, board: Board, parent: _Notes, nesting: int) -> Line:
        """Reads to the line's end. `parent` is of the move that it replaces, or of the game."""
        line, reader, follows_number = _Line(board), self._language.reader, False
        checkpoint = self._checkpoint
        for kind, value, start, _ in self._tokens:
            checkpoint()
            nags: tuple[int, ...] = ()
            if kind == "word":
                move, nags, _ = read_word(value)
                if is_lone_letter(value, follows_number, reader.letters):
                    move, nags = value, ()
                if move and nesting:  # the main line's came just before, as a run
                    kind, value = "moves", [(move, "", "")]
            if kind == "moves":
                if not nesting and not line.san and line.coming:
                    parent["after"] = line.coming.pop("before", [])
                played = line.play(value, reader.parse_short_text)
                self._count(played, sum(map(len, map(_COMMENT_OF_MOVE, value))), start)
                if played < len(value):
                    offset = offset_of_move(self._draft.text, start, played)
                    self._cut(line, value[played][0], offset)
                    break
                follows_number = False
            elif kind == "close":
                if nesting:
                    break
            elif kind == "open":
                self._variation(line, parent, start, nesting)
                follows_number = False
            elif kind == "number":
                follows_number = True
            elif kind == "nag":
                nags = (int(value),)
            elif kind.endswith("comment"):
                text = value.text if kind == "odd_comment" else value
                self._count(0, max(len(text), _SHORTEST_COMMENT), start)
                if kind == "line_comment":
                    text = text[1:].replace("\n;", "\n")
                is_after = line.san and not follows_number
                (line.last["after"] if is_after else line.coming["before"]).append(text)
            if nags:
                known = (line.last if line.san and not follows_number else line.coming)["nags"]
                known += (nag for nag in nags if nag not in known)
        if "before" in line.coming:  # it waits for a move that never comes
            (line.last if line.san else parent)["after"] += line.coming["before"]
        return (*line.nodes, line.last_node()) if line.san else ()

    def _variation(self, line: _Line, parent: _Notes, offset: int, nesting: int) -> None:
        if nesting == MAX_NESTING:
            raise self._draft.bad(f"Variations may be nested at most {MAX_NESTING} deep.", offset)
        self.first_variation = self.first_variation or offset
        if not nesting and not line.san:
            detail = "A variation before the first move replaces no move, and was passed over."
            self.cuts.append((PgnWarningCode.SKIPPED_TEXT, detail, offset))
            self._pass_over(line, offset + 1)
            return
        # An alternative to a variation's first move is one to the move that it replaces.
        replaced = parent if nesting and not line.nodes else line.last
        place = len(replaced["variations"])
        if variation := self._line(line.board_before(), replaced, nesting + 1):
            replaced["variations"].insert(place, variation)

    def _cut(self, line: _Line, move: str, offset: int) -> None:
        if len(self.cuts) <= MAX_WARNINGS:  # to explain a move is slow
            detail = f"{why_not(line.board, move, self._language)} The variation was cut there."
            self.cuts.append((PgnWarningCode.ILLEGAL_MOVE, detail, offset))
        if not self._keeps_all:
            line.coming.clear()
        self._pass_over(line, offset)

    def _pass_over(self, line: _Line, offset: int) -> None:
        """The rest of a variation."""
        nesting = 1
        for kind, _, end, _ in self._tokens:
            self._checkpoint()
            if not (nesting := nesting + (kind == "open") - (kind == "close")):
                if self._keeps_all:
                    line.coming["before"].append(self._draft.text[offset:end])
                return

    def _count(self, moves: int, characters: int, offset: int) -> None:
        self.moves += moves
        self._characters += characters
        if self.moves > MAX_MOVES:
            detail = f"A game with its variations may have at most {MAX_MOVES} moves."
            raise self._draft.bad(detail, offset)
        if self._characters > MAX_COMMENT_CHARACTERS:
            detail = f"A game's comments may have at most {MAX_COMMENT_CHARACTERS} characters."
            raise self._draft.bad(detail, offset)


def _tokens(draft: Draft) -> Iterator[Token]:
    """The draft has the runs of the main line, so only the text between them is read again."""
    offset = draft.movetext_start
    for run in draft.runs:
        # The space before a run is left out, or reading on would find the run once more.
        if offset < (end := run[2] - (draft.text[run[2] - 1] == " ")):
            yield from tokenise(draft.text, offset, end, annotations=True)
        yield run
        offset = run[3]
    yield from tokenise(draft.text, offset, draft.end, annotations=True)


def _joined(comments: list[str]) -> str:
    return " ".join(map(str.strip, comments))
