"""The estimator interface of every method that cuts each document on its own."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, Self, TypeVar

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from multiseg.common import check_n_jobs, check_number
from multiseg.estimators._base import TextEstimator, object_array
from multiseg.text import (
    Document,
    Segmentation,
    Terms,
    analyze,
    check_documents,
    warn_if_wordless,
)
from multiseg.titles import Cutting

Result = TypeVar("Result")
Counts = int | Iterable[int | None] | None


def counts_for(n_segments: Counts, n_documents: int) -> list[int | None]:
    """Check one count of segments, or a sequence of them, and give one for each document."""
    if isinstance(n_segments, str) or not isinstance(n_segments, Iterable):
        n_segments = [n_segments] * n_documents
    counts = list(n_segments)
    if len(counts) != n_documents:
        raise ValueError(f"n_segments has {len(counts)} counts for {n_documents} documents")
    for count in counts:
        check_number("n_segments", count, integer=True, at_least=1, optional=True)
    return counts


class OneByOneSegmenter(TextEstimator):
    """Subclasses have these three parameters, and define `_cut`."""

    n_segments: int | None
    language: str
    n_jobs: int | None

    def _cut(self, document: Document, n_segments: int | None) -> Cutting:
        raise NotImplementedError

    def _check_parameters(self) -> None:
        check_number("n_segments", self.n_segments, integer=True, at_least=1, optional=True)
        check_n_jobs(self.n_jobs)

    def _learn(self, documents: Sequence[Document]) -> None:
        """Keep what `_cut` needs from the training documents. Most methods need nothing."""

    def _analyze(self, document: Document) -> Terms:
        terms = analyze([document], self.language)
        warn_if_wordless([document], len(terms.vocabulary))
        return terms

    def _counts(self, counts: Counts, documents: Sequence[Document]) -> list[int | None]:
        return [count or self.n_segments for count in counts_for(counts, len(documents))]

    def _run(
        self, finish: Callable[[Cutting], Result], documents: Sequence[Document], counts: Counts
    ) -> list[Result]:
        counts = self._counts(counts, documents)

        def work(document: Document, count: int | None) -> Result:
            return finish(self._cut(document, count))

        if len(documents) == 1:
            return [work(documents[0], counts[0])]
        return Parallel(self.n_jobs, prefer="threads")(map(delayed(work), documents, counts))

    def _documents_for_fitted(self, X: Any) -> list[Document]:
        check_is_fitted(self, "labels_")
        self._check_parameters()
        return check_documents(X, self.language)

    def fit(self, X: Any, y: object = None) -> Self:
        """Segment the documents, and keep the result as `labels_`.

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
        self._learn(documents)
        self.labels_ = object_array(self._run(Cutting.labels, documents, None))
        return self

    def fit_predict(self, X: Any, y: object = None) -> NDArray[np.object_]:
        """Fit, and return `labels_`."""
        return self.fit(X).labels_

    def predict(self, X: Any) -> NDArray[np.object_]:
        """Label each document's units with their segments, 0, 1, ...

        Parameters
        ----------
        X : sequence of documents

        Returns
        -------
        ndarray of shape (n_documents,)
            One integer array a document.
        """
        return object_array(self._run(Cutting.labels, self._documents_for_fitted(X), None))

    def segment(self, X: Any, n_segments: Counts = None) -> list[Segmentation]:
        """Cut each document into segments, with their text, offsets and keywords.

        Parameters
        ----------
        X : sequence of documents
        n_segments : int or sequence of int, optional
            Overrides the estimator's, for all the documents or for each.

        Returns
        -------
        list of Segmentation
        """
        return self._run(Cutting.segmentation, self._documents_for_fitted(X), n_segments)
