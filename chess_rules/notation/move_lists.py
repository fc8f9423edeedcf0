"""Finds the moves in a list of them, among its numbers, remarks and result."""

import re
from collections.abc import Container

from chess_rules.notation.moves import EN_PASSANT, MARKS, MAX_LENGTH, NUMBER
from chess_rules.notation.typography import plain

_SEPARATOR = re.compile(r"[\s,;]+")
_LEADING_NUMBER = re.compile(rf"^{NUMBER}")
# Numbers and annotations that stand between moves. "--" and "0000" are null moves, not these.
# Nor is the novelty mark "N", without which "N f3" would be a pawn's move.
_NOT_A_MOVE = re.compile(
    rf"(?!--)(?:[1-9][0-9]*|\.|(?i:{EN_PASSANT}){MARKS}*|(?:{MARKS}|[~□→↑⇆⨀○⟳⊕Δ∆])+|"
    r"\$[0-9]+|TN|RR|D|inf)?"
)
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")


def split_moves(text: str, letters: Container[str]) -> list[str]:
    """The moves in a string such as "1. e4 e5 2.Nf3" or "e2e4,e7e5".

    One of the piece `letters` is never a remark, so that "D h5" is not read as a pawn's move.
    """
    words = _SEPARATOR.split(plain(text).strip())
    if words[-1] in _RESULTS:
        words.pop()
    return [move for word in words if (move := move_in(word, letters))]


def move_in(word: str, letters: Container[str] = ()) -> str:
    """A word of a move list without its move number, or "" if it is only a number or a remark."""
    if len(word) > MAX_LENGTH:
        return word
    word = _LEADING_NUMBER.sub("", word)
    return "" if _NOT_A_MOVE.fullmatch(word) and word not in letters else word
