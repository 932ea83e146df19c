"""The phrases that could be a title, and the evidence for each."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.models import sigmoid
from multiseg.titles._grammar import (
    AND,
    ARTICLE,
    CONTENT,
    N_KINDS,
    OF,
    PREPOSITION,
    follows,
    neighbours,
)
from multiseg.titles._model import Floats
from multiseg.titles._subjects import Integers, Subjects, columns
from multiseg.titles._wording import BREAK, TIGHT

_MOST_TOKENS = 6
_MOST_CHARS = 60
# A phrase holds one of its group's likeliest terms, among the first occurrences of that term.
_TERMS_TRIED, _OCCURRENCES_TRIED = 6, 25
_SPANS_AT_ONCE = 4000
_HASH_FACTOR = np.uint64(0x9E3779B97F4A7C15)


def ranks_within(groups: Integers, scores: NDArray[np.generic]) -> Integers:
    """Each item's place in its group, from 0 for the lowest score."""
    order = np.lexsort((scores, groups))
    ranks = np.empty(len(order), dtype=np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    return ranks


def running_total(values: NDArray[np.generic]) -> NDArray[np.float64]:
    return np.append(0, np.cumsum(values, dtype=float))


def _spans(
    subjects: Subjects, chances: Floats, is_allowed: NDArray[np.bool_]
) -> tuple[Integers, Integers]:
    """The first and last token of each run of whole words with at most one link, such as "of"."""
    wording, kinds, of_token = subjects.wording, subjects.kinds, subjects.of_token
    is_tried = np.append(ranks_within(subjects.groups, -chances) < _TERMS_TRIED, False)[of_token]
    tried = np.flatnonzero(is_tried & is_allowed)
    tried = tried[ranks_within(of_token[tried], subjects.depths[tried]) < _OCCURRENCES_TRIED]
    n_tried = running_total(np.bincount(tried, minlength=len(kinds)))

    before, _ = neighbours(wording, kinds)
    is_content = kinds == CONTENT
    after_apostrophe = follows(wording, "'’")
    is_clitic = after_apostrophe & ~is_content
    is_possessive = (
        is_clitic & np.array([w == "s" for w in wording.terms.words])[wording.terms.word_ids]
    )
    is_link = np.isin(kinds, (OF, PREPOSITION, AND)) | is_possessive
    is_inner = is_content | is_link | (kinds == ARTICLE) & np.isin(before, (OF, PREPOSITION))
    n_links, n_unfit = running_total(is_link), running_total(~(is_inner & is_allowed))
    is_tight = wording.joints == TIGHT
    # "l'été" may lose its article, and "Ann's" its ending.
    can_open = is_content & (~is_tight | after_apostrophe & (before != CONTENT))
    can_close = is_content & ~np.roll(is_tight & ~is_possessive, -1)
    groups = subjects.token_groups
    stretches = np.cumsum((wording.joints == BREAK) | (groups != np.roll(groups, 1)))

    first = np.flatnonzero(can_open)
    first = first[n_tried[np.minimum(first + _MOST_TOKENS, len(kinds))] > n_tried[first]]
    last = (first[:, None] + np.arange(_MOST_TOKENS)).ravel()
    first = np.repeat(first, _MOST_TOKENS)[last < len(kinds)]
    last = last[last < len(kinds)]
    kept = (
        can_close[last]
        & (stretches[first] == stretches[last])
        & (n_tried[last + 1] > n_tried[first])
        & (n_unfit[last + 1] == n_unfit[first])
        & (n_links[last + 1] - n_links[first] <= 1)
        & (wording.terms.stops[last] - wording.terms.starts[first] <= _MOST_CHARS)
    )
    return first[kept], last[kept]


class Phrases(NamedTuple):
    """Distinct phrases of groups, each by the first and last token of one occurrence."""

    groups: Integers
    first: Integers
    last: Integers
    keyness: NDArray[np.float64]


def _means(rows: Floats, bounds: Integers, counts: Integers) -> Floats:
    """The mean of each run of rows. Most runs have one, for which `reduceat` is slow."""
    means = rows[bounds]
    longer = np.flatnonzero(counts > 1)
    for step in range(1, counts.max()):
        longer = longer[counts[longer] > step]
        means[longer] += rows[bounds[longer] + step]
    means /= counts[:, None]
    return means


class _Evidence:
    """Works out the features of the phrases at some spans."""

    def __init__(self, subjects: Subjects, chances: Floats) -> None:
        self._subjects = subjects
        self._chance = np.append(chances, np.float32(0))[subjects.of_token]
        self._before, self._after = neighbours(subjects.wording, subjects.kinds)
        self._best = np.zeros(subjects.groups.max() + 1, dtype=np.float32)
        np.maximum.at(self._best, subjects.groups, chances)

    def _surroundings(self, first: Integers, last: Integers) -> Floats:
        """What stands on each side of an occurrence, which shows whether the phrase is whole."""
        wording, word_features = self._subjects.wording, self._subjects.word_features
        word_ids, before, after = wording.terms.word_ids, self._before[first], self._after[last]
        left, right = first - 1, (last + 1) % len(word_ids)
        runs_left, runs_right = before == CONTENT, after == CONTENT
        return columns(
            before[:, None] == np.arange(N_KINDS),
            after[:, None] == np.arange(N_KINDS),
            self._chance[left] * runs_left,
            self._chance[right] * runs_right,
            wording.is_capital[left] & runs_left,
            wording.is_capital[right] & runs_right,
            wording.is_capital[first],
            wording.is_capital[last],
            word_features[word_ids[left]] * runs_left[:, None],
            word_features[word_ids[right]] * runs_right[:, None],
        )

    def of(self, first: Integers, last: Integers) -> tuple[Phrases, Floats]:
        subjects, wording, chance = self._subjects, self._subjects.wording, self._chance
        word_ids = wording.terms.word_ids
        # A short phrase repeats its last token to fill its row.
        tokens = np.minimum(first[:, None] + np.arange(_MOST_TOKENS), last[:, None])
        keys = (subjects.token_groups[first] * _MOST_TOKENS + last - first).astype(np.uint64)
        for column in word_ids[tokens].T:
            keys = keys * _HASH_FACTOR + column.astype(np.uint64)
        # Each phrase is shown as it occurs with the fewest capitals, so that those left are meant.
        order = np.lexsort((wording.is_capital[tokens].sum(axis=1), keys))
        _, bounds, counts = np.unique(keys[order], return_index=True, return_counts=True)
        surroundings = _means(self._surroundings(first[order], last[order]), bounds, counts)
        depths = np.minimum.reduceat(subjects.depths[first[order]], bounds)

        shown = order[bounds]
        first, last, tokens = first[shown], last[shown], tokens[shown]
        groups, own = subjects.token_groups[first], subjects.of_token[tokens]
        is_term = own >= 0
        for column in range(1, _MOST_TOKENS):
            is_term[:, column:] &= own[:, column:] != own[:, :-column]
        n_terms, total = is_term.sum(axis=1), (chance[tokens] * is_term).sum(axis=1)
        best, kinds = self._best[groups], subjects.kinds[tokens]
        frequencies = np.where(is_term, subjects.counts[own], np.nan)
        features = columns(
            np.log(total),
            np.log(total / (n_terms + 2) / best),
            np.log(np.where(is_term, chance[tokens], 1).min(axis=1)),
            chance[first] / best,
            chance[last] / best,
            np.log(best),
            np.minimum(n_terms, 4)[:, None] == np.arange(1, 5),
            last - first + 1 - n_terms,
            *((kinds == kind).any(axis=1) for kind in (ARTICLE, OF, PREPOSITION, AND)),
            (wording.joints[tokens[:, 1:]] == TIGHT).any(axis=1),
            np.log(counts),
            counts / np.nanmin(frequencies, axis=1),
            counts / np.nanmax(frequencies, axis=1),
            np.log1p(depths),
            surroundings,
            subjects.word_features[word_ids[first]],
            subjects.word_features[word_ids[np.maximum(last - 1, first)]],
            subjects.word_features[word_ids[last]],
        )
        keyness = (subjects.keyness[own] * is_term).max(axis=1)
        return Phrases(groups, first, last, keyness), features


def phrase_batches(
    subjects: Subjects, logits: Floats, is_allowed: NDArray[np.bool_]
) -> Iterator[tuple[Phrases, Floats]]:
    """The phrases and their features, a few groups at a time so that a book's fit in memory.

    `logits` are the subjects', and `is_allowed` says which tokens a title may hold.
    """
    chances = sigmoid(np.maximum(logits, -30))  # its log is a feature
    first, last = _spans(subjects, chances, is_allowed)
    order = np.argsort(subjects.token_groups[first], kind="stable")
    groups, evidence = subjects.token_groups[first[order]], _Evidence(subjects, chances)
    bounds = dict.fromkeys(np.searchsorted(groups, groups[::_SPANS_AT_ONCE]).tolist())
    for start, stop in pairwise([*bounds, len(order)]):
        yield evidence.of(first[order[start:stop]], last[order[start:stop]])
