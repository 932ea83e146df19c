"""Where a document's words and expressions occur, which are nouns, and how they are related."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from multiseg.lexicon import Tables, Tagger, tag_nouns
from multiseg.text import Document, Terms


@dataclass(frozen=True, eq=False)
class Mentions:
    """The occurrences of a document's terms, in the order of the text.

    The graph's terms are those of ``source.vocabulary``, then the expressions. Its units are
    only those that hold a term, so that "Okay." neither ends an interval nor moves a cut.

    Attributes
    ----------
    source : Terms
    kept_units : ndarray of shape (n_units,)
        The document's number for each of the graph's units.
    tokens, lengths, terms, units : ndarray of shape (n_mentions,)
        Each mention's first token, number of tokens, term and unit.
    is_noun : ndarray of shape (n_mentions,)
        True for nouns and expressions, which get intervals. The others are only evidence.
    pmi : csr_array of shape (n_terms, n_terms)
    """

    source: Terms
    kept_units: NDArray[np.int64]
    tokens: NDArray[np.int64]
    lengths: NDArray[np.int64]
    terms: NDArray[np.int32]
    units: NDArray[np.int32]
    is_noun: NDArray[np.bool_]
    pmi: sparse.csr_array

    @property
    def n_units(self) -> int:
        return len(self.kept_units)

    @property
    def n_terms(self) -> int:
        return self.pmi.shape[0]

    def names(self) -> list[str]:
        """Each term as the text first spells it."""
        first = np.unique(self.terms, return_index=True)[1]
        starts = self.source.starts[self.tokens[first]]
        stops = self.source.stops[(self.tokens + self.lengths - 1)[first]]
        return [" ".join(self.source.text[a:b].split()) for a, b in zip(starts, stops, strict=True)]


def _tagged_as_nouns(document: Document, terms: Terms, tagger: Tagger) -> NDArray[np.bool_]:
    """Whether each token starts inside a word that the tagger calls a noun."""
    in_noun = np.zeros(len(document.text), dtype=bool)
    for (position, stop), unit in zip(document.spans.tolist(), document.units, strict=True):
        for word, is_noun in tag_nouns(tagger, unit):
            # A tagger may respell a word, as some do quotation marks; that word is passed over.
            if (start := document.text.find(word, position, stop)) >= 0:
                position = start + len(word)
                in_noun[start:position] = is_noun
    return in_noun[terms.starts]


def find_mentions(
    document: Document, terms: Terms, tables: Tables, tagger: Tagger | None = None
) -> Mentions:
    rows = tables.rows(terms.vocabulary)
    words = np.flatnonzero(terms.term_ids >= 0)
    word_terms = terms.term_ids[words]
    if tagger is None:
        is_number = np.array([term[0].isdigit() for term in terms.vocabulary], dtype=bool)
        is_noun = (tables.is_noun(rows) & ~is_number)[word_terms]
    else:
        is_noun = _tagged_as_nouns(document, terms, tagger)[words]

    firsts, lengths, expression_rows = tables.find_expressions(terms, rows)
    expression_rows, expressions = np.unique(expression_rows, return_inverse=True)
    tokens = np.concatenate([words, firsts])
    order = np.argsort(tokens, kind="stable")
    units = terms.token_units()[tokens[order]]
    opens_unit = np.diff(units, prepend=-1) > 0
    return Mentions(
        source=terms,
        kept_units=units[opens_unit],
        tokens=tokens[order],
        lengths=np.concatenate([np.ones_like(words), lengths])[order],
        terms=np.concatenate([word_terms, len(rows) + expressions], dtype=np.int32)[order],
        units=np.cumsum(opens_unit, dtype=np.int32) - 1,
        is_noun=np.concatenate([is_noun, np.ones(len(firsts), dtype=bool)])[order],
        pmi=tables.pmi(np.concatenate([rows, expression_rows])),
    )
