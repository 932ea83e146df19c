"""A fitted set of documents: its topics, and what they say about new documents."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from hashlib import blake2b
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.index import AnalysedSet
from multiseg.lexicon import resolve_lexicon
from multiseg.results import Segmentation, build_segmentation
from multiseg.sampler._heldout import log_probability_per_token
from multiseg.sampler._settings import Settings, make_reader, make_search
from multiseg.sampler.default import GuidedSearch
from multiseg.sampler.search import (
    Labels,
    Reader,
    Runner,
    Scores,
    Search,
    number_local_topics,
    number_topics,
    progress_for,
)
from multiseg.text import Document, warn_if_wordless
from multiseg.titles import keywords

Result = tuple[Labels, Scores]

# What a verb or an adjective counts for as a keyword.
_NOT_A_NOUN = 0.25
# On fewer units, the default chains finish sooner than joblib loads.
_FEWEST_FOR_THREADS = 500


def fit_set(documents: Sequence[Document], settings: Settings) -> "FittedSet":
    """Segment and align one set of documents."""
    search = make_search(settings)
    order = [place for place, document in enumerate(documents) if len(document)]
    if settings.method == "extended":
        order.sort(key=lambda place: _fingerprint(documents[place]))
    reader = make_reader(settings, [documents[place] for place in order] or list(documents))
    is_small = settings.method == "extended" and sum(map(len, documents)) < _FEWEST_FOR_THREADS
    n_jobs = 1 if is_small else settings.n_jobs
    with progress_for(settings.verbose) as progress:
        fitted = FittedSet(list(documents), order, reader, search, Runner(n_jobs, progress))
    warn_if_wordless(documents, len(reader.vocabulary))
    return fitted


def _fingerprint(document: Document) -> bytes:
    """A digest of all that the search reads of a document, and so not of its name."""
    digest = blake2b(document.text.encode("utf-8", "surrogatepass"), digest_size=16)
    digest.update(document.spans.astype("<i8").tobytes())
    digest.update(b"" if document.times is None else document.times.astype("<f8").tobytes())
    digest.update(ascii([*map(tuple, document.blocks), document.speakers]).encode())
    return digest.digest()


def _uncut(document: Document, label: int) -> Result:
    return np.full(len(document), label, dtype=np.int32), np.zeros(len(document))


class FittedSet:
    """Searches a set as it is made. Use `fit_set`.

    Attributes
    ----------
    documents : list of Document
    order : list of int
        The positions of the documents that have units, in the order of `evidence` and `found`.
        The default method sorts them by their content, so that the user's order changes nothing.
    results : list of (labels, opening scores)
        One for each document, in the user's order.
    """

    def __init__(
        self,
        documents: list[Document],
        order: list[int],
        reader: Reader,
        search: Search,
        runner: Runner,
    ) -> None:
        self.documents, self.order, self.reader, self.search = documents, order, reader, search
        self.evidence = reader.read_set(self.analysed)
        has_words = len(self.evidence.terms) > 0
        self.found = search.fit(self.evidence, runner) if has_words else search.uncut(self.evidence)
        labels = number_local_topics(self._by_document(self.found.labels), self.n_shared)
        self.results = list(zip(labels, self._by_document(self.found.opening_scores), strict=True))

    @cached_property
    def analysed(self) -> AnalysedSet:
        """The documents in `order`."""
        return self.reader.analyse(self._searched)

    def __getstate__(self) -> dict[str, Any]:
        # The analysis is several times the size of the text, and can be done again.
        return {name: value for name, value in vars(self).items() if name != "analysed"}

    def __setstate__(self, state: dict[str, Any]) -> None:
        filled = [place for place, document in enumerate(state["documents"]) if len(document)]
        self.__dict__.update({"order": filled} | state)
        if "order" not in state:  # from the first release, which kept no samples
            vars(self.found)["samples"] = self.found.labels[None]

    @property
    def _searched(self) -> list[Document]:
        return [self.documents[place] for place in self.order]

    def _by_document(self, values: NDArray[Any]) -> list[NDArray[Any]]:
        """Split an array whose last axis is the searched units, in the user's order."""
        parts = np.split(values, self.evidence.document_starts[1:-1], axis=-1)
        found = dict(zip(self.order, parts, strict=False))
        return [found.get(place, values[..., :0]) for place in range(len(self.documents))]

    @property
    def labels(self) -> list[Labels]:
        """Each document's topics, unit by unit. The shared ones are those below `n_shared`."""
        return [labels for labels, _ in self.results]

    @property
    def n_shared(self) -> int:
        return self.found.n_shared

    @property
    def language(self) -> str:
        return self.reader.language

    @property
    def samples(self) -> list[Labels]:
        """Each document's labels in late states of the chains, of shape (n_samples, n_units).

        A row has its own numbering, which is the same for all the documents.
        """
        return self._by_document(self.found.samples)

    def relabelled(self, labels: Sequence[Labels]) -> tuple["FittedSet", dict[int, int]]:
        """A copy with other labels, numbered as usual; and the number that each given one got."""
        if not self.order:
            return self, {}
        given = np.concatenate([labels[place] for place in self.order]).astype(np.int32)
        numbered, n_shared = number_topics(given, self.evidence)
        own = number_local_topics(self._by_document(numbered), n_shared)
        other = object.__new__(FittedSet)
        stale = ("keywords", "segmentations")
        vars(other).update({name: v for name, v in vars(self).items() if name not in stale})
        other.found = replace(self.found, labels=numbered, n_shared=n_shared)
        other.results = [(new, scores) for new, (_, scores) in zip(own, self.results, strict=True)]
        final = np.concatenate([own[place] for place in self.order])
        return other, dict(zip(given.tolist(), final.tolist(), strict=True))

    def _keywords(self, analysed: AnalysedSet, labels: Labels) -> list[tuple[str, ...]]:
        terms = analysed.terms
        tables = resolve_lexicon(self.reader.lexicon, terms.language)
        if tables is None:
            return keywords(terms, labels)
        is_noun = np.append(tables.is_noun(tables.rows(terms.vocabulary)), False)
        return keywords(terms, labels, np.where(is_noun, 1, _NOT_A_NOUN)[terms.term_ids])

    @cached_property
    def keywords(self) -> list[tuple[str, ...]]:
        """The keywords of each label."""
        if not self.order:
            return []
        labels = np.concatenate([self.results[place][0] for place in self.order])
        return self._keywords(self.analysed, labels)

    @cached_property
    def segmentations(self) -> list[Segmentation]:
        return [
            self._segmentation(document, *result, self.keywords)
            for document, result in zip(self.documents, self.results, strict=True)
        ]

    def _segmentation(
        self, document: Document, labels: Labels, scores: Scores, names: Any
    ) -> Segmentation:
        return build_segmentation(
            document, labels, names, n_shared=self.n_shared, gap_scores=scores[1:]
        )

    def _positions(self, documents: Sequence[Document]) -> list[int | None]:
        """Where each document is in the set. A published method takes every document as new."""
        if not self.reader.once:
            return [None] * len(documents)
        known = {_fingerprint(self.documents[place]): place for place in reversed(self.order)}
        return [known.get(_fingerprint(document)) for document in documents]

    def is_set(self, documents: Sequence[Document]) -> bool:
        """Whether these are the fitted documents, and need no search."""
        return (
            self.reader.once
            and len(documents) == len(self.documents)
            and all(
                a is b or (a.name == b.name and _fingerprint(a) == _fingerprint(b))
                for a, b in zip(documents, self.documents, strict=True)
            )
        )

    def place(self, documents: Sequence[Document], n_jobs: int | None = None) -> list[Result]:
        """The labels and opening scores of some documents. The set's own keep what they have."""
        positions = self._positions(documents)
        results = [
            _uncut(document, self.n_shared) if position is None else self.results[position]
            for document, position in zip(documents, positions, strict=True)
        ]
        places = [i for i, d in enumerate(documents) if positions[i] is None and len(d)]
        if places and len(self.evidence.terms):
            if isinstance(self.search, GuidedSearch) and not self.evidence.vectors:
                self.evidence = self.reader.read_set(self.analysed)  # from an earlier release
            new = self.reader.read_new([documents[place] for place in places], self.analysed)
            found = self.search.place(self.evidence, self.found, new, Runner(n_jobs))
            for place, result in zip(places, found, strict=True):
                results[place] = result
        labels = number_local_topics([labels for labels, _ in results], self.n_shared)
        return [(own, scores) for own, (_, scores) in zip(labels, results, strict=True)]

    def segment(
        self, documents: Sequence[Document], n_jobs: int | None = None
    ) -> list[Segmentation]:
        segmentations, n_shared = [], self.n_shared
        found = zip(
            documents, self._positions(documents), self.place(documents, n_jobs), strict=True
        )
        for document, position, (labels, scores) in found:
            if position is None:
                (own,) = number_local_topics([labels], n_shared)
                words = (
                    self.keywords[:n_shared]
                    + self._keywords(self.reader.analyse([document]), own)[n_shared:]
                )
            else:
                own, words = self.results[position][0], self.keywords
            names = {a: words[b] for a, b in zip(labels.tolist(), own.tolist(), strict=True)}
            segmentations.append(self._segmentation(document, labels, scores, names))
        return segmentations

    def shares(
        self, documents: Sequence[Document], n_jobs: int | None = None
    ) -> NDArray[np.float64]:
        """Each document's share of units by shared topic, and then of its local units."""
        n = self.n_shared
        counts = np.array(
            [
                np.bincount(np.minimum(labels, n), minlength=n + 1)
                for labels, _ in self.place(documents, n_jobs)
            ]
        )
        return counts / np.maximum(counts.sum(axis=1, keepdims=True), 1)

    def score(self, documents: Sequence[Document], n_jobs: int | None = None) -> float:
        filled = [document for document in documents if len(document)]
        if not filled:
            raise ValueError("X holds no text, so there is nothing to score")
        labels = np.concatenate([labels for labels, _ in self.place(filled, n_jobs)])
        # Every token counts here, so that the scores of the methods can be compared.
        counter = Reader(self.language, None, None, stem=True, stop_words=True, once=False)
        analysed = counter.analyse(self._searched)
        fitted, new = counter.read_set(analysed), counter.read_new(filled, analysed)
        return log_probability_per_token(fitted, self.found.labels, self.n_shared, new, labels)
