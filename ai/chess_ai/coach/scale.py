"""The one scale on which moves are judged: points of winning chances, as Lichess defines them."""

import math
import statistics
from collections.abc import Sequence

from chess_ai.coach.values import Verdict
from chess_ai.values import win_chance as win_chance

_LEAST_LOSS = {Verdict.BLUNDER: 15, Verdict.MISTAKE: 10, Verdict.INACCURACY: 5}
_ACCURACY_FACTOR, _ACCURACY_DECAY, _ACCURACY_OFFSET = 103.1668, 0.04354, 3.1669


def verdict_of(loss: float) -> Verdict:
    """For a move other than the best, which loses that many points."""
    return next((verdict for verdict, least in _LEAST_LOSS.items() if loss >= least), Verdict.GOOD)


def worst(*verdicts: Verdict) -> Verdict:
    return max(verdicts, key=list(Verdict).index)


def move_accuracy(loss: float) -> float:
    """
    >>> [round(move_accuracy(loss)) for loss in (0, 10, 100)]
    [100, 64, 0]
    """
    return max(_ACCURACY_FACTOR * math.exp(-_ACCURACY_DECAY * loss) - _ACCURACY_OFFSET, 0.0)


def side_accuracy(accuracies: Sequence[float]) -> float:
    """The harmonic mean keeps a few blunders from drowning in many easy moves."""
    harmonic = statistics.harmonic_mean([max(each, 1) for each in accuracies])
    return (statistics.fmean(accuracies) + harmonic) / 2
