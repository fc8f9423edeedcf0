"""Legal moves, status, and playing, ending or taking back."""

from typing import Annotated, Any

import chess_rules
from chess_rules import (
    Action,
    Colour,
    Status,
    Validation,
)
from chess_rules.inner import word_of
from chess_service.api.games import (
    GAME_ERRORS,
    EndingRequest,
    GameRequest,
    MoveReply,
    Turn,
    TurnRequest,
    game_in,
    move_field,
    played,
    plies_flag,
    turn,
)
from chess_service.http.context import Context
from chess_service.http.operation import Operation
from chess_service.http.request_fields import (
    Checked,
    Members,
    choice,
    number,
)


class LegalMovesRequest(TurnRequest):
    square = Checked(
        str, doc="Keep only the moves of the piece on this square.", pattern="^[a-h][1-8]$"
    )


class ValidateRequest(GameRequest):
    move = move_field()
    by = choice(Colour, "The colour that a referee knows to have sent the move.")


class MoveRequest(ValidateRequest):
    plies = plies_flag()


class EndRequest(EndingRequest, TurnRequest):
    pass


class UndoRequest(TurnRequest):
    count = number(0, chess_rules.LIMITS.plies, "How many plies to take back.", 1)


class StatusReply:
    status: Annotated[Status, "The state of the game."]


def legal_moves(members: Members, context: Context) -> dict[str, Any]:
    """List the legal moves.

    Gives the game, its status, every legal move, and `dests` for a board widget.
    """
    return turn(game_in(members), members)


def status(members: Members, context: Context) -> dict[str, Any]:
    """Get the game's status.

    Whose turn it is, any check, whether and why the game is over, and what can be claimed.
    """
    return {"status": game_in(members).status.to_dict()}


def validate(members: Members, context: Context) -> dict[str, Any]:
    """Check a move without playing it.

    The status is 200 either way. An illegal move gets a `reason`: a code, a sentence for a
    beginner, and the squares to highlight.
    """
    return game_in(members).validate(members["move"], by=members.get("by")).to_dict()


def move(members: Members, context: Context) -> dict[str, Any]:
    """Play a move.

    Gives the move and the turn after it. An illegal move gets `illegal_move` with its `reason`.
    """
    return played(game_in(members).play(members["move"], by=members.get("by")), members)


def end(members: Members, context: Context) -> dict[str, Any]:
    """End the game by resignation, timeout, agreement, claim or adjudication.

    A timeout, and under `fide` a resignation, is a draw if the other side provably cannot mate.
    To claim a draw with an announced move, put that move in `moves`; `by` is then its mover.
    """
    game, announced = game_in(members), None
    is_claim = word_of(members["action"]) == Action.CLAIM_DRAW
    if is_claim and "moves" in members and game != game_in(members | {"moves": None}):
        game, announced = game.undo(), game.status.last_move
    by, result = members.get("by"), members.get("result")
    ended = game.end(members["action"], by=by, result=result, move=announced)
    return turn(ended, members)


def undo(members: Members, context: Context) -> dict[str, Any]:
    """Take moves back.

    Gives the turn `count` plies earlier. Any `ending` is dropped.
    """
    return turn(game_in(members).undo(members["count"]), members)


BATCHABLE = (
    Operation(
        path="/v1/legal-moves",
        methods=("POST", "GET"),
        answer=legal_moves,
        request=LegalMovesRequest(),
        reply=Turn,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5"], "square": "g1"},
    ),
    Operation(
        path="/v1/status",
        methods=("POST", "GET"),
        answer=status,
        request=GameRequest(),
        reply=StatusReply,
        errors=GAME_ERRORS,
        example={"moves": ["f3", "e5", "g4", "Qh4"]},
    ),
    Operation(
        path="/v1/validate",
        answer=validate,
        request=ValidateRequest(),
        reply=Validation,
        errors=GAME_ERRORS,
        example={"fen": "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "move": "Nc3"},
    ),
    Operation(
        path="/v1/move",
        answer=move,
        request=MoveRequest(),
        reply=MoveReply,
        errors=GAME_ERRORS,
        example={"history": ["e2e4", "e7e5"], "move": "Nf3"},
    ),
)


OPERATIONS = (
    *BATCHABLE,
    Operation(
        path="/v1/end",
        answer=end,
        request=EndRequest(),
        reply=Turn,
        errors=GAME_ERRORS,
        example={"history": ["e2e4", "e7e5"], "action": "resign", "by": "white"},
    ),
    Operation(
        path="/v1/undo",
        answer=undo,
        request=UndoRequest(),
        reply=Turn,
        errors=GAME_ERRORS,
        example={"history": ["e2e4", "e7e5", "d1h5"], "count": 1},
    ),
)
