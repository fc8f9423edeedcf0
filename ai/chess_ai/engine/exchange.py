"""Static exchange evaluation (SEE): what a move wins if both sides keep taking on its square."""

from chess_rules.core import attacks, bits
from chess_rules.core.board import Board

_VALUES_CP = [100, 300, 300, 500, 900, 0, 0]  # by kind; a king is never taken


def value_cp(kind: int) -> int:
    return _VALUES_CP[kind]


def gain_cp(board: Board, move: int) -> int:
    """The material that a move wins before any answer."""
    gain = _VALUES_CP[board.captured_kind(move)]
    if bits.promotes(move):
        gain += _VALUES_CP[bits.flag_of(move)] - _VALUES_CP[bits.PAWN]
    return gain


def wins_at_least(board: Board, move: int, threshold_cp: int) -> bool:
    """An estimate, since it does not see pins."""
    origin, target, flag = bits.origin_of(move), bits.target_of(move), bits.flag_of(move)
    balance = gain_cp(board, move) - threshold_cp
    if balance < 0:
        return False
    balance -= _VALUES_CP[flag if bits.promotes(move) else bits.kind_of(board.squares[origin])]
    if balance >= 0:
        return True

    occupied = board.occupied() ^ bits.bit(origin)
    if flag == bits.EN_PASSANT:
        occupied ^= bits.bit(target ^ 8)
    attackers = board.all_attackers(target, occupied)
    side = board.turn ^ 1  # the side that is behind, and must capture to change that
    while attackers & board.colours[side]:
        kind = bits.PAWN
        while not attackers & board.colours[side] & board.kinds[kind]:
            kind += 1
        if kind == bits.KING and attackers & board.colours[side ^ 1]:
            break
        occupied ^= bits.bit(bits.lowest(attackers & board.colours[side] & board.kinds[kind]))
        side ^= 1
        balance = -balance - 1 - _VALUES_CP[kind]
        if balance >= 0:
            break
        attackers |= attacks.bishop(target, occupied) & board.diagonal_sliders()
        attackers |= attacks.rook(target, occupied) & board.straight_sliders()
        attackers &= occupied
    return side != board.turn
