"""The usual scores of a whole corpus, in one call."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

import numpy as np

from multiseg.metrics._alignment import (
    LOCAL,
    b_cubed,
    best_matches,
    hide_found_local,
    hide_true_local,
    set_pair,
)
from multiseg.metrics._boundaries import (
    boundary_scores,
    boundary_similarity,
    pk,
    segment_ratio,
    window_diff,
)
from multiseg.metrics._labels import SetLabels, count_segments, label_pair, paired, with_f1


def score_documents(
    y_true: SetLabels, y_pred: SetLabels, *, tolerance: int | None = None
) -> dict[str, float]:
    """Score the cuts of several documents.

    Parameters
    ----------
    y_true, y_pred : sequence of array-like
        The labels of each document.
    tolerance : int, optional
        How many units a found cut may lie from a true one, for the four ``boundary_`` scores. By
        default that is 0 for `boundary_scores`, and 1 for `boundary_similarity`.

    Returns
    -------
    dict
        The means over documents of ``pk``, ``window_diff``, ``boundary_precision``,
        ``boundary_recall``, ``boundary_f1`` and ``boundary_similarity``; and ``segment_ratio``,
        which is all the segments found over all the true ones.
    """
    pairs = [label_pair(*pair) for pair in paired(y_true, y_pred, "documents")]
    given: dict[str, Any] = {} if tolerance is None else {"tolerance": tolerance}
    precision, recall, f1 = np.mean([boundary_scores(*p, **given) for p in pairs], axis=0).tolist()
    n_true, n_found = (sum(map(count_segments, side)) for side in zip(*pairs, strict=True))
    return {
        "pk": float(np.mean([pk(*pair) for pair in pairs])),
        "window_diff": float(np.mean([window_diff(*pair) for pair in pairs])),
        "boundary_precision": precision,
        "boundary_recall": recall,
        "boundary_f1": f1,
        "boundary_similarity": float(np.mean([boundary_similarity(*p, **given) for p in pairs])),
        "segment_ratio": n_found / n_true if n_true else 1.0,
    }


def score_sets(
    y_true: Iterable[SetLabels],
    y_pred: Iterable[SetLabels],
    *,
    all_shared: bool = False,
    tolerance: int | None = None,
) -> dict[str, float]:
    """Score the topics and the cuts of several sets of related documents.

    Parameters
    ----------
    y_true, y_pred : sequence of sequences of array-like
        For each set, the labels of each document.
    all_shared : bool, default=False
        As for `alignment_scores`.
    tolerance : int, optional
        As for `score_documents`.

    Returns
    -------
    dict
        ``alignment_precision``, ``alignment_recall`` and ``alignment_f1``, and the same three for
        ``b_cubed``: precision and recall are means over sets, and F1 is their harmonic mean.
        ``paper_pk``, ``paper_window_diff`` and ``paper_segment_ratio`` follow Jeong and Titov:
        they are means over documents, with adjacent local segments as one and the window of
        ``pk(..., n_topics=...)``. The scores of `score_documents` follow.
    """
    sets = [set_pair(*pair) for pair in paired(y_true, y_pred, "sets")]
    matches, as_in_paper = [], []
    for true, found in sets:
        true, found = hide_true_local(true), found if all_shared else hide_found_local(found)
        matches.append(best_matches(true, found))
        n_topics = max(len(set(chain(*true)) - {LOCAL}), 1)
        as_in_paper += [
            (pk(a, b, n_topics=n_topics), window_diff(a, b, n_topics=n_topics), segment_ratio(a, b))
            for a, b in zip(true, found, strict=True)
        ]
    scores: dict[str, float] = {}
    for name, rows in (("alignment", matches), ("b_cubed", [b_cubed(*pair) for pair in sets])):
        mean = with_f1(*np.mean(rows, axis=0)[:2])
        scores |= {f"{name}_{field}": value for field, value in mean._asdict().items()}
    names = ("paper_pk", "paper_window_diff", "paper_segment_ratio")
    scores |= zip(names, np.mean(as_in_paper, axis=0).tolist(), strict=True)
    documents = (chain(*side) for side in zip(*sets, strict=True))
    return scores | score_documents(*documents, tolerance=tolerance)
