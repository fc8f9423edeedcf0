"""Legal moves, status, and playing, ending or taking back."""

from typing import Any

from chess_rules import Game
from chess_service.operation import Operation
from chess_service.schemas import replies, requests
from chess_service.schemas.requests import Members
from chess_service.turns import GAME_ERRORS, game_in, turn


def legal_moves(members: Members) -> dict[str, Any]:
    """List the legal moves.

    Gives the game, its status, every legal move, and `dests` for a board widget.
    """
    return turn(game_in(members), members)


def status(members: Members) -> dict[str, Any]:
    """Get the game's status.

    Whose turn it is, any check, whether and why the game is over, and what can be claimed.
    """
    return {"status": game_in(members).status.to_dict()}


def validate(members: Members) -> dict[str, Any]:
    """Check a move without playing it.

    The status is 200 either way. An illegal move gets a `reason`: a code, a sentence for a
    beginner, and the squares to highlight.
    """
    return game_in(members).validate(members["move"], by=members.get("by")).to_dict()


def move(members: Members) -> dict[str, Any]:
    """Play a move.

    Gives the move and the turn after it. An illegal move gets `illegal_move` with its `reason`.
    """
    return played(game_in(members).play(members["move"], by=members.get("by")), members)


def end(members: Members) -> dict[str, Any]:
    """End the game by resignation, timeout, agreement, claim or adjudication.

    A timeout, and under `fide` a resignation, is a draw if the other side provably cannot mate.
    To claim a draw with an announced move, put that move in `moves`.
    """
    game = game_in(members)
    ended = game.end(members["action"], by=members.get("by"), result=members.get("result"))
    return turn(ended, members)


def undo(members: Members) -> dict[str, Any]:
    """Take moves back.

    Gives the turn `count` plies earlier. Any `ending` is dropped.
    """
    return turn(game_in(members).undo(members["count"]), members)


def played(game: Game, members: Members) -> dict[str, Any]:
    """The turn after a move, headed by that move."""
    reply = turn(game, members)
    return {"move": reply["status"]["last_move"], **reply}


BATCHABLE = (
    Operation(
        path="/v1/legal-moves",
        methods=("POST", "GET"),
        answer=legal_moves,
        request=requests.LegalMovesRequest(),
        reply=replies.Turn,
        errors=GAME_ERRORS,
        example={"moves": ["e4", "e5"], "square": "g1"},
    ),
    Operation(
        path="/v1/status",
        methods=("POST", "GET"),
        answer=status,
        request=requests.GameRequest(),
        reply=replies.StatusReply,
        errors=GAME_ERRORS,
        example={"moves": ["f3", "e5", "g4", "Qh4"]},
    ),
    Operation(
        path="/v1/validate",
        answer=validate,
        request=requests.ValidateRequest(),
        reply=replies.ValidateReply,
        errors=GAME_ERRORS,
        example={"fen": "4r1k1/8/8/8/8/8/4N3/4K3 w - - 0 1", "move": "Nc3"},
    ),
    Operation(
        path="/v1/move",
        answer=move,
        request=requests.MoveRequest(),
        reply=replies.MoveReply,
        errors=GAME_ERRORS,
        example={"history": ["e2e4", "e7e5"], "move": "Nf3"},
    ),
)

OPERATIONS = (
    *BATCHABLE,
    Operation(
        path="/v1/end",
        answer=end,
        request=requests.EndRequest(),
        reply=replies.Turn,
        errors=GAME_ERRORS,
        example={"history": ["e2e4", "e7e5"], "action": "resign", "by": "white"},
    ),
    Operation(
        path="/v1/undo",
        answer=undo,
        request=requests.UndoRequest(),
        reply=replies.Turn,
        errors=GAME_ERRORS,
        example={"history": ["e2e4", "e7e5", "d1h5"], "count": 1},
    ),
)
