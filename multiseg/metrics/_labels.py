"""The forms that labels come in, and the values that every metric derives from them."""

from collections.abc import Iterable, Iterator, Mapping, Set
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.results import Segmentation

# One document's labels, and those of each document of a set.
Labels = Iterable[Any]
SetLabels = Iterable[Labels]


class PrecisionRecall(NamedTuple):
    """Precision, recall and their harmonic mean."""

    precision: float
    recall: float
    f1: float


def with_f1(precision: float, recall: float) -> PrecisionRecall:
    total = precision + recall
    f1 = 2 * precision * recall / total if total else 0.0
    return PrecisionRecall(float(precision), float(recall), float(f1))


def as_labels(labels: Labels) -> NDArray[Any]:
    """One document's labels as a 1-D array."""
    if isinstance(labels, Segmentation):
        return labels.labels
    if isinstance(labels, Mapping | Set) or not isinstance(labels, Iterable):
        raise ValueError(
            f"Expected a document's labels, one a unit, as in [0, 0, 1], not {labels!r:.40}"
        )
    if isinstance(labels, np.ndarray) and labels.dtype != object:
        array, is_flat = labels, labels.ndim == 1
    else:
        # An object array keeps 1 and "1" apart, and does not pad strings to the longest.
        array = np.fromiter(labels, dtype=object)
        kinds = set(map(type, array))
        is_flat = all(issubclass(k, str | bytes) or not issubclass(k, Iterable) for k in kinds)
    if not is_flat:
        raise ValueError(
            "Expected one document's labels, as in [0, 0, 1], not a sequence of sequences. "
            "For several documents, use score_documents or score_sets"
        )
    if np.any(array != array):
        raise ValueError("Labels must not be NaN; give every unit a label")
    return array


def label_pair(y_true: Labels, y_pred: Labels) -> tuple[NDArray[Any], NDArray[Any]]:
    true, found = as_labels(y_true), as_labels(y_pred)
    if len(true) != len(found):
        raise ValueError(
            f"y_true has {len(true)} labels and y_pred has {len(found)}; both need one a unit. "
            "Pass a labelled document to the model as a list of units, so that it keeps them"
        )
    return true, found


def cuts_of(labels: NDArray[Any]) -> NDArray[np.bool_]:
    """For each gap between units, whether a segment ends there."""
    return np.asarray(labels[1:] != labels[:-1], dtype=bool)


def count_segments(labels: Labels) -> int:
    array = as_labels(labels)
    return int(cuts_of(array).sum()) + 1 if len(array) else 0


def paired(y_true: Iterable[Any], y_pred: Iterable[Any], what: str) -> Iterator[tuple[Any, Any]]:
    """Pair the documents or sets of two sequences, which must be equally long and not empty."""
    true, found = list(y_true), list(y_pred)
    if len(true) != len(found) or not true:
        raise ValueError(
            f"y_true has {len(true)} {what} and y_pred has {len(found)}; "
            "both need the same number, and at least one"
        )
    return zip(true, found, strict=True)
