"""Reads moves as people and programs write them. Whether one is legal is decided elsewhere."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from chess_rules.core import bits
from chess_rules.core.notation import KIND_LETTERS
from chess_rules.core.pattern import Pattern
from chess_rules.messages.wording import KIND_NAMES
from chess_rules.notation.fen import SQUARES
from chess_rules.notation.typography import plain
from chess_rules.values import Move

MoveInput = str | Mapping[str, Any] | Move

_MAX_LENGTH = 64
_KINDS = {name: kind for names in (KIND_LETTERS, KIND_NAMES) for kind, name in enumerate(names)}
_SYMBOLS = str.maketrans(
    "♔♕♖♗♘♙♚♛♜♝♞♟\N{MULTIPLICATION SIGN}"
    "\N{CYRILLIC SMALL LETTER HA}\N{CYRILLIC CAPITAL LETTER O}\N{GREEK CAPITAL LETTER OMICRON}",
    "KQRBNPKQRBNPxxOO",
)

_NUMBER = r"(?:[0-9]+\.+|\.{2,})"
_EN_PASSANT = r"\(?e\.?p\.?\)?"
_MARKS = r"[+#!?†‡‼⁇⁈⁉±∓⩱⩲∞=/-]"
_SUFFIX = rf"(?:{_EN_PASSANT}|{_MARKS}|mate)*\.?"
_CASTLING = re.compile(rf"{_NUMBER}?[o0]-?[o0](?P<long>-?[o0])?{_SUFFIX}", re.I | re.A)
_MOVE = re.compile(
    rf"{_NUMBER}?(?P<piece>(?-i:B)|[nrqkp])?(?P<file>[a-h])?(?P<rank>[1-8])?(?:->|[x:-]{{0,2}})"
    rf"(?P<target>[a-h][1-8]):?(?:[=/(]?(?P<promotion>[nbrqkp])\)?)?{_SUFFIX}",
    re.I | re.A,
)
_SEPARATOR = re.compile(r"[\s,;]+")
_LEADING_NUMBER = re.compile(rf"^{_NUMBER}")
# Numbers and annotations that stand between moves. "--" and "0000" are null moves, not these.
# Nor is the novelty mark "N", without which "N f3" would be a pawn's move.
_NOT_A_MOVE = re.compile(
    rf"(?!--)(?:[1-9][0-9]*|\.|(?i:{_EN_PASSANT}){_MARKS}*|(?:{_MARKS}|[~□→↑⇆⨀○⟳⊕Δ∆])+|"
    r"\$[0-9]+|TN|RR|D|inf)?"
)
_RESULTS = ("1-0", "0-1", "1/2-1/2", "*")


def parse_move(move: object) -> Pattern | None:
    """What `move` says, or None if it is in no notation that we read."""
    if isinstance(move, str):
        return parse_short_text(move) if len(move) <= _MAX_LENGTH else None
    if isinstance(move, Move):
        return parse_short_text(move.uci)
    if isinstance(move, Mapping):
        return _parse_object(move)
    return None


def split_moves(text: str) -> list[str]:
    """The moves in a string such as "1. e4 e5 2.Nf3" or "e2e4,e7e5"."""
    words = _SEPARATOR.split(plain(text).strip())
    if words[-1] in _RESULTS:
        words.pop()
    return [move for word in words if (move := move_in(word))]


def move_in(word: str) -> str:
    """A word of a move list without its move number, or "" if it is only a number or a remark."""
    if len(word) > _MAX_LENGTH:
        return word
    word = _LEADING_NUMBER.sub("", word)
    return "" if _NOT_A_MOVE.fullmatch(word) else word


@lru_cache(maxsize=16_384)
def parse_short_text(text: str) -> Pattern | None:
    """`parse_move` for text whose length the caller has bounded, since it is cached."""
    text = "".join(plain(text).translate(_SYMBOLS).split())
    if castling := _CASTLING.fullmatch(text):
        wing = -1 if castling["long"] else 1
        return Pattern(bits.KING, bits.EVERYWHERE, bits.NO_SQUARE, wing=wing)
    found = _MOVE.fullmatch(text)
    if not found:
        return None
    piece, file, rank, target_name, promotion_letter = (part.lower() for part in found.groups(""))
    target, promotion = SQUARES[target_name], _KINDS.get(promotion_letter, bits.NO_KIND)

    if piece:
        kind = _KINDS[piece]
    elif file and rank:
        kind = bits.NO_KIND
    elif rank:
        return None
    else:
        kind = bits.PAWN
    if kind == bits.PAWN and not file:
        file = target_name[0]  # so that "d5" never means "exd5"
    origins = bits.EVERYWHERE
    if file:
        origins &= bits.FILE_A << "abcdefgh".index(file)
    if rank:
        origins &= bits.RANK_1 << 8 * (int(rank) - 1)

    as_uci = None
    if kind == bits.BISHOP and rank and not file:
        as_uci = Pattern(bits.NO_KIND, bits.bit(SQUARES[f"b{rank}"]), target, promotion)
    return Pattern(kind, origins, target, promotion, otherwise=as_uci)


def _parse_object(move: Mapping[str, Any]) -> Pattern | None:
    origin, target = SQUARES.get(_word(move.get("from"))), SQUARES.get(_word(move.get("to")))
    if origin is None or target is None:
        return None
    promotion = bits.NO_KIND
    if named := move.get("promotion"):
        # An unknown piece is refused as a king would be: only where the move does promote.
        promotion = _KINDS.get(_word(named), bits.KING)
    return Pattern(bits.NO_KIND, bits.bit(origin), target, promotion, lenient=True)


def _word(value: object) -> str:
    return plain(value).strip().lower() if isinstance(value, str) else ""
