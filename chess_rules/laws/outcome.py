"""Decides whether a game is over, and with what result."""

from collections.abc import Mapping
from typing import Any

from chess_rules.arguments import is_absent, read_choice
from chess_rules.core import bits, mating, movegen, notation
from chess_rules.core.board import Board
from chess_rules.core.record import Record
from chess_rules.errors import InvalidRequest, NoClaim, quoted
from chess_rules.values import (
    COLOURS,
    RESULTS,
    Action,
    Claim,
    Colour,
    DrawRules,
    Ending,
    Result,
    Status,
    Termination,
)

_WINS = {Colour.WHITE: Result.WHITE_WINS, Colour.BLACK: Result.BLACK_WINS}
_WINNERS = {result: colour for colour, result in _WINS.items()}


def read_ending(ending: object) -> Ending:
    if isinstance(ending, Ending):
        ending = ending.to_dict()
    try:
        if not isinstance(ending, Mapping):
            raise InvalidRequest(f"It must be an object with an `action`, not {quoted(ending)}.")
        for name in ending:
            if name not in ("action", "by", "result"):
                raise InvalidRequest(f"{quoted(name)} is not `action`, `by` or `result`.")
        return make_ending(ending.get("action"), ending.get("by"), ending.get("result"))
    except InvalidRequest as error:
        raise InvalidRequest(f"`ending` is wrong. {error.detail}", field="ending") from None


def make_ending(action: object, by: object, result: object) -> Ending:
    chosen = read_choice(action, Action, "action")
    needs_by = chosen in (Action.RESIGN, Action.TIMEOUT)
    colour = read_choice(by, Colour, "by") if needs_by or not is_absent(by) else None
    if chosen is Action.ADJUDICATE:
        if result not in RESULTS:
            raise InvalidRequest('`result` must be "1-0", "0-1" or "1/2-1/2".', field="result")
        return Ending(chosen, result=read_choice(result, Result, "result"))
    if not is_absent(result):
        raise InvalidRequest('Only the action "adjudicate" takes a `result`.', field="result")
    return Ending(chosen, by=colour if needs_by else None)


def board_termination(
    record: Record, draw_rules: DrawRules, seek_dead_position: bool = True
) -> Termination | None:
    """What ends the game without anybody's say."""
    board = record.board
    if not movegen.count_moves(board):
        return Termination.CHECKMATE if board.checkers else Termination.STALEMATE
    if draw_rules is DrawRules.OFF:
        return None
    if mating.lacks_material(board, bits.BOTH_SIDES):
        return Termination.INSUFFICIENT_MATERIAL
    if seek_dead_position and mating.cannot_mate(board, bits.BOTH_SIDES):
        return Termination.DEAD_POSITION
    repetitions = record.occurrences(board.key)
    if draw_rules is DrawRules.FIDE:
        if repetitions >= 5:
            return Termination.FIVEFOLD_REPETITION
        if board.halfmove_clock >= bits.SEVENTY_FIVE_MOVES_PLIES:
            return Termination.SEVENTY_FIVE_MOVES
    elif repetitions >= 3:
        return Termination.THREEFOLD_REPETITION
    elif board.halfmove_clock >= bits.FIFTY_MOVES_PLIES:
        return Termination.FIFTY_MOVES
    return None


def status_of(record: Record, draw_rules: DrawRules, ending: Ending | None) -> Status:
    """`ending` must be None where the board has an outcome of its own."""
    return Status(**status_members(record, draw_rules, ending))


def status_members(record: Record, draw_rules: DrawRules, ending: Ending | None) -> dict[str, Any]:
    board = record.board
    turn = COLOURS[board.turn]
    termination: Termination | None
    if ending:
        termination, result = ended_by(ending, record, draw_rules)
    elif termination := board_termination(record, draw_rules):
        result = _WINS[turn.opponent] if termination is Termination.CHECKMATE else Result.DRAW
    else:
        result = Result.UNDECIDED
    return {
        "fen": notation.format_fen(board),
        "turn": turn,
        "check": bool(board.checkers),
        "check_square": check_square(board),
        "checkers": notation.square_names(board.checkers),
        "over": termination is not None,
        "result": result,
        "winner": _WINNERS.get(result),
        "termination": termination,
        "claims": () if termination else _claims(record, draw_rules),
        "repetitions": record.occurrences(board.key),
        "halfmove_clock": min(board.halfmove_clock, bits.MAX_COUNTER),
        "fullmove_number": min(board.fullmove_number, bits.MAX_COUNTER),
        "last_move": record.last_move(),
    }


def check_square(board: Board) -> str | None:
    return notation.SQUARE_NAMES[board.king(board.turn)] if board.checkers else None


def ended_by(ending: Ending, record: Record, draw_rules: DrawRules) -> tuple[Termination, Result]:
    if ending.result:
        return Termination.ADJUDICATION, ending.result
    if ending.by:
        flagged, winner = ending.action is Action.TIMEOUT, ending.by.opponent
        needs_mating_chances = flagged or draw_rules is DrawRules.FIDE
        drawn = needs_mating_chances and mating.cannot_mate(
            record.board, 1 << COLOURS.index(winner)
        )
        termination = Termination.TIMEOUT if flagged else Termination.RESIGNATION
        return termination, Result.DRAW if drawn else _WINS[winner]
    if ending.action is Action.AGREE_DRAW:
        return Termination.AGREEMENT, Result.DRAW
    for claim in _claims(record, draw_rules):
        if claim.move is None:
            return claim.reason, Result.DRAW
    raise NoClaim(
        'No draw can be claimed here. That needs `draw_rules` "fide", and a third repetition or '
        "fifty moves without a capture or pawn move. A move that brings one about goes in `moves`."
    )


def _claims(record: Record, draw_rules: DrawRules) -> tuple[Claim, ...]:
    if draw_rules is not DrawRules.FIDE:
        return ()
    # A third repetition needs eight plies, of which the last may be yet to come.
    if record.reversible_plies < 7 and record.board.halfmove_clock < bits.FIFTY_MOVES_PLIES - 1:
        return ()
    board = record.board.copy()
    repeating: list[str | None] = []
    fiftieth: list[str | None] = []
    for move in notation.sorted_moves(board, bits.EVERYWHERE):
        board.make(move)
        if record.occurrences(board.key) >= 2:
            repeating.append(notation.format_uci(move, board.chess960))
        if board.halfmove_clock >= bits.FIFTY_MOVES_PLIES and movegen.count_moves(board):
            fiftieth.append(notation.format_uci(move, board.chess960))
        board.unmake(move)
    if record.occurrences(board.key) >= 3:
        repeating = [None]
    if board.halfmove_clock >= bits.FIFTY_MOVES_PLIES:
        fiftieth = [None]
    return (
        *(Claim(Termination.THREEFOLD_REPETITION, move) for move in repeating),
        *(Claim(Termination.FIFTY_MOVES, move) for move in fiftieth),
    )
