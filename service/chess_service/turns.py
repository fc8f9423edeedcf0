"""Between a request's members and the `Game`: the two steps that most routes share."""

from typing import Any

from chess_rules import Game, dests
from chess_service.schemas.requests import GameRequest, Members

GAME_ERRORS = (
    "invalid_fen",
    "impossible_position",
    "history_mismatch",
    "illegal_move",
    "no_claim",
    "game_over",
)

_GAME_MEMBERS = frozenset(GameRequest().fields)


def game_in(members: Members) -> Game:
    return Game(**{name: value for name, value in members.items() if name in _GAME_MEMBERS})


def turn(game: Game, members: Members) -> dict[str, Any]:
    """All that a frontend needs to show the position and judge the next drag."""
    moves = game.legal_moves(members.get("square"))
    reply = {
        "game": game.to_dict(),
        "status": game.status.to_dict(),
        "legal_moves": [move.to_dict() for move in moves],
        "dests": dests(moves),
    }
    if members.get("plies"):
        reply["plies"] = [ply.to_dict() for ply in game.plies()]
    return reply
