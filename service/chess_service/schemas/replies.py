"""What each route gives.

Replies are built as plain data, since dumping them through these schemas would cost more than
the rest of the request. The tests hold real replies to them instead.
"""

from collections.abc import Iterable
from typing import Any

from marshmallow import Schema, fields, validate

from chess_rules import Action, Colour, DrawRules, ReasonCode, Result, Termination, Variant
from chess_rules.core.notation import KIND_LETTERS
from chess_service.problems import CODES


def _options(doc: str, optional: bool = False, nullable: bool = False) -> dict[str, Any]:
    return {"required": not optional, "allow_none": nullable, "metadata": {"description": doc}}


def text(doc: str, **kind: bool) -> fields.String:
    return fields.String(**_options(doc, **kind))


def one_of(values: Iterable[str], doc: str, **kind: bool) -> fields.String:
    return fields.String(validate=validate.OneOf(list(values)), **_options(doc, **kind))


def open_set(values: Iterable[str], doc: str, **kind: bool) -> fields.String:
    """Text whose values may grow, so that a generated client must not close the set."""
    return text(f"{doc} Now one of: {', '.join(f'`{value}`' for value in values)}.", **kind)


def integer(doc: str, **kind: bool) -> fields.Integer:
    return fields.Integer(**_options(doc, **kind))


def flag(doc: str) -> fields.Boolean:
    return fields.Boolean(**_options(doc))


def nested(schema: type[Schema], doc: str, **kind: bool) -> fields.Nested:
    return fields.Nested(schema, **_options(doc, **kind))


def list_of(schema: type[Schema], doc: str, **kind: bool) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **_options(doc, **kind))


def texts(doc: str, **kind: bool) -> fields.List[str]:
    return fields.List(fields.String(), **_options(doc, **kind))


class Castling(Schema):
    king_to = text("Where the king lands.")
    rook_from = text("Where the rook stood.")
    rook_to = text("Where the rook lands.")


class Move(Schema):
    origin = fields.String(data_key="from", **_options("The square that the piece leaves."))
    to = text("Its target. For castling in `chess960`, the rook's square.")
    uci = text("Such as `e7e8q`.")
    san = text("Such as `e8=Q+`.")
    piece = one_of(KIND_LETTERS, "The piece that moves.")
    promotion = one_of("nbrq", "What a pawn becomes.", optional=True)
    captured = one_of("pnbrq", "The piece taken.", optional=True)
    captured_square = text("Where it stood, which is not `to` for en passant.", optional=True)
    castling = nested(Castling, "Both pieces' squares.", optional=True)


class Ending(Schema):
    action = one_of(Action, "How the game was ended.")
    by = one_of(Colour, "Who resigned or ran out of time.", optional=True)
    result = one_of(["1-0", "0-1", "1/2-1/2"], "The adjudicated result.", optional=True)


class Game(Schema):
    fen = text("The current position.")
    history = texts("Every move from `start_fen`, in UCI.")
    start_fen = text("Where it is not the standard start.", optional=True)
    variant = one_of(Variant, "Where it is not `standard`.", optional=True)
    draw_rules = one_of(DrawRules, "Where they are not `automatic`.", optional=True)
    ending = nested(Ending, "Where the board does not show the game's end.", optional=True)


class Claim(Schema):
    reason = one_of([Termination.THREEFOLD_REPETITION, Termination.FIFTY_MOVES], "The ground.")
    move = text("Null if it holds now; else the move (UCI) that brings it about.", nullable=True)


class Status(Schema):
    fen = text("The position.")
    turn = one_of(Colour, "The side to move.")
    check = flag("Whether that side is in check.")
    check_square = text("The checked king's square.", nullable=True)
    checkers = texts("The squares of the pieces that give check.")
    over = flag("Whether the game has ended.")
    result = one_of(Result, "`*` while it runs.")
    winner = one_of(Colour, "Null in a drawn or running game.", nullable=True)
    termination = open_set(Termination, "Why it ended.", nullable=True)
    claims = list_of(Claim, "Draws that can be claimed under `fide`.")
    repetitions = integer("How often this position has stood, now included.")
    halfmove_clock = integer("Plies since the last capture or pawn move.")
    fullmove_number = integer("The move number.")
    last_move = nested(Move, "The move that led here.", nullable=True)


