"""The probability of new text under fitted topics."""

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.search import Evidence, segment_starts

# Words that the fitted set lacks share its unseen mass as if there were this many of them.
N_UNKNOWN_WORDS = 50_000
# How many words the set's overall frequencies count for, in a topic's distribution.
SMOOTHING = 500.0


def log_probability_per_token(
    fitted: Evidence,
    fitted_labels: NDArray[np.int32],
    n_shared: int,
    new: Evidence,
    labels: NDArray[np.int32],
) -> float:
    """Log P(words, segments) of new documents, over their number of tokens.

    A segment's words are Dirichlet-multinomial, around its shared topic's fitted counts or, for a
    local segment, around the set's frequencies. The segments are paid for too, or finer ones
    would always win: a uniform choice of their number, of their cuts and of each one's topic.
    """
    from scipy import sparse
    from scipy.special import gammaln

    if not len(new.terms):
        raise ValueError("X holds no usable word, so there is nothing to score")
    n_terms = int(max(fitted.terms.max(initial=0), new.terms.max())) + 1
    totals = np.bincount(fitted.terms, minlength=n_terms)
    unseen = ((totals == 1).sum() + 1) / (totals.sum() + 2)  # after Good and Turing
    base = np.where(totals, (1 - unseen) * totals / max(totals.sum(), 1), unseen / N_UNKNOWN_WORDS)

    # Row `n_shared` stays empty, and serves every local segment.
    rows = fitted_labels[fitted.term_units]
    shared = rows < n_shared
    topic_counts = sparse.csr_array(
        (np.ones(shared.sum()), (rows[shared], fitted.terms[shared])), (n_shared + 1, n_terms)
    )
    opens = segment_starts(labels, new)
    topics = np.minimum(labels[opens], n_shared)
    segments = np.searchsorted(opens, new.term_units, side="right") - 1
    keys, counts = np.unique(segments * n_terms + new.terms, return_counts=True)
    terms = keys % n_terms
    prior = topic_counts[topics[keys // n_terms], terms] + SMOOTHING * base[terms]
    total = topic_counts.sum(axis=1)[topics] + SMOOTHING
    sizes = np.bincount(segments, minlength=len(topics))
    words = (gammaln(prior + counts) - gammaln(prior)).sum()
    words -= (gammaln(total + sizes) - gammaln(total)).sum()

    n, k = np.diff(new.document_starts), np.bincount(new.unit_documents[opens])
    choices = gammaln(n + 1) - gammaln(k) - gammaln(n - k + 1) + k * np.log(n_shared + 1)
    return float((words - choices.sum()) / len(new.terms))
