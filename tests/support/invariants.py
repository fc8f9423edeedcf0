"""What must hold for any input at all. Hypothesis and the fuzzer both look for exceptions."""

import json
from itertools import islice

from chess_rules import ChessError, Game, IllegalMove, Tree, dests, read_pgn, write_pgn
from chess_rules.inner import turn_of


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
    check_turn(game)

    (entry,) = read_pgn(write_pgn(game))
    assert entry.game.history == game.history
    assert (entry.game.start_fen, entry.game.variant) == (game.start_fen, game.variant)


def check_turn(game, square=None):
    """The JSON that the core writes is that of the values, in the same order."""
    moves = game.legal_moves(square)
    expected = {"game": game.to_dict(), "status": game.status.to_dict()}
    expected |= {"legal_moves": [move.to_dict() for move in moves], "dests": dests(moves)}
    assert json.dumps(turn_of(game, square, json.loads)) == json.dumps(expected)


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
    """Any file gives games, each sound or with an error, and annotations change no main line."""
    try:
        entries = list(islice(read_pgn(source), 20))
    except ChessError as error:
        check_message(error.detail)
        return
    assert entries
    for bare, entry in zip(entries, islice(read_pgn(source, annotations=True), 20), strict=True):
        for fault in filter(None, (bare.error, entry.error, *entry.warnings)):
            assert 1 <= fault.line <= len(source)
            check_message(fault.detail)
        assert (entry.game is None) == (entry.error is not None)
        if entry.game:
            assert (entry.game, entry.tags) == (bare.game, bare.tags)
            assert tuple(node.uci for node in entry.tree) == entry.game.history
            check_game(entry.game)
            check_tree(entry)
        else:
            assert bare.error or "at most" in entry.error.detail


def check_tree(entry):
    """Import, export and import again give the same tree, and nothing to warn of."""
    text = write_pgn(entry.game, entry.tags, tree=entry.tree)
    (again,) = read_pgn(text.encode(), annotations=True)
    assert (again.game, again.tree, again.comment) == (entry.game, entry.tree, entry.comment)
    assert Tree(entry.game, entry.to_dict()["tree"], entry.comment) == entry.tree
    assert all(warning.code == "result_conflict" for warning in again.warnings)


def check_reply(reply):
    """Any request gets an answer, or a problem that blames the request."""
    assert reply.status_code < 500, reply.data
    if reply.status_code >= 400:
        assert reply.mimetype == "application/problem+json"
        assert reply.json["status"] == reply.status_code
        check_message(reply.json["detail"])
