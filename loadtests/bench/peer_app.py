"""The yardsticks for HTTP: `/v1/legal-moves` built on python-chess, and Flask doing no chess.

Our blueprint is mounted beside them, under `/chess`.
"""

from typing import Any

import chess
from flask import Flask, request
from marshmallow import Schema, fields

from chess_service import create_blueprint

app = Flask(__name__)
app.register_blueprint(create_blueprint(), url_prefix="/chess")

_GAME = Schema.from_dict({"fen": fields.String(), "history": fields.List(fields.String())})()


@app.post("/v1/legal-moves")
def legal_moves() -> dict[str, Any]:
    game, board = _GAME.load(request.get_json()), chess.Board()
    for move in game["history"]:
        board.push_uci(move)
    moves = [_describe(board, move) for move in sorted(board.legal_moves, key=chess.Move.uci)]
    dests: dict[str, list[str]] = {}
    for move in moves:
        dests.setdefault(move["from"], []).append(move["to"])
    over = board.is_game_over() or board.is_repetition(3) or board.is_fifty_moves()
    status = {"fen": board.fen(), "check": board.is_check(), "over": over}
    return {"game": game, "status": status, "legal_moves": moves, "dests": dests}


@app.post("/bare")
def bare() -> dict[str, int]:
    return {"plies": len(request.get_json()["history"])}


@app.get("/readyz")
def readiness() -> dict[str, str]:
    return {"status": "ok"}


def _describe(board: chess.Board, move: chess.Move) -> dict[str, str]:
    described = {
        "from": chess.square_name(move.from_square),
        "to": chess.square_name(move.to_square),
        "uci": move.uci(),
        "san": board.san(move),
        "piece": str(board.piece_at(move.from_square)).lower(),
    }
    if captured := board.piece_at(move.to_square):
        described["captured"] = captured.symbol().lower()
    return described
