"""Cuts PGN text into tokens. It keeps everything, and knows neither games nor positions.

Every character is looked at a bounded number of times, whatever the text holds.
"""

import re
from collections.abc import Iterator
from enum import IntEnum, auto
from itertools import islice
from typing import Any

from chess_rules.pgn.braces import read_comment
from chess_rules.pgn.comments import MAX_COMMENT_CHARACTERS
from chess_rules.pgn.prose import TAG_OPENING
from chess_rules.pgn.window import LOOKAHEAD, Window
from chess_rules.pgn.words import MAX_WORD_LENGTH, SPACES

MAX_TAG_CHARACTERS = 1_000_000  # in the values of one game's tags together


class Kind(IntEnum):
    """Beside each kind is what a token of it holds."""

    TAGS = auto()  # a `Run` of names and values
    MOVES = auto()  # a `Run` of moves, each with its comment or ""
    TAG = auto()  # the name and value of one with escapes or unusual spacing
    CARELESS_TAG = auto()  # the name and value of one with curly or unescaped quotes
    BROKEN_TAG = auto()  # its name, and what seems to be its value
    BRACKETS = auto()  # text in square brackets that does not look like a tag
    NUMBER = auto()  # a move number with its periods
    WORD = auto()  # any other word, for `read_word`
    NAG = auto()  # the digits after a "$"
    COMMENT = auto()  # its text
    ODD_COMMENT = auto()  # a `braces.OddComment`
    OPEN = auto()
    CLOSE = auto()
    STRAY = auto()  # a "}", "]" or "$" that belongs to nothing
    END = auto()


Token = tuple[Kind, Any, int]  # the last is the offset at which it starts
Run = list[tuple[str, str, str]]  # the last of each is empty

# Nearly all of a file is runs of sound tags and of moves that need no cleaning. Each run is one
# token, found by one call: the last group takes whatever follows the run, which ends the search
# and shows where the run stops. A "1." that opens a line is left out, as it may begin a game.
_PLAIN_MOVE = r"[a-hNBRQKO][a-h1-8x-][a-h1-8xNBRQO=-]{0,6}+(?<![a-hxN=-])[+\#]?+"
_PLAIN_COMMENT = r"[^{}]{0,4096}+(?<!\\)"
_NUMBERED = r"(?:[0-9][0-9]{0,5}+(?<!\n1)\.{1,8}+\s{0,80}+|)"
_MOVE_IN_RUN = re.compile(
    rf"\s*+{_NUMBERED}({_PLAIN_MOVE})(?=[\s(){{])(?:\s*+\{{({_PLAIN_COMMENT})\}}|)|(.+)", re.DOTALL
)
_TAG_IN_RUN = re.compile(r'\n?+\[([A-Za-z0-9_]{1,255}+) "([^"\\\n]*+)"\]|(.+)', re.DOTALL)
_RUN_LENGTH = 2048  # in characters

_NAME = r"[A-Za-z0-9_][\w+#=:-]{0,254}+"
_SCORE = r"(?:[01½]|1/2)"
_TOKEN = re.compile(
    rf"""
    [{SPACES}]*+
    (?: (?: (?<="\]\n\n) 1\.\ | )                   # straight after tags, "1." is no news
        (?P<MOVES> (?= {_NUMBERED} {_PLAIN_MOVE} [\s(){{] ) )
      | (?P<TAGS> (?= \[ | (?<=\n) {_NAME} \ " [^"\n]*+ "\] ) )
      | (?P<NUMBER> [0-9]{{1,6}}+ (?: \ ?+ [.…] ){{1,8}}+ (?!5[-:]) )
      | (?P<OPEN> \( (?! e\.?p\.?\) ) ) | (?P<CLOSE> \) )
      | \{{ (?P<COMMENT> {_PLAIN_COMMENT} ) \}} | (?P<ODD_COMMENT> \{{ )
      | ; (?P<line_comment> [^\n]{{0,{MAX_COMMENT_CHARACTERS + 1}}}+ ) [^\n]*+
      | (?<=\n) (?P<escape> % [^\n]*+ )
      | \$ (?P<NAG> [0-9]++ ) | (?P<STRAY> [}}\]$] )
      | (?P<WORD> {_SCORE} \ [-\u2013:] \ {_SCORE} (?!\S) | \* | \( e\.?p\.?\)
                | [^{SPACES};{{}}()\[\]$*]++ (?: \([QRBN]\) )? )
      | (?P<END>) )
    """,
    re.VERBOSE,
)
_KINDS = {**Kind.__members__, "line_comment": Kind.COMMENT}

