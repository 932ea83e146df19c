"""Fit the two models of a set's grain: the number of segments, and where they begin."""

from collections.abc import Sequence

import numpy as np
from numpy.random import default_rng

from multiseg.models import Network, affine
from multiseg.sampler.default._grain import (
    N_OWN_FEATURES,
    count_features,
    cut_features,
    n_stretches,
)
from training._logistic import fit_logistic
from training.set_tasks import Task

# There are many documents but few kinds of them, so both models are held back hard. These were
# chosen on corpora that were left out, where a wider network for the cuts did worse.
_COUNT_PENALTY, _LAYER_PENALTY, _N_RANDOM_UNITS, _UNIT_SPREAD = 0.02, 0.03, 128, 2.0
_CUTS_PENALTY, _N_HIDDEN = 0.003, 6
# More gaps of one task add time, and nothing else.
_MOST_GAPS = 2500


class CountFitter:
    """Ridge regressions of the logarithm of each document's segments.

    The hidden layer is random and reads the set's features. It lets a set take after the labelled
    sets that are like it, and leaves the others to the linear part.
    """

    def __init__(self, tasks: Sequence[Task]) -> None:
        rows = [
            (
                count_features(own.survey),
                np.log(own.n_segments / n_stretches(own.survey)),
                np.full(len(own.n_segments), task.weight / len(task.sets) / len(own.n_segments)),
                np.full(len(own.n_segments), task.genre),
            )
            for task in tasks
            for own in task.sets
        ]
        features, self._targets, self._weights, self._genres = map(
            np.concatenate, zip(*rows, strict=True)
        )
        mean, scale, random = features.mean(axis=0), features.std(axis=0) + 0.02, default_rng(0)
        slopes = random.normal(size=(len(mean), _N_RANDOM_UNITS)) / scale[:, None]
        slopes[:N_OWN_FEATURES] = 0
        slopes *= _UNIT_SPREAD / np.sqrt(len(mean) - N_OWN_FEATURES)
        offsets = random.normal(0, _UNIT_SPREAD, _N_RANDOM_UNITS)
        self._hidden = np.vstack([slopes, offsets - mean @ slopes])
        layer = np.tanh(affine(features, self._hidden))
        self._inputs = np.column_stack([features, layer, np.ones(len(layer))])
        self._ridge = np.diag([*(_COUNT_PENALTY * scale**2), *[_LAYER_PENALTY] * len(offsets), 0])

    def fit(self, without_genre: str | None = None) -> Network:
        weights = self._weights * (self._genres != without_genre)
        weighted = self._inputs.T * (weights / weights.sum())
        output = np.linalg.solve(weighted @ self._inputs + self._ridge, weighted @ self._targets)
        return Network(self._hidden, output)


def fit_cuts(tasks: Sequence[Task]) -> Network:
    """It is told each document's true number, and so learns only where the cuts lie."""
    rows = []
    for task in tasks:
        features, opens = [], []
        for own in task.sets:
            is_gap = np.diff(own.survey.evidence.unit_documents, prepend=-1) == 0
            features.append(cut_features(own.survey, own.n_segments)[is_gap].astype(np.float32))
            opens.append(own.opens[is_gap])
        kept = default_rng(0).permutation(sum(map(len, opens)))[:_MOST_GAPS]
        truth = np.concatenate(opens)[kept]
        # Halfway between counting every gap of a task alike, and every cut.
        weight = task.weight / np.sqrt(len(truth) * truth.sum() + 1)
        rows.append((np.vstack(features)[kept], truth, np.full(len(truth), weight)))
    joined = map(np.concatenate, zip(*rows, strict=True))
    return Network(*fit_logistic(*joined, n_hidden=_N_HIDDEN, penalty=_CUTS_PENALTY))
