"""Scores for which units of a set of documents are given the same topic."""

from collections import Counter
from collections.abc import Hashable
from itertools import chain

from multiseg.metrics._labels import PrecisionRecall, SetLabels, label_pair, paired, with_f1

LOCAL_PREFIX = "local:"
# Stands for every local label, once they are hidden.
LOCAL = object()

Topics = list[list[Hashable]]


def set_pair(y_true: SetLabels, y_pred: SetLabels) -> tuple[Topics, Topics]:
    pairs = [label_pair(*pair) for pair in paired(y_true, y_pred, "documents")]
    return [true.tolist() for true, _ in pairs], [found.tolist() for _, found in pairs]


def _holders(documents: Topics) -> Counter[Hashable]:
    return Counter(label for labels in documents for label in set(labels))


def _hide(documents: Topics, local: set[Hashable]) -> Topics:
    return [[LOCAL if label in local else label for label in labels] for labels in documents]


def hide_true_local(documents: Topics) -> Topics:
    """Names say for themselves whether they are local; a number is if one document holds it."""
    local = {
        label
        for label, n_holders in _holders(documents).items()
        if (label.startswith(LOCAL_PREFIX) if isinstance(label, str) else n_holders == 1)
    }
    return _hide(documents, local)


def hide_found_local(documents: Topics) -> Topics:
    return _hide(documents, {label for label, n in _holders(documents).items() if n == 1})


def best_matches(true: Topics, found: Topics) -> PrecisionRecall:
    """`alignment_scores`, for labels whose local topics are already hidden."""
    true_sizes, found_sizes = Counter(chain(*true)), Counter(chain(*found))
    n_topics = len(true_sizes.keys() - {LOCAL})
    if not n_topics:
        is_right = found_sizes.keys() <= {LOCAL}
        return with_f1(is_right, is_right)
    best: dict[Hashable, tuple[int, Hashable]] = {}
    overlaps = Counter(zip(chain(*true), chain(*found), strict=True))
    for (topic, match), overlap in overlaps.items():
        if LOCAL not in (topic, match) and overlap > best.get(topic, (0,))[0]:
            best[topic] = overlap, match
    precision = sum(overlap / found_sizes[match] for overlap, match in best.values())
    recall = sum(overlap / true_sizes[topic] for topic, (overlap, _) in best.items())
    return with_f1(precision / n_topics, recall / n_topics)


def alignment_scores(
    y_true: SetLabels, y_pred: SetLabels, *, all_shared: bool = False
) -> PrecisionRecall:
    """Jeong and Titov's precision, recall and F1 of the shared topics in one set.

    Each true shared topic is matched with the found shared topic that overlaps it most, counted
    in units. Precision and recall are averaged over the true topics, so a spurious topic costs
    nothing here; `b_cubed` does count it.

    Parameters
    ----------
    y_true : sequence of array-like
        The labels of each document. A string label is local if it starts with ``"local:"``, and
        any other label is local if only one document holds it.
    y_pred : sequence of array-like
        A found topic is local if only one document holds it.
    all_shared : bool, default=False
        Count every found topic as shared, as the paper does for its baselines.

    Returns
    -------
    precision, recall, f1 : float
        With no true shared topic, all are 1 if none was found, and otherwise 0.
    """
    true, found = set_pair(y_true, y_pred)
    return best_matches(hide_true_local(true), found if all_shared else hide_found_local(found))


def b_cubed(y_true: SetLabels, y_pred: SetLabels) -> PrecisionRecall:
    """B-cubed precision, recall and F1, over all the units of one set.

    Parameters
    ----------
    y_true, y_pred : sequence of array-like
        The labels of each document. Equal labels mean the same topic, across documents too.

    Returns
    -------
    precision, recall, f1 : float
    """
    true, found = (list(chain(*documents)) for documents in set_pair(y_true, y_pred))
    if not true:
        return with_f1(1, 1)
    true_sizes, found_sizes = Counter(true), Counter(found)
    overlaps = Counter(zip(true, found, strict=True)).items()
    precision = sum(n**2 / found_sizes[topic] for (_, topic), n in overlaps)
    recall = sum(n**2 / true_sizes[topic] for (topic, _), n in overlaps)
    return with_f1(precision / len(true), recall / len(true))
