"""The metrics as scikit-learn scorers."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from multiseg.common import check_choice, check_number
from multiseg.metrics._summaries import score_documents, score_sets

_LOSSES = ("pk", "window_diff")
_ON_SETS = ("alignment_f1", "b_cubed_f1")
_TOLERANT = ("boundary_f1", "boundary_similarity")
_NAMES = (*_LOSSES, *_TOLERANT, *_ON_SETS)


@dataclass(frozen=True)
class _Scorer:
    name: str
    tolerance: int | None = None

    def __call__(self, estimator: Any, X: Any, y: Any) -> float:
        found = estimator.predict(X)
        # A sample is a document with integer labels, or a set that holds one array a document.
        if any(np.asarray(sample).dtype == object for sample in found):
            scores = score_sets(y, found, tolerance=self.tolerance)
        elif self.name in _ON_SETS:
            scores = score_sets([y], [found])
        else:
            scores = score_documents(y, found, tolerance=self.tolerance)
        return -scores[self.name] if self.name in _LOSSES else scores[self.name]


def scorer(name: str, *, tolerance: int | None = None) -> Callable[..., float]:
    """A scorer for `GridSearchCV`, `cross_val_score` and the like.

    It calls the estimator's `predict`. The samples may be documents, which then count as one
    set, or whole sets, as `PerSet` takes them.

    Parameters
    ----------
    name : {"pk", "window_diff", "boundary_f1", "boundary_similarity", "alignment_f1", \
"b_cubed_f1"}
    tolerance : int, optional
        For the two ``boundary_`` scores: how many units a found cut may lie from a true one.

    Returns
    -------
    callable
        Takes ``(estimator, X, y)``. Higher is better, so Pk and WindowDiff are negated.
    """
    check_choice("name", name, _NAMES)
    check_number("tolerance", tolerance, integer=True, at_least=0, optional=True)
    if tolerance is not None and name not in _TOLERANT:
        raise ValueError(f"{name} takes no tolerance; {' and '.join(_TOLERANT)} do")
    return _Scorer(name, tolerance)
