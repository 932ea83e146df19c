"""A document's own headings and numbered clauses, as evidence. training/trust.py weighs it."""

import numpy as np
from numpy.typing import NDArray

from multiseg.text import MARKER, Document, Layout

# From the outermost in. A "guessed" heading is a line that only looks like one.
KINDS = ("main", "sub", "deeper", "guessed", "clause", "subclause")
_MAIN, _SUB, _DEEPER, _GUESSED, _CLAUSE, _SUBCLAUSE, _UNMARKED = range(7)
# Each kind has three features. The last two are for unmarked gaps, among main or guessed headings.
N_OUTLINE_FEATURES = 3 * len(KINDS) + 2
# Sizes are measured against a usual section and a usual chapter, in terms, within this log factor.
_USUAL_SIZES, _MOST_LOG_RATIO = np.array([100, 500]), 2.0


def _kinds(document: Document, layout: Layout) -> NDArray[np.int64]:
    levels, text = layout.heading_levels, document.text
    kinds = np.where(levels == 0, _GUESSED, _UNMARKED)
    if len(marked := np.sort(levels[levels > 0])):
        # The main level is the highest that comes twice, so that a title is not the only one.
        main = next(iter(marked[1:][np.diff(marked) == 0]), marked[-1])
        ranks = np.searchsorted(np.unique(marked[marked > main]), levels, side="right")
        kinds = np.where(levels > 0, np.minimum(ranks, _DEEPER), kinds)
    firsts, last = np.flatnonzero(layout.opens_block), _UNMARKED
    for unit, start in zip(firsts.tolist(), document.spans[firsts, 0].tolist(), strict=True):
        if levels[unit] >= 0:
            last = _GUESSED
        elif (marker := MARKER.match(text, start)) and marker["number"]:
            _, *inner = marker["number"].rstrip(".").split(".")
            # "4.1" opens clause 4, unless that has a line of its own.
            is_clause = not inner or (inner == ["1"] and last > _CLAUSE)
            kinds[unit] = _CLAUSE if is_clause else _SUBCLAUSE
            last = _SUBCLAUSE if inner else _CLAUSE
    return kinds


def outline_features(
    document: Document, layout: Layout, term_starts: NDArray[np.int64]
) -> NDArray[np.float64] | None:
    """A row for each gap, or None if nothing is marked. `term_starts` counts terms up to each unit.

    A mark's features are its kind, the usual size of what that kind opens, and the mean size of
    what the kinds above it open. So a short list and a long contract may be numbered alike.
    """
    if not document.blocks or ((kinds := _kinds(document, layout)) == _UNMARKED).all():
        return None
    features = np.zeros((len(kinds), N_OUTLINE_FEATURES))
    is_free = ~layout.is_bound
    for kind in np.unique(kinds[kinds != _UNMARKED]).tolist():
        marks = np.flatnonzero(kinds <= kind)
        sizes = np.diff(term_starts[marks], append=term_starts[-1])[kinds[marks] == kind]
        n_above = 1 + np.count_nonzero(((kinds < kind) & is_free)[1:])
        ratios = (np.array([np.median(sizes), term_starts[-1] / n_above]) + 1) / _USUAL_SIZES
        logs = np.log(ratios).clip(-_MOST_LOG_RATIO, _MOST_LOG_RATIO)
        features[kinds == kind, 3 * kind : 3 * kind + 3] = 1, *logs
    is_headed = np.bincount(kinds[1:], minlength=_UNMARKED)[[_MAIN, _GUESSED]] > 1
    features[kinds > _GUESSED, -2:] = is_headed[0], is_headed[1] and not is_headed[0]
    return features * is_free[:, None]
