"""Boil a stream of documents down to numbered terms, and find its frequent expressions."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from multiseg.lexicon._tables import find_keys, pair_keys
from multiseg.text import Terms

# An expression's words must meet this many times more often than chance would have it.
_LEAST_LIFT = 30
_MOST_TOKENS = 1_000_000_000


@dataclass(frozen=True, eq=False)
class Corpus:
    """The tokens that are not stop words, in order.

    Attributes
    ----------
    language : str
    words : list of str
        The stems, by falling count.
    rows : ndarray of shape (n_tokens,)
        Each token's index in `words`.
    positions : ndarray of shape (n_tokens,)
        Each token's place among all words. Documents lie `spacing` apart.
    joined : ndarray of shape (n_tokens,)
        Whether a single space or hyphen is all that parts the token from the one before.
    """

    language: str
    words: list[str]
    rows: NDArray[np.int32]
    positions: NDArray[np.int64]
    joined: NDArray[np.bool_]


def gather(batches: Iterable[Terms], spacing: int, min_count: int, max_words: int) -> Corpus:
    """Join batches of documents, keeping their most frequent words and none of their text."""
    numbers: dict[str, int] = {}
    ids, places, joins = [np.empty(0, np.int32)], [np.empty(0, np.int64)], [np.empty(0, bool)]
    language, offset, n_tokens = "und", 0, 0
    for terms in batches:
        language = terms.language
        renumbered = [numbers.setdefault(term, len(numbers)) for term in terms.vocabulary]
        kept = np.flatnonzero(terms.term_ids >= 0)
        if (n_tokens := n_tokens + len(kept)) > _MOST_TOKENS:
            raise ValueError(f"The corpus has over {_MOST_TOKENS:,} terms; learn from a sample")
        documents = np.searchsorted(terms.unit_starts[terms.document_starts], kept, side="right")
        ids.append(np.array(renumbered, dtype=np.int32)[terms.term_ids[kept]])
        places.append(offset + kept + spacing * documents)
        joins.append(terms.starts[kept] - terms.stops[kept - 1] == 1)
        offset += len(terms.term_ids) + spacing * len(terms.document_starts)

    all_ids = np.concatenate(ids)
    counts = np.bincount(all_ids, minlength=len(numbers))
    frequent = np.argsort(-counts, kind="stable")[:max_words]
    frequent = frequent[counts[frequent] >= min_count]
    row_of_id = np.full(len(numbers), -1, dtype=np.int32)
    row_of_id[frequent] = np.arange(len(frequent))
    rows = row_of_id[all_ids]
    known = rows >= 0
    positions = np.concatenate(places)[known]
    joined = np.concatenate(joins)[known] & (np.diff(positions, prepend=-1) == 1)
    stems = list(numbers)
    return Corpus(language, [stems[i] for i in frequent], rows[known], positions, joined)


def _frequent_pairs(
    keys: NDArray[np.int64], counts: NDArray[np.int64], n_tokens: int, min_count: int, most: int
) -> NDArray[np.int64]:
    keys, together = np.unique(keys, return_counts=True)
    chance = counts[keys >> 32] * (counts[keys & 0xFFFFFFFF] / max(n_tokens, 1))
    # In a short text, even words that never part cannot reach the full lift.
    lift = min(_LEAST_LIFT, n_tokens**0.5 / 4)
    chosen = np.flatnonzero((together >= min_count) & (together >= lift * chance))
    return np.sort(keys[chosen[np.argsort(-together[chosen], kind="stable")[:most]]])


def add_expressions(
    corpus: Corpus, min_count: int, max_expressions: int
) -> tuple[NDArray[np.int32], NDArray[np.int32], NDArray[np.int64]]:
    """Find expressions of two and three words, and put each into the stream beside its words.

    Returns the expressions as `Tables` holds them, then the rows and positions of the stream.
    """
    n_tokens, counts = len(corpus.rows), np.bincount(corpus.rows)
    is_wordy = np.array([not word[0].isdigit() for word in corpus.words], dtype=bool)
    is_wordy = is_wordy[corpus.rows]
    continues = np.append(corpus.joined[1:] & is_wordy[1:] & is_wordy[:-1], False)
    ends = np.flatnonzero(continues)
    starts = corpus.rows[ends]
    tables, tokens, found_rows = [], [], []
    for most in (max_expressions - max_expressions // 10, max_expressions // 10):
        keys = pair_keys(starts, corpus.rows[ends + 1])
        table = _frequent_pairs(keys, counts, n_tokens, min_count, most)
        found = find_keys(table, keys)
        ends, found = ends[found >= 0] + 1, found[found >= 0]
        starts = (found + len(counts)).astype(np.int32)
        counts = np.append(counts, np.bincount(found, minlength=len(table)))
        tables.append(table)
        tokens.append(ends)
        found_rows.append(starts)
        starts, ends = starts[continues[ends]], ends[continues[ends]]

    keys, at = np.concatenate(tables), np.concatenate(tokens)
    return (
        np.column_stack([keys >> 32, keys & 0xFFFFFFFF]).astype(np.int32),
        np.insert(corpus.rows, at, np.concatenate(found_rows)),
        np.insert(corpus.positions, at, corpus.positions[at]),
    )
