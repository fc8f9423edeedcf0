"""Reads one word of movetext: a move, a result, an annotation sign, or several glued together."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chess_rules.notation.move_lists import move_in
from chess_rules.notation.moves import parse_move
from chess_rules.notation.typography import plain
from chess_rules.values import Result

MAX_WORD_LENGTH = 80
NULL_MOVES = frozenset(["--", "Z0", "0000", "@@@@"])
DOUBLE_FORFEIT = "0-0"

_RESULTS = {
    **dict.fromkeys(["1-0", "1:0"], Result.WHITE_WINS),
    **dict.fromkeys(["0-1", "0:1"], Result.BLACK_WINS),
    **dict.fromkeys(["1/2-1/2", "1/2:1/2", "1/2", "0.5-0.5", ".5-.5"], Result.DRAW),
    "*": Result.UNDECIDED,
}
# Arbiters give these after a forfeit or a penalty. "0-0" is left out, being castling as a rule.
_UNUSUAL_RESULT = re.compile(r"(?!0-0$)(?:[01]|1/2|0\.5)[-:](?:[01]|1/2|0\.5)|\+:-|-:[+-]")
_GLUED_RESULT = re.compile(r"(.*[+#!?]|.*[a-h][1-8])(1-0|0-1|1/2-1/2)")

# Where the standard has a glyph for each side, the sign gets White's. Signs such as "²" and "µ" are
# what ChessBase's chess fonts become when its text is copied.
_SIGNS = {
    1: "!", 2: "?", 3: "!! ‼", 4: "?? ⁇", 5: "!? ⁉", 6: "?! ⁈", 7: "□ ™", 10: "=",
    13: "∞ ~ inf ÷", 14: "⩲ += +/= ²", 15: "⩱ =+ =/+ ³", 16: "± +/-", 17: "∓ -/+ µ μ", 18: "+-",
    19: "-+", 22: "⨀ ⊙", 26: "○", 32: "⟳", 36: "↑ ƒ", 40: "→", 44: "=/∞ =∞ ⯹ ©", 132: "⇄ ⇆",
    138: "⊕ ⨁", 140: "Δ ∆", 141: "∇", 142: "⌓ ¹", 143: "≤", 145: "RR", 146: "N TN",
}  # fmt: skip
_NAGS = {sign: nag for nag, signs in _SIGNS.items() for sign in signs.split()}
_KNOWN_SIGN = re.compile("|".join(map(re.escape, sorted(_NAGS, key=len, reverse=True))))
_LEAD = re.compile(r"(?:[0-9]*+\.++(?!5-))?([Δ∆∇⌓≤¹]?)(?:[0-9]++\.++(?!5-))?")
# An "N" that is glued to a move marks a novelty, wherever it cannot be a promotion.
_BEFORE_NOVELTY = re.compile(r"(?:[a-h][2-7]|^[KQRN].*[a-h][18]|[O0]-[O0]|[!?+#])\Z")
_NOT_SIGNS = frozenset("♔♕♖♗♘♙♚♛♜♝♞♟)\N{REPLACEMENT CHARACTER}")
_SQUARE = re.compile("[a-h][1-8](?![0-9])")
_WORD = re.compile(rf"\$[0-9]++|([^\s,;{{}}()$]{{1,{MAX_WORD_LENGTH}}})")


class Word(NamedTuple):
    """`move` is whatever is neither a number, a sign nor a result, readable or not."""

    move: str = ""
    nags: tuple[int, ...] = ()
    result: str = ""


@lru_cache(maxsize=4096)
def read_word(text: str) -> Word:
    """`text` has at most MAX_WORD_LENGTH characters, since it is cached."""
    text = plain(text).replace(" ", "")
    if text in _RESULTS or _UNUSUAL_RESULT.fullmatch(text):
        return Word(result=text)
    result = ""
    if glued := _GLUED_RESULT.fullmatch(text):
        text, result = glued.groups()
    lead = _LEAD.match(text)
    assert lead  # every part of the pattern is optional
    text = text[lead.end() :]
    if text in _NAGS:
        return Word(nags=(_NAGS[text],), result=result)
    end = len(text)
    while end and _ends_in_sign(text[:end]):
        end -= 1
    if not end and text.startswith(("--", "@@@@")):
        end = 2 if text[0] == "-" else 4
    nags = tuple(_NAGS[sign] for sign in _KNOWN_SIGN.findall(f"{lead[1]} {text[end:]}"))
    move = text[:end]
    return Word(text if _is_cut_short(move, text) else move_in(move), nags, result)


def _ends_in_sign(text: str) -> bool:
    last = text[-1]
    if last == "N":
        return bool(_BEFORE_NOVELTY.search(text[:-1]))
    return last in _NAGS or (unicodedata.category(last)[0] in "SP" and last not in _NOT_SIGNS)


def _is_cut_short(move: str, text: str) -> bool:
    """ "O-O-" may have lost its last letter, and "1-" its last digit."""
    return bool(move) and move[-1] in "O01" and text == f"{move}-" and not _SQUARE.search(move)


def read_result(text: str) -> Result | None:
    return _RESULTS.get(plain(text).replace(" ", ""))


def is_unusual_result(text: str) -> bool:
    text = plain(text).replace(" ", "")
    return text not in _RESULTS and bool(text == DOUBLE_FORFEIT or _UNUSUAL_RESULT.fullmatch(text))


def is_prose(move: str) -> bool:
    """Whether a word's `move` is no attempt at a move, not even a mistyped one."""
    return len(move) > 1 and not (_SQUARE.search(move) or move in NULL_MOVES or parse_move(move))


def moves_in(text: str) -> Iterator[str]:
    """The words that are neither numbers, signs nor results."""
    words = (read_word(found[1]) for found in _WORD.finditer(text) if found[1])
    return (word.move for word in words if word.move)


def only_moves(text: str) -> list[str] | None:
    """`moves_in` the text, or None if any of those is prose or a lone letter."""
    moves = []
    for move in moves_in(text):
        if len(move) == 1 or is_prose(move):
            return None
        moves.append(move)
    return moves
