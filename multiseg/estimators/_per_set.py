"""Treat whole sets of documents as scikit-learn's samples."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.base import MetaEstimatorMixin, clone
from sklearn.utils.validation import check_is_fitted

from multiseg.common import check_n_jobs
from multiseg.estimators._base import TextEstimator, object_array
from multiseg.metrics import score_sets
from multiseg.results import Segmentation
from multiseg.text import Document

_MOST_FOLDS = 3


def _check_sets(X: Any) -> list[Any]:
    def is_sequence(value: Any) -> bool:
        is_single = isinstance(value, str | bytes | Document | Mapping | Set)
        is_table = hasattr(value, "columns") or hasattr(value, "tocsr")
        return isinstance(value, Iterable) and not is_single and not is_table

    sets = list(X) if is_sequence(X) else []
    if not sets or not all(map(is_sequence, sets)):
        raise ValueError(
            "X must be a sequence of one or more sets of documents, as in "
            "[[text_1, text_2], [text_3, text_4]]; for a table, pass "
            "X.groupby('set_column')['text_column'].agg(list)"
        )
    return [list(documents) for documents in sets]


def _labels(model: Any, documents: list[Any]) -> NDArray[np.object_]:
    return model.fit_predict(documents)


def _fitted_with_labels(model: Any, documents: list[Any]) -> tuple[Any, NDArray[np.object_]]:
    return model, model.fit_predict(documents)


def _segmentations(model: Any, documents: list[Any]) -> list[Segmentation]:
    while hasattr(model, "steps"):
        for _, step in model.steps[:-1]:
            if step not in (None, "passthrough"):
                documents = step.fit_transform(documents)
        model = model[-1]
    # A joint fit's own result is better than placing the documents again, one by one.
    return getattr(model.fit(documents), "segmentations_", None) or model.segment(documents)


def _held_out_scores(model: Any, documents: list[Any]) -> list[float]:
    """A score on the fitted documents themselves would always favour more topics."""
    n_folds = min(len(documents), _MOST_FOLDS) if len(documents) > 1 else 0
    scores = []
    for fold in range(n_folds):
        others = [document for i, document in enumerate(documents) if i % n_folds != fold]
        scores.append(clone(model).fit(others).score(documents[fold::n_folds]))
    return scores


class PerSet(MetaEstimatorMixin, TextEstimator):
    """Fit a copy of an estimator to each set of related documents.

    Topics belong to one set, so nothing carries over from one to another: `predict` fits each
    new set too. A cross-validation over sets therefore compares parameters, such as
    ``estimator__segment_length``.

    Parameters
    ----------
    estimator : estimator
        A `MultiSegmenter`, a baseline, or a `Pipeline` that ends in one.
    n_jobs : int, optional
        How many sets to work on at once; -1 uses every core. The result does not depend on it.

    Attributes
    ----------
    estimators_ : list
        The fitted copy for each training set.
    labels_ : ndarray of shape (n_sets,)
        For each training set, one integer array a document.
    """

    def __init__(self, estimator: Any, *, n_jobs: int | None = None) -> None:
        self.estimator = estimator
        self.n_jobs = n_jobs

    def _run(self, work: Callable[[Any, list[Any]], Any], X: Any) -> list[Any]:
        check_n_jobs(self.n_jobs)
        if isinstance(self.estimator, type) or not hasattr(self.estimator, "fit_predict"):
            raise ValueError(
                "estimator must be a segmenter, as in PerSet(MultiSegmenter()), "
                f"not {self.estimator!r}"
            )
        tasks = (delayed(work)(clone(self.estimator), documents) for documents in _check_sets(X))
        return Parallel(self.n_jobs, prefer="threads")(tasks)

    def fit(self, X: Any, y: object = None) -> Self:
        """Fit each set.

        Parameters
        ----------
        X : sequence of sequences of documents
        y : ignored

        Returns
        -------
        self
        """
        estimators, labels = zip(*self._run(_fitted_with_labels, X), strict=True)
        self.estimators_, self.labels_ = list(estimators), object_array(labels)
        return self

    def fit_predict(self, X: Any, y: object = None) -> NDArray[np.object_]:
        """Fit, and return `labels_`."""
        return self.fit(X).labels_

    def predict(self, X: Any) -> NDArray[np.object_]:
        """Label the documents of each set, by a fit to that set.

        Returns
        -------
        ndarray of shape (n_sets,)
            For each set, one integer array a document.
        """
        check_is_fitted(self)
        return object_array(self._run(_labels, X))

    def segment(self, X: Any) -> list[list[Segmentation]]:
        """Like `predict`, but return a `Segmentation` for each document of each set."""
        check_is_fitted(self)
        return self._run(_segmentations, X)

    def score(self, X: Any, y: Any = None) -> float:
        """Judge the estimator's parameters on some sets. Higher is better.

        Parameters
        ----------
        X : sequence of sequences of documents
        y : sequence, optional
            For each set, the true labels of each document.

        Returns
        -------
        float
            With `y`, the B-cubed F1 of `predict`. Without it, each set is divided into up to
            three folds of documents, and each fold is given the estimator's own `score` after a
            fit to the others. The result is the mean over sets that have several documents.
        """
        check_is_fitted(self)
        if y is not None:
            return score_sets(y, self.predict(X))["b_cubed_f1"]
        if not hasattr(self.estimator, "score"):
            raise ValueError(f"{self.estimator!r} has no score of its own; pass the labels as y")
        means = [np.mean(scores) for scores in self._run(_held_out_scores, X) if scores]
        if not means:
            raise ValueError("Without y, a score needs a set of at least two documents")
        return float(np.mean(means))
