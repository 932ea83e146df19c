"""Fit the model of the number of segments, on what networks make of genres that they never saw."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from multiseg.scorers import Network
from multiseg.scorers._count import MOST_BONUS, count_bonus, count_features
from training.network import Case

_BONUSES = np.linspace(-MOST_BONUS, MOST_BONUS, 5)


class Trial(NamedTuple):
    """A network on one document: the log of its count under each bonus, and of the true one."""

    genre: str
    features: NDArray[np.float64]
    log_counts: NDArray[np.float64]
    log_truth: float


def trials_of(network: Network, cases: Sequence[Case], n_trials: int) -> list[Trial]:
    shares = np.array([case.share for case in cases])
    trials = []
    for index in np.random.default_rng(0).choice(len(cases), n_trials, p=shares / shares.sum()):
        case = cases[index]
        chances = case.likelihood.chances(*network(case.gaps, case.profile), _BONUSES)
        features = count_features(chances[len(chances) // 2], case.likelihood.n_terms)
        truth = np.log(len(case.likelihood.bounds) - 1)
        trials.append(Trial(case.genre, features, np.log1p(np.sum(chances, axis=1)), truth))
    return trials


def fit_count(trials: Sequence[Trial]) -> NDArray[np.float32]:
    """The weights with the least squared error in the log of the count."""
    _, features, log_counts, truths = map(np.array, zip(*trials, strict=True))

    def error(weights: NDArray[np.float64]) -> float:
        distances = (
            np.abs(count_bonus(features, weights)[:, None] - _BONUSES) / np.diff(_BONUSES)[0]
        )
        found = (np.maximum(1 - distances, 0) * log_counts).sum(axis=1)
        return np.mean((found - truths) ** 2) + 1e-3 * weights @ weights

    return minimize(error, np.zeros(features.shape[1])).x.astype(np.float32)
