"""Undo the alignments that the text does not bear out.

The model compares a set's segments with each other, so it finds the most alike even among
unrelated documents, and its prior on order can do the rest. This check is absolute instead.
"""

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import sum_groups, sum_runs
from multiseg.sampler.default._survey import Survey
from multiseg.sampler.search import Evidence, Labels, segment_starts

Groups = NDArray[np.int64]
Floats = NDArray[np.float64]
Vectors = NDArray[np.float32]

# What keeps a passage in its topic though its document is a stranger to the set: this cosine, or
# this overlap of terms. Each lies above what unrelated texts showed.
SURE_COSINE, SURE_OVERLAP = 0.85, 6.0
# Below this cosine, a passage shares no more with its topic than their documents' subject.
LEAST_COSINE = 0.33
_TRAITS = ("size", "number", "overlap", "copied")


def _cosines(sums: Vectors, groups: Groups, n: int) -> Vectors:
    """The cosine of each row with the other rows of its group, among the first `n` rows."""
    rest = sum_groups(sums[:n], groups[:n], int(groups.max()) + 1)[groups]
    rest[:n] -= sums[:n]
    lengths = np.linalg.norm(sums, axis=1) * np.linalg.norm(rest, axis=1)
    return np.einsum("ij,ij->i", sums, rest) / (lengths + 1e-6)


def _overlaps(evidence: Evidence, parts: Groups, groups: Groups, n: int) -> Floats:
    """As `_cosines`, but in shared terms, over what unrelated texts of those sizes share.

    `parts` gives each unit's row.
    """
    n_terms = int(evidence.terms.max(initial=0)) + 1
    held = np.sort(parts[evidence.term_units] * n_terms + evidence.terms)
    rows, terms = np.divmod(held[np.diff(held, prepend=-1) > 0], n_terms)
    sizes = np.bincount(rows, minlength=len(groups))
    keys, places = np.unique(groups[rows] * n_terms + terms, return_inverse=True)
    holders = np.bincount(places[rows < n], minlength=len(keys))
    common = np.bincount(rows, holders[places] > (rows < n), len(groups))
    rest = np.bincount(keys // n_terms, holders > 0, groups.max() + 1)[groups]
    rest[:n] -= (sizes - common)[:n]
    # A large group holds most of a small run's words by chance; that is no reason to ask for more.
    # Unrelated texts share about 0.005 * scale ** 1.5 terms, and never much over 18% of theirs.
    scale = np.sqrt(sizes * np.minimum(rest, 6 * sizes + 200)) + 1
    return np.maximum(common - 1, 0) / (scale * np.minimum(0.005 * np.sqrt(scale), 0.18))


def relatedness_features(survey: Survey) -> Floats:
    """For each document, a row of what says whether it has to do with the rest of the set."""
    evidence, n = survey.evidence, survey.n_fitted
    starts, lengths = evidence.document_starts[:-1], np.diff(evidence.document_starts)
    whole = np.zeros(evidence.n_documents, np.int64), n
    sums = sum_runs(evidence.vectors["meaning"], evidence.document_starts)
    cosines = _cosines(sums, *whole)
    overlaps = np.log(0.2 + np.minimum(_overlaps(evidence, evidence.unit_documents, *whole), 4))
    sizes = np.diff(evidence.term_starts) + 1e-9
    closest, copies = (
        np.add.reduceat(sizes * values, starts) / np.add.reduceat(sizes, starts)
        for values in (survey.closest, survey.copies)
    )
    apart, number = ~survey.has_peers, np.full(len(starts), survey.traits["number"])
    columns = [cosines, overlaps * ~apart, closest, np.sqrt(copies), number]
    columns += [
        survey.sizes,
        np.log(np.minimum(lengths, 300)),
        apart,
        apart * cosines,
        apart * closest,
    ]
    return np.column_stack([*columns, np.full(len(starts), survey.traits["size"])])


class Parts:
    """All that one document has on one topic is a part. Each is compared with its topic's others.

    Only the set's documents count as others.

    Attributes
    ----------
    of_segments : ndarray of shape (n_segments,)
    documents, topics : ndarray of shape (n_parts,)
    features : ndarray of shape (n_parts, n_features)
        What says whether the part belongs. The first two are its cosine and its overlap of terms.
    """

    def __init__(self, survey: Survey, labels: Labels) -> None:
        evidence = survey.evidence
        self.starts = starts = segment_starts(labels, evidence)
        self.lengths, n_topics = np.diff(starts, append=len(labels)), int(labels.max()) + 1
        keys = evidence.unit_documents[starts] * n_topics + labels[starts]
        keys, self.of_segments = np.unique(keys, return_inverse=True)
        self.documents, self.topics = np.divmod(keys, n_topics)
        self.n_fitted = n = int(np.searchsorted(self.documents, survey.n_fitted))
        self._of_units = of_units = np.repeat(self.of_segments, self.lengths)
        sizes, meaning = np.bincount(of_units), evidence.vectors["meaning"]
        sums = self._sums(meaning)
        cosines = _cosines(sums, self.topics, n)
        if "encoder" in evidence.vectors:
            encoded = self._sums(evidence.vectors["encoder"])
            cosines = np.maximum(cosines, _cosines(encoded, self.topics, n))
        overlaps = _overlaps(evidence, of_units, self.topics, n)
        apart = ~survey.has_peers[self.documents]
        self.is_alike = (cosines > LEAST_COSINE) | (overlaps > SURE_OVERLAP) | apart
        subject = meaning[: survey.n_fitted_units].mean(axis=0)
        self.features = np.column_stack(
            [
                *(cosines, overlaps, np.log(0.2 + overlaps) * ~apart, apart),
                _cosines(sums - sizes.astype(np.float32)[:, None] * subject, self.topics, n),
                _cosines(self._sums(survey.centred["meaning"]), self.topics, n),
                *(np.log(sizes), np.log(self.others(np.ones(len(keys), dtype=bool)) + 0.5)),
                *(np.bincount(of_units, x) / sizes for x in (survey.closest, survey.copies)),
                np.tile([survey.traits[name] for name in _TRAITS], (len(keys), 1)),
            ]
        )

    def _sums(self, vectors: Vectors) -> Vectors:
        return sum_groups(vectors, self._of_units, len(self.topics))

    def others(self, counted: NDArray[np.bool_]) -> NDArray[np.integer]:
        """How many of the counted parts each part's topic has in the set's other documents."""
        counted = counted & (np.arange(len(counted)) < self.n_fitted)
        return (
            np.bincount(self.topics[counted], minlength=self.topics.max() + 1)[self.topics]
            - counted
        )

    def labels(self, is_likely: NDArray[np.bool_], is_related: NDArray[np.bool_]) -> Labels:
        """Give a label of its own to each segment of a part that is unlikely, or left alone.

        `is_related` is by document.
        """
        is_sure = (self.features[:, 0] > SURE_COSINE) | (self.features[:, 1] > SURE_OVERLAP)
        kept = is_likely & self.is_alike & (is_related[self.documents] | is_sure)
        kept = (kept & (self.others(kept) > 0))[self.of_segments]
        fresh = self.topics.max() + 1 + np.arange(len(kept))
        topics = np.where(kept, self.topics[self.of_segments], fresh)
        return np.repeat(topics, self.lengths).astype(np.int32)
