"""All that is worked out from a set's text alone, each part once and when first asked for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.index._matcher import Matcher
from multiseg.index._sentences import Floats, Integers, Sentences
from multiseg.lexicon import (
    Encoder,
    encode,
    normalized,
    rarity,
    sum_rows,
    sum_runs,
    word_pieces,
)
from multiseg.text import Document, Outline, Terms, analyze

# A document of a few units says little about its own mean, so that mean is shrunk toward zero.
_UNITS_OF_DOUBT = 2


class AnalysedSet:
    """Some documents, with their units numbered straight through. Any of them may be empty."""

    def __init__(
        self,
        documents: Sequence[Document],
        language: str = "auto",
        *,
        stem: bool = True,
        stop_words: bool = True,
        encoder: Encoder | None = None,
    ) -> None:
        self.documents, self.encoder = documents, encoder
        self._language = language
        self._options: dict[str, Any] = {"stem": stem, "stop_words": stop_words}

    @cached_property
    def terms(self) -> Terms:
        return analyze(self.documents, self._language, **self._options)

    @cached_property
    def document_starts(self) -> Integers:
        """Each document's first unit, and then the number of units."""
        return np.cumsum([0, *map(len, self.documents)], dtype=np.int64)

    @cached_property
    def unit_documents(self) -> Integers:
        """The document of each unit."""
        return np.repeat(np.arange(len(self.documents)), np.diff(self.document_starts))

    def units_of(self, document: int) -> range:
        return range(*self.document_starts[document : document + 2].tolist())

    @cached_property
    def outlines(self) -> list[Outline]:
        return list(map(Outline, self.documents))

    @cached_property
    def bags(self) -> tuple[Integers, NDArray[np.int32]]:
        """Each unit's distinct terms, as the rows of a sparse matrix."""
        return self.terms.bags(once=True)

    @cached_property
    def rarity(self) -> NDArray[np.float64]:
        """Each term's rarity among the units."""
        n_holders = np.bincount(self.bags[1], minlength=len(self.terms.vocabulary))
        return rarity(n_holders, self.terms.n_units)

    @cached_property
    def word_vectors(self) -> Floats:
        """The vector of each of `terms.words`. A word that says more of a topic is longer."""
        return word_pieces().word_vectors(self.terms.words)

    @cached_property
    def meanings(self) -> Floats:
        """The sum of each unit's word vectors."""
        terms, ones = self.terms, np.ones(len(self.word_vectors), np.float32)
        return sum_rows(terms.unit_starts, terms.word_ids, ones, self.word_vectors)

    @cached_property
    def centred_meanings(self) -> Floats:
        """The meanings less their document's mean direction: its subject and its language."""
        starts, owners = self.document_starts, self.unit_documents
        lengths = np.sqrt(np.einsum("ij,ij->i", self.meanings, self.meanings))
        doubt = 1 + _UNITS_OF_DOUBT / np.maximum(np.diff(starts), 1)
        totals = np.bincount(owners, lengths, len(self.documents)) * doubt + 1e-12
        means = sum_runs(self.meanings, starts) / totals.astype(np.float32)[:, None]
        return self.meanings - lengths[:, None] * means[owners]

    @cached_property
    def encoded(self) -> Floats | None:
        """Each unit's vector from the user's encoder, if there is one."""
        if self.encoder is None:
            return None
        return encode(self.encoder, [unit for own in self.documents for unit in own.units])

    @cached_property
    def cut_chances(self) -> NDArray[np.float64]:
        """The probability that each unit opens a segment, by its own document alone."""
        from multiseg.scorers import cut_probabilities  # `diff` starts sooner without it

        return np.concatenate(
            [[], *cut_probabilities(self.documents, self.terms, self.word_vectors)]
        )

    @cached_property
    def sentences(self) -> Sentences:
        """The units, ready to be compared."""
        terms = self.terms
        # A term takes the vector of its first word. The last place catches the stop words.
        first_words = np.zeros(len(terms.vocabulary) + 1, dtype=np.int32)
        first_words[terms.term_ids[::-1]] = terms.word_ids[::-1]
        return Sentences(
            *self.bags,
            weights=(self.rarity**2).astype(np.float32),
            term_vectors=normalized(self.word_vectors[first_words[:-1]]),
            plain=normalized(self.meanings),
            centred=normalized(self.centred_meanings),
        )

    @cached_property
    def matcher(self) -> Matcher:
        return Matcher(self.sentences)

    def alike(self, documents: Sequence[Document]) -> "AnalysedSet":
        """Other texts, read as most of this set is, so that the same words give the same terms."""
        return AnalysedSet(documents, self.terms.language, **self._options)

    def numbers_of(self, other: "AnalysedSet") -> NDArray[np.int32]:
        """This set's number for each of another's terms. Those that it lacks follow its own."""
        known = dict(zip(self.terms.vocabulary, count(), strict=False))
        numbers = np.array([known.get(term, -1) for term in other.terms.vocabulary], np.int32)
        numbers[numbers < 0] = len(known) + np.arange(np.sum(numbers < 0))
        return numbers

    def runs(self, bounds: Integers) -> Sentences:
        """The units between each two bounds as one text, such as the set's segments."""
        own = self.sentences
        keys = np.unique((bounds.searchsorted(own.term_rows, "right") - 1) << 32 | own.terms)
        return replace(
            own,
            term_starts=keys.searchsorted(np.arange(len(bounds)) << 32),
            terms=keys.astype(np.int32),
            plain=normalized(sum_runs(self.meanings, bounds)),
            centred=normalized(sum_runs(self.centred_meanings, bounds)),
        )

    def unread(self) -> "AnalysedSet":
        """The same set with nothing worked out and no encoder, which is small and pickles."""
        return AnalysedSet(self.documents, self._language, **self._options)

    def restated(self, other: "AnalysedSet") -> Sentences:
        """Another set's units, such as a checklist's topics, in this set's terms and weights."""
        own, theirs = self.sentences, other.sentences
        numbers = self.numbers_of(other)
        unknown = np.flatnonzero(numbers >= len(own.weights))
        terms = numbers[theirs.terms]
        unseen = rarity(np.zeros(len(unknown)), len(own)).astype(np.float32) ** 2
        return Sentences(
            theirs.term_starts,
            terms[np.lexsort((terms, theirs.term_rows))],
            np.append(own.weights, unseen),
            np.vstack([own.term_vectors, theirs.term_vectors[unknown]]),
            theirs.plain,
            theirs.centred,
        )
