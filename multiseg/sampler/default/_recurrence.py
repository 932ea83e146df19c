"""Where each term comes again: in its own document, and in the others."""

import numpy as np

from multiseg.index import inverted
from multiseg.sampler.search import Evidence


class Recurrence:
    """Links between the occurrences of each term, given once a unit.

    Parameters
    ----------
    evidence : Evidence
    n_fitted : int
        The first documents form the set. Any later one is compared with those alone.

    Attributes
    ----------
    documents : ndarray of shape (n_occurrences,)
        The document of each occurrence.
    earlier, later : ndarray of shape (n_occurrences,)
        The term's previous and next occurrence in the same document, or -1.
    earlier_units, later_units : ndarray of shape (n_occurrences,)
        The units of those, or a number beyond that end of the units.
    own_counts : ndarray of shape (n_occurrences,)
        How many units of its document hold the term.
    counts, holders : ndarray of shape (n_terms,)
        How many of the set's units, and of its documents, hold each term.
    by_term : ndarray of shape (n_occurrences,)
        The occurrences, sorted by term and then by place.
    n_fitted_terms : int
        The number of occurrences in the set.
    overlap : float
        The share of a document's distinct terms that another document has, on average.
    """

    def __init__(self, evidence: Evidence, n_fitted: int) -> None:
        terms, n = evidence.terms, len(evidence.terms)
        self.documents = evidence.unit_documents[evidence.term_units]
        self.by_term = order = inverted(terms)[1]
        opens = np.ones(n, dtype=bool)
        opens[1:] = (np.diff(terms[order]) | np.diff(self.documents[order])) != 0
        follows = np.flatnonzero(~opens)
        self.earlier, self.later, self.own_counts = np.full((3, n), -1)
        self.earlier[order[follows]] = order[follows - 1]
        self.later[order[follows - 1]] = order[follows]
        runs = np.cumsum(opens) - 1
        self.own_counts[order] = np.bincount(runs)[runs]

        self.n_fitted_terms = int(evidence.term_starts[evidence.document_starts[n_fitted]])
        fitted = terms[: self.n_fitted_terms]
        self.counts = np.bincount(fitted, minlength=terms.max(initial=0) + 1)
        is_first = self.earlier[: len(fitted)] < 0
        self.holders = np.bincount(fitted[is_first], minlength=len(self.counts))
        self.earlier_units = np.append(evidence.term_units, -1)[self.earlier]
        self.later_units = np.append(evidence.term_units, evidence.n_units)[self.later]
        documents = self.documents[: len(fitted)][is_first]
        elsewhere = np.bincount(documents, self.holders[fitted[is_first]] - 1, n_fitted)
        shares = elsewhere / np.maximum(np.bincount(documents, minlength=n_fitted), 1)
        self.overlap = float(shares.mean()) / max(n_fitted - 1, 1)
