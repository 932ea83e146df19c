"""What is measured of a set before any weight applies: its kind, and its terms' recurrence."""

from collections import Counter
from functools import cached_property
from math import log

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import sum_runs
from multiseg.sampler.default._recurrence import Recurrence
from multiseg.sampler.matches import COPIES
from multiseg.sampler.search import Evidence

Floats = NDArray[np.float64]

# Sizes are measured against a typical set, so that the weights mean something there.
TYPICAL_SIZE, TYPICAL_NUMBER, TYPICAL_OVERLAP, TYPICAL_UNIT = 400, 4, 0.3, 10
# The fitted trends stop at these, for want of labelled sets beyond them.
OVERLAPS, LARGEST_NUMBER, LARGEST_CROWD, SIZES, UNITS = (0.15, 0.65), 12, 100, (60, 5000), (5, 60)
# A document's mean is shrunk toward the set's as if it had this many more units.
_UNITS_OF_DOUBT = 5


class Survey:
    """Only the first `n_fitted` documents, the set, shape it. A later one is compared with those.

    Attributes
    ----------
    traits : dict of float
        The set's place on each trait, where a typical set has 0: the logarithms of its
        documents' "size" in terms, of their "number" up to a dozen, of the "crowd" beyond that, of
        the "overlap" of their terms, and of the terms in a "unit"; the share of text that is nearly
        "copied", of units "tracked" in order in another document, and of pairs of documents in
        "mixed" languages; whether one document is "alone"; and how "uneven" their sizes are.
    closest : ndarray of shape (n_units,)
        Each unit's highest likeness to a unit of another document.
    copies : ndarray of shape (n_units,)
        From 0 to 1, how far that makes it a copy.
    has_peers : ndarray of shape (n_documents,)
        Whether another document of the set is in its language.
    """

    def __init__(self, evidence: Evidence, n_fitted: int) -> None:
        self.evidence, self.n_fitted = evidence, n_fitted
        self.recurrence = recurrence = Recurrence(evidence, n_fitted)
        starts = evidence.document_starts
        self.n_fitted_units = int(starts[n_fitted])
        self.n_terms = np.diff(evidence.term_starts[starts])
        self.sizes = np.log(np.clip(self.n_terms, *SIZES) / TYPICAL_SIZE)
        languages = evidence.facts["language"][starts[:-1]].tolist()
        spoken = Counter(languages[:n_fitted])
        peers = np.array([spoken[own] - (d < n_fitted) for d, own in enumerate(languages)])
        self.has_peers = peers > 0
        match, fitted = evidence.facts["match"], slice(self.n_fitted_units)
        self.closest = match["closest"].astype(np.float64)
        self.copies = np.interp(self.closest, COPIES, (0, 1))
        unit_sizes = np.diff(evidence.term_starts)[fitted]
        overlap = recurrence.overlap if n_fitted > 1 else TYPICAL_OVERLAP
        unit = recurrence.n_fitted_terms / self.n_fitted_units + 1
        self.traits = {
            "size": float(self.sizes[:n_fitted].mean()),
            "number": log(min(n_fitted, LARGEST_NUMBER) / TYPICAL_NUMBER),
            "crowd": log(min(max(n_fitted, LARGEST_NUMBER), LARGEST_CROWD) / LARGEST_NUMBER),
            "overlap": log(min(max(overlap, OVERLAPS[0]), OVERLAPS[1]) / TYPICAL_OVERLAP),
            "unit": log(min(max(unit, UNITS[0]), UNITS[1]) / TYPICAL_UNIT),
            "copied": float(match["copied"][fitted] @ unit_sizes / max(unit_sizes.sum(), 1)),
            "tracked": float(match["next"][fitted].mean()),
            "mixed": 1 - float(peers[:n_fitted].mean()) / (n_fitted - 1) if n_fitted > 1 else 0,
            "alone": float(n_fitted == 1),
            "uneven": min(float(self.sizes[:n_fitted].std()), 1),
        }

    @cached_property
    def unheaded(self) -> Floats:
        """From 0 to 1, how far each unit lacks a heading in a document that has them throughout."""
        is_heading, documents = (
            self.evidence.facts["heading_rank"] > 0,
            self.evidence.unit_documents,
        )
        n_later = np.bincount(documents, is_heading) - 1
        return np.clip(n_later / (1 + self.n_terms / TYPICAL_SIZE), 0, 1)[documents] * ~is_heading

    @cached_property
    def centred(self) -> dict[str, NDArray[np.float32]]:
        """Each kind of vector less its document's mean, which is its subject and its language."""
        evidence, found = self.evidence, {}
        sizes = (np.diff(evidence.document_starts) + _UNITS_OF_DOUBT).astype(np.float32)
        for name, vectors in evidence.vectors.items():
            found[name] = centred = vectors - vectors[: self.n_fitted_units].mean(axis=0)
            means = sum_runs(centred, evidence.document_starts) / sizes[:, None]
            centred -= means[evidence.unit_documents]
        return found
