"""The phrases that could be a title, and the evidence for each."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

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


@dataclass(frozen=True, eq=False)
class Phrases:
    """Each distinct phrase of each group, by the first and last token of one occurrence."""

    groups: Integers
    first: Integers
    last: Integers
    keyness: NDArray[np.float64]
    features: Floats

    @classmethod
    def of(cls, subjects: Subjects, logits: Floats, is_allowed: NDArray[np.bool_]) -> Self:
        """`logits` are the subjects', and `is_allowed` says which tokens a title may hold."""
        wording, kinds = subjects.wording, subjects.kinds
        word_ids = wording.terms.word_ids
        chances = 1 / (1 + np.exp(-np.clip(logits, -30, 30)))
        first, last = _spans(subjects, chances, is_allowed)
        # A short phrase repeats its last token to fill its row.
        tokens = np.minimum(first[:, None] + np.arange(_MOST_TOKENS), last[:, None])
        keys = (subjects.token_groups[first] * _MOST_TOKENS + last - first).astype(np.uint64)
        for column in word_ids[tokens].T:
            keys = keys * _HASH_FACTOR + column.astype(np.uint64)
        # Each phrase is shown as it occurs with the fewest capitals, so that those left are meant.
        n_capitals = wording.is_capital[tokens].sum(axis=1)
        order = np.lexsort((n_capitals, keys))
        _, bounds, counts = np.unique(keys[order], return_index=True, return_counts=True)
        if not len(order):
            return cls(first, first, last, np.zeros(0), np.zeros((0, 0), np.float32))

        def mean(*parts: NDArray[np.generic]) -> NDArray[np.float64]:
            return np.add.reduceat(columns(*parts)[order], bounds) / counts[:, None]

        before, after = neighbours(wording, kinds)
        chance = np.append(chances, np.float32(0))[subjects.of_token]
        left, right = first - 1, (last + 1) % len(kinds)
        runs_left, runs_right = before[first] == CONTENT, after[last] == CONTENT
        one_hot = np.eye(N_KINDS, dtype=np.float32)
        surroundings = mean(
            one_hot[before[first]],
            one_hot[after[last]],
            chance[left] * runs_left,
            chance[right] * runs_right,
            wording.is_capital[left] & runs_left,
            wording.is_capital[right] & runs_right,
            wording.is_capital[first],
            wording.is_capital[last],
            subjects.word_features[word_ids[left]] * runs_left[:, None],
            subjects.word_features[word_ids[right]] * runs_right[:, None],
        )
        depths = np.minimum.reduceat(subjects.depths[first][order], bounds)

        shown = order[bounds]
        first, last, tokens = first[shown], last[shown], tokens[shown]
        groups, own = subjects.token_groups[first], subjects.of_token[tokens]
        is_term = (own >= 0) & ~np.tril(own[:, :, None] == own[:, None, :], -1).any(axis=2)
        n_terms, total = is_term.sum(axis=1), (chance[tokens] * is_term).sum(axis=1)
        best = np.zeros(groups.max() + 1, dtype=np.float32)
        np.maximum.at(best, groups, chance[tokens].max(axis=1))
        frequencies = np.where(is_term, subjects.counts[own], np.nan)
        features = columns(
            np.log(total),
            np.log(total / (n_terms + 2) / best[groups]),
            np.log(np.where(is_term, chance[tokens], 1).min(axis=1)),
            chance[first] / best[groups],
            chance[last] / best[groups],
            np.log(best[groups]),
            np.minimum(n_terms, 4)[:, None] == np.arange(1, 5),
            last - first + 1 - n_terms,
            *((kinds[tokens] == kind).any(axis=1) for kind in (ARTICLE, OF, PREPOSITION, AND)),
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
        return cls(groups, first, last, (subjects.keyness[own] * is_term).max(axis=1), features)
