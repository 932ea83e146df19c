"""The evidence that a term belongs in the title of a group of units."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.lang import INFLECTIONS
from multiseg.lexicon import normalized, rarity, word_pieces
from multiseg.titles._grammar import (
    ARTICLE,
    CONTENT,
    N_CONTEXTS,
    N_KINDS,
    context_counts,
    kinds_of,
    neighbours,
)
from multiseg.titles._keywords import distinctness
from multiseg.titles._model import Floats, WordTable
from multiseg.titles._wording import Wording

Integers = NDArray[np.int64]

# The table counts for this many occurrences in the text: many if it lists the word, else few.
_LISTED_WEIGHT, _UNLISTED_WEIGHT = 30, 2
# The first half of a vector says enough of a word's subject.
_DIMENSIONS = 64


def columns(*parts: NDArray[np.generic]) -> Floats:
    return np.concatenate(
        [part[:, None] if part.ndim == 1 else part for part in parts], axis=1, dtype=np.float32
    )


def _word_features(wording: Wording, kinds: Integers, table: WordTable, lengths: Floats) -> Floats:
    words, is_english = wording.terms.words, wording.terms.language == "en"
    rows = table.rows(words) if is_english else np.full(len(words), -1)
    known, counts = table.values[rows], context_counts(wording, kinds)
    weight = np.where(rows >= 0, _LISTED_WEIGHT, _UNLISTED_WEIGHT)[:, None]
    totals = counts[:, :N_KINDS].sum(axis=1, keepdims=True)
    shares = (counts + weight * known[:, :N_CONTEXTS] ** 2) / (totals + weight)
    spellings = np.array(words, dtype=str)
    return columns(
        np.sqrt(shares),
        known[:, N_CONTEXTS:],
        np.log(lengths + 0.01),
        np.full(len(words), is_english),
        np.log(np.char.str_len(spellings)),
        np.char.isdigit(spellings),
        *(np.char.endswith(spellings, ending) & is_english for ending in INFLECTIONS),
    )


def _closeness(vectors: Floats, word_ids: Integers, groups: Integers, counts: Integers) -> Floats:
    """How near each subject is in meaning to the rest of its group, and to the whole text."""
    weights, lengths = np.sqrt(counts, dtype=np.float32), np.linalg.norm(vectors, axis=1)
    directions = normalized(vectors)
    whole = np.bincount(word_ids, weights, len(vectors)).astype(np.float32) @ vectors
    weights *= lengths[word_ids]
    along, squares = np.empty_like(weights), np.empty_like(weights)
    for start, stop in pairwise(np.flatnonzero(np.diff(groups, prepend=-1, append=-1)).tolist()):
        own = directions[word_ids[start:stop]]
        total = weights[start:stop] @ own
        along[start:stop], squares[start:stop] = own @ total, total @ total
    # The subject's own share is taken out of its group's sum.
    rest = np.sqrt(np.maximum(squares - 2 * weights * along + weights**2, 1e-3))
    return columns((along - weights) / rest, (directions @ normalized(whole[None])[0])[word_ids])


@dataclass(frozen=True, eq=False)
class Subjects:
    """Each distinct pair of a group and a term, in that order, is a subject.

    Attributes
    ----------
    groups, counts, keyness, features
        One entry a subject. Keyness is its worth as a keyword, where its group's best has 1.
    of_token, token_groups, kinds, depths
        One entry a token: its subject or -1, its group, its kind, and how many tokens of its
        passage come before it.
    word_features
        One row a distinct word.
    """

    wording: Wording
    groups: Integers
    counts: Integers
    keyness: NDArray[np.float64]
    features: Floats
    of_token: Integers
    token_groups: Integers
    kinds: Integers
    depths: Integers
    word_features: Floats

    @classmethod
    def of(cls, wording: Wording, labels: Integers, table: WordTable) -> Self:
        """`wording` must hold a term."""
        terms, kinds = wording.terms, kinds_of(wording)
        vectors = word_pieces().word_vectors(terms.words)[:, :_DIMENSIONS]
        word_features = _word_features(wording, kinds, table, np.linalg.norm(vectors, axis=1))
        units = terms.token_units()
        opens = np.diff(labels, prepend=-1) != 0
        opens[terms.document_starts[terms.document_starts < len(labels)]] = True
        first_units, passages = np.flatnonzero(opens), (np.cumsum(opens) - 1)[units]
        depths = np.arange(len(units)) - terms.unit_starts[first_units][passages]
        progress = depths / np.bincount(passages)[passages]

        tokens = np.flatnonzero(terms.term_ids >= 0)
        keys = labels[units[tokens]] << 32 | terms.term_ids[tokens]
        order = np.argsort(keys, kind="stable")
        tokens, keys = tokens[order], keys[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        counts, keys = np.diff(firsts, append=len(keys)), keys[firsts]
        groups, term_ids = keys >> 32, keys & 0xFFFFFFFF
        of_token = np.full(len(units), -1)
        of_token[tokens] = np.repeat(np.arange(len(keys)), counts)

        def mean(values: NDArray[np.generic]) -> NDArray[np.float64]:
            return np.add.reduceat(values[tokens], firsts, dtype=float) / counts

        def count_in(step: int) -> Integers:
            at = np.minimum(np.searchsorted(keys, keys + (step << 32)), len(keys) - 1)
            return np.where(keys[at] == keys + (step << 32), counts[at], 0)

        sizes, totals = np.bincount(groups, counts), np.bincount(term_ids, counts)[term_ids]
        most = np.zeros(len(sizes), dtype=np.int64)
        np.maximum.at(most, groups, counts)
        before, after = neighbours(wording, kinds)
        nearest = tokens[np.lexsort((depths[tokens], of_token[tokens]))[firsts]]
        features = columns(
            np.log(counts),
            np.log(sizes[groups]),
            counts / most[groups],
            counts / totals,
            np.log(counts / totals * len(tokens) / sizes[groups]),
            np.bincount(term_ids)[term_ids] / len(sizes),
            rarity(np.bincount(term_ids), len(sizes))[term_ids],
            np.full(len(keys), 1 / len(sizes)),
            np.log1p(count_in(-1)),
            np.log1p(count_in(1)),
            np.log1p(depths[nearest]),
            progress[nearest],
            np.maximum.reduceat(progress[tokens], firsts),
            mean(progress),
            np.log1p(counts * mean(depths < 60)),
            opens[units[nearest]],
            mean(before == ARTICLE),
            mean(before == CONTENT),
            mean(after == CONTENT),
            mean(after == ARTICLE),
            _closeness(vectors, terms.word_ids[nearest].astype(np.int64), groups, counts),
            word_features[terms.word_ids[nearest]],
        )
        keyness, best = counts * distinctness(groups, term_ids, counts), np.zeros(len(sizes))
        np.maximum.at(best, groups, keyness)
        return cls(
            wording,
            groups,
            counts,
            keyness / best[groups],
            features,
            of_token,
            labels[units],
            kinds,
            depths,
            word_features,
        )
