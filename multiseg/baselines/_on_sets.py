"""The estimator interface of every baseline that gives topics to a set of documents."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.validation import check_is_fitted

from multiseg.baselines._counts import unit_counts
from multiseg.estimators import TextEstimator, object_array
from multiseg.results import Segmentation, build_segmentation
from multiseg.text import Document, Terms, analyze, check_documents, warn_if_wordless
from multiseg.titles import keywords

# One matrix of units by terms, and one array of topics, for each document.
Bags = list[sparse.csr_array]
Topics = list[NDArray[np.int64]]


class SetBaseline(TextEstimator):
    """Subclasses have a `language` and define `_assign`; those that learn define `_learn` too."""

    language: str

    def _check_parameters(self) -> None:
        """Raise a ValueError for a bad parameter."""

    def _assign(self, bags: Bags) -> Topics:
        raise NotImplementedError

    def _learn(self, bags: Bags) -> Topics:
        return self._assign(bags)

    def _bags(self, terms: Terms) -> Bags:
        counts = unit_counts(terms, self._columns)
        return [counts[start:stop] for start, stop in pairwise(terms.document_starts)]

    def _renumbered(self, topics: Topics) -> NDArray[np.object_]:
        """Put the training set's shared topics first. A topic that it lacked keeps its number."""
        size = max(int(row.max(initial=-1)) + 1 for row in topics)
        numbers = np.append(self._numbers, np.arange(len(self._numbers), size))
        return object_array(numbers[row] for row in topics)

    def fit(self, X: Any, y: object = None) -> Self:
        """Find the topics of one set of documents.

        This sets `labels_`, with one integer array a document, and `n_shared_topics_`. The topics
        that two or more documents hold are numbered first.

        Parameters
        ----------
        X : sequence of documents
            A document is a string, a list of unit strings, a list of token lists, or a
            `Document`.
        y : ignored

        Returns
        -------
        self
        """
        self._check_parameters()
        documents = check_documents(X, self.language)
        terms = analyze(documents, self.language)
        warn_if_wordless(documents, len(terms.vocabulary))
        self.language_ = terms.language
        self._columns = {term: column for column, term in enumerate(terms.vocabulary)}
        topics = self._learn(self._bags(terms))
        is_shared = np.bincount(np.concatenate(list(map(np.unique, topics)))) > 1
        self._numbers = np.argsort(np.argsort(~is_shared, kind="stable"))
        self.n_shared_topics_ = int(is_shared.sum())
        self.labels_ = self._renumbered(topics)
        return self

    def fit_predict(self, X: Any, y: object = None) -> NDArray[np.object_]:
        """Fit, and return `labels_`."""
        return self.fit(X).labels_

    def _place(self, X: Any) -> tuple[Sequence[Document], Terms, NDArray[np.object_]]:
        check_is_fitted(self, "labels_")
        documents = check_documents(X, self.language)
        terms = analyze(documents, self.language_)
        return documents, terms, self._renumbered(self._assign(self._bags(terms)))

    def predict(self, X: Any) -> NDArray[np.object_]:
        """Label documents with the fitted topics, as one integer array a document."""
        return self._place(X)[2]

    def segment(self, X: Any) -> list[Segmentation]:
        """Like `predict`, but return a `Segmentation` for each document."""
        documents, terms, labels = self._place(X)
        names = keywords(terms, np.concatenate(list(labels)))
        return [
            build_segmentation(document, row, names, n_shared=self.n_shared_topics_)
            for document, row in zip(documents, labels, strict=True)
        ]


def split_like(values: NDArray[np.int64], bags: Bags) -> Topics:
    """Share out one value for each row of all the matrices."""
    return np.split(values, np.cumsum([bag.shape[0] for bag in bags[:-1]], dtype=np.int64))
