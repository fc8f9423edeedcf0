"""What must hold for any input at all. Hypothesis and the fuzzer both look for exceptions."""

import json
from itertools import islice

from chess_rules import ChessError, Game, IllegalMove, read_pgn, write_pgn


def game_or_none(**members):
    """Any members give a game or a `ChessError` that can be shown."""
    try:
        return Game(**members)
    except ChessError as error:
        check_message(error.detail)
        return None


def check_message(text):
    assert 0 < len(text.encode()) < 2000
    assert text.isprintable()


def check_game(game):
    """Whatever we write of a game, we read back."""
    members = json.loads(json.dumps(game.to_dict()))
    again = Game(**members)
    assert (again, again.status, hash(again)) == (game, game.status, hash(game))
    assert Game(game.fen, variant=game.variant).legal_moves() == game.legal_moves()

    (entry,) = read_pgn(write_pgn(game))
    assert entry.game.history == game.history
    assert (entry.game.start_fen, entry.game.variant) == (game.start_fen, game.variant)


def check_moves_read_back(game):
    """Each way of writing a legal move names that move and no other."""
    running = Game(game.fen, variant=game.variant, draw_rules="off")
    for move in running.legal_moves():
        for spelling in (move.uci, move.san, move.to_dict(), move):
            assert running.validate(spelling).move == move


def check_move(game, move):
    """Any move is one of the legal ones or has a reason, and `play` agrees with `validate`."""
    verdict = game.validate(move)
    try:
        played, reason = game.play(move).status.last_move, None
    except IllegalMove as error:
        played, reason = None, error.reason
    assert (played, reason) == (verdict.move, verdict.reason)
    if verdict:
        assert played in game.legal_moves()
    else:
        check_message(reason.message)


def check_pgn(source):
    """Any file gives games, each sound or with an error on one of the file's lines."""
    try:
        entries = list(islice(read_pgn(source), 20))
    except ChessError as error:
        check_message(error.detail)
        return
    assert entries
    for entry in entries:
        if entry.error:
            assert entry.game is None
            assert 1 <= entry.error.line <= len(source)
            check_message(entry.error.detail)
        else:
            check_game(entry.game)


def check_reply(reply):
    """Any request gets an answer, or a problem that blames the request."""
    assert reply.status_code < 500, reply.data
    if reply.status_code >= 400:
        assert reply.mimetype == "application/problem+json"
        assert reply.json["status"] == reply.status_code
        check_message(reply.json["detail"])
