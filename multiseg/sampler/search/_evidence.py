"""What the sampler knows of a set's text: terms and vectors, unit by unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.index import AnalysedSet
from multiseg.lexicon import (
    Encoder,
    LexiconLike,
    Tables,
    normalized,
    resolve_lexicon,
    unit_vectors,
)
from multiseg.sampler.matches import MATCH_FACTS, match_facts
from multiseg.text import Document, Layout, Terms, heading_ranks

# The lexicon's strongest dimensions. A move's cost grows with their number.
N_DIMENSIONS = 32
# A term that the lexicon lacks is taken to be about as rare as its rarest.
UNKNOWN_PASSAGES = 10
# The scorer's vectors take codes and jargon to be alike, so it can miss a change of vocabulary.
# A term carries on if it is back within this many units, and prose seldom has so many that do.
_NEAR, _MANY_CARRIED, _SURE_CUT = 8, 6, 0.95
# A unit's opening: about the length of a heading.
N_LEAD_TERMS = 5
UNIT_FACTS = np.dtype(
    [
        ("leads", np.int32, N_LEAD_TERMS),  # its first terms, and -1 where it has no more
        ("cut_chance", np.float32),  # that it opens a segment, by its own document alone
        ("heading_rank", np.int8),  # 1 at its document's main headings, 2 below those; else 0
        ("is_bound", np.bool_),  # as in `Layout`
        ("size", np.int32),  # in characters
        ("language", "S3"),
        ("match", MATCH_FACTS),
    ]
)


@dataclass(frozen=True, eq=False)
class Evidence:
    """Some documents, none of them empty, with their units numbered straight through.

    The published methods read the terms alone, so their `facts` are blank.

    Attributes
    ----------
    document_starts : ndarray of shape (n_documents + 1,)
    term_starts : ndarray of shape (n_units + 1,)
        Unit ``u`` holds ``terms[term_starts[u]:term_starts[u + 1]]``.
    terms : ndarray of shape (n_occurrences,)
    facts : ndarray of shape (n_units,), dtype=UNIT_FACTS
    vectors : dict of ndarray of shape (n_units, n_dimensions)
        Rows of length 1 or 0: under "meaning", and "lexicon" and "encoder" where there is one.
    background : ndarray of shape (n_terms,) or None
        The probability of each of the set's terms in the language at large, from a lexicon.
    """

    document_starts: NDArray[np.int64]
    term_starts: NDArray[np.int64]
    terms: NDArray[np.int32]
    facts: NDArray[np.void]
    vectors: dict[str, NDArray[np.float32]]
    background: NDArray[np.float64] | None

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        # What an earlier release read for the default method is dropped, and read again if needed.
        if "facts" not in state or self.facts.dtype != UNIT_FACTS:
            self.__dict__.update(facts=np.zeros(self.n_units, UNIT_FACTS), vectors={})

    @property
    def n_documents(self) -> int:
        return len(self.document_starts) - 1

    @property
    def n_units(self) -> int:
        return len(self.term_starts) - 1

    @cached_property
    def unit_documents(self) -> NDArray[np.int64]:
        """The document of each unit."""
        return np.repeat(np.arange(self.n_documents), np.diff(self.document_starts))

    @cached_property
    def term_units(self) -> NDArray[np.int64]:
        """The unit of each occurrence of a term."""
        return np.repeat(np.arange(self.n_units), np.diff(self.term_starts))

    def document(self, index: int) -> "Evidence":
        """One of the documents alone."""
        first, last = self.document_starts[index : index + 2]
        starts = self.term_starts[first : last + 1]
        return Evidence(
            np.array([0, last - first]),
            starts - starts[0],
            self.terms[starts[0] : starts[-1]],
            self.facts[first:last],
            {name: vectors[first:last] for name, vectors in self.vectors.items()},
            self.background,
        )


def concatenate(parts: Sequence[Evidence]) -> Evidence:
    """The documents of all the parts, in order. The first part is the set."""

    def starts(arrays: list[NDArray[np.int64]]) -> NDArray[np.int64]:
        return np.cumsum(np.concatenate([[0], *map(np.diff, arrays)]))

    return Evidence(
        starts([part.document_starts for part in parts]),
        starts([part.term_starts for part in parts]),
        np.concatenate([part.terms for part in parts]),
        np.concatenate([part.facts for part in parts]),
        {name: np.concatenate([part.vectors[name] for part in parts]) for name in parts[0].vectors},
        parts[0].background,
    )


@lru_cache(maxsize=4)
def _common_direction(tables: Tables) -> NDArray[np.float32]:
    """Where the vector of any long text points, whatever its topic."""
    weights = tables.passages[: len(tables.words)] * tables.vector_weights
    total = np.einsum("i,ij->j", weights, tables.vectors[:, :N_DIMENSIONS])
    return normalized(total[None].astype(np.float32))[0]


def _new_vocabulary(analysed: AnalysedSet) -> NDArray[np.bool_]:
    """Where no term carries on across a gap, though many do on either side of it."""
    (starts, holders), owners = analysed.matcher.postings, analysed.unit_documents
    earlier, later = holders[:-1], holders[1:]
    is_carried = (later - earlier <= _NEAR) & (owners[earlier] == owners[later])
    is_carried[starts[(starts > 0) & (starts < len(holders))] - 1] = False
    opened, closed = (
        np.bincount(units[is_carried] + 1, minlength=len(owners) + 1) for units in (earlier, later)
    )
    carried = np.pad(np.cumsum(opened - closed)[:-1], 2)
    return (carried[2:-2] == 0) & (np.minimum(carried[:-4], carried[4:]) >= _MANY_CARRIED)


def _facts(analysed: AnalysedSet, fitted: AnalysedSet | None) -> NDArray[np.void]:
    terms = analysed.terms
    facts = np.zeros(terms.n_units, UNIT_FACTS)
    facts["leads"] = _leads(terms)
    facts["cut_chance"] = np.maximum(analysed.cut_chances, _SURE_CUT * _new_vocabulary(analysed))
    facts["match"] = match_facts(analysed, fitted)
    parts = np.split(facts, terms.document_starts[1:-1])
    for part, document, language in zip(parts, analysed.documents, terms.languages, strict=False):
        part["language"] = language
        part["size"] = document.spans[:, 1] - document.spans[:, 0]
        if document.blocks:
            layout = Layout.of(document)
            part["heading_rank"] = heading_ranks(layout.heading_levels)
            part["is_bound"] = layout.is_bound
    return facts


def _leads(terms: Terms) -> NDArray[np.int32]:
    starts, term_ids = terms.bags()
    places = starts[:-1, None] + np.arange(N_LEAD_TERMS)
    return np.append(term_ids, np.int32(-1))[np.where(places < starts[1:, None], places, -1)]


class Reader:
    """Turns a set into evidence, and later documents into evidence in the same terms.

    Attributes
    ----------
    vocabulary : list of str
        The set's terms. A later document's other terms are numbered after them.
    language : str
        The language of most of the set, once that is read.
    once : bool
        Whether it reads for the default method, which counts a term once a unit.
    """

    detects_each = False  # a reader of the first release keeps to the set's language

    def __init__(
        self,
        language: str,
        lexicon: LexiconLike,
        encoder: Encoder | None,
        *,
        stem: bool,
        stop_words: bool,
        once: bool,
    ) -> None:
        self.language, self.lexicon, self.encoder = language, lexicon, encoder
        self.stem, self.stop_words, self.once = stem, stop_words, once
        self.detects_each = once and language == "auto"
        self.vocabulary: list[str] = []

    def analyse(self, documents: Sequence[Document]) -> AnalysedSet:
        language = "auto" if self.detects_each else self.language
        return AnalysedSet(
            documents, language, stem=self.stem, stop_words=self.stop_words, encoder=self.encoder
        )

    def read_set(self, analysed: AnalysedSet) -> Evidence:
        """Read the set to fit, and settle the language and the vocabulary."""
        terms = analysed.terms
        self.language, self.vocabulary = terms.language, terms.vocabulary
        return self._read(analysed, np.arange(len(terms.vocabulary)))

    def read_new(self, documents: Sequence[Document], fitted: AnalysedSet) -> Evidence:
        """Read documents one by one, against the fitted set, so that none depends on the others."""
        known = {term: number for number, term in enumerate(self.vocabulary)}
        parts = []
        for document in documents:
            analysed = self.analyse([document])
            terms = analysed.terms
            numbers = [known.get(term, len(known) + i) for i, term in enumerate(terms.vocabulary)]
            parts.append(self._read(analysed, np.array(numbers), fitted))
        return concatenate(parts)

    def _read(
        self, analysed: AnalysedSet, numbers: NDArray[np.int64], fitted: AnalysedSet | None = None
    ) -> Evidence:
        terms = analysed.terms
        bags = analysed.bags if self.once else terms.bags()
        numbered = np.append(numbers, np.int32(-1)).astype(np.int32)
        bare = terms.document_starts, bags[0], numbered[bags[1]]
        if not self.once:
            return Evidence(*bare, np.zeros(terms.n_units, UNIT_FACTS), {}, None)
        vectors, background = {"meaning": normalized(analysed.meanings)}, None
        tables = resolve_lexicon(self.lexicon, self.language)
        if tables is not None and tables.vectors.size:
            rows = tables.rows(terms.vocabulary)
            sums, common = unit_vectors(tables, rows, bags, N_DIMENSIONS), _common_direction(tables)
            vectors["lexicon"] = normalized(
                sums - np.einsum("ij,j->i", sums, common)[:, None] * common
            )
            passages = np.where(rows < 0, UNKNOWN_PASSAGES, tables.passages[rows])
            background = passages / tables.passages[: len(tables.words)].sum()
        if analysed.encoded is not None:
            vectors["encoder"] = analysed.encoded
        facts = _facts(analysed, fitted)
        facts["leads"] = numbered[facts["leads"]]
        return Evidence(*bare, facts, vectors, background)
