"""Which moves the opponent prefers before it searches.

A move's prior is the policy network's logit plus seeded noise. The search then plays the move with
the best sum of score and prior. So a weak opponent, which gives the policy much weight and
searches little, plays what a person would; a stronger one lets the search overrule it.
"""

import math
from collections import deque

from chess_ai import principles
from chess_ai.engine.weights import shipped_network
from chess_ai.opponent import shape
from chess_ai.opponent.features import Features
from chess_ai.opponent.levels import Style
from chess_ai.opponent.policy import Policy
from chess_ai.opponent.weights import shipped_policy_weights
from chess_rules import DrawRules, Game
from chess_rules.inner import Board, bits, mating, movegen, record_of

# The best of the logits, each plus one of these, is a fair draw from their softmax (the Gumbel-max
# trick). They are bounded, so a move that nobody would consider is never drawn.
_NOISE = [round(-shape.ONE * math.log(-math.log((step + 0.5) / 256))) for step in range(256)]
_LOWEST_PRIOR = -12 * shape.ONE
_LEAST_BONUS_CP = -9000  # with any evaluation added, it stays clear of the scores for mate

# People of any strength know some first moves, and vary them. So every game starts at one
# temperature, and reaches the style's own after that many moves.
_OPENING_TEMPERATURE, _KNOWN_MOVES = 110, 8
_OPENING_WEIGHT_CP = 10
_FINISHING_NODES = 3000
_DECISIVE_CP = 300

# A new one would first have to zero its sums. `pop` and `append` are atomic.
_idle_features: deque[Features] = deque(maxlen=2)


def adapted(style: Style, board: Board) -> Style:
    """The style for the opening, and for finishing off a king and pawns."""
    if board.has_non_pawn_material(board.turn) and not board.has_non_pawn_material(board.turn ^ 1):
        return style._replace(policy_weight_cp=0, nodes=max(style.nodes, _FINISHING_NODES))
    if principles.is_opening(board):
        moves_left = max(_KNOWN_MOVES + 1 - board.fullmove_number, 0)
        shift = (_OPENING_TEMPERATURE - style.temperature) * moves_left // _KNOWN_MOVES
        return style._replace(
            temperature=style.temperature + shift,
            policy_weight_cp=max(style.policy_weight_cp, _OPENING_WEIGHT_CP),
        )
    return style


def consult_policy(game: Game, moves: list[int], rating: int) -> tuple[list[int], int]:
    """The logit of each legal move for a person of that rating, and the best of their scores."""
    try:
        features = _idle_features.pop()
    except IndexError:
        features = Features(shipped_network())
    record = record_of(game)
    features.describe(record.board, record.moves, moves)
    found = Policy(shipped_policy_weights()).logits(features, rating), features.best_score
    _idle_features.append(features)
    return found


def bonuses_cp(game: Game, style: Style, seed: int) -> dict[int, int]:
    """A bonus for each legal move, best first. None is above zero."""
    board = record_of(game).board
    moves = movegen.legal_moves(board)
    if not style.policy_weight_cp:
        return dict.fromkeys(moves, 0)
    logits, best_score = consult_policy(game, moves, style.imitated_rating)
    # Each move number gets new noise, or a game that returned to a position would go in circles.
    salt = bits.scramble(bits.scramble(seed) ^ board.key ^ board.fullmove_number)
    priors = {
        move: logit + _NOISE[bits.scramble(salt ^ move) % len(_NOISE)] * style.temperature // 100
        for move, logit in zip(moves, logits, strict=True)
    }
    highest = max(priors.values())
    priors = {move: max(each - highest, _LOWEST_PRIOR) for move, each in priors.items()}

    # The network knows nothing of draws, and a weak style would not listen to the search.
    if best_score >= _DECISIVE_CP:
        priors |= dict.fromkeys(_drawing_moves(game, moves, occurrences=1), _LOWEST_PRIOR)
    elif best_score <= -_DECISIVE_CP:
        priors |= dict.fromkeys(_drawing_moves(game, moves, occurrences=2), 0)
    ranked = sorted(moves, key=lambda move: -priors[move])
    return {
        move: max(priors[move] * style.policy_weight_cp // shape.ONE, _LEAST_BONUS_CP)
        for move in ranked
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
