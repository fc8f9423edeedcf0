"""Checks on the board what a sentence says of a motif, from its words and by public names alone."""

import re

LETTERS = dict(zip(["pawn", "knight", "bishop", "rook", "queen", "king"], "pnbrqk", strict=True))
VALUES = {"p": 1, "n": 3, "b": 3, "r": 5, "q": 9, "k": 0}
PIECE = r"the (\w+) on ([a-h][1-8])"

# The words by which a sentence names each motif.
NAMES = {
    "fork": "a fork: ",
    "pin": "a pin: ",
    "skewer": "a skewer: ",
    "discovered_attack": "a discovered attack: ",
    "double_check": "a double check: ",
    "hanging_piece": " hanging: ",
    "trapped_piece": " trapped: ",
    "removes_defender": " a defender: ",
    "back_rank_mate": "a back-rank mate: ",
    "smothered_mate": "a smothered mate: ",
    "promotion": "a promotion: ",
}


def motif_in(sentence):
    return next((name for name, words in NAMES.items() if words in sentence), None)


def check_motif(before, move, sentence, motif):
    """`move`, in the game `before`, is the one that brings about what `sentence` describes."""
    name, after, winner = motif_in(sentence), before.play(move), before.status.turn
    position = (before if name in ("hanging_piece", "removes_defender") else after).position
    named = re.findall(PIECE, sentence, re.I)
    assert all(position.piece_at(square).piece == LETTERS[kind] for kind, square in named)
    squares = [square for _, square in named]
    assert motif.name == name
    assert set(squares) <= set(motif.squares)
    own = [position.piece_at(square).colour == winner for square in squares]

    match name, squares:
        case "fork", [forker, *targets]:
            assert forker == move.to_square
            assert len(targets) > 1
            assert own == [True] + [False] * len(targets)
            assert set(targets) <= set(position.piece_at(forker).attacks)
        case "pin", [front, back, slider]:
            assert own == [False, False, True]
            assert blockers(position, slider, back) == [front]
            assert worth(position, back) > worth(position, front)
            if prey := re.search("cannot take on (..)", sentence):
                assert position.piece_at(prey[1]).colour == winner
                assert prey[1] in position.piece_at(front).attacks
                assert prey[1] not in [slider, *between(slider, back)]
        case "skewer", [front, slider, back]:
            assert own == [False, True, False]
            assert blockers(position, slider, back) == [front]
            assert worth(position, front) >= worth(position, back)
        case "discovered_attack", [slider, target]:
            assert own == [True, False]
            assert blockers(position, slider, target) == []
            assert move.from_square in between(slider, target)
        case "double_check", [_, _]:
            assert sorted(after.status.checkers) == sorted(squares)
        case "hanging_piece", [victim]:
            assert move.captured_square == victim
            assert not after.position.attackers(victim, winner.opponent)
        case "trapped_piece", [prey]:
            assert own == [False]
            assert position.attackers(prey, winner)
            for way_out in (each for each in after.legal_moves() if each.from_square == prey):
                taken = VALUES[way_out.captured or "k"]
                assert exchanged(after.play(way_out), way_out.to_square) > taken
        case "removes_defender", [defender, *_]:
            guarded = re.search(r"guarding the \w+ (?:on )?(..)", sentence)[1]
            assert not any(own)
            assert guarded in position.piece_at(defender).attacks
            is_hit = (
                after.status.check or defender in after.position.piece_at(move.to_square).attacks
            )
            is_lured = defender in after.position.attackers(move.to_square, winner.opponent)
            assert move.captured_square == defender or is_hit or is_lured
        case "back_rank_mate" | "smothered_mate", [king]:
            assert after.status.termination == "checkmate"
            exits = [each for each in position.piece_at(king).attacks if not holds(after, each)]
            if name == "smothered_mate":
                assert not exits
                assert "n" in [position.piece_at(each).piece for each in after.status.checkers]
            else:
                assert king[1] == ("8" if winner == "white" else "1")
                assert all(each[1] == king[1] for each in exits)
                assert any(each[1] == king[1] for each in after.status.checkers)
        case "promotion", []:
            assert move.promotion == LETTERS[re.search(r"becomes a (\w+)", sentence)[1]]
            assert motif.squares == (move.to_square,)
        case _:
            raise AssertionError(f"{name} with the wrong number of pieces")


def exchanged(game, square):
    """What the side to move wins by captures on that square, if it pleases."""
    takers = [move for move in game.legal_moves() if move.captured_square == square]
    if game.status.over or not takers:
        return 0
    move = min(takers, key=lambda each: VALUES[each.piece] or 99)
    return max(VALUES[move.captured] - exchanged(game.play(move), square), 0)


def holds(game, square):
    """Whether the side to move has a piece there."""
    piece = game.position.piece_at(square)
    return bool(piece) and piece.colour == game.status.turn


def worth(position, square):
    return VALUES[position.piece_at(square).piece] or 99


def blockers(position, slider, target):
    """What stands between a piece and a square, which must be on one of its lines."""
    is_straight = slider[0] == target[0] or slider[1] == target[1]
    assert position.piece_at(slider).piece in ("rq" if is_straight else "bq")
    return [square for square in between(slider, target) if position.piece_at(square)]


def between(start, end):
    files, ranks = (ord(end[axis]) - ord(start[axis]) for axis in (0, 1))
    steps = max(abs(files), abs(ranks))
    assert {abs(files), abs(ranks)} <= {0, steps}
    return [
        chr(ord(start[0]) + files // steps * step) + chr(ord(start[1]) + ranks // steps * step)
        for step in range(1, steps)
    ]
