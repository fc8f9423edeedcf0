"""Makes every level open by the classical principles, and differently for each seed."""

from chess_ai import principles
from chess_ai.opponent.levels import Style
from chess_rules.inner import Board, bits, movegen


def opening_bonuses(board: Board, style: Style, seed: int) -> dict[int, int]:
    """A bonus for each legal move, or none after the opening.

    Bonuses tilt a search and do not replace it, so a principle yields to a real threat.
    """
    salt = bits.scramble(seed) ^ board.key
    # A noisy level needs a firmer hand to keep it on course.
    bonuses = principle_bonuses(board, (style.whim_cp + style.noise_cp) * 2 // 3)
    return {move: cp + bits.scramble(salt ^ move) % style.whim_cp for move, cp in bonuses.items()}


def principle_bonuses(board: Board, step_cp: int) -> dict[int, int]:
    if not principles.is_opening(board):
        return {}
    return {move: _merit(board, move) * step_cp for move in movegen.legal_moves(board)}


def _merit(board: Board, move: int) -> int:
    if principles.castles(move):
        return 2
    if principles.takes_centre(board, move) or principles.develops(board, move):
        return 1
    kind = principles.moved_kind(board, move)
    attackers = board.attackers(bits.origin_of(move), board.turn ^ 1, board.occupied())
    if board.captured_kind(move) != bits.NO_KIND or (attackers and bits.PAWN < kind < bits.KING):
        return 1  # or developing would seem better than recapturing, or saving a piece
    if principles.is_early_queen(board, move) or kind in (bits.KING, bits.ROOK):
        return -2
    on_middle_files = 2 <= bits.file_of(bits.origin_of(move)) <= 4
    return 0 if kind == bits.PAWN and on_middle_files else -1
