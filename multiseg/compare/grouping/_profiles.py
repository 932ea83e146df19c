"""Describe each document by its most telling terms."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.grouping._rows import Rows
from multiseg.lexicon import word_pieces
from multiseg.text import Document, Terms, analyze

# A document says what it is about in its first pages, and most of all in its first lines.
_READ_CHARS, _LEAD_TOKENS, _LEAD_BONUS = 20_000, 80, 2
# A word's weight grows with how unlikely its pieces are in text at large, between these nats.
_COMMON_NATS, _RARE_NATS = 8, 18
# Rarity in the pile is judged as if it held this many more documents, none with the term.
# Otherwise a pile that is one set would discount the very terms that make it one.
_UNSEEN_DOCUMENTS = 40
_TERMS_READ, _TERMS_KEPT = 400, 200
_DOCUMENTS_AT_ONCE = 200


@dataclass(frozen=True, eq=False)
class Profiles:
    """One row of unit length a document, and a spelling of each term."""

    rows: Rows
    spellings: list[str]


def _weighted_counts(terms: Terms, n_documents: int) -> Rows:
    tokens = np.flatnonzero(terms.term_ids >= 0)
    owners = terms.token_units()[tokens]
    lead = 1 + _LEAD_BONUS * np.exp((terms.unit_starts[owners] - tokens) / _LEAD_TOKENS)
    counts = Rows.summed(n_documents, owners, terms.term_ids[tokens], lead)

    pieces = word_pieces()
    bounds, ids = pieces.split(terms.words)
    nats_of_word = -np.diff(np.append(0, np.cumsum(pieces.scores[ids], dtype=float))[bounds])
    nats = np.full(len(terms.vocabulary), float(_RARE_NATS))
    np.minimum.at(nats, terms.term_ids[tokens], nats_of_word[terms.word_ids[tokens]])
    rarity = np.maximum(nats - _COMMON_NATS, 1)[counts.terms]
    return counts.scaled((1 + np.log(counts.weights)) / counts.weights * rarity)


def _last_tokens(terms: Terms) -> NDArray[np.int64]:
    """Each term's last token, which is the least likely to be in a headline's capitals."""
    last = np.zeros(len(terms.vocabulary) + 1, np.int64)
    np.maximum.at(last, terms.term_ids, np.arange(len(terms.term_ids)))
    return last[:-1]


def profiles(texts: Iterable[str], language: str) -> Profiles:
    """Texts are read a few at a time, and only their terms are kept."""
    numbers: dict[str, int] = {}
    spellings: list[str] = []
    parts = [(np.zeros(0, np.int64), np.zeros(0, np.int64), np.zeros(0))]
    openings, n_documents = (Document.from_units([text[:_READ_CHARS]]) for text in texts), 0
    while batch := list(islice(openings, _DOCUMENTS_AT_ONCE)):
        terms = analyze(batch, language)
        rows, last = _weighted_counts(terms, len(batch)).heaviest(_TERMS_READ), _last_tokens(terms)
        renumbered = np.zeros(len(terms.vocabulary), np.int64)
        for term in np.unique(rows.terms).tolist():
            renumbered[term] = numbers.setdefault(terms.vocabulary[term], len(numbers))
            if len(numbers) > len(spellings):
                spellings.append(terms.text[terms.starts[last[term]] : terms.stops[last[term]]])
        parts.append((rows.owners + n_documents, renumbered[rows.terms], rows.weights))
        n_documents += len(batch)
    rows = Rows(n_documents, *map(np.concatenate, zip(*parts, strict=True)))
    del parts
    rows = rows.scaled(
        np.log((n_documents + _UNSEEN_DOCUMENTS) / np.bincount(rows.terms))[rows.terms]
    )
    return Profiles(rows.heaviest(_TERMS_KEPT).normalized(), spellings)
