"""Writes a game in the PGN standard's export format."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Any

from chess_rules.arguments import is_absent
from chess_rules.errors import InvalidRequest, quoted
from chess_rules.game import Game, record_of, require_game
from chess_rules.nodes import Line, Nodes
from chess_rules.notation.fen import STARTING_FEN, parse_fen
from chess_rules.pgn.comments import CONTROL_CHARACTERS, format_commands, tidy
from chess_rules.pgn.games import TIME_FORFEIT, VARIANT_TAGS, is_standard_variant
from chess_rules.pgn.tokens import TAG_NAME
from chess_rules.tree import annotated_game
from chess_rules.values import LIMITS, Ending, Termination, Variant

_ROSTER = {
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
}
_FROM_THE_GAME = {"result", "setup", "fen", "variant"}
_TAG_NAME = re.compile(TAG_NAME)

_LINE_WIDTH = 79
# A line of a comment must not start like a tag or an escape, and a command reads best unbroken.
_PIECE_OF_COMMENT = re.compile(r"\n\n|(?:\{?\[%\w++ )?\S++(?: (?:%|\[(?!%))\S*+){0,1000}")
_STRETCH_OF_COMMENT = re.compile(rf"\n\n|\S(?:.{{0,{_LINE_WIDTH - 3}}}(?!\S)|\S*+)")
_LIKE_A_TAG_OR_ESCAPE = re.compile(r"\n(?=%|\[(?!%))")


def write_pgn(
    game: Game,
    tags: Mapping[str, str] | None = None,
    *,
    tree: Nodes | None = None,
    comment: str | None = None,
    ending: Ending | Mapping[str, Any] | None = None,
) -> str:
    """`Result`, `SetUp` and `FEN` come from the game, and so does a `Variant` that does not fit.

    A `tree` starts at the game's `start_fen`. It annotates the game's history, or supplies the
    moves if there is none. `comment` stands before the first move in place of a `Tree`'s own, and
    `ending` applies after the last in place of the game's own.

    >>> write_pgn(Game(moves="f3 e5 g4 Qh4"), {"Event": "Lesson"}).splitlines()[-2]
    '1. f3 e5 2. g4 Qh4# 0-1'
    >>> write_pgn(Game(), tree=[{"san": "f3", "nags": [2]}], comment="Do not").splitlines()[-2]
    '{Do not} 1. f3 $2 *'
    """
    require_game(game)
    given = _checked({} if tags is None else tags)
    movetext, start = _Movetext(), record_of(game).start
    first_ply = 2 * start.fullmove_number + start.turn
    if is_absent(tree) and is_absent(comment) and is_absent(ending):
        movetext.add_history(game.history_san, first_ply)  # which needs no nodes
    else:
        game, whole = annotated_game(game, tree, comment, ending)
        movetext.add_comment(whole.comment)
        movetext.add_line(whole.nodes, first_ply)
    movetext.add_word(game.status.result)
    return "\n".join([*_tag_lines(game, given), "", movetext.text(), "", ""])


def _checked(tags: object) -> Mapping[str, str]:
    if not isinstance(tags, Mapping) or len(tags) > LIMITS.tags:
        raise InvalidRequest(f"`tags` must map at most {LIMITS.tags} names to text.", field="tags")
    for name, value in tags.items():
        if not isinstance(name, str) or not _TAG_NAME.fullmatch(name):
            detail = f"A tag's name is one word of up to 255 characters, unlike {quoted(name)}."
            raise InvalidRequest(detail, field="tags")
        if not isinstance(value, str):
            raise InvalidRequest(f"The tag {name} must be text.", field="tags")
    if sum(map(len, tags.values())) > LIMITS.tag_length:
        detail = f"A game's tags may have at most {LIMITS.tag_length} characters."
        raise InvalidRequest(detail, field="tags")
    return tags


def _tag_lines(game: Game, given: Mapping[str, str]) -> list[str]:
    others = {name: value for name, value in given.items() if name.lower() not in _FROM_THE_GAME}
    roster = {name: others.pop(name, unknown) for name, unknown in _ROSTER.items()}
    roster["Result"] = game.status.result
    # A missing king says "free" by itself, and other programs refuse a tag that they do not know.
    if game.variant in VARIANT_TAGS and not parse_fen(game.start_fen).lacks_a_king:
        others["Variant"] = VARIANT_TAGS[game.variant]
    elif (variant := given.get("Variant")) and is_standard_variant(variant):
        others["Variant"] = variant
    if game.variant is Variant.CHESS960 or game.start_fen != STARTING_FEN:
        others |= {"SetUp": "1", "FEN": game.start_fen}
    if game.status.termination is Termination.TIMEOUT:
        others.setdefault("Termination", TIME_FORFEIT)
    return [_format_tag(*pair) for pair in (*roster.items(), *sorted(others.items()))]


def _format_tag(name: str, value: str) -> str:
    escaped = CONTROL_CHARACTERS.sub(" ", value).replace("\\", "\\\\").replace('"', '\\"')
    return f'[{name} "{escaped}"]'


def _move_number(ply: int) -> str:
    return f"{ply // 2}..." if ply % 2 else f"{ply // 2}."


def _fits_when_composed(line: str) -> bool:
    """An accent that is a character of its own, as macOS may write it, takes no room."""
    return len(line) <= 3 * _LINE_WIDTH and len(unicodedata.normalize("NFC", line)) <= _LINE_WIDTH


class _Movetext:
    """Lines of under 80 characters, wherever no single word is longer. White's first ply is 2."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._line = self._opening = ""

    def text(self) -> str:
        return _LIKE_A_TAG_OR_ESCAPE.sub("\n ", "\n".join([*self._lines, self._line]))

    def add_word(self, word: str) -> None:
        word, self._opening = self._opening + word, ""
        line = f"{self._line} {word}" if self._line else word
        if len(line) > _LINE_WIDTH and self._line and not _fits_when_composed(line):
            self._lines.append(self._line)
            line = word
        self._line = line

    def add_history(self, sans: Sequence[str], first_ply: int) -> None:
        for ply, san in enumerate(sans, first_ply):
            if ply % 2 == 0 or ply == first_ply:
                self.add_word(_move_number(ply))
            self.add_word(san)

    def add_line(self, line: Line, first_ply: int) -> None:
        is_interrupted = True  # after which Black's move is numbered again
        for ply, node in enumerate(line, first_ply):
            if ply == first_ply:
                self.add_comment(node.comment_before)
            if ply % 2 == 0 or is_interrupted or node.comment_before:
                self.add_word(_move_number(ply))
            if ply > first_ply:  # before the number, it would be the last move's
                self.add_comment(node.comment_before)
            self.add_word(node.san)
            for nag in node.nags:
                self.add_word(f"${nag}")
            is_interrupted = self.add_comment(node.comment, format_commands(node))
            for variation in node.variations:
                self._opening, is_interrupted = "(", True
                self.add_line(variation, ply)
                if len(self._line) >= _LINE_WIDTH:
                    self._end_line()
                self._line += ")"

    def add_comment(self, text: str | None, commands: Sequence[str] = ()) -> bool:
        """False if there was nothing to say."""
        text = tidy(text) if text else ""
        # Braces cannot be escaped, but a comment that runs to the end of its line may hold them.
        # Some readers take a backslash before the closing brace for an escape all the same.
        to_line_end = "{" in text or "}" in text or text.endswith("\\")
        if braced := " ".join(commands if to_line_end or not text else [*commands, text]):
            for piece in _PIECE_OF_COMMENT.finditer(f"{{{braced}}}"):
                if piece[0] == "\n\n":
                    self._end_line()
                    self._end_line()
                else:
                    self.add_word(piece[0])
        if to_line_end:
            for stretch in _STRETCH_OF_COMMENT.finditer(text):
                self.add_word(f"; {stretch[0]}".rstrip())
                self._end_line()
        return bool(text or commands)

    def _end_line(self) -> None:
        self._lines.append(self._line)
        self._line = ""
