"""Tells the words that people write around games from the moves of a game."""

import re
from collections.abc import Iterator

from chess_rules.pgn.window import LOOKAHEAD, Window
from chess_rules.pgn.words import MAX_WORD_LENGTH, SPACES, is_prose, read_word

TAG_OPENING = r'\[[^\S\n]*+\w{1,255}+[^\S\n]*+["“„]'
FIRST_MOVE = re.compile(r"\b1\.\s?(?:[a-h♘]|[A-Z](?=[a-h]))[a-h]?[34]")

_WORD = re.compile(rf"\$[0-9]++|([^\s,;{{}}()$]{{1,{MAX_WORD_LENGTH}}})")
_NOT_SPACE = re.compile(f"[^{SPACES}]")
_TAG_OR_COMMENT = re.compile(r'[\[{;%]|\w++ "[^"\n]*+"\]')  # the last has lost its "["
# A move number or none, and then a comment or the first word.
_LINE_OPENING = re.compile(
    rf"([0-9]{{1,6}}+[.… \t]++)?(?:\{{|([^\s,;{{}}()$*]{{1,{MAX_WORD_LENGTH}}}))"
)
_SPLIT_MOVE = re.compile(r"\S [a-hx][1-8]")
_END_OF_LINE = re.compile(rf"\n|{TAG_OPENING}")
_NEXT_TAGS = re.compile(rf"\n[ \t\ufeff]*+{TAG_OPENING}")
_BLANK_LINE_BEFORE = re.compile(r"\n[^\S\n]*+\n[^\n\w]*+\Z")
_NUMBERED_MOVE = re.compile(r"[0-9]\.++\s?\S{0,3}[a-h][1-8]|[0-9]\.++\s?[O0]-[O0]")
_LOOKBEHIND = 80


def moves_in(text: str) -> Iterator[str]:
    """The words that are neither numbers, signs nor results."""
    words = (read_word(found[1]) for found in _WORD.finditer(text) if found[1])
    return (word.move for word in words if word.move)


def has_prose(text: str) -> bool:
    return any(len(move) == 1 or is_prose(move) for move in moves_in(text))


def next_words(window: Window, offset: int) -> int:
    return window.find(_NOT_SPACE, offset)


def may_open_a_game(text: str, offset: int) -> bool:
    """Whether the text at `offset` starts with a tag, a comment, or an attempt at a move."""
    if offset == len(text) or _TAG_OR_COMMENT.match(text, offset):
        return True
    opening = _LINE_OPENING.match(text, offset)
    if not opening:
        return False
    number, word = opening.groups()
    if word is None or (number and _SPLIT_MOVE.match(text, opening.start(2))):
        return True
    move = read_word(word).move
    return len(move) > 1 and not is_prose(move)


def end_of_line(window: Window, offset: int) -> int:
    """A tag ends a line of prose too."""
    return window.find(_END_OF_LINE, offset)


def follows_blank_line(text: str, offset: int) -> bool:
    """Whether the word at `offset` is the first of a paragraph."""
    return bool(_BLANK_LINE_BEFORE.search(text, max(offset - _LOOKBEHIND, 0), offset))


def end_of_note(text: str, offset: int) -> int | None:
    """Where the next tags are, if paragraphs without moves lead to them from `offset`.

    That is how the title of one game follows another that has no result.
    """
    if not follows_blank_line(text, offset):
        return None
    tags = _NEXT_TAGS.search(text, offset, offset + LOOKAHEAD)
    if not tags or _NUMBERED_MOVE.search(text, offset, tags.start()):
        return None
    words = list(moves_in(text[offset : tags.start()]))
    return tags.start() if 2 * sum(map(is_prose, words)) > len(words) else None
