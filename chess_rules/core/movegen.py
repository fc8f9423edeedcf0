"""The project's one move generator. It yields legal moves only."""

import cython

from chess_rules.core import attacks, bits
from chess_rules.core.board import Board


def generate(board: Board, wanted: int, origins: int, moves: list[int], end: int) -> int:
    """Writes the `wanted` moves of the pieces on `origins` from `moves[end]`; gives the new end."""
    us = board.turn
    ours, theirs = board.colours[us], board.colours[us ^ 1]
    occupied = ours | theirs
    kings = board.kinds[bits.KING] & ours
    targets = (theirs if wanted & bits.NOISY else 0) | (~occupied if wanted & bits.QUIET else 0)
    origins &= ours

    king, evasions, pinned = bits.NO_SQUARE, bits.EVERYWHERE, 0
    if kings:
        king = bits.lowest(kings)
        if origins & kings:
            end = _king_moves(board, king, wanted, targets, moves, end)
        # Any other piece must capture or block a checker, and stay on the line of its pin.
        if board.checkers:
            if bits.several(board.checkers):
                return end
            evasions = board.checkers | attacks.BETWEEN[king * 64 + bits.lowest(board.checkers)]
            targets &= evasions
        pinned = _pinned(board, king)

    pawns = origins & board.kinds[bits.PAWN]
    if pawns & ~pinned:
        end = _pawn_moves(board, pawns & ~pinned, wanted, evasions, moves, end)
    pawns &= pinned
    while pawns:
        origin = bits.lowest(pawns)
        pawns &= pawns - 1
        line = attacks.LINE[king * 64 + origin]
        end = _pawn_moves(board, bits.bit(origin), wanted, evasions & line, moves, end)
    takers = origins & board.en_passant_takers if wanted & bits.NOISY else 0
    while takers:
        moves[end] = bits.move_of(bits.lowest(takers), board.passed_square, bits.EN_PASSANT)
        end += 1
        takers &= takers - 1

    pieces = origins & ~(board.kinds[bits.PAWN] | board.kinds[bits.KING])
    while pieces:
        origin = bits.lowest(pieces)
        pieces &= pieces - 1
        reach = attacks.of_piece(board.squares[origin], origin, occupied) & targets
        if pinned & bits.bit(origin):
            reach &= attacks.LINE[king * 64 + origin]
        end = _add(origin, reach, moves, end)
    return end


def is_plainly_legal(board: Board, origin: int, target: int) -> bool:
    """True for most moves of a real game. For the rest, only `generate` can tell.

    It leaves out checks, the king, a pawn's special moves, leaving a line that may be a pin, and
    a side that has no king.
    """
    us, piece, occupied = board.turn, board.squares[origin], board.occupied()
    kings, landing = board.pieces(bits.KING, us), bits.bit(target) & ~board.colours[us]
    if board.checkers or not kings or not (board.colours[us] ^ kings) & bits.bit(origin):
        return False
    line = attacks.LINE[bits.lowest(kings) * 64 + origin]
    if line & board.colours[us ^ 1] & (board.diagonal_sliders() | board.straight_sliders()):
        landing &= line
    if bits.kind_of(piece) != bits.PAWN:
        return attacks.of_piece(piece, origin, occupied) & landing != 0
    reach = (
        attacks.PAWN[us * 64 + origin] & occupied | bits.forward(bits.bit(origin), us) & ~occupied
    )
    return reach & landing & ~bits.BACK_RANKS != 0


def castling_path(king: int, rook: int) -> int:
    """The squares that must be empty for that king and rook to castle."""
    king_to, rook_to = bits.castled_king(king, rook), bits.castled_rook(king, rook)
    path = attacks.BETWEEN[king * 64 + king_to] | attacks.BETWEEN[rook * 64 + rook_to]
    return (path | bits.bit(king_to) | bits.bit(rook_to)) & ~(bits.bit(king) | bits.bit(rook))


