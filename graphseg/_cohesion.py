"""A score for cuts that needs no labels."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy.special import gammaln

from multiseg.titles import Cutting

# Each term's imagined count in every segment, as in Eisenstein and Barzilay's model (2008).
_PRIOR = 0.2


def _log_evidence(terms: NDArray[np.integer], segments: NDArray[np.integer], size: int) -> float:
    """Of segments that each draw their terms from a Dirichlet-multinomial of their own."""
    counts = np.unique(segments.astype(np.int64) * size + terms, return_counts=True)[1]
    by_term = gammaln(counts + _PRIOR) - gammaln(_PRIOR)
    by_segment = gammaln(np.bincount(segments) + size * _PRIOR) - gammaln(size * _PRIOR)
    return float(by_term.sum() - by_segment.sum())


def cohesion(cuttings: Iterable[Cutting]) -> float:
    """The log odds of the cuts against none, for each term. Needless cuts lower it."""
    total, n_terms = 0.0, 0
    for cutting in cuttings:
        terms = cutting.terms() if callable(cutting.terms) else cutting.terms
        indptr, ids = terms.bags()
        segments, size = np.repeat(cutting.labels(), np.diff(indptr)), len(terms.vocabulary)
        if len(ids):
            total += _log_evidence(ids, segments, size) - _log_evidence(ids, 0 * segments, size)
            # Each cut pays for saying where it is, as in Utiyama and Isahara's model (2001).
            total -= len(cutting.cuts) * np.log(len(ids))
            n_terms += len(ids)
    return float(total) / max(n_terms, 1)
