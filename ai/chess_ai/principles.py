"""The advice that beginners get about the opening, as tests on a move."""

from chess_rules.inner import Board, bits

_OPENING_MOVES = 12
_OPENING_MEN = 26
_CENTRE = bits.bit(27) | bits.bit(28) | bits.bit(35) | bits.bit(36)


def is_opening(board: Board) -> bool:
    return board.fullmove_number <= _OPENING_MOVES and bits.count(board.occupied()) >= _OPENING_MEN


def takes_centre(board: Board, move: int) -> bool:
    """A pawn steps onto one of the four centre squares."""
    return (
        moved_kind(board, move) == bits.PAWN
        and bool(bits.bit(bits.target_of(move)) & _CENTRE)
        and board.captured_kind(move) == bits.NO_KIND
    )


def develops(board: Board, move: int) -> bool:
    """A knight or bishop leaves the back rank, and not for the rim."""
    target = bits.bit(bits.target_of(move))
    on_rim = target & (bits.FILE_A | bits.FILE_H | bits.BACK_RANKS)
    return bool(bits.bit(bits.origin_of(move)) & undeveloped(board)) and not on_rim


def castles(move: int) -> bool:
    return bits.flag_of(move) == bits.CASTLING


def is_early_queen(board: Board, move: int) -> bool:
    """The queen goes past her second rank while knights and bishops are still at home."""
    return (
        moved_kind(board, move) == bits.QUEEN
        and bits.rank_of(bits.relative(bits.origin_of(move), board.turn)) <= 1
        and bits.rank_of(bits.relative(bits.target_of(move), board.turn)) > 1
        and board.captured_kind(move) == bits.NO_KIND
        and bits.several(undeveloped(board))
    )


def undeveloped(board: Board) -> int:
    minors = board.pieces(bits.KNIGHT, board.turn) | board.pieces(bits.BISHOP, board.turn)
    return minors & bits.RANK_1 << bits.relative(0, board.turn)


def moved_kind(board: Board, move: int) -> int:
    return bits.kind_of(board.piece_at(bits.origin_of(move)))