def _king_moves(
    board: Board, king: int, wanted: int, targets: int, moves: list[int], end: int
) -> int:
    them = board.turn ^ 1
    occupied = board.colours[bits.WHITE] | board.colours[bits.BLACK]
    steps = attacks.KING[king] & targets
    rooks = board.castling & board.colours[board.turn]
    if board.checkers or not wanted & bits.QUIET:
        rooks = 0
    if not steps and not rooks:
        return end
    # Without the king in the way, a slider also covers the square behind it.
    attacked = board.attacked_by(them, occupied ^ bits.bit(king))
    while rooks:
        rook = bits.lowest(rooks)
        rooks &= rooks - 1
        king_to = bits.castled_king(king, rook)
        walk = attacks.BETWEEN[king * 64 + king_to] | bits.bit(king_to)
        if castling_path(king, rook) & occupied or walk & attacked:
            continue
        # In Chess960 the rook may have been shielding the king's target.
        if board.chess960 and board.attackers(king_to, them, occupied ^ bits.bit(rook)):
            continue
        moves[end] = bits.move_of(king, rook, bits.CASTLING)
        end += 1
    return _add(king, steps & ~attacked, moves, end)


def _pinned(board: Board, king: int) -> int:
    """The pieces that alone stand between the king and an enemy slider."""
    ours, theirs = board.colours[board.turn], board.colours[board.turn ^ 1]
    queens = board.kinds[bits.QUEEN]
    snipers = theirs & (
        attacks.bishop(king, theirs) & (board.kinds[bits.BISHOP] | queens)
        | attacks.rook(king, theirs) & (board.kinds[bits.ROOK] | queens)
    )
    pinned = 0
    while snipers:
        shield = attacks.BETWEEN[king * 64 + bits.lowest(snipers)] & ours
        snipers &= snipers - 1
        if not bits.several(shield):
            pinned |= shield
    return pinned


def _pawn_moves(
    board: Board, pawns: int, wanted: int, allowed: int, moves: list[int], end: int
) -> int:
    us = board.turn
    empty = ~(board.colours[bits.WHITE] | board.colours[bits.BLACK])
    step = 8 if us == bits.WHITE else -8
    ahead = bits.forward(pawns, us)
    pushes = ahead & empty
    if wanted & bits.NOISY:
        victims = board.colours[us ^ 1] & allowed
        end = _add_pawns((ahead & ~bits.FILE_A) >> 1 & victims, step - 1, moves, end)
        end = _add_pawns((ahead & ~bits.FILE_H) << 1 & victims, step + 1, moves, end)
        end = _add_pawns(pushes & allowed & bits.BACK_RANKS, step, moves, end)
    if wanted & bits.QUIET:
        third_rank = bits.RANK_1 << bits.relative(16, us)
        doubles = bits.forward(pushes & third_rank, us) & empty
        end = _add_pawns(pushes & allowed & ~bits.BACK_RANKS, step, moves, end)
        end = _add_pawns(doubles & allowed, 2 * step, moves, end)
    return end


def _add_pawns(targets: int, step: int, moves: list[int], end: int) -> int:
    promotions = targets & bits.BACK_RANKS  # usually none, which spares each move its test
    while targets:
        target = bits.lowest(targets)
        targets &= targets - 1
        if promotions and bits.bit(target) & promotions:
            for demotion in range(4):
                moves[end + demotion] = bits.move_of(target - step, target, bits.QUEEN - demotion)
            end += 4
        else:
            moves[end] = bits.move_of(target - step, target, bits.PLAIN)
            end += 1
    return end


def _add(origin: int, targets: int, moves: list[int], end: int) -> int:
    while targets:
        moves[end] = bits.move_of(origin, bits.lowest(targets), bits.PLAIN)
        end += 1
        targets &= targets - 1
    return end


class MoveList:
    """Room for the moves of one position."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.moves = [0] * bits.MAX_MOVES

    def fill(self, board: Board, origins: int) -> int:
        """Holds the legal moves from `origins`, and gives their number."""
        return generate(board, bits.ALL_MOVES, origins, self.moves, 0)


def legal_moves(board: Board, origins: int = bits.EVERYWHERE) -> list[int]:
    found = MoveList()
    return [found.moves[index] for index in range(found.fill(board, origins))]


def count_moves(board: Board) -> int:
    return MoveList().fill(board, bits.EVERYWHERE)