class Ply(Schema):
    move = nested(Move, "A move of the history.")
    fen = text("The position after it.")
    check_square = text("The square of the king that it checks.", nullable=True)


class Reason(Schema):
    code = open_set(ReasonCode, "The first that applies.")
    message = text("A sentence for a beginner.")
    squares = texts("What a board should highlight.")


class Turn(Schema):
    game = nested(Game, "Send this as the top level of the next request.")
    status = nested(Status, "The state of the game.")
    legal_moves = list_of(Move, "Sorted by `uci`. A drawn or ended game still has them.")
    dests = fields.Dict(
        fields.String(),
        fields.List(fields.String()),
        **_options("For each square, the squares that its piece can reach."),
    )
    plies = list_of(Ply, "With `plies`: each move of the history.", optional=True)


class StatusReply(Schema):
    status = nested(Status, "The state of the game.")


class ValidateReply(Schema):
    legal = flag("Whether the move can be played.")
    move = nested(Move, "If it can.", optional=True)
    reason = nested(Reason, "If it cannot.", optional=True)


class MoveReply(Turn):
    move = nested(Move, "The move that was played.")


class Search(Schema):
    score_cp = integer("Centipawns from White's side; null for a mate.", nullable=True)
    mate = integer("Moves to mate; negative if Black gives it.", nullable=True)
    depth = integer("Plies searched.")
    nodes = integer("Positions visited.")
    time_ms = integer("Time taken.")
    pv = texts("The expected line, in UCI.")
    pv_san = texts("The same in SAN.")
    truncated = flag("Whether `max_time_ms` cut the search short.")


class AiMoveReply(MoveReply):
    level = integer("The level that played.")
    seed = integer("Send it again to repeat this move.")
    search = nested(Search, "About the position before the move.")


class Level(Schema):
    level = integer("From 1.")
    name = text("For people to read.")
    elo = integer("Measured, on the scale of engine rating lists.")


class LevelsReply(Schema):
    levels = list_of(Level, "Weakest first.")


class Line(Schema):
    move = nested(Move, "The line's first move.")
    search = nested(Search, "Its score and continuation.")


class AnalysisReply(Schema):
    lines = list_of(Line, "Best first.")


class PgnError(Schema):
    code = text("A problem's code.")
    detail = text("What is wrong.")
    line = integer("Where, counted from 1.")


class PgnGame(Schema):
    tags = fields.Dict(fields.String(), fields.String(), **_options("As in the file."))
    game = nested(Game, "If it could be read.", optional=True)
    status = nested(Status, "At its end.", optional=True)
    san = texts("Its main line.", optional=True)
    error = nested(PgnError, "If it could not be read.", optional=True)


class PgnImportReply(Schema):
    games = list_of(PgnGame, "In the order of the file.")


class PgnExportReply(Schema):
    pgn = text("The game in PGN export format.")


class BatchResponse(Schema):
    status = integer("The HTTP status that the request would have got alone.")
    body = fields.Dict(**_options("Its reply or problem."))


class BatchReply(Schema):
    responses = list_of(BatchResponse, "In the order of `requests`.")


class Health(Schema):
    status = one_of(["ok"], "The only value.")


class Readiness(Health):
    core = one_of(["compiled", "interpreted"], "Which form of the rules and engine is loaded.")


class Problem(Schema):
    title = text("The kind of problem.")
    status = integer("The HTTP status.")
    code = open_set(CODES, "Stable, for programs.")
    detail = text("How to put it right.")
    field = text("The member at fault.", optional=True)
    index = integer("The place within that member's list, from 0.", optional=True)
    reason = nested(Reason, "With `illegal_move`.", optional=True)
    suggested_fen = text("With `impossible_position`, where a repair is obvious.", optional=True)
    game = nested(Game, "With `game_over`: the finished game.", optional=True)
    game_status = nested(Status, "With `game_over`: its status.", optional=True)
