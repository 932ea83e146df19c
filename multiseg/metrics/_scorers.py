"""The metrics as scikit-learn scorers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from multiseg.common import check_choice
from multiseg.metrics._summaries import score_documents, score_sets

_LOSSES = ("pk", "window_diff")
_ON_SETS = ("alignment_f1", "b_cubed_f1")
_NAMES = (*_LOSSES, "boundary_f1", "boundary_similarity", *_ON_SETS)


@dataclass(frozen=True)
class _Scorer:
    name: str

    def __call__(self, estimator: Any, X: Any, y: Any) -> float:
        found = estimator.predict(X)
        # A sample is a document with integer labels, or a set that holds one array a document.
        if any(np.asarray(sample).dtype == object for sample in found):
            scores = score_sets(y, found)
        elif self.name in _ON_SETS:
            scores = score_sets([y], [found])
        else:
            scores = score_documents(y, found)
        return -scores[self.name] if self.name in _LOSSES else scores[self.name]


def scorer(name: str) -> Callable[..., float]:
    """A scorer for `GridSearchCV`, `cross_val_score` and the like.

    It calls the estimator's `predict`. The samples may be documents, which then count as one
    set, or whole sets, as `PerSet` takes them.

    Parameters
    ----------
    name : {"pk", "window_diff", "boundary_f1", "boundary_similarity", "alignment_f1", \
"b_cubed_f1"}

    Returns
    -------
    callable
        Takes ``(estimator, X, y)``. Higher is better, so Pk and WindowDiff are negated.
    """
    check_choice("name", name, _NAMES)
    return _Scorer(name)
