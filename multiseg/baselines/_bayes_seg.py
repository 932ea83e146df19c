"""Eisenstein and Barzilay's BayesSeg, by exact dynamic programming."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.special import gammaln

from multiseg.baselines._counts import unit_counts
from multiseg.common import check_number
from multiseg.estimators import OneByOneSegmenter
from multiseg.spans import check_count_fits
from multiseg.text import Document
from multiseg.titles import Cutting

PRIOR = 0.2
# Time grows with the square of the units.
MAX_UNITS = 5000


def check_prior(prior: object) -> None:
    check_number("prior", prior, at_least=1e-6, at_most=1e6)


def span_scores(counts: sparse.csr_array, prior: float) -> Iterator[NDArray[np.float64]]:
    """For each stop from 1, the log likelihood of the span from each start before it."""
    by_term = counts.tocsc()
    mass = prior * max(len(np.unique(counts.indices)), 1)
    tokens_before = np.append(0, counts.sum(axis=1).cumsum())
    of_terms = np.zeros(counts.shape[0])
    for stop in range(1, counts.shape[0] + 1):
        # Only the terms of the newest unit change a span's score.
        block = by_term[:, counts.indices[counts.indptr[stop - 1] : counts.indptr[stop]]].toarray()
        in_span = block[:stop][::-1].cumsum(axis=0)[::-1] + prior
        of_terms[:stop] += (gammaln(in_span) - gammaln(in_span - block[stop - 1])).sum(axis=1)
        lengths = tokens_before[stop] - tokens_before[:stop]
        yield of_terms[:stop] + gammaln(mass) - gammaln(mass + lengths)


def best_cuts(counts: sparse.csr_array, n_segments: int | None, prior: float) -> NDArray[np.int64]:
    """The first unit of every segment but the first, in the likeliest segmentation."""
    n_units = counts.shape[0]
    if n_units > MAX_UNITS:
        raise ValueError(
            f"BayesSeg scores every span, and takes at most {MAX_UNITS:,} units, not {n_units:,}; "
            "use paragraphs as units, or GraphSegmenter"
        )
    # Row k is for k segments. Without a count, one row feeds itself and each segment has a cost.
    step, n_rows = (0, 1) if n_segments is None else (1, n_segments + 1)
    cost = np.log(counts.sum() + 2)
    best = np.full((n_rows, n_units + 1), -np.inf)
    best[0, 0] = 0
    last_start = np.zeros(best.shape, dtype=np.int32)
    for stop, scores in enumerate(span_scores(counts, prior), 1):
        totals = best[: n_rows - step, :stop] + scores - cost
        last_start[step:, stop], best[step:, stop] = totals.argmax(axis=1), totals.max(axis=1)
    cuts: list[int] = []
    row, stop = n_rows - 1, n_units
    while stop := last_start[row, stop]:
        cuts.append(stop)
        row -= step
    return np.array(cuts[::-1], dtype=np.int64)


class BayesSeg(OneByOneSegmenter):
    """Cut each document so that every segment has a compact distribution of words.

    The result is exactly the likeliest under a Dirichlet-multinomial model, with a fixed prior and
    no cue phrases. It takes documents of up to 5,000 units.

    Parameters
    ----------
    n_segments : int, optional
        Without it, each segment costs about the log of the document's number of words.
    prior : float, default=0.2
        The symmetric Dirichlet prior on a segment's words.
    language : str, default="auto"
        A code or English name, for stop words and stems.
    n_jobs : int, optional
        How many documents to work on at once; -1 uses every core.

    Attributes
    ----------
    labels_ : ndarray of shape (n_documents,)
        One integer array for each training document.

    References
    ----------
    Jacob Eisenstein and Regina Barzilay. Bayesian unsupervised topic segmentation. EMNLP 2008.
    """

    def __init__(
        self,
        n_segments: int | None = None,
        *,
        prior: float = PRIOR,
        language: str = "auto",
        n_jobs: int | None = None,
    ) -> None:
        self.n_segments = n_segments
        self.prior = prior
        self.language = language
        self.n_jobs = n_jobs

    def _check_parameters(self) -> None:
        super()._check_parameters()
        check_prior(self.prior)

    def _cut(self, document: Document, n_segments: int | None) -> Cutting:
        check_count_fits(n_segments, document)
        terms = self._analyze(document)
        count = n_segments if len(document) else None
        return Cutting(document, terms, best_cuts(unit_counts(terms), count, self.prior))
