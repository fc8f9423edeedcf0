"""Turns the games of a PGN file into `Game`s, and each bad one into an error of its own."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from chess_rules.core.record import Record
from chess_rules.errors import ChessError, IllegalMove, ImpossiblePosition, InvalidPgn, quoted
from chess_rules.game import Game, game_of
from chess_rules.laws.history import read_start
from chess_rules.laws.outcome import board_termination
from chess_rules.laws.reasons import explain
from chess_rules.notation.fen import parse_fen
from chess_rules.notation.moves import parse_short_text
from chess_rules.pgn.decoding import decode
from chess_rules.pgn.scanner import RawGame, read_result, scan
from chess_rules.values import LIMITS, Action, DrawRules, Ending, Result

# Compared in lower case, with letters and digits alone.
_STANDARD_NAMES = {"", "standard", "chess", "normal", "regular", "classical", "fromposition"}
_CHESS960_NAMES = {
    "960",
    "chess960",
    "fischerandom",
    "fischerrandom",
    "fischerrandomchess",
    "frc",
    "freestyle",
}
_NULL_MOVES = ("--", "Z0", "0000", "@@@@")
_FIRST_MOVE_NUMBER = re.compile(r"^[\s{(]?1\.|\b1\.\s?[a-hN][a-h]?[34]", re.MULTILINE)
_LATER_MOVE_NUMBER = re.compile(r"\s*+([2-9]|[1-9][0-9]{1,5})\.")


@dataclass(frozen=True, slots=True)
class PgnError:
    """Why one game could not be read. `line` counts from 1."""

    code: str
    detail: str
    line: int

    def to_dict(self) -> dict[str, Any]:
        return {"code": self.code, "detail": self.detail, "line": self.line}


@dataclass(frozen=True, slots=True)
class PgnGame:
    """A game's tags, with either the `game` or an `error`."""

    tags: dict[str, str]
    game: Game | None = None
    error: PgnError | None = None

    def to_dict(self) -> dict[str, Any]:
        members: dict[str, Any] = {"tags": dict(self.tags)}
        if self.game:
            members["game"] = self.game.to_dict()
            members["status"] = self.game.status.to_dict()
            members["san"] = list(self.game.history_san)
        if self.error:
            members["error"] = self.error.to_dict()
        return members


class _BadGame(Exception):
    def __init__(self, code: str, detail: str, offset: int) -> None:
        self.code, self.detail, self.offset = code, detail, offset


def read_pgn(source: bytes | str) -> Iterator[PgnGame]:
    """Each game in a PGN file's bytes or text. Iterating raises `InvalidPgn` if there is none.

    >>> [entry.game.history for entry in read_pgn("1. e4 {best by test} e5 *")]
    [('e2e4', 'e7e5')]
    """
    if not isinstance(source, bytes | str):
        raise InvalidPgn(f"Give the file's bytes or its text, not {quoted(source)}.")
    text = decode(source)
    del source  # or a large file would be held twice while it is read
    found = False
    line, counted_to = 1, 0
    for raw in scan(text, LIMITS.plies):
        if _is_prose(raw, text):
            continue
        found = True
        try:
            entry = PgnGame(raw.tags, game=_build(raw, text))
        except _BadGame as bad:
            line += text.count("\n", counted_to, bad.offset)
            counted_to = bad.offset
            entry = PgnGame(raw.tags, error=PgnError(bad.code, bad.detail, line))
        yield entry
    if not found:
        raise InvalidPgn('There is no game in this text. PGN looks like "1. e4 e5 2. Nf3 *".')


def _is_prose(raw: RawGame, text: str) -> bool:
    """A title or signature around the games: words with no tag, move or move number."""
    if raw.has_header or raw.result or any(map(parse_short_text, raw.moves)):
        return False
    return not _FIRST_MOVE_NUMBER.search(text, raw.offset, raw.end)


def _build(raw: RawGame, text: str) -> Game:
    if not raw.tags and (number := _LATER_MOVE_NUMBER.match(text, raw.offset)):
        detail = (
            f"These moves start at move {number[1]}. Remove the result before them, "
            "or give the position that they start from in a FEN tag."
        )
        raise _BadGame(InvalidPgn.code, detail, number.end())
    record = _start(raw)
    played = record.extend(map(parse_short_text, raw.moves))
    if played < len(raw.moves) and (not raw.fault or raw.move_offsets[played] <= raw.fault[1]):
        move, board = raw.moves[played], record.board
        why = "It is a null move." if move in _NULL_MOVES else explain(board, move).message
        place = f"{board.fullmove_number}{'...' if board.turn else '.'}"
        detail = f"Move {place} {quoted(move)} cannot be played. {why}"
        raise _BadGame(IllegalMove.code, detail, raw.move_offsets[played])
    if raw.fault:
        raise _BadGame(InvalidPgn.code, *raw.fault)
    result = _result(raw)
    if result and not board_termination(record, DrawRules.FIDE):
        return game_of(record, DrawRules.FIDE, Ending(Action.ADJUDICATE, result=result))
    return game_of(record, DrawRules.FIDE)


def _tag(raw: RawGame, name: str) -> tuple[str, int]:
    """A tag's value and offset, whatever the case of its name."""
    value, offset = raw.found_tags.get(name, ("", raw.offset))
    return value.strip(), offset


def _start(raw: RawGame) -> Record:
    variant, offset = _tag(raw, "variant")
    name = "".join(filter(str.isalnum, variant.lower()))
    if name not in _STANDARD_NAMES and name not in _CHESS960_NAMES:
        detail = f"The variant {quoted(variant)} is not supported; standard chess and Chess960 are."
        raise _BadGame(InvalidPgn.code, detail, offset)
    fen, offset = _tag(raw, "fen")
    try:
        try:
            return Record(read_start(fen, name in _CHESS960_NAMES))
        except ImpossiblePosition:
            # Castling by file letters marks Chess960 where a writer has left the variant out.
            if set(parse_fen(fen).castling) <= set("KQkq"):
                raise
            return Record(read_start(fen, chess960=True))
    except ChessError as error:
        raise _BadGame(error.code, f"The FEN tag is wrong. {error.detail}", offset) from None


def _result(raw: RawGame) -> Result | None:
    tagged = read_result(_tag(raw, "result")[0])
    results = {tagged, raw.result} - {None, Result.UNDECIDED}
    if len(results) > 1:
        detail = f"The Result tag says {tagged} but the moves end in {raw.result}. Correct one."
        raise _BadGame(InvalidPgn.code, detail, raw.result_offset)
    return results.pop() if results else None
