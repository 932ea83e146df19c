"""Fit the chance that a cut is right, on what networks make of genres that they never saw."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from multiseg.scorers._confidence import confidence_features
from multiseg.spans import LeastRisk, Scores


class Verdicts(NamedTuple):
    """The features of one document's cuts, and whether each is right."""

    features: NDArray[np.float64]
    is_right: NDArray[np.bool_]


def is_right(cuts: NDArray[np.int64], bounds: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Whether a true cut lies within half the mean true length of a segment."""
    window = max(2, round(bounds[-1] / (len(bounds) - 1) / 2))
    return (np.abs(cuts[:, None] - bounds[1:-1]) <= window).any(axis=1)


def verdicts_on(scores: Scores, bounds: NDArray[np.int64]) -> list[Verdicts]:
    """The model's own cuts, and the more doubtful ones that a high count forces."""
    counts = None, min(len(bounds) + 1, int(bounds[-1]))
    found = filter(None, (LeastRisk().decode(scores, count=count) for count in counts))
    own, forced = (
        Verdicts(confidence_features(p, cuts), is_right(cuts, bounds)) for cuts, p in found
    )
    return [own, own, own, forced]


def fit_confidence(verdicts: Iterable[Verdicts]) -> NDArray[np.float32]:
    features, answers = zip(*verdicts, strict=True)
    weights = np.concatenate([np.full(len(own), (len(own) + 1) ** -0.5) for own in answers])
    model = LogisticRegression(fit_intercept=False, max_iter=500)
    return model.fit(np.vstack(features), np.concatenate(answers), weights).coef_[0].astype("f4")
