"""Makes text into tokens. It knows neither games nor positions."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from chess_rules.nodes import MAX_COMMENT_CHARACTERS
from chess_rules.notation.words import MAX_WORD_LENGTH, only_moves
from chess_rules.values import LIMITS

# No decision rests on text that is further than this past the end of its token.
LOOKAHEAD = 16 * 1024

# For a character class. Files that were joined keep their byte order and end-of-file marks.
SPACES = r"\s,\ufeff\x00\x1a"
TAG_NAME = r"\w[\w+#=:-]{0,254}+"
TAG_OPENING = r'\[[^\S\n]*+\w[\w-]{0,254}+[^\S\n]*+["“„]'
LINE_COMMENT = r";[^\n]*+(?:\n;[^\n]*+){0,10000}"

# Its kind, what it holds, and the offsets at which it starts and ends. The kinds are:
#
#   tags, moves               a `Run` of names and values, or of moves with their comments
#   tag                       the name and value of one with escapes or unusual spacing
#   careless_tag, broken_tag  the same, of one whose quotes are wrong or that lacks a part
#   brackets                  text in square brackets that does not look like a tag
#   number, word              a move number with its periods, and any other word
#   nag                       the digits after a "$"
#   comment, line_comment     its text, which for the latter has a ";" on each line
#   odd_comment               an `OddComment`
#   open, close               a parenthesis
#   stray                     a "}", "]" or "$" that belongs to nothing
#   nothing                   an escaped line, or many things that were passed over
Token = tuple[str, Any, int, int]
Run = list[tuple[str, str, str]]  # the last of each is empty


class OddComment(NamedTuple):
    """One that is very long, is never closed, or has braces inside."""

    text: str
    is_closed: bool = True
    has_braces: bool = False
    # Moves after the first "}" that were taken as part of the comment, and may not be.
    doubtful_moves: tuple[str, ...] = ()


# Nearly all of a file is runs of sound tags and of moves that need no cleaning. Each run is one
# token, found by one call: the last group takes whatever follows the run, which ends the search
# and shows where the run stops. A "1." that opens a line is left out, as it may begin a game.
_MOVE = r"[a-hA-Z♔-♟][a-h1-8x-][a-h1-8xNBRQO=-]{0,6}+(?<![a-hxN=-])[+\#]?+"
_COMMENT = r"[^{}]{0,4096}+(?<!\\)"
_NUMBERED = r"(?:[0-9][0-9]{0,5}+(?<!\n1)\.{1,8}+[ \n]{0,80}+|)"
_MOVE_IN_RUN = re.compile(
    rf"[ \n]*+{_NUMBERED}({_MOVE})(?=[ \n(){{])(?:[ \n]*+\{{({_COMMENT})\}}|)|(.+)", re.DOTALL
)
_TAG_IN_RUN = re.compile(r'\n?+\[([A-Za-z0-9_]{1,255}+) "([^"\\\n]*+)"\]|(.+)', re.DOTALL)
_RUN_LENGTH = 2048  # in characters

_NAG = r"0?0?(?:25[0-5]|2[0-4][0-9]|1?[0-9]?[0-9])(?![0-9])"
_SCORE = r"(?:[01½]|1/2)"
_KINDS = rf"""
    (?: (?: (?<="\]\n\n) 1\.\ | )                   # straight after tags, "1." is no news
        (?P<moves> (?= {_NUMBERED} {_MOVE} [ \n(){{] ) )
      | (?P<tags> (?= \[ | (?<=\n) {TAG_NAME} \ " [^"\n]*+ "\] ) )
      | (?P<number> [0-9]{{1,6}}+ (?: \ ?+ [.…] ){{1,8}}+ (?!5[-:]) )
      | (?P<open> \( (?! e\.?p\.?\) ) ) | (?P<close> \) )
      | \{{ (?P<comment> {_COMMENT} ) \}} | (?P<odd_comment> \{{ )
      | (?P<line_comment> {LINE_COMMENT} )
      | \$ (?P<nag> {_NAG} ) | (?P<stray> [}}\]] | \$ [0-9]*+ )
      | (?P<word> {_SCORE} \ [-\u2013:] \ {_SCORE} (?!\S) | \* | \( e\.?p\.?\)
                | (?! (?<=\n) % ) [^{SPACES};{{}}()\[\]$*]++ (?: \([QRBN]\) )? )
      | (?P<nothing> (?: % [^\n]*+ )? ) )
"""
_TOKEN = re.compile(rf"[{SPACES}]*+ {_KINDS}", re.VERBOSE)
# The main line is found sooner if sound annotations, and whole variations of them, make no tokens.
_ANNOTATION = rf"\${_NAG} | \{{{_COMMENT}\}} | (?: ; | (?<=\n) % ) [^\n]*+"
_VARIATION = rf"\( \s*+ {_NUMBERED} {_MOVE} (?> [^(){{}}\[\];$%]++ | {_ANNOTATION} ){{0,200}} \)"
_MAIN_LINE_TOKEN = re.compile(
    rf"[{SPACES}]*+ (?: (?> {_ANNOTATION} | {_VARIATION} ) [{SPACES}]*+ ){{0,200}} {_KINDS}",
    re.VERBOSE,
)
_LONGEST = {"word": MAX_WORD_LENGTH, "line_comment": MAX_COMMENT_CHARACTERS + 1, "stray": 10}


def tokenise(text: str, offset: int, end: int, annotations: bool) -> Iterator[Token]:
    """Those that start before `end`. Without `annotations`, most of those are passed over."""
    match = (_TOKEN if annotations else _MAIN_LINE_TOKEN).match
    value: Any
    while offset < end:
        found = match(text, offset)
        assert found  # `nothing` matches anywhere
        kind = found.lastgroup or ""
        start, offset = found.start(kind), found.end()
        if start >= end:
            return
        if kind == "moves":
            value, offset = _run(_MOVE_IN_RUN, text, start)
        elif kind == "tags":
            value, offset = _run(_TAG_IN_RUN, text, start)
            if not value:
                kind, value, offset = _lone_tag(text, start)
        elif kind == "odd_comment":
            value, offset = _odd_comment(text, offset)
        elif kind in _LONGEST:  # without a copy of the rest, which may be most of the file
            value = text[start : min(offset, start + _LONGEST[kind])]
        else:
            value = found[kind]
        yield kind, value, start, offset


def find(pattern: re.Pattern[str], text: str, start: int, end: int) -> re.Match[str] | None:
    """Searches for something short a stretch at a time, so that other threads get their turns."""
    for at in range(start, end, LOOKAHEAD):
        if found := pattern.search(text, at, min(at + LOOKAHEAD + _RUN_LENGTH, end)):
            return found
    return None


def offset_of_move(text: str, start: int, index: int) -> int:
    """Where that move of the run at `start` is. A word counts as a run of one."""
    found = next(islice(_MOVE_IN_RUN.finditer(text, start, start + _RUN_LENGTH), index, None))
    return found.start(1) if found[1] else start


def offsets_of_tags(text: str, start: int) -> Iterator[int]:
    """Where each tag of the run at `start` is."""
    return (tag.start(1) - 1 for tag in _TAG_IN_RUN.finditer(text, start, start + _RUN_LENGTH))


def _run(pattern: re.Pattern[str], text: str, start: int) -> tuple[Run, int]:
    end = min(start + _RUN_LENGTH, len(text))
    run: Run = pattern.findall(text, start, end)
    return run, end - len(run.pop()[-1]) if run[-1][-1] else end


_TAG = re.compile(rf'\[\s*+({TAG_NAME})\s*+"((?:[^"\\\n]++|\\.)*+)(?:"\s*+\]|(\\?\Z))')
_ESCAPE = re.compile(r'\\(["\\])')
_IN_VALUE = rf"(?:(?!{TAG_OPENING})[^\n])"  # so that one bad tag cannot swallow the next
# Quotes left unescaped or made curly, and a backslash at the end of the value, leave no doubt.
_CARELESS_TAG = re.compile(rf'\[[^\S\n]*+({TAG_NAME})[^\S\n]*+["“„]({_IN_VALUE}*?)["”“][^\S\n]*+\]')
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


def _lone_tag(text: str, start: int) -> tuple[str, Any, int]:
    limit = start + LOOKAHEAD
    tag = _TAG.match(text, start)
    if tag and tag[3] is not None and tag.end() > limit:
        return "broken_tag", (tag[1], ""), tag.end()  # unless more of the file closes it
    if tag := tag if tag and tag[3] is None else _CARELESS_TAG.match(text, start, limit):
        first, last = tag.span(2)  # of which only enough is copied to show that it is too long
        enough = LIMITS.tag_length + 1 + text.count("\\", first, last)
        value = text[first : min(last, first + enough)]
        kind = "tag" if tag.re is _TAG else "careless_tag"
        return kind, (tag[1], _ESCAPE.sub(r"\1", value)), tag.end()
    broken = _BROKEN_TAG.match(text, start, limit)
    if broken and _is_meant_as_a_tag(broken):
        return "broken_tag", _as_meant(broken), broken.end()
    brackets = broken or _BRACKETS.match(text, start, limit)
    assert brackets  # it matches anywhere
    return "brackets", brackets[0], brackets.end()


def _is_meant_as_a_tag(broken: re.Match[str]) -> bool:
    """Unlike "[see the diagram]", it has a quote or a well-known name, or stands beside a tag."""
    text, (start, end) = broken.string, broken.span()
    if '"' in broken["value"] or broken["name"].lower() == "fen":
        return True
    if text.endswith(('"]\n', '"]', '"] '), 0, start) or text.startswith("\n[", end):
        return text[start - 1] in "\n] "
    return text[start - 1] == "\n" and broken["name"].lower() in _WELL_KNOWN_TAGS


def _as_meant(broken: re.Match[str]) -> tuple[str, str]:
    """A name with a space is joined, or [Event Date "…"] would pass for a second Event tag."""
    name, value = broken["name"], " ".join(broken["value"].split()).removesuffix("]").rstrip()
    if name.lower() not in ("fen", "variant") and (rest := _REST_OF_NAME.match(value)):
        name, value = (name + rest[0].replace(" ", ""))[:255], value[rest.end() :]
    return name, value.lstrip(":=").strip("\"“”„' ")


_CLOSER_OR_TAG_LINE = re.compile(r'\}|\n[ \t\ufeff]{0,80}+\[\w{1,255}+ {1,80}+"')
_CLOSER_OR_NEXT_COMMENT = re.compile(r"\}|[\n0-9O+#!?.QRBN(\]] ?\{")
_MARK = re.compile(rf"\}}|\{{[^}}]*+\}}?|(?:;|(?<=\n)%)[^\n]*+|{TAG_OPENING}")
_INNERMOST_VARIATION = re.compile(r"\([^()]*+\)")
_MOST_MARKS = 16  # after a comment's first "}", among which its true end is sought


def _odd_comment(text: str, start: int) -> tuple[OddComment, int]:
    found = find(_CLOSER_OR_TAG_LINE, text, start, len(text))
    if not found:
        return OddComment("", is_closed=False), len(text)
    if found[0] != "}":
        # A comment may quote a tag. More often, it was left open and the next game has begun.
        tag_line = found.start()
        found = _CLOSER_OR_NEXT_COMMENT.search(text, tag_line, tag_line + LOOKAHEAD)
        if not found or found[0] != "}":
            return OddComment("", is_closed=False), tag_line
    unclosed = text.count("{", start, found.start())
    end, doubtful = _true_end(text, found.end(), unclosed)
    kept = text[start : min(end - 1, start + MAX_COMMENT_CHARACTERS + 1)]
    return OddComment(kept, True, unclosed > 0 or end > found.end(), doubtful), end


def _true_end(text: str, end: int, unclosed: int) -> tuple[int, tuple[str, ...]]:
    """The standard ends a comment at its first "}". Some writers nest or escape braces all the
    same, and a later "}" that would otherwise close nothing is then the true end. A file that
    keeps to the standard has no such brace.
    """
    offset, limit, doubtful = end, end + LOOKAHEAD, tuple[str, ...]()
    moves: list[str] | None = []  # since the last brace, or None if there was prose
    for _ in range(_MOST_MARKS):
        if unclosed <= 0 and text[end - 2] != "\\":
            break
        mark = _MARK.search(text, offset, limit)
        if not mark or mark[0][0] == "[":
            break
        if moves is not None:
            more = only_moves(_INNERMOST_VARIATION.sub(" ", text[offset : mark.start()]))
            moves = None if more is None else moves + more
        offset = mark.end()
        if mark[0] == "}":
            end, unclosed = offset, unclosed - 1
            doubtful, moves = doubtful or tuple(moves or ()), []
        elif mark[0][0] == "{":
            if moves:
                break
            unclosed, moves = unclosed + mark[0].count("{") - 1, []
        elif moves is None:
            offset = mark.start() + 1  # among words, a ";" is no comment's
    return end, doubtful
