"""The advice that beginners get about the opening, as tests on a move."""

from chess_rules.inner import Board, bits, movegen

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


def bonuses(board: Board, step_cp: int) -> dict[int, int]:
    """For each legal move, how well it follows the advice. Empty after the opening."""
    if not is_opening(board):
        return {}
    return {move: _merit(board, move) * step_cp for move in movegen.legal_moves(board)}


def _merit(board: Board, move: int) -> int:
    if bits.flag_of(move) == bits.CASTLING:
        return 2
    if takes_centre(board, move) or develops(board, move):
        return 1
    kind = moved_kind(board, move)
    attackers = board.attackers(bits.origin_of(move), board.turn ^ 1, board.occupied())
    if board.captured_kind(move) != bits.NO_KIND or (attackers and bits.PAWN < kind < bits.KING):
        return 1  # or developing would seem better than recapturing, or saving a piece
    if is_early_queen(board, move) or kind in (bits.KING, bits.ROOK):
        return -2
    on_middle_files = 2 <= bits.file_of(bits.origin_of(move)) <= 4
    return 0 if kind == bits.PAWN and on_middle_files else -1
