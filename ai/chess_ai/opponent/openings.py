"""Makes every level open by the classical principles, and differently for each seed."""

from chess_ai import principles
from chess_ai.opponent.levels import Style
from chess_rules.inner import Board, bits


def opening_bonuses(board: Board, style: Style, seed: int) -> dict[int, int]:
    """A bonus for each legal move, or none after the opening.

    Bonuses tilt a search and do not replace it, so a principle yields to a real threat.
    """
    salt = bits.scramble(seed) ^ board.key
    # A noisy level needs a firmer hand to keep it on course.
    bonuses = principles.bonuses(board, (style.whim_cp + style.noise_cp) * 2 // 3)
    return {move: cp + bits.scramble(salt ^ move) % style.whim_cp for move, cp in bonuses.items()}
