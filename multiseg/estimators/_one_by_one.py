"""The estimator interface of every method that cuts each document on its own."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import Any, Self

import numpy as np
from joblib import Parallel, delayed
from numpy.typing import NDArray
from sklearn.utils.validation import check_is_fitted

from multiseg.common import check_n_jobs, check_number, defaults_of
from multiseg.estimators._base import TextEstimator, object_array
from multiseg.estimators._memory import Memory
from multiseg.results import Segmentation
from multiseg.text import (
    Document,
    Terms,
    analyze,
    check_documents,
    reject_wrong_container,
    warn_if_wordless,
)
from multiseg.titles import Cutting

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
    """Subclasses have these three parameters, and define `_cut` or `_cut_all`."""

    n_segments: int | None
    language: str
    n_jobs: int | None
    _memory: Memory | None = None

    def _cut(self, document: Document, n_segments: int | None) -> Cutting:
        raise NotImplementedError

    def _check_parameters(self) -> None:
        check_number("n_segments", self.n_segments, integer=True, at_least=1, optional=True)
        check_n_jobs(self.n_jobs)

    def _learn(self, documents: Sequence[Document], y: Any) -> None:
        """Keep what `_cut` needs from the training documents. Most methods need nothing."""

    def _analyze(self, document: Document) -> Terms:
        terms = analyze([document], self.language)
        warn_if_wordless([document], len(terms.vocabulary))
        return terms

    def _counts(self, counts: Counts, documents: Sequence[Document]) -> list[int | None]:
        return [count or self.n_segments for count in counts_for(counts, len(documents))]

    def _cut_all(
        self, documents: Sequence[Document], counts: Sequence[int | None]
    ) -> list[Cutting]:
        if len(documents) == 1:
            return [self._cut(documents[0], counts[0])]
        # A task carries the estimator, and must not carry its earlier results.
        cut = delayed(copy(self)._cut)
        return Parallel(self.n_jobs, prefer="threads")(map(cut, documents, counts))

    def _labels(self, cutting: Cutting) -> NDArray[np.int64]:
        return cutting.labels()

    def _parameters(self) -> dict[str, Any]:
        """`get_params` reads the signature anew, which takes as long as cutting a short text."""
        kind: Any = type(self)
        return {name: getattr(self, name) for name in defaults_of(kind)}

    def _cuttings(self, X: Any, counts: Counts) -> list[Cutting]:
        """Cut the documents, but for those that `fit` has cut in the same way."""
        check_is_fitted(self, "labels_")
        self._check_parameters()
        memory = self._memory
        if memory is None or not memory.holds_for(self._parameters()):
            memory = Memory({})
        documents = check_documents(memory.with_known_texts(X), self.language)
        wanted = self._counts(counts, documents)
        found = [
            memory.recall(document) if count == self.n_segments else None
            for document, count in zip(documents, wanted, strict=True)
        ]
        new = [index for index, cutting in enumerate(found) if cutting is None]
        cut = self._cut_all([documents[i] for i in new], [wanted[i] for i in new]) if new else []
        fresh = iter(cut)
        return [cutting or next(fresh) for cutting in found]

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name != "_memory"}

    def fit(self, X: Any, y: object = None) -> Self:
        """Segment the documents, and keep the result as `labels_`.

        Parameters
        ----------
        X : sequence of documents
            A document is a string, a list of unit strings, a list of token lists, or a
            `Document`.
        y : sequence of array-like, optional
            A label for each unit of each document. Only ``GraphSegmenter(adapt=True)`` reads it.

        Returns
        -------
        self
        """
        self._check_parameters()
        reject_wrong_container(X)
        items = list(X)
        documents = check_documents(items, self.language)
        self._learn(documents, y)
        cuttings = self._cut_all(documents, self._counts(None, documents))
        self.labels_ = object_array(map(self._labels, cuttings))
        self._memory = Memory(self._parameters())
        self._memory.keep(items, documents, cuttings)
        return self

    def fit_predict(self, X: Any, y: object = None) -> NDArray[np.object_]:
        """Fit, and return `labels_`."""
        return self.fit(X, y).labels_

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
        return object_array(map(self._labels, self._cuttings(X, None)))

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
        return [cutting.segmentation() for cutting in self._cuttings(X, n_segments)]
