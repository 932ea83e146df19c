"""Fit the two models of a set's grain: the number of segments, and where they begin."""

from collections.abc import Sequence

import numpy as np

from multiseg.models import Network
from multiseg.sampler.default._grain import count_features, cut_features, n_stretches
from training._logistic import fit_logistic
from training.set_tasks import Task

# There are many documents but few kinds of them, so both models are held back hard. These were
# best on corpora that were left out, where more hidden units did worse.
_COUNT_PENALTY, _CUTS_PENALTY, _N_HIDDEN = 0.02, 0.003, 6


def fit_count(tasks: Sequence[Task]) -> Network:
    """A ridge regression of the logarithm of each document's segments."""
    rows = [
        (
            count_features(own.survey),
            np.log(own.n_segments / n_stretches(own.survey)),
            np.full(len(own.n_segments), task.weight / len(task.sets) / len(own.n_segments)),
        )
        for task in tasks
        for own in task.sets
    ]
    features, targets, weights = map(np.concatenate, zip(*rows, strict=True))
    weights /= weights.sum()
    mean = weights @ features
    weighted = (features - mean).T * weights
    covariance = weighted @ (features - mean)
    ridge = _COUNT_PENALTY * np.diag(covariance.diagonal() + 1e-3)
    slopes = np.linalg.solve(covariance + ridge, weighted @ targets)
    intercept = weights @ targets - mean @ slopes
    return Network(np.zeros((len(slopes) + 1, 0)), np.append(slopes, intercept))


def fit_cuts(tasks: Sequence[Task]) -> Network:
    """It is told each document's true number, and so learns only where the cuts lie."""
    rows = []
    for task in tasks:
        features, opens = [], []
        for own in task.sets:
            is_gap = np.diff(own.survey.evidence.unit_documents, prepend=-1) == 0
            features.append(cut_features(own.survey, own.n_segments)[is_gap].astype(np.float32))
            opens.append(own.opens[is_gap])
        truth = np.concatenate(opens)
        # Halfway between counting every gap of a task alike, and every cut.
        weight = task.weight / np.sqrt(len(truth) * truth.sum() + 1)
        rows.append((np.vstack(features), truth, np.full(len(truth), weight)))
    joined = map(np.concatenate, zip(*rows, strict=True))
    return Network(*fit_logistic(*joined, n_hidden=_N_HIDDEN, penalty=_CUTS_PENALTY))
