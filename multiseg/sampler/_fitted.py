"""A fitted set of documents: its topics, and what they say about new documents."""

from collections.abc import Sequence
from functools import cached_property
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import resolve_lexicon
from multiseg.sampler._heldout import log_probability_per_token
from multiseg.sampler.search import Found, Labels, Reader, Runner, Scores, Search
from multiseg.text import Document, Segmentation, build_segmentation
from multiseg.titles import keywords

# What a verb or an adjective counts for as a keyword.
_NOT_A_NOUN = 0.25
_NOTHING: tuple[Labels, Scores] = (np.zeros(0, dtype=np.int32), np.zeros(0))


def _with_empty(
    documents: Sequence[Document], results: Sequence[tuple[Labels, Scores]]
) -> list[tuple[Labels, Scores]]:
    """One result for each document, given those of the documents that have units."""
    remaining = iter(results)
    return [next(remaining) if len(document) else _NOTHING for document in documents]


class FittedSet:
    """Searches a set as it is made. Empty documents never reach the sampler."""

    def __init__(
        self, documents: list[Document], reader: Reader, search: Search, runner: Runner
    ) -> None:
        self.documents, self.reader, self.search = documents, reader, search
        self.evidence = reader.read_set([document for document in documents if len(document)])
        if len(self.evidence.terms):
            self.found = search.fit(self.evidence, runner)
        else:  # without a word, nothing speaks for a cut or for a shared topic
            labels = self.evidence.unit_documents.astype(np.int32)
            self.found = Found(labels, 0, np.zeros(len(labels)), [])
        borders = self.evidence.document_starts[1:-1]
        parts = np.split(self.found.labels, borders), np.split(self.found.opening_scores, borders)
        self.results = _with_empty(documents, list(zip(*parts, strict=True)))

    def _keywords(self, documents: list[Document], labels: Labels) -> list[tuple[str, ...]]:
        terms = self.reader.analyze(documents)
        tables = resolve_lexicon(self.reader.lexicon, terms.language)
        if tables is None:
            return keywords(terms, labels)
        is_noun = np.append(tables.is_noun(tables.rows(terms.vocabulary)), False)
        return keywords(terms, labels, np.where(is_noun, 1, _NOT_A_NOUN)[terms.term_ids])

    @cached_property
    def keywords(self) -> list[tuple[str, ...]]:
        return self._keywords(self.documents, self.found.labels)

    @cached_property
    def segmentations(self) -> list[Segmentation]:
        return [
            self._segmentation(document, *result, self.keywords)
            for document, result in zip(self.documents, self.results, strict=True)
        ]

    def _segmentation(
        self, document: Document, labels: Labels, scores: Scores, names: list[tuple[str, ...]]
    ) -> Segmentation:
        n_shared = self.found.n_shared
        return build_segmentation(document, labels, names, n_shared=n_shared, gap_scores=scores[1:])

    def place(self, documents: list[Document], runner: Runner) -> list[tuple[Labels, Scores]]:
        """The labels and opening scores of new documents."""
        if not (filled := list(compress(documents, map(len, documents)))):
            return [_NOTHING] * len(documents)
        if not len(self.evidence.terms):  # nothing was fitted, so nothing speaks for a cut
            return [(np.zeros(len(d), dtype=np.int32), np.zeros(len(d))) for d in documents]
        new = self.reader.read_new(filled)
        return _with_empty(documents, self.search.place(self.evidence, self.found, new, runner))

    def segment(self, documents: list[Document], runner: Runner) -> list[Segmentation]:
        n_shared, segmentations = self.found.n_shared, []
        for document, (labels, scores) in zip(
            documents, self.place(documents, runner), strict=True
        ):
            own = self._keywords([document], labels)
            names = self.keywords[:n_shared] + own[n_shared:]
            segmentations.append(self._segmentation(document, labels, scores, names))
        return segmentations

    def shares(self, documents: list[Document], runner: Runner) -> NDArray[np.float64]:
        """Each document's share of units by shared topic, and then of its local units."""
        n = self.found.n_shared
        counts = np.array(
            [
                np.bincount(np.minimum(labels, n), minlength=n + 1)
                for labels, _ in self.place(documents, runner)
            ]
        )
        return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    def score(self, documents: list[Document], runner: Runner) -> float:
        filled = list(compress(documents, map(len, documents)))
        if not filled:
            raise ValueError("X holds no text, so there is nothing to score")
        labels = np.concatenate([labels for labels, _ in self.place(filled, runner)])
        # Every token counts here, so that the scores of the methods can be compared.
        counter = Reader(self.reader.language, None, None, stem=True, stop_words=True, once=False)
        fitted = counter.read_set(self.documents)
        return log_probability_per_token(
            fitted, self.found.labels, self.found.n_shared, counter.read_new(filled), labels
        )
