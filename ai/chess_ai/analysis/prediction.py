"""What a person would play, by the policy network alone."""

import math

from chess_ai.arguments import without_ending
from chess_ai.opponent import shape
from chess_ai.opponent.preferences import consult_policy
from chess_ai.values import LIMITS, PredictedMove, Prediction
from chess_rules import Game
from chess_rules.inner import language_of, movegen, notation, read_integer, record_of

_LOWEST_RATING, _HIGHEST_RATING = 1100, 1900  # of the people whom the network has learned from


def predict(game: Game, rating: int = LIMITS.default_rating) -> Prediction:
    """How likely a person of that `rating`, on Lichess's scale, is to play each legal move.

    The game's `ending` is ignored.

    >>> predict(Game(moves="e4 d5"), rating=1300).moves[0].move.san
    'exd5'
    """
    read_integer(rating, 0, LIMITS.max_rating, "rating")
    rating = min(max(rating, _LOWEST_RATING), _HIGHEST_RATING)
    game = without_ending(game)
    board, local = record_of(game).board.copy(), language_of(game).move
    moves = movegen.legal_moves(board)
    logits, _ = consult_policy(game, moves, rating)
    predicted = [
        PredictedMove(local(notation.describe(board, move)), probability)
        for move, probability in zip(moves, _softmax(logits), strict=True)
    ]
    predicted.sort(key=lambda each: (-each.probability, each.move.uci))
    return Prediction(rating, tuple(predicted))


def _softmax(logits: list[int]) -> list[float]:
    """To four significant digits, so that no move is ever called impossible."""
    highest = max(logits)
    weights = [math.exp((logit - highest) / shape.ONE) for logit in logits]
    total = sum(weights)
    return [float(f"{weight / total:.4g}") for weight in weights]
