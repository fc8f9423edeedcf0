"""Elo from game results. A result is the first player's mean score over a pair of games."""

import math
from collections.abc import Mapping, Sequence
from statistics import fmean, pvariance
from typing import NamedTuple

import numpy as np

_ELO_PER_LOGIT = 400 / math.log(10)
_SIGMAS_FOR_95_PERCENT = 1.96
# The sequential test is wrong one time in twenty, either way.
DECISIVE_LOG_LIKELIHOOD = math.log(0.95 / 0.05)


class Estimate(NamedTuple):
    elo: float
    margin: float  # 95%

    def __str__(self) -> str:
        return f"{self.elo:.0f} ± {self.margin:.0f}"


def difference(pairs: Sequence[float]) -> Estimate:
    mean, variance = _moments(pairs)
    slope = _ELO_PER_LOGIT / (mean * (1 - mean))
    margin = _SIGMAS_FOR_95_PERCENT * slope * math.sqrt(variance / len(pairs))
    return Estimate(_ELO_PER_LOGIT * math.log(mean / (1 - mean)), margin)


def log_likelihood_ratio(pairs: Sequence[float], low_elo: float, high_elo: float) -> float:
    """How much likelier the results are at `high_elo` than at `low_elo`, by a normal model."""
    mean, variance = _moments(pairs)
    low, high = _expected(low_elo), _expected(high_elo)
    return len(pairs) * (high - low) * (2 * mean - low - high) / (2 * variance)


def fit(
    matches: Mapping[tuple[str, str], Sequence[float]], anchors: Mapping[str, float]
) -> dict[str, Estimate]:
    """The ratings that best explain all matches, each weighted by its precision.

    The margins take the anchors' ratings as exact.
    """
    names = sorted({name for match in matches for name in match} - anchors.keys())
    design, observed = [], []
    for (first, second), pairs in matches.items():
        elo, margin = difference(pairs)
        design.append([((name == first) - (name == second)) / margin for name in names])
        observed.append((elo - anchors.get(first, 0) + anchors.get(second, 0)) / margin)
    matrix = np.array(design)
    covariance = np.linalg.inv(matrix.T @ matrix)
    ratings = covariance @ matrix.T @ np.array(observed)
    return {
        name: Estimate(float(ratings[index]), math.sqrt(covariance[index, index]))
        for index, name in enumerate(names)
    }


def _moments(pairs: Sequence[float]) -> tuple[float, float]:
    """With one pair narrowly won and one narrowly lost added, so that a whitewash stays finite."""
    padded = [*pairs, 0.25, 0.75]
    return fmean(padded), pvariance(padded)


def _expected(elo: float) -> float:
    return 1 / (1 + math.exp(-elo / _ELO_PER_LOGIT))
