"""What most of the service's replies hold, made in the quickest way."""

from collections.abc import Callable
from typing import Any

from chess_rules.core import json_text
from chess_rules.game import Game, language_of, members_with, origins_of, record_of
from chess_rules.laws import outcome


def turn_of(game: Game, square: str | None, as_is: Callable[[bytes], object]) -> dict[str, Any]:
    """Data for a JSON writer, in which each long member is `as_is` of its finished JSON."""
    record, language = record_of(game), language_of(game)
    moves, dests = json_text.legal_moves(record.board, origins_of(square), language.local_letters)
    status = outcome.status_members(record, game.draw_rules, game.ending)
    if status["claims"]:
        status["claims"] = [claim.to_dict() for claim in status["claims"]]
    if status["last_move"]:
        status["last_move"] = language.move(status["last_move"]).to_dict()
    return {
        "game": members_with(game, status["fen"], as_is(json_text.history(record))),
        "status": status,
        "legal_moves": as_is(moves),
        "dests": as_is(dests),
    }
