"""Describe each document by its most telling terms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.grouping._rows import Rows
from multiseg.index import AnalysedSet
from multiseg.lexicon import rarity, word_pieces
from multiseg.text import Document, Terms

# A document says what it is about in its first pages, and most of all in its first lines.
_READ_CHARS, _LEAD_TOKENS, _LEAD_BONUS = 20_000, 80, 2
# A word's weight grows with how unlikely its pieces are in text at large, between these nats.
_COMMON_NATS, _RARE_NATS = 8, 18
# Rarity in the pile is judged as if it held this many more documents, none with the term.
# Otherwise a pile that is one set would discount the very terms that make it one.
_UNSEEN_DOCUMENTS = 30
# These two bound a large pile's memory: a document's terms before its rarity in the pile is known
# and after, and the documents whose tokens are held together.
_TERMS_READ, _TERMS_KEPT = 400, 200
_DOCUMENTS_AT_ONCE = 200


@dataclass(frozen=True, eq=False)
class Profiles:
    """One row of unit length a document, and a spelling of each term."""

    rows: Rows
    spellings: list[str]


def _weighted_counts(analysed: AnalysedSet, is_read: NDArray[np.bool_]) -> Rows:
    """A row for each document that `is_read`."""
    terms = analysed.terms
    tokens = np.flatnonzero(terms.term_ids >= 0)
    owners = analysed.unit_documents[terms.token_units()[tokens]]
    firsts = terms.unit_starts[terms.document_starts[owners]]
    kept = is_read[owners] & (terms.starts[tokens] - terms.starts[firsts] < _READ_CHARS)
    tokens, owners = tokens[kept], (np.cumsum(is_read) - 1)[owners[kept]]
    lead = 1 + _LEAD_BONUS * np.exp((firsts[kept] - tokens) / _LEAD_TOKENS)
    counts = Rows.summed(int(is_read.sum()), owners, terms.term_ids[tokens], lead)

    pieces = word_pieces()
    bounds, ids = pieces.split(terms.words)
    nats_of_word = -np.diff(np.append(0, np.cumsum(pieces.scores[ids], dtype=float))[bounds])
    nats = np.full(len(terms.vocabulary), float(_RARE_NATS))
    np.minimum.at(nats, terms.term_ids[tokens], nats_of_word[terms.word_ids[tokens]])
    surprise = np.maximum(nats - _COMMON_NATS, 1)[counts.terms]
    damped = counts.scaled((1 + np.log(counts.weights)) / counts.weights * surprise)
    return damped.heaviest(_TERMS_READ)


def _last_tokens(terms: Terms) -> NDArray[np.int64]:
    """Each term's last token, which is the least likely to be in a headline's capitals."""
    last = np.zeros(len(terms.vocabulary) + 1, np.int64)
    np.maximum.at(last, terms.term_ids, np.arange(len(terms.term_ids)))
    return last[:-1]


def _weighed(rows: Rows) -> Rows:
    n_other_holders = np.bincount(rows.terms)[rows.terms] - 1
    rows = rows.scaled(rarity(n_other_holders, rows.n_rows + _UNSEEN_DOCUMENTS))
    return rows.heaviest(_TERMS_KEPT).normalized()


def set_rows(analysed: AnalysedSet, is_read: NDArray[np.bool_]) -> Rows:
    """The rows of `profiles`, for some documents of a set that is analysed already."""
    return _weighed(_weighted_counts(analysed, is_read))


def _batches(texts: Iterable[str], language: str) -> Iterator[AnalysedSet]:
    openings = (Document.from_units([text[:_READ_CHARS]]) for text in texts)
    while batch := list(islice(openings, _DOCUMENTS_AT_ONCE)):
        yield AnalysedSet(batch, language)


def profiles(texts: Iterable[str], language: str) -> Profiles:
    """Texts are read a few at a time, and only their terms are kept."""
    numbers: dict[str, int] = {}
    spellings: list[str] = []
    parts = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
    n_documents = 0
    for batch in _batches(texts, language):
        terms, rows = batch.terms, _weighted_counts(batch, np.ones(len(batch.documents), bool))
        last = _last_tokens(terms)
        renumbered = np.zeros(len(terms.vocabulary), np.int64)
        for term in np.unique(rows.terms).tolist():
            renumbered[term] = numbers.setdefault(terms.vocabulary[term], len(numbers))
            if len(numbers) > len(spellings):
                spellings.append(terms.text[terms.starts[last[term]] : terms.stops[last[term]]])
        parts.append((rows.owners + n_documents, renumbered[rows.terms], rows.weights))
        n_documents += rows.n_rows
    rows = Rows(n_documents, *map(np.concatenate, zip(*parts, strict=True)))
    del parts
    return Profiles(_weighed(rows), spellings)
