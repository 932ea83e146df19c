"""Search other documents, sentence by sentence, for what each segment of one document says."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.claims._index import Floats, Index, Integers, ranges

# What the search measures for a segment and another document. Each is a similarity.
MEASURES = (
    "words",  # the mean, over the segment's units, of the best cosine of terms
    "meaning",  # the same for vectors
    "centred",  # the same for vectors that are centred on their documents
    "segment words",  # the best cosine of terms with one of the document's segments
    "segment meaning",  # the same for centred vectors
    "window",  # the likeness of the best passage of the same length
    "vocabulary",  # the share of the segment's terms that the document has anywhere
)
# This many pairs of units are compared at a time, which bounds the memory.
_PAIRS_AT_ONCE = 1 << 20
# A near copy has this cosine of terms, or holds nearly all of a unit that is not trivially short.
_COPY_COSINE, _COPY_SHARE, _COPY_TERMS = 0.8, 0.9, 6


@dataclass(frozen=True, eq=False)
class Matches:
    """What a search found. The first two axes are one document's segments and the others.

    Attributes
    ----------
    measures : ndarray of shape (n_segments, n_others, len(MEASURES))
    pull : ndarray of shape (n_segments, n_others)
        How much of the other document is more like this segment than like any other, in terms.
    contested : ndarray of shape (n_segments, n_others)
        By how much another segment fits the closest passage better.
    closest : ndarray of shape (n_segments, n_others, 2)
        The start and stop unit of the closest passage, within the other document.
    copied : ndarray of shape (n_segments, n_others)
        How many of the segment's terms lie in units that have a near copy.
    copied_anywhere : ndarray of shape (n_segments,)
        The same, for a copy in any of the others.
    """

    measures: Floats
    pull: Floats
    contested: Floats
    closest: Integers
    copied: Floats
    copied_anywhere: Floats


class Others:
    """Some documents laid end to end, with the units that hold each term."""

    def __init__(self, index: Index, documents: Integers) -> None:
        self.index, self.documents = index, documents
        units = ranges(index.unit_starts[documents], index.unit_starts[documents + 1])
        segments = ranges(index.segment_starts[documents], index.segment_starts[documents + 1])
        self.lengths = np.diff(index.unit_starts)[documents]
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.owners = np.repeat(np.arange(len(documents)), self.lengths)
        self.firsts = np.flatnonzero(np.diff(index.unit_segments[units], prepend=-1))
        self.segment_starts = np.searchsorted(self.firsts, self.starts)
        self.plain, self.vectors = index.plain[units], index.vectors[units]
        self.sizes, self.norms = index.sizes[units], np.sqrt(index.masses[units]) + 1e-9
        self.segment_vectors = index.segment_vectors[segments]
        self.segment_norms = index.segment_norms[segments]
        terms = index.terms[ranges(index.term_starts[units], index.term_starts[units + 1])]
        order = np.argsort(terms, kind="stable")
        self.terms, self.holders = terms[order], np.repeat(np.arange(len(units)), self.sizes)[order]

    def best(self, values: NDArray[np.floating]) -> NDArray[np.floating]:
        """The highest value in each document, along a last axis of units."""
        return np.maximum.reduceat(values, self.starts, axis=-1)

    def overlaps(self, first: int, last: int) -> tuple[NDArray[Any], NDArray[Any]]:
        """The weight of the terms that some units share with each unit, and with each document."""
        index, width = self.index, len(self.owners)
        terms = index.terms[index.term_starts[first] : index.term_starts[last]]
        low, high = (np.searchsorted(self.terms, terms, side) for side in ("left", "right"))
        places = np.repeat(np.arange(len(terms)), high - low)
        holders, weights = self.holders[ranges(low, high)], index.term_weights[terms]
        rows = np.repeat(np.arange(last - first), index.sizes[first:last])
        shared = np.bincount(
            rows[places] * width + holders, weights[places], (last - first) * width
        )
        is_known = np.zeros((len(terms), len(self.starts)))
        is_known[places, self.owners[holders]] = 1
        return shared.reshape(-1, width), weights @ is_known

    def best_windows(
        self, likeness: NDArray[np.floating], length: int
    ) -> tuple[Integers, Integers]:
        """The start and stop of each document's run of `length` units with the most likeness."""
        sums, starts = np.append(0, np.cumsum(likeness)), np.arange(len(likeness))
        stops = np.minimum(starts + length, (self.starts + self.lengths)[self.owners])
        is_whole = (stops - starts == length) | (starts == self.starts[self.owners])
        totals = np.where(is_whole, sums[stops] - sums[starts], -np.inf)
        best = np.flatnonzero(totals == self.best(totals)[self.owners])
        best = best[np.searchsorted(best, self.starts)]
        return best, stops[best]


