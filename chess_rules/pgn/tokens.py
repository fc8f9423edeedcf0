"""Cuts PGN text into tokens. It keeps everything, and knows neither games nor positions.

Every character is looked at a bounded number of times, whatever the text holds.
"""

import re
from enum import Enum, auto
from itertools import islice, takewhile
from operator import attrgetter
from typing import Any

from chess_rules.pgn.braces import read_comment
from chess_rules.pgn.prose import TAG_OPENING
from chess_rules.pgn.window import LOOKAHEAD, Window
from chess_rules.pgn.words import MAX_WORD_LENGTH, SPACES


class Kind(Enum):
    """Beside each kind is what a token of it holds."""

    TAGS = auto()  # a match for each tag of a run: its name, and its value still escaped
    MOVES = auto()  # a match for each move of a run: its text, and its comment or None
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

# Nearly all of a file is runs of sound tags and of moves that need no cleaning. Each run is one
# token, so that it is read without returning to Python. The patterns match empty text where a run
# ends, so that iterating never searches ahead. A "1." that opens a line may begin another game.
_PLAIN_MOVE = r"[a-hNBRQKO][a-h1-8xNBRQO=-]{1,7}+(?<![a-hx=-])[+\#]?+"
_PLAIN_COMMENT = r"[^{}]{0,4096}+(?<!\\)"
_NUMBERED = r"(?:[0-9][0-9]{0,5}+(?<!\n1)\.++\s*+|)"
_MOVE_IN_RUN = re.compile(
    rf"\s*+{_NUMBERED}({_PLAIN_MOVE})(?=[\s(){{])(?:\s*+\{{({_PLAIN_COMMENT})\}}|)|"
)
_NAME = r"[A-Za-z0-9_][\w+#=:-]{0,254}+"
_TAG_IN_RUN = re.compile(
    rf'\s*+\[\s*+({_NAME})\s*+"([^"\\\n]*+(?:\\.[^"\\\n]*+){{0,1000}})"\s*+\]|'
)
_RUN_LENGTH = 1000
_IS_PART_OF_RUN = attrgetter("lastindex")

_SCORE = r"(?:[01½]|1/2)"
_TOKEN = re.compile(
    rf"""
    [{SPACES}]*+
    (?: (?P<MOVES> (?= {_NUMBERED} {_PLAIN_MOVE} [\s(){{] ) )
      | (?P<TAGS> (?= \[ | (?<=\n) {_NAME} \ " [^"\n]*+ "\] ) )
      | (?P<NUMBER> [0-9]{{1,6}}+ (?: \ ?+ [.…] ){{1,8}}+ (?!5[-:]) )
      | (?P<OPEN> \( (?! e\.?p\.?\) ) ) | (?P<CLOSE> \) )
      | \{{ (?P<COMMENT> {_PLAIN_COMMENT} ) \}} | (?P<ODD_COMMENT> \{{ )
      | ; (?P<line_comment> [^\n]*+ ) | (?<=\n) (?P<escape> % [^\n]*+ )
      | \$ (?P<NAG> [0-9]++ ) | (?P<STRAY> [}}\]$] )
      | (?P<WORD> {_SCORE} \ [-\u2013:] \ {_SCORE} (?!\S) | \* | \( e\.?p\.?\)
                | [^{SPACES};{{}}()\[\]$*]++ (?: \([QRBN]\) )? )
      | (?P<END>) )
    """,
    re.VERBOSE,
)
_KINDS = {**Kind.__members__, "line_comment": Kind.COMMENT}

_TAG_OPENING = re.compile(TAG_OPENING)
_QUOTE_OR_LINE_END = re.compile(r'["\n]')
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
_BRACKETS = re.compile(r"\[[^\[\]\n]*+\]?|[^\n]*+")
_WELL_KNOWN_TAGS = {"event", "site", "date", "round", "white", "black", "result", "fen", "variant"}


class Tokeniser:
    """A consumer may move `offset`, to read a token again or to pass over prose."""

    def __init__(self, window: Window) -> None:
        self.window = window
        self.offset = 1

    def next(self) -> Token:
        window = self.window
        while True:
            found = _TOKEN.match(window.text, self.offset)
            assert found  # END matches anywhere
            group, end = found.lastgroup or "END", found.end()
            if end + LOOKAHEAD >= len(window.text) and window.reach(end):
                continue
            self.offset = end
            if group == "MOVES":
                return Kind.MOVES, self._run(_MOVE_IN_RUN), end
            if group == "TAGS":
                return self._tags(end)
            if group == "ODD_COMMENT":
                comment, self.offset = read_comment(window, end)
                return Kind.ODD_COMMENT, comment, end - 1
            if group == "WORD":
                return Kind.WORD, found[group][:MAX_WORD_LENGTH], found.start(group)
            if group != "escape":
                return _KINDS[group], found[group], found.start(group)

    def _run(self, pattern: re.Pattern[str]) -> list[re.Match[str]]:
        matches = pattern.finditer(self.window.text, self.offset)
        if run := list(islice(takewhile(_IS_PART_OF_RUN, matches), _RUN_LENGTH)):
            self.offset = run[-1].end()
        return run

    def _tags(self, start: int) -> Token:
        if run := self._run(_TAG_IN_RUN):
            return Kind.TAGS, run, start
        if (opening := _TAG_OPENING.match(self.window.text, start)) and opening[0][-1] == '"':
            self.window.find(_QUOTE_OR_LINE_END, opening.end())  # the value may be very long
            if run := self._run(_TAG_IN_RUN):
                return Kind.TAGS, run, start
        text, limit = self.window.text, start + LOOKAHEAD
        if careless := _CARELESS_TAG.match(text, start, limit):
            self.offset = careless.end()
            return Kind.TAGS, [careless], start
        if broken := _BROKEN_TAG.match(text, start, limit):
            self.offset = broken.end()
            if not _is_meant_as_a_tag(broken):
                return Kind.BRACKETS, broken[0], start
            value = " ".join(broken["value"].split()).removesuffix("]").strip("\"“”„' ")
            return Kind.BROKEN_TAG, (broken["name"], value), start
        brackets = _BRACKETS.match(text, start, limit)
        assert brackets  # it matches anywhere
        self.offset = brackets.end()
        return Kind.BRACKETS, brackets[0], start


def _is_meant_as_a_tag(broken: re.Match[str]) -> bool:
    """Unlike "[see the diagram]", it has a quote or a well-known name, or stands beside a tag."""
    text, (start, end) = broken.string, broken.span()
    if '"' in broken["value"] or broken["name"].lower() == "fen":
        return True
    if text.endswith(('"]\n', '"]', '"] '), 0, start) or text.startswith("\n[", end):
        return text[start - 1] in "\n] "
    return text[start - 1] == "\n" and broken["name"].lower() in _WELL_KNOWN_TAGS
