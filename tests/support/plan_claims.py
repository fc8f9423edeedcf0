"""Checks on the board what a hint says that a quiet move is for."""

import re

from support.motif_claims import PIECE, VALUES


def check_plan(game, move, sentence):
    """Whether the sentence is of that kind. It fails if it is, and is false."""
    after, side = game.play(move), game.status.turn
    squares = [square for _, square in re.findall(PIECE, sentence, re.I)]
    if sentence == "That is an even trade.":
        assert VALUES[move.captured] == VALUES[move.piece]
        assert any(each.captured_square == move.to_square for each in after.legal_moves())
    elif sentence.startswith("That escapes the attack"):
        assert sorted(squares) == sorted(game.position.attackers(move.from_square, side.opponent))
    elif sentence.startswith("That defends"):
        assert set(squares) <= set(after.position.piece_at(move.to_square).attacks)
        assert all(game.position.attackers(square, side.opponent) for square in squares)
    elif sentence.startswith("No enemy pawn can stop"):
        file, rank = move.to_square
        for at in pawns(after, side.opponent):
            is_ahead = at[1] > rank if side == "white" else at[1] < rank
            assert not is_ahead or abs(ord(at[0]) - ord(file)) > 1
    elif sentence.startswith("That opens the way"):
        assert scope(after, squares[0]) > scope(game, squares[0])
    elif kept := re.match("That keeps .* away from (..)", sentence):
        assert kept[1] in after.position.piece_at(squares[0]).attacks
        assert kept[1] in after.position.piece_at(move.to_square).attacks
    elif sentence.startswith("With the enemy queen gone"):
        assert move.piece == "k"
        assert from_centre(move.to_square) < from_centre(move.from_square)
        assert ("q" if side == "white" else "Q") not in game.fen.split()[0]
    elif sentence.startswith("A knight is stronger"):
        assert move.piece == "n"
        assert from_centre(move.to_square) < from_centre(move.from_square)
    elif sentence.startswith("A rook is strong"):
        assert move.piece == "r"
        assert move.to_square[0] not in [at[0] for at in pawns(after, side)]
    elif sentence.endswith("reaches more squares than before."):
        assert scope(after, move.to_square) > scope(game, move.from_square)
    else:
        return False
    return True


def from_centre(square):
    return abs("abcdefgh".index(square[0]) - 3.5) + abs(int(square[1]) - 4.5)


def pawns(game, side):
    pieces = game.position.pieces.items()
    return [at for at, each in pieces if (each.piece, each.colour) == ("p", side)]


def scope(game, square):
    piece, at = game.position.piece_at(square), game.position.piece_at
    return sum(not at(each) or at(each).colour != piece.colour for each in piece.attacks)