def _search_segment(
    segment: int, others: Others
) -> tuple[NDArray[np.floating], NDArray[np.floating], NDArray[np.bool_]]:
    """All measures but "window", each other unit's likeness, and which units have a copy where."""
    index = others.index
    start, stop = index.firsts[segment : segment + 2]
    weights = (index.sizes[start:stop] + 0.1) / (index.sizes[start:stop] + 0.1).sum()
    measures = np.zeros((len(MEASURES), len(others.starts)))
    likeness, products, copies = np.zeros(len(others.owners)), np.zeros(len(others.owners)), []
    step = max(_PAIRS_AT_ONCE // len(others.owners), 1)
    for first in range(start, stop, step):
        rows = slice(first, min(first + step, stop))
        shared, known = others.overlaps(rows.start, rows.stop)
        masses = index.masses[rows, None] + 1e-9
        words = shared / np.sqrt(masses) / others.norms
        meaning, centred = (
            index.plain[rows] @ others.plain.T,
            index.vectors[rows] @ others.vectors.T,
        )
        best = np.array([others.best(words), others.best(meaning), others.best(centred)])
        measures[:3] += weights[rows.start - start : rows.stop - start] @ best
        measures[6] += known
        products += shared.sum(axis=0)
        likeness = np.maximum(likeness, (words + centred).max(axis=0) / 2)
        is_held = others.best(shared) >= _COPY_SHARE * masses
        copies.append(
            (best[0] >= _COPY_COSINE) | is_held & (index.sizes[rows, None] >= _COPY_TERMS)
        )
    cosines = np.add.reduceat(products, others.firsts) / others.segment_norms
    measures[3] = np.maximum.reduceat(cosines / index.segment_norms[segment], others.segment_starts)
    cosines = others.segment_vectors @ index.segment_vectors[segment]
    measures[4] = np.maximum.reduceat(cosines, others.segment_starts)
    measures[6] /= index.masses[start:stop].sum() + 1e-9
    return measures.T, likeness, np.concatenate(copies)


def _window_means(values: NDArray[np.floating], windows: Integers) -> NDArray[np.floating]:
    sums = np.append(0, np.cumsum(values))
    return (sums[windows[..., 1]] - sums[windows[..., 0]]) / (windows[..., 1] - windows[..., 0])


def closest_passages(segment: int, others: Others) -> Integers:
    """The start and stop unit of the passage most like one segment, within each document."""
    length = others.index.firsts[segment + 1] - others.index.firsts[segment]
    windows = others.best_windows(_search_segment(segment, others)[1], length)
    return np.transpose(windows) - others.starts[:, None]


def search(document: int, others: Others) -> Matches:
    """Look for each segment of one document in some others."""
    index = others.index
    own = index.segments_of(document)
    shape = (own.stop - own.start, len(others.documents))
    measures, closest = np.zeros((*shape, len(MEASURES))), np.zeros((*shape, 2), dtype=np.int64)
    copied, copied_anywhere = np.zeros(shape), np.zeros(shape[0])
    highest, winners = np.zeros(len(others.owners)), np.zeros(len(others.owners), dtype=np.int64)
    for row, segment in enumerate(range(own.start, own.stop)):
        measures[row], likeness, copies = _search_segment(segment, others)
        sizes = index.sizes[index.firsts[segment] : index.firsts[segment + 1]]
        copied[row], copied_anywhere[row] = sizes @ copies, sizes @ copies.any(axis=1)
        closest[row] = np.transpose(others.best_windows(likeness, len(sizes)))
        measures[row, :, 5] = _window_means(likeness, closest[row])
        winners[likeness > highest] = row
        highest = np.maximum(highest, likeness)
    pull = np.bincount(winners * shape[1] + others.owners, others.sizes, shape[0] * shape[1])
    return Matches(
        measures.astype(np.float32),
        pull.reshape(shape).astype(np.float32),
        (_window_means(highest, closest) - measures[..., 5]).astype(np.float32),
        closest - others.starts[:, None],
        copied.astype(np.float32),
        copied_anywhere.astype(np.float32),
    )
