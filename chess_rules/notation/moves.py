"""Reads one move as people and programs write it. Whether it is legal is decided elsewhere."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from chess_rules.core import bits
from chess_rules.core.notation import KIND_LETTERS
from chess_rules.core.pattern import Pattern
from chess_rules.messages.templates import PIECE_LETTERS
from chess_rules.messages.wording import KIND_NAMES
from chess_rules.notation.fen import SQUARES
from chess_rules.notation.typography import plain, word_of
from chess_rules.values import Move

MoveInput = str | Mapping[str, Any] | Move

MAX_LENGTH = 64
KINDS = {name: kind for names in (KIND_LETTERS, KIND_NAMES) for kind, name in enumerate(names)}
_KINDS_BY_WORTH = (bits.KING, bits.QUEEN, bits.ROOK, bits.BISHOP, bits.KNIGHT)
_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", (*_KINDS_BY_WORTH, bits.PAWN) * 2, strict=True))
_FILES = frozenset("abcdefgh")
# The capitals that are both a file and a piece in English, German, Spanish or French: alfil,
# bishop, caballo or cavalier, Dame or dama, and fou. They are not taken from the catalogues, since
# a new language must not change how another reads its moves.
_FOREIGN_KINDS = {
    "A": bits.BISHOP,
    "B": bits.BISHOP,
    "C": bits.KNIGHT,
    "D": bits.QUEEN,
    "F": bits.BISHOP,
}
_LOOKALIKES = str.maketrans(
    "\N{MULTIPLICATION SIGN}\N{CYRILLIC SMALL LETTER HA}"
    "\N{CYRILLIC CAPITAL LETTER O}\N{GREEK CAPITAL LETTER OMICRON}",
    "xxOO",
)

NUMBER = r"(?:[0-9]+\.+|\.{2,})"
EN_PASSANT = r"\(?e\.?p\.?\)?"
MARKS = r"[+#!?†‡‼⁇⁈⁉±∓⩱⩲∞=/-]"
_SUFFIX = rf"(?:{EN_PASSANT}|{MARKS}|mate)*\.?"
_EN_PASSANT = re.compile(EN_PASSANT, re.I)
_CASTLING = re.compile(rf"{NUMBER}?[o0]-?[o0](?P<long>-?[o0])?{_SUFFIX}", re.I | re.A)
_UCI_PROMOTION = re.compile(r"[a-h][1-8]-?[a-h][1-8][qrbn]", re.I | re.A)


class MoveReader:
    """Reads SAN with one language's `letters`, from the king's to the knight's.

    Another language's letters name no piece, or "R" would be the rook in one move of a French
    game and the king in the next. A small letter names its piece unless it is a file.
    """

    def __init__(self, letters: Sequence[str], cache_size: int = 4096) -> None:
        own = dict(zip(letters, _KINDS_BY_WORTH, strict=True))
        capitals = {"P": bits.PAWN} | own
        small = {letter.lower(): kind for letter, kind in capitals.items()}
        self.letters = tuple(letters)
        self._pieces = {key: small[key] for key in small.keys() - _FILES} | capitals | _FIGURINES
        # No file can follow the target, and an English letter there is only ever UCI's.
        self._promotions = {key: KINDS[key] for key in KIND_LETTERS} | small | _FIGURINES
        self._move = re.compile(
            rf"{NUMBER}?(?P<piece>(?-i:{_any_of(self._pieces)}))?(?P<file>[a-h])?(?P<rank>[1-8])?"
            rf"(?:->|[x:-]{{0,2}})(?P<target>[a-h][1-8]):?"
            rf"(?:[=/(]?(?P<promotion>{_any_of([*self._promotions, *own])})\)?)?{_SUFFIX}",
            re.I | re.A,
        )
        # `parse` for text whose length the caller has bounded.
        self.parse_short_text = lru_cache(cache_size)(self._parse_text)

    def parse(self, move: object) -> Pattern | None:
        """What `move` says, or None if it is in no notation that we read."""
        if isinstance(move, str):
            return self.parse_short_text(move) if len(move) <= MAX_LENGTH else None
        if isinstance(move, Move):
            return self.parse_short_text(move.uci)
        if isinstance(move, Mapping):
            return _parse_object(move)
        return None

    def _parse_text(self, text: str) -> Pattern | None:
        text = "".join(plain(text).translate(_LOOKALIKES).split())
        if castling := _CASTLING.fullmatch(text):
            wing = -1 if castling["long"] else 1
            return Pattern(bits.KING, bits.EVERYWHERE, bits.NO_SQUARE, wing=wing)
        found = self._move.fullmatch(text)
        if not found:
            return None
        letter, file, rank, target_name, _ = (part.lower() for part in found.groups(""))
        target, promotion = SQUARES[target_name], self._promotion(found)
        if not (letter or rank):
            return _pawn_move(found, target, promotion)
        if not (letter or file):
            return None

        # "B1c3" and "C1e3" are SAN if a move fits, and otherwise UCI. "C1E3" can only be UCI,
        # but "B1C3" has been a bishop's move first since before there were languages.
        as_uci = None
        if letter in _FILES and rank and not file:
            as_uci = Pattern(bits.NO_KIND, bits.bit(SQUARES[letter + rank]), target, promotion)
            if found["target"].isupper() and letter != "b":
                return as_uci
        kind = self._pieces[found["piece"]] if letter else bits.NO_KIND
        if kind == bits.PAWN:
            rival = None
            if letter == "p" and not _EN_PASSANT.search(text):  # the Dutch knight, paard
                rival = Pattern(bits.KNIGHT, _origins(file, rank), target, promotion)
            doubled = not rank and file == target_name[0]
            origins = _origins(file or target_name[0], rank)
            return Pattern(kind, origins, target, promotion, rival=rival, doubled=doubled)
        return Pattern(kind, _origins(file, rank), target, promotion, otherwise=as_uci)

    def _promotion(self, found: re.Match[str]) -> int:
        """In French "e7e8r" makes a rook, as in all UCI, while "e8=R" asks for a king."""
        if not (letter := (found["promotion"] or "").lower()):
            return bits.NO_KIND
        start = found.start("piece" if found["piece"] else "file")
        if start >= 0 and _UCI_PROMOTION.fullmatch(found.string, start, found.end("promotion")):
            return KINDS[letter]
        return self._promotions[letter]


def _any_of(texts: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(texts, key=len, reverse=True)))


def _pawn_move(found: re.Match[str], target: int, promotion: int) -> Pattern:
    file, straight = found["file"] or "", found["target"][0].lower()
    rival = None
    if file in _FOREIGN_KINDS and not _EN_PASSANT.search(found.string):
        rival = Pattern(_FOREIGN_KINDS[file], bits.EVERYWHERE, target, promotion)
    origins = _origins(file.lower() or straight, "")  # so that "d5" never means "exd5"
    doubled = file.lower() == straight
    return Pattern(bits.PAWN, origins, target, promotion, rival=rival, doubled=doubled)


def _origins(file: str, rank: str) -> int:
    origins = bits.EVERYWHERE
    if file:
        origins &= bits.FILE_A << "abcdefgh".index(file)
    if rank:
        origins &= bits.RANK_1 << 8 * (int(rank) - 1)
    return origins


def _parse_object(move: Mapping[str, Any]) -> Pattern | None:
    origin, target = SQUARES.get(word_of(move.get("from"))), SQUARES.get(word_of(move.get("to")))
    if origin is None or target is None:
        return None
    promotion = bits.NO_KIND
    if named := move.get("promotion"):
        # An unknown piece is refused as a king would be: only where the move does promote.
        promotion = KINDS.get(word_of(named), bits.KING)
    return Pattern(bits.NO_KIND, bits.bit(origin), target, promotion, lenient=True)


ENGLISH_READER = MoveReader(PIECE_LETTERS.split(), cache_size=16_384)
parse_move = ENGLISH_READER.parse
