"""The values that many replies share, as the OpenAPI document describes them."""

from marshmallow import Schema, fields

from chess_rules import (
    Action,
    Colour,
    DrawRules,
    ReasonCode,
    Result,
    Termination,
    Variant,
)
from chess_service.http.reply_fields import (
    described,
    flag,
    integer,
    list_of,
    nested,
    one_of,
    open_set,
    text,
    texts,
)


class Castling(Schema):
    king_to = text("Where the king lands.")
    rook_from = text("Where the rook stood.")
    rook_to = text("Where the rook lands.")


class Move(Schema):
    origin = fields.String(data_key="from", **described("The square that the piece leaves."))
    to = text("Its target. For castling in `chess960`, the rook's square.")
    uci = text("Such as `e7e8q`.")
    san = text("Such as `e8=Q+`.")
    local_san = text("With `language`: `san` in its letters, such as `e8=D+`.", optional=True)
    piece = one_of("pnbrqk", "The piece that moves.")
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
        **described("For each square, the squares that its piece can reach."),
    )
    plies = list_of(Ply, "With `plies`: each move of the history.", optional=True)


class MoveReply(Turn):
    move = nested(Move, "The move that was played.")
