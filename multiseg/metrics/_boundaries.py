"""Scores for where one document is cut, whatever its segments are called."""

import numpy as np
from numpy.typing import NDArray

from multiseg.common import check_number
from multiseg.metrics._labels import (
    Labels,
    PrecisionRecall,
    count_segments,
    cuts_of,
    label_pair,
    with_f1,
)


def _cuts_in_windows(
    y_true: Labels, y_pred: Labels, window: int | None, n_topics: int | None
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The number of true and of found cuts between each pair of units a window apart."""
    check_number("window", window, integer=True, at_least=1, optional=True)
    check_number("n_topics", n_topics, integer=True, at_least=1, optional=True)
    if window is not None and n_topics is not None:
        raise ValueError("window and n_topics both set the window; pass only one")
    true, found = label_pair(y_true, y_pred)
    before = np.zeros((2, len(true)), dtype=np.int64)
    before[:, 1:] = np.cumsum([cuts_of(true), cuts_of(found)], axis=1)
    if n_topics is not None:
        window = len(true) // (2 * n_topics)
    elif window is None:
        window = max(2, round(len(true) / (before[0].max(initial=0) + 1) / 2))
    inside = before[:, window:] - before[:, : max(len(true) - window, 0)]
    return inside[0], inside[1]


def pk(
    y_true: Labels, y_pred: Labels, *, window: int | None = None, n_topics: int | None = None
) -> float:
    """Pk: how often two units a window apart are wrongly put together or wrongly parted.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_units,)
        One document's labels. A segment is a run of one label.
    window : int, optional
        By default, half the mean true segment length, rounded, and at least 2.
    n_topics : int, optional
        Use Jeong and Titov's window, ``n_units // (2 * n_topics)``, where this is the number of
        true shared topics in the document's set. That window can be 0, and then scores 0.

    Returns
    -------
    float
        From 0 (best) to 1. A document that is no longer than the window scores 0.

    Examples
    --------
    >>> round(pk("aaaaaabbbcccc", "aaaabbbbccccc"), 3)
    0.545
    """
    true, found = _cuts_in_windows(y_true, y_pred, window, n_topics)
    return float(np.mean((true > 0) != (found > 0))) if len(true) else 0.0


def window_diff(
    y_true: Labels,
    y_pred: Labels,
    *,
    window: int | None = None,
    n_topics: int | None = None,
    weighted: bool = False,
) -> float:
    """WindowDiff: how often a window holds the wrong number of cuts.

    Parameters
    ----------
    y_true, y_pred, window, n_topics
        As for `pk`.
    weighted : bool, default=False
        Charge each window the difference between the two numbers of cuts, as Ambwani and Davis
        do. The score can then exceed 1.

    Returns
    -------
    float
        From 0 (best) to 1.
    """
    true, found = _cuts_in_windows(y_true, y_pred, window, n_topics)
    errors = np.abs(true - found) if weighted else true != found
    return float(np.mean(errors)) if len(true) else 0.0


def boundary_scores(y_true: Labels, y_pred: Labels, *, tolerance: int = 0) -> PrecisionRecall:
    """Precision, recall and F1 of the cuts.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_units,)
    tolerance : int, default=0
        How many units a found cut may lie from a true one. Each cut is matched at most once.

    Returns
    -------
    precision, recall, f1 : float
        All are 1 where neither side has a cut, and 0 where only one side has any.
    """
    check_number("tolerance", tolerance, integer=True, at_least=0)
    true, found = (np.flatnonzero(cuts_of(y)).tolist() for y in label_pair(y_true, y_pred))
    if not true or not found:
        return with_f1(true == found, true == found)
    # On a line, pairing the earliest cuts that are close enough gives the most pairs.
    i = j = matches = 0
    while i < len(true) and j < len(found):
        if abs(true[i] - found[j]) <= tolerance:
            i, j, matches = i + 1, j + 1, matches + 1
        elif true[i] < found[j]:
            i += 1
        else:
            j += 1
    return with_f1(matches / len(found), matches / len(true))


def boundary_similarity(y_true: Labels, y_pred: Labels, *, tolerance: int = 1) -> float:
    """Fournier's boundary similarity, which gives a near miss partial credit.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_units,)
    tolerance : int, default=1
        The longest near miss, in units. One of `d` units costs ``d / (tolerance + 1)`` of a full
        miss. This is Fournier's ``n_t`` less 1.

    Returns
    -------
    float
        From 0 to 1 (best).
    """
    check_number("tolerance", tolerance, integer=True, at_least=0)
    true, found = map(cuts_of, label_pair(y_true, y_pred))
    n_pairs = int((true & found).sum())
    credit = float(n_pairs)
    unmatched = true.astype(np.int8) - found
    for distance in range(1, min(tolerance + 1, len(unmatched))):
        for gap in np.flatnonzero(unmatched[:-distance] * unmatched[distance:] < 0).tolist():
            if unmatched[gap]:
                unmatched[gap] = unmatched[gap + distance] = 0
                n_pairs += 1
                credit += 1 - distance / (tolerance + 1)
    total = n_pairs + int(np.count_nonzero(unmatched))
    return credit / total if total else 1.0


def segment_ratio(y_true: Labels, y_pred: Labels) -> float:
    """The number of segments found, over the true number.

    Parameters
    ----------
    y_true, y_pred : array-like of shape (n_units,)

    Returns
    -------
    float
        1 is best, and is the score of an empty document.
    """
    true, found = map(count_segments, label_pair(y_true, y_pred))
    return found / true if true else 1.0