_MAX_ESCAPES = 1000  # in a tag's value
_TAG = re.compile(rf'\[\s*+({_NAME})\s*+"([^"\\\n]*+(?:\\.[^"\\\n]*+){{0,{_MAX_ESCAPES}}})"\s*+\]')
_ESCAPE = re.compile(r'\\(["\\])')
_TAG_OPENING = re.compile(TAG_OPENING)
_QUOTE_OR_LINE_END = re.compile(r'"(?<!\\")|\n')
_IN_VALUE = rf"(?:(?!{TAG_OPENING})[^\n])"  # so that one bad tag cannot swallow the next
# Quotes left unescaped or made curly, and a backslash at the end of the value, leave no doubt.
_CARELESS_TAG = re.compile(rf'\[[^\S\n]*+({_NAME})[^\S\n]*+["“„]({_IN_VALUE}*?)["”“][^\S\n]*+\]')
_BROKEN_TAG = re.compile(
    rf"""
    \[? [^\S\n]*+ (?P<name> [^\W\d] [\w-]{{0,254}}+ ) [^\S\n]*+
    (?P<value> " [^"\n]*+ " (?= [^\S\n]*+ [0-9]++ \. )                # moves follow, but no "]"
             | " [^"\[\]\n]*+ \n [^"\[\]\n]*+ " \]                    # wrapped onto a second line
             | {_IN_VALUE}*? (?: \] (?= [\s\[{{0-9] ) | (?= \n | {TAG_OPENING} | \Z ) ) )
    """,
    re.VERBOSE,
)
_REST_OF_NAME = re.compile(r'(?:\w++ ){1,3}+(?="[^"]*+"\Z)')
_BRACKETS = re.compile(r"\[[^\[\]\n]*+\]?|[^\n]*+")
_WELL_KNOWN_TAGS = {"event", "site", "date", "round", "white", "black", "result", "fen", "variant"}


class Tokeniser:
    """A consumer may move `offset`, to read a token again or to pass over prose."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.offset = 1

    def next(self) -> Token:
        """A match is dropped before the text may grow, or the text could not grow in place."""
        window = self.window
        while True:
            found = _TOKEN.match(window.text, self.offset)
            assert found  # END matches anywhere
            group, end = found.lastgroup or "END", found.end()
            if end + LOOKAHEAD >= len(window.text) and not window.is_whole:
                del found
                window.reach(end)
                continue
            self.offset = end
            if group == "MOVES":
                return Kind.MOVES, self._run(_MOVE_IN_RUN), end
            if group == "TAGS":
                del found
                return self._tags(end)
            if group == "ODD_COMMENT":
                del found
                comment, self.offset = read_comment(window, end)
                return Kind.ODD_COMMENT, comment, end - 1
            if group == "WORD":
                return Kind.WORD, _at_most(MAX_WORD_LENGTH, found, group), found.start(group)
            if group != "escape":
                return _KINDS[group], found[group], found.start(group)

    def _run(self, pattern: re.Pattern[str]) -> Run:
        text = self.window.text
        end = min(self.offset + _RUN_LENGTH, len(text))
        run: Run = pattern.findall(text, self.offset, end)
        self.offset = end - len(run.pop()[-1]) if run[-1][-1] else end
        return run

    def _tags(self, start: int) -> Token:
        if run := self._run(_TAG_IN_RUN):
            return Kind.TAGS, run, start
        if (opening := _TAG_OPENING.match(self.window.text, start)) and opening[0][-1] == '"':
            value_start = opening.end()
            del opening
            self.window.find(_QUOTE_OR_LINE_END, value_start)  # the value may be very long
        text, limit = self.window.text, start + LOOKAHEAD
        if tag := _TAG.match(text, start) or _CARELESS_TAG.match(text, start, limit):
            self.offset = tag.end()
            kind = Kind.TAG if tag.re is _TAG else Kind.CARELESS_TAG
            value = _at_most(MAX_TAG_CHARACTERS + _MAX_ESCAPES + 1, tag, 2)
            return kind, (tag[1], _ESCAPE.sub(r"\1", value)), start
        if broken := _BROKEN_TAG.match(text, start, limit):
            self.offset = broken.end()
            if not _is_meant_as_a_tag(broken):
                return Kind.BRACKETS, broken[0], start
            return Kind.BROKEN_TAG, _as_meant(broken), start
        brackets = _BRACKETS.match(text, start, limit)
        assert brackets  # it matches anywhere
        self.offset = brackets.end()
        return Kind.BRACKETS, brackets[0], start


def offset_of_move(text: str, start: int, index: int) -> int:
    """Where that move of the run at `start` is. A word counts as a run of one."""
    found = next(islice(_MOVE_IN_RUN.finditer(text, start, start + _RUN_LENGTH), index, None))
    return found.start(1) if found[1] else start


def offsets_of_tags(text: str, start: int) -> Iterator[int]:
    """Where each tag of the run at `start` is."""
    return (tag.start(1) - 1 for tag in _TAG_IN_RUN.finditer(text, start, start + _RUN_LENGTH))


def _at_most(length: int, found: re.Match[str], group: int | str) -> str:
    """The start of a group, without a copy of the rest, which may be most of the file."""
    start, end = found.span(group)
    return found.string[start : min(end, start + length)]


def _as_meant(broken: re.Match[str]) -> tuple[str, str]:
    """A name with a space is joined, or [Event Date "…"] would pass for a second Event tag."""
    name, value = broken["name"], " ".join(broken["value"].split()).removesuffix("]").rstrip()
    if name.lower() not in ("fen", "variant") and (rest := _REST_OF_NAME.match(value)):
        name, value = name + rest[0].replace(" ", ""), value[rest.end() :]
    return name, value.lstrip(":=").strip("\"“”„' ")


def _is_meant_as_a_tag(broken: re.Match[str]) -> bool:
    """Unlike "[see the diagram]", it has a quote or a well-known name, or stands beside a tag."""
    text, (start, end) = broken.string, broken.span()
    if '"' in broken["value"] or broken["name"].lower() == "fen":
        return True
    if text.endswith(('"]\n', '"]', '"] '), 0, start) or text.startswith("\n[", end):
        return text[start - 1] in "\n] "
    return text[start - 1] == "\n" and broken["name"].lower() in _WELL_KNOWN_TAGS
