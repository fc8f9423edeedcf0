"""Turns `start_fen`, `history` and `fen` into one record, and retraces a record."""

import re
from collections.abc import Iterator, Sequence

from chess_rules.arguments import is_absent
from chess_rules.core import bits
from chess_rules.core.board import Board
from chess_rules.core.notation import format_fen
from chess_rules.core.record import Record
from chess_rules.errors import ChessError, HistoryMismatch, InvalidRequest, quoted
from chess_rules.languages import UNSTATED, Language
from chess_rules.laws.reasons import explain
from chess_rules.notation.fen import (
    STARTING_FEN,
    Setup,
    build_board,
    parse_fen,
    split_fens,
    variant_of,
)
from chess_rules.notation.move_lists import split_moves
from chess_rules.values import LIMITS, Variant

MAX_PLIES = LIMITS.plies

_STANDARD_STARTS = {variant: build_board(parse_fen(STARTING_FEN), variant) for variant in Variant}
_RANKS = re.compile(r"/\w{1,8}/\w{1,8}/")  # which no move or result has


def read_list(value: object, field: str, language: Language) -> Sequence[object]:
    """The entries of `history` or `moves`, which may come as one string."""
    entries: Sequence[object]
    if value is None:
        return ()
    if isinstance(value, (list, tuple)):
        entries = value
    elif not isinstance(value, str):
        raise InvalidRequest(f"`{field}` must be a list, not {quoted(value)}.", field=field)
    elif _is_fen(value):
        entries = split_fens(value)
    else:
        entries = split_moves(value, language.reader.letters)
    # A history of FENs may end with the current position, which is not a ply.
    if len(entries) > MAX_PLIES:
        check_length(len(entries) - _is_fen(entries[0]), field)
    return entries


def check_length(plies: int, field: str) -> None:
    if plies > LIMITS.plies:
        raise InvalidRequest(
            f"A game may have at most {LIMITS.plies} plies. Start from a later position.",
            field=field,
        )


def replay(
    start_fen: object,
    history: Sequence[object],
    fen: object,
    variant: Variant,
    language: Language = UNSTATED,
) -> Record:
    """The game up to `fen`."""
    start = read_start(start_fen, variant)
    if history and _is_fen(history[0]):
        record = _replay_fens(history, fen, variant)
        check_length(record.length, "history")
        return record
    has_fen = not is_absent(fen)
    if has_fen and not history and is_absent(start_fen):
        return Record(_read_position(fen, variant, "fen")[1])

    record = Record(start)
    played = record.replay(history, language.reader.parse)
    # Most callers send back the very FEN that we wrote, which then needs no parsing.
    if played == len(history) and (not has_fen or fen == format_fen(record.board)):
        return record

    setup, board = _read_position(fen, variant, "fen") if has_fen else (None, None)
    if setup and board and played == len(history) and board.key == record.board.key:
        setup.set_counters(record.board)
        return record
    hint = ""
    if history and board and _plays_out(board, history, language):
        hint = " These moves can be played from `fen`: if they come after it, send them as `moves`."
    if played < len(history):
        raise illegal_entry(record.board, history, played, "history", hint, language)
    arrival = "`history` arrives at" if history else "Without a `history`, the game stays at"
    raise HistoryMismatch(
        f'{arrival} "{format_fen(record.board)}", which is not `fen`.'
        + (hint or " Send every move from `start_fen` on, or leave one of them out."),
        field="history",
    )


def read_start(start_fen: object, variant: Variant) -> Board:
    if is_absent(start_fen):
        return _STANDARD_STARTS[variant]
    return _read_position(start_fen, variant, "start_fen")[1]


def is_standard_start(board: Board) -> bool:
    return board in _STANDARD_STARTS.values() or format_fen(board) == STARTING_FEN


def history_hint(
    start_fen: object, board: Board, moves: Sequence[object], language: Language
) -> str:
    """A sentence for an error's detail, if `moves` that fail from `board` would fit `history`."""
    if _is_fen(moves[0]):
        return " Send the FENs of earlier plies as `history`."
    record = _plays_out(read_start(start_fen, variant_of(board)), moves, language)
    if record and record.board.key == board.key:
        return " These moves lead to `fen`; send earlier moves as `history`."
    if _plays_out(board, moves, language):
        return " If these moves were really played, send them as `history`."
    return ""


def illegal_entry(
    board: Board, moves: Sequence[object], index: int, field: str, hint: str, language: Language
) -> ChessError:
    move = moves[index]
    if isinstance(move, int | float | list | None):
        detail = f"`{field}[{index}]` must be a move, not {quoted(move)}."
        return InvalidRequest(detail, field=field, index=index)
    reason = explain(board, move, language.reader)
    shown = f", {quoted(move)}," if isinstance(move, str) else ""
    detail = f"`{field}[{index}]`{shown} cannot be played. {language.detail(reason)}{hint}"
    return language.refusal(reason, detail, field=field, index=index)


def retrace(record: Record) -> Iterator[Record]:
    """One growing record, yielded after each move of `record`."""
    earlier = Record(record.start)
    for move in record.moves:
        earlier.push(move)
        earlier.count_back_from(record)
        yield earlier


def _is_fen(entry: object) -> bool:
    return isinstance(entry, str) and "/" in entry and _RANKS.search(entry) is not None


def _plays_out(start: Board, moves: Sequence[object], language: Language) -> Record | None:
    record = Record(start)
    return record if record.replay(moves, language.reader.parse) == len(moves) else None


def _read_position(
    fen: object, variant: Variant, field: str, index: int | None = None
) -> tuple[Setup, Board]:
    try:
        if not isinstance(fen, str):
            raise InvalidRequest(f"A FEN must be text, not {quoted(fen)}.")
        setup = parse_fen(fen)
        return setup, build_board(setup, variant)
    except ChessError as error:
        error.field, error.index = field, index
        raise


def _replay_fens(fens: Sequence[object], fen: object, variant: Variant) -> Record:
    setup, board = _read_position(fens[0], variant, "history", 0)
    record = Record(board)
    for index in range(1, len(fens)):
        setup, board = _read_position(fens[index], variant, "history", index)
        _step_to(record, board, f"`history[{index}]`", index)
    setup.set_counters(record.board)
    if not is_absent(fen):
        setup, board = _read_position(fen, variant, "fen")
        if board.key != record.board.key:
            _step_to(record, board, "`fen`", len(fens) - 1)
        setup.set_counters(record.board)
    return record


def _step_to(record: Record, board: Board, name: str, index: int) -> None:
    move = record.move_to(board.key)
    if move == bits.NO_MOVE:
        raise HistoryMismatch(
            f'No legal move leads from "{format_fen(record.board)}" to {name}. '
            "A history of FENs needs one for every ply, oldest first.",
            field="history",
            index=index,
        )
    record.push(move)
