"""Puts a move into words, as an order of its own or as a phrase within a sentence."""

from chess_rules import Move
from chess_rules.inner import Message, notation, say, wording


def order(move: Move) -> Message:
    if move.castling:
        return say("Castle kingside.") if _is_kingside(move) else say("Castle queenside.")
    parts = _parts(move)
    if move.captured and move.promotion:
        return say("Take {victim} with {piece}, making {promotion}.", **parts)
    if move.captured:
        return say("Take {victim} with {piece}.", **parts)
    if move.promotion:
        return say("Move {piece} to {target}, making {promotion}.", **parts)
    return say("Move {piece} to {target}.", **parts)


def action(move: Move) -> Message:
    """An infinitive, as in "Black can take the pawn on e5 with the knight on c6"."""
    if move.castling:
        return say("castle kingside") if _is_kingside(move) else say("castle queenside")
    parts = _parts(move)
    if move.captured and move.promotion:
        return say("take {victim} with {piece}, making {promotion}", **parts)
    if move.captured:
        return say("take {victim} with {piece}", **parts)
    if move.promotion:
        return say("move {piece} to {target}, making {promotion}", **parts)
    return say("move {piece} to {target}", **parts)


def _is_kingside(move: Move) -> bool:
    return not move.san.startswith("O-O-O")


def _parts(move: Move) -> dict[str, str]:
    kind_of = notation.KIND_LETTERS.index
    piece = wording.name_kind_on(kind_of(move.piece), move.from_square)
    parts = {"piece": piece, "target": move.to_square}
    if move.captured and move.captured_square:
        parts["victim"] = wording.name_kind_on(kind_of(move.captured), move.captured_square)
    if move.promotion:
        parts["promotion"] = wording.count_kind(kind_of(move.promotion), 1)
    return parts
