"""Make reference segmentations: by joining articles, or from several annotators' boundaries."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.common import check_number
from multiseg.metrics._boundaries import pk
from multiseg.metrics._labels import SetLabels, as_labels, cuts_of
from multiseg.text import check_documents


def join_documents(documents: Iterable[Any]) -> tuple[list[str], NDArray[np.int64]]:
    """Join articles into a pseudo-document whose true segments are the articles.

    Parameters
    ----------
    documents : sequence of documents
        In any form that the estimators take.

    Returns
    -------
    units : list of str
    labels : ndarray of shape (n_units,)
        The index of the article that each unit comes from.
    """
    articles = check_documents(documents)
    units = [unit for article in articles for unit in article.units]
    return units, np.repeat(np.arange(len(articles)), list(map(len, articles)))


def _marked_gaps(
    annotations: SetLabels, importance: Iterable[ArrayLike] | None, min_importance: float
) -> tuple[NDArray[np.bool_], int]:
    """Each annotator's cuts that matter enough, one row an annotator; and the number of units."""
    check_number("min_importance", min_importance)
    labels = [as_labels(annotation) for annotation in annotations]
    lengths = sorted(set(map(len, labels)))
    if len(lengths) != 1:
        raise ValueError(f"annotations must all label the same units, but have lengths {lengths}")
    marked = np.array([cuts_of(row) for row in labels])
    if importance is not None:
        ratings = [np.asarray(row, dtype=float) for row in importance]
        n_cuts = marked.sum(axis=1).tolist()
        if [row.shape for row in ratings] != [(n,) for n in n_cuts]:
            raise ValueError(
                f"importance must hold one rating for each cut of each annotator: {n_cuts} ratings"
            )
        marked[marked.copy()] = np.concatenate(ratings) >= min_importance
    return marked, lengths[0]


def _labels_from_cuts(cuts: NDArray[np.bool_], n_units: int) -> NDArray[np.int64]:
    return np.append(0, np.cumsum(cuts))[:n_units]


def merge_annotations(
    annotations: SetLabels,
    *,
    window: int = 3,
    min_votes: int | None = None,
    importance: Iterable[ArrayLike] | None = None,
    min_importance: float = 3,
) -> NDArray[np.int64]:
    """Merge several annotators' segmentations of a document, as Ambwani and Davis do.

    Where enough annotators cut within one window, the result has one cut, at the gap that most
    of them chose, or the earliest of those. Windows with more annotators go first, and each
    annotator's cut counts once.

    Parameters
    ----------
    annotations : sequence of array-like of shape (n_units,)
        Each annotator's labels.
    window : int, default=3
        How many gaps a window spans.
    min_votes : int, optional
        How many annotators must cut in it. By default, more than half.
    importance : sequence of array-like, optional
        For each annotator, a rating of each of their cuts, in order. With it, only the major
        cuts are merged.
    min_importance : float, default=3
        The least rating of a major cut.

    Returns
    -------
    ndarray of shape (n_units,)
        Labels 0, 1, ...
    """
    marked, n_units = _marked_gaps(annotations, importance, min_importance)
    check_number("window", window, integer=True, at_least=1)
    check_number(
        "min_votes", min_votes, integer=True, at_least=1, at_most=len(marked), optional=True
    )
    merged = np.zeros(marked.shape[1], dtype=bool)
    for votes in range(len(marked), (min_votes or len(marked) // 2 + 1) - 1, -1):
        # Any window's cuts also lie in the window that starts at the first of them.
        for start in np.flatnonzero(marked.any(axis=0)).tolist():
            inside = marked[:, start : start + window]
            if inside.any(axis=1).sum() >= votes:
                merged[start + inside.sum(axis=0).argmax()] = True
                inside[:] = False
    return _labels_from_cuts(merged, n_units)


def pairwise_pk(
    annotations: SetLabels,
    *,
    importance: Iterable[ArrayLike] | None = None,
    min_importance: float = 3,
) -> NDArray[np.float64]:
    """How far several annotators of a document disagree.

    Parameters
    ----------
    annotations, importance, min_importance
        As for `merge_annotations`.

    Returns
    -------
    ndarray of shape (n_annotators, n_annotators)
        Entry ``[i, j]`` is the Pk of annotator `j`, with annotator `i` as the truth.
    """
    marked, n_units = _marked_gaps(annotations, importance, min_importance)
    labels = [_labels_from_cuts(cuts, n_units) for cuts in marked]
    return np.array([[pk(true, found) for found in labels] for true in labels])
