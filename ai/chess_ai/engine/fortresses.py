"""Positions that the side with more material cannot win, though a search would not see it."""

from chess_rules.core import attacks, bits
from chess_rules.core.board import Board

_A8 = 56
_SIXTH_RANK, _SEVENTH_RANK = 5, 6


def is_proved_draw(board: Board) -> bool:
    """A bare king cannot be driven from the corner, nor mated in it."""
    attacker = bits.WHITE if bits.several(board.colours[bits.WHITE]) else bits.BLACK
    return not bits.several(board.colours[attacker ^ 1]) and _holds_corner(board, attacker)


def holds_against(board: Board, attacker: int) -> bool:
    """Whether the other side has a fortress. The search still finds any tactic that breaks it."""
    pieces = board.colours[attacker] & ~board.kinds[bits.PAWN] & ~board.kinds[bits.KING]
    if pieces & ~board.kinds[bits.BISHOP]:
        return pieces == board.pieces(bits.QUEEN, attacker) and _rook_holds(board, attacker)
    return _holds_corner(board, attacker) or (
        bits.count(pieces) == 1 and (_pawn_holds(board, attacker) or _king_blocks(board, attacker))
    )


def _holds_corner(board: Board, attacker: int) -> bool:
    """Against rook's pawns, alone or with bishops that cannot reach their queening square."""
    pawns = board.pieces(bits.PAWN, attacker)
    file = bits.FILE_A if pawns & bits.FILE_A else bits.FILE_H
    if not pawns or pawns & ~file:
        return False
    corner = bits.relative(_A8 if file == bits.FILE_A else _A8 ^ 7, attacker)
    wrong_bishops = board.kinds[bits.BISHOP] & ~_shade_of(corner)
    return (
        not board.colours[attacker] & ~(pawns | wrong_bishops | board.kinds[bits.KING])
        and _is_at_or_beside(board.king(attacker ^ 1), corner)
        # Zugzwang could make such a pawn offer itself, and so bring a rook's pawn to its own file.
        and not board.kinds[bits.PAWN] & bits.sideways(file)
    )


def _pawn_holds(board: Board, attacker: int) -> bool:
    """A pawn at home stops a rook's or knight's pawn, and its king stays close to it."""
    pawn = board.pieces(bits.PAWN, attacker)
    if bits.count(pawn) != 1 or not bits.forward(pawn, attacker) & board.kinds[bits.PAWN]:
        return False
    mirror = bits.relative(7 if bits.file_of(bits.lowest(pawn)) > 3 else 0, attacker)
    square, king = bits.lowest(pawn) ^ mirror, board.king(attacker ^ 1) ^ mirror
    rival = board.king(attacker) ^ mirror  # which must not come between it and the corner
    return (
        bits.rank_of(square) == _SIXTH_RANK
        and bits.file_of(square) <= 1
        and bits.rank_of(king) >= _SEVENTH_RANK
        and bits.file_of(king) <= bits.file_of(square) + 2
        and (bits.rank_of(rival) < _SEVENTH_RANK or bits.file_of(rival) > bits.file_of(king))
    )


def _king_blocks(board: Board, attacker: int) -> bool:
    """A king before the only pawn, out of the bishop's reach, has a piece to pass with."""
    pawn, defender = board.pieces(bits.PAWN, attacker), attacker ^ 1
    if bits.count(pawn) != 1 or not board.has_non_pawn_material(defender):
        return False
    square, king = bits.lowest(pawn), board.king(defender)
    return (
        bits.file_of(king) == bits.file_of(square)
        and bits.relative(king, attacker) > bits.relative(square, attacker)
        and not board.pieces(bits.BISHOP, attacker) & _shade_of(king)
    )


def _rook_holds(board: Board, attacker: int) -> bool:
    """Against a lone queen, a pawn at home guards a rook that shuts the attacker's king out."""
    defender = attacker ^ 1
    king, rooks = board.king(defender), board.pieces(bits.ROOK, defender)
    if bits.count(board.colours[attacker]) != 2:
        return False
    pawns = board.pieces(bits.PAWN, defender) & attacks.KING[king] & ~(bits.FILE_A | bits.FILE_H)
    pawns &= bits.RANK_1 << bits.relative(8, defender)
    return (
        rooks & bits.sideways(bits.forward(pawns, defender)) != 0
        and bits.rank_of(bits.relative(king, attacker)) >= _SEVENTH_RANK
        and bits.rank_of(bits.relative(board.king(attacker), attacker)) < _SIXTH_RANK
    )


def _is_at_or_beside(king: int, square: int) -> bool:
    return (attacks.KING[square] | bits.bit(square)) & bits.bit(king) != 0


def _shade_of(square: int) -> int:
    return bits.DARK_SQUARES if bits.DARK_SQUARES & bits.bit(square) else ~bits.DARK_SQUARES
