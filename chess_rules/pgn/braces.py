"""Finds the end of a comment that is very long, never closed, or has braces inside.

The standard ends a comment at its first "}". Some writers nest or escape braces all the same, and
a later "}" that would otherwise close nothing is then the true end.
"""

import re
from typing import NamedTuple

from chess_rules.pgn.comments import MAX_COMMENT_CHARACTERS
from chess_rules.pgn.prose import has_prose, moves_in
from chess_rules.pgn.window import LOOKAHEAD, Window

_TAG_LINE = r'\n[ \t\ufeff]{0,80}+\[\w{1,255}+ {1,80}+"'
_CLOSER_OR_TAG_LINE = re.compile(rf"\}}|{_TAG_LINE}")
_BRACE_OR_TAG_LINE = re.compile(rf"[{{}}]|{_TAG_LINE}")
_BRACE = re.compile(r"[{}]")
_VARIATION = re.compile(r"\([^()]*+\)")


class OddComment(NamedTuple):
    text: str
    closed: bool = True
    nested: bool = False
    # Moves after the first "}" that were taken as part of the comment, and may not be.
    doubtful_moves: tuple[str, ...] = ()


def read_comment(window: Window, start: int) -> tuple[OddComment, int]:
    """The comment whose text begins at `start`, and the offset after it."""
    end = window.find(_CLOSER_OR_TAG_LINE, start)
    if not window.text.startswith("}", end):
        # A comment may quote a tag. More often, it was left open and the next game has begun.
        brace = _BRACE.search(window.text, end, end + LOOKAHEAD)
        if not brace or brace[0] == "{" or window.text.find("{", start, end) >= 0:
            return OddComment("", closed=False), end
        end = brace.start()

    unclosed = window.text.count("{", start, end)
    nested, must_balance = unclosed > 0, False
    doubtful: tuple[str, ...] = ()
    while unclosed > 0 or window.text[end - 1] == "\\":
        window.reach(end)
        brace = _BRACE_OR_TAG_LINE.search(window.text, end + 1, end + LOOKAHEAD)
        if not brace or brace[0] not in "{}":
            break
        gap = window.text[end + 1 : brace.start()]
        if brace[0] == "}":
            if not doubtful and not has_prose(gap):
                doubtful = tuple(moves_in(_VARIATION.sub(" ", gap)))
            end, unclosed, nested = brace.start(), unclosed - 1, True
        elif unclosed > 0 and (not gap.strip() or has_prose(gap)):
            inner_end = window.find(_CLOSER_OR_TAG_LINE, brace.end())
            if not window.text.startswith("}", inner_end):
                return OddComment("", closed=False), inner_end
            unclosed += window.text.count("{", brace.end(), inner_end)
            end, must_balance = inner_end, must_balance or bool(gap.strip())
        else:
            break
    closed = unclosed <= 0 or not must_balance
    text = window.text[start : min(end, start + MAX_COMMENT_CHARACTERS + 1)]
    return OddComment(text, closed, nested, doubtful), end + 1
