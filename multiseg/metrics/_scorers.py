"""The metrics as scikit-learn scorers."""

from collections.abc import Callable
from typing import Any

import numpy as np

from multiseg._validation import check_choice
from multiseg.metrics._summaries import score_documents, score_sets

_LOSSES = ("pk", "window_diff")
_ON_SETS = ("alignment_f1", "b_cubed_f1")
_NAMES = (*_LOSSES, "boundary_f1", "boundary_similarity", *_ON_SETS)


def _score(y_true: Any, y_pred: Any, *, name: str) -> float:
    # A sample is a document with integer labels, or a set that holds one array a document.
    if not any(np.asarray(sample).dtype == object for sample in y_pred):
        if name not in _ON_SETS:
            return score_documents(y_true, y_pred)[name]
        y_true, y_pred = [y_true], [y_pred]
    return score_sets(y_true, y_pred)[name]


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
    from sklearn.metrics import make_scorer

    return make_scorer(_score, greater_is_better=name not in _LOSSES, name=name)
