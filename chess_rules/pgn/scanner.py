"""Splits PGN text into games: their tags, main-line moves and results. It knows no chess.

Every character is looked at a bounded number of times, whatever the text holds.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice

from chess_rules.errors import quoted
from chess_rules.notation.move_lists import move_in
from chess_rules.notation.typography import plain
from chess_rules.values import Result

# Nearly all movetext: a comment and a number, both optional, then a move that needs no cleaning.
# Anything else matches as empty text, so that iterating never searches ahead.
_PLAIN_MOVE = re.compile(
    r"""
    \s*+ (?: \{[^{}]*+(?<!\\)\}\s*+ | ) (?: [0-9][0-9]*+(?<!^1)\.++\s*+ | )
    ([a-hNBRQKO][a-h1-8x-][a-h1-8xNBRQO=+\#-]{0,6}+) (?=\s) |
    """,
    re.VERBOSE | re.MULTILINE,
)
# What comes before the token is passed over. That repeat is bounded because the regex engine
# keeps state for each round. A "1." that opens a line may begin a game that has no tags.
_TOKEN = re.compile(
    r"""
    (?: [\s,\ufeff\x1a]++ | \{[^{}]*+(?<!\\)\} | [0-9]{1,6}+(?<!^1)\.++(?!5-) | \$[0-9]++
      | ;[^\n]*+ | ^%[^\n]*+ ){0,64}
    (?: (?= \$[0-9] | ^% )
      | (?P<mark> [{}()\[$] | ^1\.(?!\ ?\.) )
      | (?P<word> (?:[01½]|1/2)\ [-\u2013:]\ (?:1/2|[01½])(?!\S)
                | [^\s,;{}()\[$*\ufeff\x1a]++ (?:\([QRBN]\))? | \* ) )?
    """,
    re.VERBOSE | re.MULTILINE,
)
_TAG_NAME = r"\[[^\S\n]*+([A-Za-z0-9_][\w+#=:-]{0,254}+)[^\S\n]*+"
_TAG = re.compile(_TAG_NAME + r'"([^"\\\n]*+(?:\\.[^"\\\n]*+){0,1000})"[^\S\n]*+\]')
# For quotes left unescaped or made curly, and a backslash at the end of the value.
_CARELESS_TAG = re.compile(_TAG_NAME + r'["“„]([^\n]*?)["”“][^\S\n]*+\]')
_BROKEN_TAG = re.compile(r"\[[A-Za-z]")
_NUMBERED_MOVE = re.compile(r"[0-9]\.\s?[a-hNBRQKO]")
_ESCAPE = re.compile(r'\\(["\\])')
_COMMENT_END = re.compile(r'\}|\n(?=[ \t\ufeff]*+\[\w{1,255} +")')
_BRACE = re.compile(r'[{}]|\n\[\w{1,255} +"')

_RESULTS = {
    **dict.fromkeys(["1-0", "1:0"], Result.WHITE_WINS),
    **dict.fromkeys(["0-1", "0:1"], Result.BLACK_WINS),
    **dict.fromkeys(["1/2-1/2", "1/2:1/2", "1/2", "0.5-0.5"], Result.DRAW),
    "*": Result.UNDECIDED,
}
_GLUED_RESULT = re.compile(r"(.*[+#!?]|.*[a-h][1-8])(1-0|0-1|1/2-1/2)")
_MAX_WORD_LENGTH = 80
_MAX_TAGS = 1000


@dataclass(slots=True)
class RawGame:
    """Offsets are places in the text, from which an error's line is counted."""

    offset: int
    end: int = 0
    has_header: bool = False  # a tag, or a line that was meant as one
    tags: dict[str, str] = field(default_factory=dict)
    # Each tag's value and offset, by its name in lower case.
    found_tags: dict[str, tuple[str, int]] = field(default_factory=dict)
    moves: list[str] = field(default_factory=list)
    move_offsets: list[int] = field(default_factory=list)
    result: Result | None = None
    result_offset: int = 0
    fault: tuple[str, int] | None = None

    def report(self, detail: str, offset: int) -> None:
        self.fault = self.fault or (detail, offset)


def read_result(text: str) -> Result | None:
    return _RESULTS.get(plain(text).replace(" ", ""))


def scan(text: str, max_moves: int) -> Iterator[RawGame]:
    scanner = _Scanner(text, max_moves)
    while scanner.offset < len(text):
        game = scanner.next_game()
        game.end = scanner.offset
        if game.tags or game.moves or game.result or game.fault:
            yield game


class _Scanner:
    def __init__(self, text: str, max_moves: int) -> None:
        self.offset = 0
        self._text = text
        self._max_moves = max_moves

    def next_game(self) -> RawGame:
        """Reads up to a result, the start of the next game, or the end of the text."""
        text, game = self._text, RawGame(self.offset)
        depth = variation_offset = 0
        while self.offset < len(text) and game.result is None:
            token = _TOKEN.match(text, self.offset)
            assert token  # every part of the pattern is optional
            self.offset = token.end()
            mark, word = token.groups()
            if not mark:
                if word and not depth:
                    self._take_word(game, word)
            elif mark == "(":
                variation_offset = variation_offset if depth else self.offset
                depth += 1
            elif mark == ")" and depth:
                depth -= 1
            elif mark == "{":
                self._skip_comment(game)
            elif mark == "[":
                if not self._take_tags(game, depth > 0):
                    break
            elif mark != "1.":
                game.report(f'There is a stray "{mark}". Remove it.', self.offset)
            elif game.moves and not depth and "fen" not in game.found_tags:
                if not game.tags:
                    self.offset -= len(mark)
                    break
                game.report("The moves start again at 1. End each game with a result.", self.offset)
        if depth:
            game.report('A variation is never closed. Add its ")".', variation_offset)
        return game

    def _take_word(self, game: RawGame, word: str) -> None:
        # A lone "N" marks a novelty, except after a move number, where it is a stray knight.
        if word == "N" and not self._text.endswith((".N", ". N"), 0, self.offset):
            return
        move, result = _read_word(word[:_MAX_WORD_LENGTH])
        if move:
            if len(game.moves) < self._max_moves:
                game.moves.append(move)
                game.move_offsets.append(self.offset)
            else:
                game.report(f"A game may have at most {self._max_moves} plies.", self.offset)
        if result:
            game.result, game.result_offset = result, self.offset
        else:
            self._take_plain_moves(game)

    def _take_plain_moves(self, game: RawGame) -> None:
        """A shortcut for `_take_word`, where a file spends most of its time."""
        moves, offsets = game.moves, game.move_offsets
        room = self._max_moves - len(moves)
        for token in islice(_PLAIN_MOVE.finditer(self._text, self.offset), room):
            if not (move := token[1]):
                break
            moves.append(move)
            self.offset = end = token.end()
            offsets.append(end)

    def _take_tags(self, game: RawGame, in_variation: bool) -> bool:
        """False, with that tag left unread, if one starts the next game."""
        text, start = self._text, self.offset - 1
        # Rubbish between two games must not spoil the second.
        after_movetext = game.moves or in_variation or (game.fault and not game.has_header)
        while tag := _TAG.match(text, start) or _CARELESS_TAG.match(text, start):
            name, value = tag.groups()
            if after_movetext or name in game.tags:
                self.offset = start
                return False
            game.has_header, self.offset = True, tag.end()
            if len(game.tags) < _MAX_TAGS:
                game.tags[name] = value = _ESCAPE.sub(r"\1", value) if "\\" in value else value
                game.found_tags[name.lower()] = value, start
            else:
                game.report(f"A game may have at most {_MAX_TAGS} tags.", start)
            if not text.startswith("\n[", self.offset):
                return True
            start = self.offset + 1
        if text[start - 1 : start] in ("", "\n") and _BROKEN_TAG.match(text, start):
            if after_movetext:
                self.offset = start
                return False
            game.has_header = True
        # Passing over the whole line keeps a line of brackets from being read many times.
        line_end = text.find("\n", start)
        self.offset = len(text) if line_end < 0 else line_end
        if not game.fault:
            shown = quoted(text[start : self.offset])
            game.report(f'{shown} is not a tag. Write tags like [White "Name"].', start)
        return True

    def _skip_comment(self, game: RawGame) -> None:
        """The comments that `_TOKEN` leaves: unclosed, or with a brace or backslash inside."""
        text, start = self._text, self.offset
        end = _COMMENT_END.search(text, start)
        self.offset = end.end() if end else len(text)
        closed = end is not None and end[0] == "}"
        # Some writers nest or escape braces; a "}" that opens nothing is then the true end.
        while closed and (brace := _BRACE.search(text, self.offset)) and brace[0] == "}":
            self.offset = brace.end()
        # An unclosed comment would otherwise swallow the moves up to the end of the next one.
        comment = text[start : self.offset]
        if comment.count("{") >= comment.count("}"):
            closed = closed and not _NUMBERED_MOVE.search(comment.rpartition("{")[0])
        if not closed:
            game.report('A comment is never closed. Add its "}".', start)


@lru_cache(maxsize=16_384)
def _read_word(word: str) -> tuple[str, Result | None]:
    if result := read_result(word):
        return "", result
    word = plain(word)
    if glued := _GLUED_RESULT.fullmatch(word):
        return move_in(glued[1]), _RESULTS[glued[2]]
    return move_in(word), None
