"""Checks replies against python-chess. Each function raises `WrongReply`."""

from typing import Any

import chess

Reply = dict[str, Any]


class WrongReply(Exception):
    """Its message holds no position, so that Locust counts like faults together."""


def expect(holds: object, fault: str) -> None:
    if not holds:
        raise WrongReply(fault)


def check_status(status: Reply, board: chess.Board) -> None:
    expect(status["fen"] == board.fen(), "wrong position")
    expect(status["check"] == board.is_check(), "wrong check")
    expect((status["termination"] == "checkmate") == board.is_checkmate(), "wrong checkmate")
    over = board.is_game_over() or board.is_repetition(3) or board.is_fifty_moves()
    # python-chess does not know the locked positions in which no mate is possible.
    expect(status["over"] == over or status["termination"] == "dead_position", "wrong end")


def check_turn(turn: Reply, board: chess.Board) -> None:
    check_status(turn["status"], board)
    history = [move.uci() for move in board.move_stack]
    expect(turn["game"] == {"fen": board.fen(), "history": history}, "wrong game")
    legal = sorted(move.uci() for move in board.legal_moves)
    expect([move["uci"] for move in turn["legal_moves"]] == legal, "wrong legal moves")


def check_and_play(reply: Reply, board: chess.Board) -> None:
    """For a reply that has a move and the turn after it."""
    move = chess.Move.from_uci(reply["move"]["uci"])
    expect(board.is_legal(move), "illegal move played")
    expect(reply["move"]["san"] == board.san(move), "wrong SAN")
    board.push(move)
    check_turn(reply, board)


def check_validation(reply: Reply, board: chess.Board, move: chess.Move) -> None:
    expect(reply["legal"] == board.is_legal(move), "wrong verdict")
    if reply["legal"]:
        expect(reply["move"]["san"] == board.san(move), "wrong SAN")
    else:
        expect(reply["reason"]["code"] and reply["reason"]["message"], "no reason")
