"""Splits PGN text into games: their tags, main-line moves and results. It knows no chess.

Every character is looked at a bounded number of times, whatever the text holds.
"""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from chess_rules.errors import quoted
from chess_rules.move_reader import move_in
from chess_rules.typography import plain
from chess_rules.values import Result

# What comes before the token is passed over. That repeat is bounded because the regex engine
# keeps state for each round.
_TOKEN = re.compile(
    r"""
    (?: [\s,\ufeff\x1a]+ | \{[^{}]*(?<!\\)\} | [0-9]{1,5}\.+(?!5-) | \$[0-9]+
      | ;[^\n]* | ^%[^\n]* ){0,64}
    (?: (?P<word> [^\s,;{}()\[$*\ufeff\x1a]+ (?:\([QRBN]\))? | \* ) | (?P<mark> [{}()\[$] ) )?
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG_START = r'\[[^\S\n]*([A-Za-z0-9_][\w+#=:-]{0,254})[^\S\n]*["“„]'
_TAG = re.compile(_TAG_START + r'([^"\\\n]*(?:\\.[^"\\\n]*){0,1000})"[^\S\n]*\]')
# For quotes left unescaped or made curly, and a backslash at the end of the value.
_CARELESS_TAG = re.compile(_TAG_START + r'([^\n]*?)["”“][^\S\n]*\]')
_BROKEN_TAG = re.compile(r"\[[A-Za-z][^\n]*")
_ESCAPE = re.compile(r'\\(["\\])')
_COMMENT_END = re.compile(r'\}|\n(?=\[\w{1,255} +")')
_BRACE = re.compile(r'[{}]|\n\[\w{1,255} +"')

_RESULTS = {
    **dict.fromkeys(["1-0", "1:0"], Result.WHITE_WINS),
    **dict.fromkeys(["0-1", "0:1"], Result.BLACK_WINS),
    **dict.fromkeys(["1/2-1/2", "1/2:1/2", "1/2", "0.5-0.5"], Result.DRAW),
    "*": Result.UNDECIDED,
}
_GLUED_RESULT = re.compile(r"(.*[+#!?])(1-0|0-1|1/2-1/2)")
_MAX_WORD_LENGTH = 80


@dataclass(slots=True)
class RawGame:
    """Offsets are places in the text, from which an error's line is counted."""

    offset: int
    tags: dict[str, str] = field(default_factory=dict)
    tag_offsets: dict[str, int] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    move_offsets: list[int] = field(default_factory=list)
    result: Result | None = None
    result_offset: int = 0
    fault: tuple[str, int] | None = None

    def report(self, detail: str, offset: int) -> None:
        self.fault = self.fault or (detail, offset)


def decode(source: bytes | str) -> str:
    """The text of a file, with every line ending in a line feed."""
    if isinstance(source, str):
        text = source
    elif source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = source.decode("utf-16", "replace")
    elif source[:4].count(0) == 2:
        text = source.decode("utf-16-le" if source[0] else "utf-16-be", "replace")
    else:
        source = source.removeprefix(codecs.BOM_UTF8)
        try:
            text = source.decode()
        except UnicodeDecodeError:
            text = source.decode("cp1252", "replace")
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def read_result(text: str) -> Result | None:
    return _RESULTS.get(plain(text).replace(" ", ""))


def scan(text: str, max_moves: int) -> Iterator[RawGame]:
    scanner = _Scanner(text, max_moves)
    while scanner.offset < len(text):
        game = scanner.next_game()
        if game.tags or game.moves or game.result or game.fault:
            yield game


class _Scanner:
    def __init__(self, text: str, max_moves: int) -> None:
        self.offset = 0
        self._text = text
        self._max_moves = max_moves

    def next_game(self) -> RawGame:
        """Reads up to a result, the next game's first tag, or the end of the text."""
        text, game = self._text, RawGame(self.offset)
        depth = variation_offset = 0
        while self.offset < len(text) and game.result is None:
            token = _TOKEN.match(text, self.offset)
            assert token  # every part of the pattern is optional
            self.offset = token.end()
            word, mark = token.groups()
            if word:
                if not depth:
                    self._take_word(game, word)
            elif mark == "[":
                if not self._take_tag(game, depth > 0):
                    break
            elif mark == "{":
                self._skip_comment(game)
            elif mark == "(":
                variation_offset = variation_offset if depth else self.offset
                depth += 1
            elif mark == ")" and depth:
                depth -= 1
            elif mark:
                game.report(f'There is a stray "{mark}". Remove it.', self.offset)
        if depth:
            game.report('A variation is never closed. Add its ")".', variation_offset)
        return game

    def _take_word(self, game: RawGame, word: str) -> None:
        move, result = _read_word(word[:_MAX_WORD_LENGTH])
        if move:
            if len(game.moves) < self._max_moves:
                game.moves.append(move)
                game.move_offsets.append(self.offset)
            else:
                game.report(f"A game may have at most {self._max_moves} plies.", self.offset)
        if result:
            game.result, game.result_offset = result, self.offset

    def _take_tag(self, game: RawGame, in_variation: bool) -> bool:
        """False, with nothing consumed, if the tag starts the next game."""
        text, start = self._text, self.offset - 1
        tag = _TAG.match(text, start) or _CARELESS_TAG.match(text, start)
        broken = None if tag else _BROKEN_TAG.match(text, start)
        opens_line = text[start - 1 : start] in ("", "\n")
        in_movetext = game.moves or in_variation
        if (tag and (in_movetext or tag[1] in game.tags)) or (
            broken and opens_line and in_movetext
        ):
            self.offset = start
            return False
        if tag:
            game.tags[tag[1]] = _ESCAPE.sub(r"\1", tag[2]) if "\\" in tag[2] else tag[2]
            game.tag_offsets[tag[1]], self.offset = start, tag.end()
        else:
            # Passing over the whole line keeps a line of brackets from being read many times.
            line_end = text.find("\n", start)
            self.offset = len(text) if line_end < 0 else line_end
            shown = quoted(text[start : self.offset])
            game.report(f'{shown} is not a tag. Write tags like [White "Name"].', start)
        return True

    def _skip_comment(self, game: RawGame) -> None:
        """The comments that `_TOKEN` leaves: unclosed, or with a brace or backslash inside."""
        start = self.offset
        end = _COMMENT_END.search(self._text, start)
        self.offset = end.end() if end else len(self._text)
        if not end or end[0] != "}":
            game.report('A comment is never closed. Add its "}".', start)
            return
        # Some writers nest or escape braces; a "}" that opens nothing is then the true end.
        while (brace := _BRACE.search(self._text, self.offset)) and brace[0] == "}":
            self.offset = brace.end()


@lru_cache(maxsize=16_384)
def _read_word(word: str) -> tuple[str, Result | None]:
    word = plain(word)
    if word in _RESULTS:
        return "", _RESULTS[word]
    if glued := _GLUED_RESULT.fullmatch(word):
        return move_in(glued[1]), _RESULTS[glued[2]]
    return move_in(word), None
