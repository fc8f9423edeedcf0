"""Which moves the opponent feels like playing, before it has calculated anything.

Its liking for a move is the policy network's logit plus a throw of dice. The search then plays
the move with the best sum of score and liking. So a weak opponent, which sets a high price on its
liking and searches little, plays what a person would; a stronger one lets the search overrule it.
"""

import math

from chess_ai import principles
from chess_ai.engine.deepening import shipped_network
from chess_ai.opponent import shape, weights
from chess_ai.opponent.features import Features
from chess_ai.opponent.levels import Style
from chess_ai.opponent.policy import Policy
from chess_rules import DrawRules, Game
from chess_rules.inner import Board, bits, mating, movegen, record_of

# The best of the logits, each plus one of these, is a fair draw from their softmax (the Gumbel-max
# trick). They are bounded, so a move that nobody would consider is never drawn.
_DICE = [round(-shape.ONE * math.log(-math.log((face + 0.5) / 256))) for face in range(256)]
_LEAST_LIKING = -12 * shape.ONE
_LEAST_BONUS_CP = -9000  # with any evaluation added, it stays clear of the scores for mate

# People of any strength know some first moves, and vary them. So every game starts at one
# temperature, and reaches the style's own after that many moves.
_OPENING_TEMPERATURE, _KNOWN_MOVES = 110, 8
_OPENING_TRUST_CP = 8
_FINISHING_NODES = 3000
_OFFICERS = (bits.KNIGHT, bits.BISHOP, bits.ROOK, bits.QUEEN)
_DECISIVE_CP = 250


def adapted(style: Style, board: Board) -> Style:
    """The style for the opening, and for finishing off a king and pawns."""
    if _has_officers(board, board.turn) and not _has_officers(board, board.turn ^ 1):
        return style._replace(trust_cp=0, nodes=max(style.nodes, _FINISHING_NODES))
    if principles.is_opening(board):
        moves_left = max(_KNOWN_MOVES + 1 - board.fullmove_number, 0)
        shift = (_OPENING_TEMPERATURE - style.temperature) * moves_left // _KNOWN_MOVES
        return style._replace(
            temperature=style.temperature + shift,
            trust_cp=max(style.trust_cp, _OPENING_TRUST_CP),
        )
    return style


def bonuses_cp(game: Game, style: Style, seed: int) -> dict[int, int]:
    """A bonus for each legal move, best first. None is above zero."""
    record = record_of(game)
    board, moves = record.board, movegen.legal_moves(record.board)
    if not style.trust_cp:
        return dict.fromkeys(moves, 0)
    features = Features(shipped_network())
    features.describe(board, record.moves, moves)
    logits = Policy(weights.load()).logits(features, style.model_rating)
    # Each move number gets new dice, or a game that returned to a position would go in circles.
    salt = bits.scramble(bits.scramble(seed) ^ board.key ^ board.fullmove_number)
    likings = {
        move: logit + _DICE[bits.scramble(salt ^ move) % len(_DICE)] * style.temperature // 100
        for move, logit in zip(moves, logits, strict=True)
    }
    highest = max(likings.values())
    likings = {move: max(liking - highest, _LEAST_LIKING) for move, liking in likings.items()}

    # The network knows nothing of draws, and a weak style would not listen to the search.
    if features.best_score >= _DECISIVE_CP:
        likings |= dict.fromkeys(_drawing_moves(game, moves, occurrences=1), _LEAST_LIKING)
    elif features.best_score <= -_DECISIVE_CP:
        likings |= dict.fromkeys(_drawing_moves(game, moves, occurrences=2), 0)
    ranked = sorted(moves, key=lambda move: -likings[move])
    return {
        move: max(likings[move] * style.trust_cp // shape.ONE, _LEAST_BONUS_CP) for move in ranked
    }


def _drawing_moves(game: Game, moves: list[int], occurrences: int) -> list[int]:
    """Those that draw at once, or reach a position that has stood so many times before."""
    record, found = record_of(game), []
    board = record.board.copy()
    for move in moves:
        board.make(move)
        is_drawn = game.draw_rules is not DrawRules.OFF and (
            record.occurrences(board.key) >= occurrences
            or board.halfmove_clock in (bits.FIFTY_MOVES_PLIES, bits.SEVENTY_FIVE_MOVES_PLIES)
            or mating.lacks_material(board, bits.BOTH_SIDES)
        )
        if is_drawn or not (board.checkers or movegen.count_moves(board)):
            found.append(move)
        board.unmake(move)
    return found


def _has_officers(board: Board, colour: int) -> bool:
    return any(board.pieces(kind, colour) for kind in _OFFICERS)
