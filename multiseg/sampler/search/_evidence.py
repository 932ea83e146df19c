"""What the sampler knows of a set's text: terms and vectors, unit by unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon import (
    Encoder,
    LexiconLike,
    Tables,
    encode,
    normalized,
    resolve_lexicon,
    unit_vectors,
)
from multiseg.text import Document, Terms, analyze

# The lexicon's strongest dimensions. A move's cost grows with their number.
N_DIMENSIONS = 64
# A term that the lexicon lacks is taken to be about as rare as its rarest.
UNKNOWN_PASSAGES = 10
N_LEAD_TERMS = 5
_HEADING_TOKENS = 10
_SENTENCE_ENDS = tuple(".?!…。？！؟।\"'”’»):;")


@dataclass(frozen=True, eq=False)
class Evidence:
    """Some documents, none of them empty, with their units numbered straight through.

    Attributes
    ----------
    document_starts : ndarray of shape (n_documents + 1,)
    term_starts : ndarray of shape (n_units + 1,)
        Unit ``u`` holds ``terms[term_starts[u]:term_starts[u + 1]]``.
    terms : ndarray of shape (n_occurrences,)
    leads : ndarray of shape (n_units, N_LEAD_TERMS)
        The first terms of each unit, and -1 where it has no more.
    vectors : dict of ndarray of shape (n_units, n_dimensions)
        Rows of length 1 or 0, under "lexicon" and "encoder" where there is one.
    marks : ndarray of shape (n_units, 2)
        Whether each unit looks like a heading, and whether it starts a paragraph.
    background : ndarray of shape (n_terms,) or None
        The probability of each of the set's terms in the language at large, from a lexicon.
    """

    document_starts: NDArray[np.int64]
    term_starts: NDArray[np.int64]
    terms: NDArray[np.int32]
    leads: NDArray[np.int32]
    vectors: dict[str, NDArray[np.float32]]
    marks: NDArray[np.bool_]
    background: NDArray[np.float64] | None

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
            self.leads[first:last],
            {name: vectors[first:last] for name, vectors in self.vectors.items()},
            self.marks[first:last],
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
        np.concatenate([part.leads for part in parts]),
        {name: np.concatenate([part.vectors[name] for part in parts]) for name in parts[0].vectors},
        np.concatenate([part.marks for part in parts]),
        parts[0].background,
    )


@lru_cache(maxsize=4)
def _common_direction(tables: Tables) -> NDArray[np.float32]:
    """Where the vector of any long text points, whatever its topic."""
    weights = tables.passages[: len(tables.words)] * tables.vector_weights
    total = np.einsum("i,ij->j", weights, tables.vectors[:, :N_DIMENSIONS])
    return normalized(total[None].astype(np.float32))[0]


def _marks(document: Document) -> NDArray[np.bool_]:
    """Whether each unit lacks the full stop that most have, and follows a blank line."""
    marks = np.zeros((len(document), 2), dtype=bool)
    is_bare = [not unit.rstrip().endswith(_SENTENCE_ENDS) for unit in document.units]
    marks[:, 0] = is_bare if 2 * sum(is_bare) < len(is_bare) else False
    if document.divisible:
        gaps = (document.text[a:b] for a, b in document.spans.ravel()[1:-1].reshape(-1, 2).tolist())
        marks[1:, 1] = [max(gap.count("\n"), gap.count("\r")) > 1 for gap in gaps]
    return marks


def _leads(terms: Terms) -> NDArray[np.int32]:
    starts, term_ids = terms.bags()
    places = starts[:-1, None] + np.arange(N_LEAD_TERMS)
    return np.append(term_ids, -1)[np.where(places < starts[1:, None], places, -1)]


class Reader:
    """Turns a set into evidence, and later documents into evidence in the same terms.

    Attributes
    ----------
    vocabulary : list of str
        The set's terms. A later document's other terms are numbered after them.
    """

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
        self.vocabulary: list[str] = []

    def analyze(self, documents: Sequence[Document]) -> Terms:
        return analyze(documents, self.language, stem=self.stem, stop_words=self.stop_words)

    def read_set(self, documents: Sequence[Document]) -> Evidence:
        """Read the set to fit, and settle the language and the vocabulary."""
        terms = self.analyze(documents)
        self.language, self.vocabulary = terms.language, terms.vocabulary
        return self._read(documents, terms, np.arange(len(terms.vocabulary)))

    def read_new(self, documents: Sequence[Document]) -> Evidence:
        """Read documents one by one, so that none depends on the others."""
        known = {term: number for number, term in enumerate(self.vocabulary)}
        parts = []
        for document in documents:
            terms = self.analyze([document])
            numbers = [known.get(term, len(known) + i) for i, term in enumerate(terms.vocabulary)]
            parts.append(self._read([document], terms, np.array(numbers)))
        return concatenate(parts)

    def _read(
        self, documents: Sequence[Document], terms: Terms, numbers: NDArray[np.int64]
    ) -> Evidence:
        bags = terms.bags(once=self.once)
        vectors, background = {}, None
        tables = resolve_lexicon(self.lexicon, terms.language)
        if tables is not None and tables.vectors.size:
            rows = tables.rows(terms.vocabulary)
            sums, common = unit_vectors(tables, rows, bags, N_DIMENSIONS), _common_direction(tables)
            vectors["lexicon"] = normalized(
                sums - np.einsum("ij,j->i", sums, common)[:, None] * common
            )
            passages = np.where(rows < 0, UNKNOWN_PASSAGES, tables.passages[rows])
            background = passages / tables.passages[: len(tables.words)].sum()
        if self.encoder is not None:
            vectors["encoder"] = encode(self.encoder, [u for d in documents for u in d.units])
        marks = np.concatenate([np.zeros((0, 2), bool), *map(_marks, documents)])
        marks[:, 0] &= np.diff(terms.unit_starts) <= _HEADING_TOKENS
        numbered = np.append(numbers, -1).astype(np.int32)
        term_ids, leads = numbered[bags[1]], numbered[_leads(terms)]
        return Evidence(terms.document_starts, bags[0], term_ids, leads, vectors, marks, background)
