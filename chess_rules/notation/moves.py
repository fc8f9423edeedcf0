"""Reads one move as people and programs write it. Whether it is legal is decided elsewhere."""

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

MAX_LENGTH = 64
KINDS = {name: kind for names in (KIND_LETTERS, KIND_NAMES) for kind, name in enumerate(names)}
# The capitals that are both a file and a piece in German, Spanish or French: alfil, caballo or
# cavalier, Dame or dama, and fou.
_FOREIGN_KINDS = {"A": bits.BISHOP, "C": bits.KNIGHT, "D": bits.QUEEN, "F": bits.BISHOP}
_SYMBOLS = str.maketrans(
    "♔♕♖♗♘♙♚♛♜♝♞♟\N{MULTIPLICATION SIGN}"
    "\N{CYRILLIC SMALL LETTER HA}\N{CYRILLIC CAPITAL LETTER O}\N{GREEK CAPITAL LETTER OMICRON}",
    "KQRBNPKQRBNPxxOO",
)

NUMBER = r"(?:[0-9]+\.+|\.{2,})"
EN_PASSANT = r"\(?e\.?p\.?\)?"
MARKS = r"[+#!?†‡‼⁇⁈⁉±∓⩱⩲∞=/-]"
_SUFFIX = rf"(?:{EN_PASSANT}|{MARKS}|mate)*\.?"
_EN_PASSANT = re.compile(EN_PASSANT, re.I)
_CASTLING = re.compile(rf"{NUMBER}?[o0]-?[o0](?P<long>-?[o0])?{_SUFFIX}", re.I | re.A)
_MOVE = re.compile(
    rf"{NUMBER}?(?P<piece>(?-i:B)|[nrqkp])?(?P<file>[a-h])?(?P<rank>[1-8])?(?:->|[x:-]{{0,2}})"
    rf"(?P<target>[a-h][1-8]):?(?:[=/(]?(?P<promotion>[nbrqkp])\)?)?{_SUFFIX}",
    re.I | re.A,
)


def parse_move(move: object) -> Pattern | None:
    """What `move` says, or None if it is in no notation that we read."""
    if isinstance(move, str):
        return parse_short_text(move) if len(move) <= MAX_LENGTH else None
    if isinstance(move, Move):
        return parse_short_text(move.uci)
    if isinstance(move, Mapping):
        return _parse_object(move)
    return None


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
    target, promotion = SQUARES[target_name], KINDS.get(promotion_letter, bits.NO_KIND)

    if piece:
        kind = KINDS[piece]
    elif file and rank:
        kind = bits.NO_KIND
    elif rank:
        return None
    else:
        kind = bits.PAWN
    rival = None
    doubled = kind == bits.PAWN and not rank and file == target_name[0]
    if not (piece or rank) and found["file"] in _FOREIGN_KINDS and not _EN_PASSANT.search(text):
        rival = Pattern(_FOREIGN_KINDS[found["file"]], bits.EVERYWHERE, target, promotion)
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
    return Pattern(kind, origins, target, promotion, otherwise=as_uci, rival=rival, doubled=doubled)


def _parse_object(move: Mapping[str, Any]) -> Pattern | None:
    origin, target = SQUARES.get(_word(move.get("from"))), SQUARES.get(_word(move.get("to")))
    if origin is None or target is None:
        return None
    promotion = bits.NO_KIND
    if named := move.get("promotion"):
        # An unknown piece is refused as a king would be: only where the move does promote.
        promotion = KINDS.get(_word(named), bits.KING)
    return Pattern(bits.NO_KIND, bits.bit(origin), target, promotion, lenient=True)


def _word(value: object) -> str:
    return plain(value).strip().lower() if isinstance(value, str) else ""
