"""Name groups of units by their most telling words and phrases, as the text spells them."""

import unicodedata
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Terms
from multiseg.titles._grammar import follows
from multiseg.titles._wording import SPACE, Wording

N_KEYWORDS = 6
_SPELLINGS_CONSULTED = 50


class _Speller:
    """Grows terms into phrases. It holds lists, since it reads a few items at a time."""

    def __init__(self, wording: Wording) -> None:
        terms = wording.terms
        self._text, self._is_english = terms.text, terms.language == "en"
        self._starts, self._stops = terms.starts.tolist(), terms.stops.tolist()
        self._term_ids, self._vocabulary = terms.term_ids.tolist(), terms.vocabulary
        # The term beside each token, or -1 where a stop word or punctuation comes between.
        is_joined = (wording.joints == SPACE) | follows(wording, "-")
        self._before = np.where(is_joined, np.roll(terms.term_ids, 1), -1).tolist()
        self._after = np.roll(np.where(is_joined, terms.term_ids, -1), -1).tolist()

    def _is_participle(self, form: str, forms: Counter[str], term: int) -> bool:
        """Not "seed", whose stem keeps the ending, nor "hundred" beside "hundreds"."""
        return (
            form.lower().endswith("ed")
            and not self._vocabulary[term].endswith("ed")
            and form + "s" not in forms
        )

    def _spelling(self, first: list[int], n_tokens: int) -> str:
        """The usual spelling of a run of tokens. Lower case wins where the text ever uses it."""
        spellings = [self._text[self._starts[i] : self._stops[i + n_tokens - 1]] for i in first]
        form = spellings[0]
        if spellings.count(form) < len(spellings):
            forms, term = Counter(spellings), self._term_ids[first[0] + n_tokens - 1]
            # Of one stem's forms, "infection" names a subject better than "infected".
            named = [
                f for f in forms if not (self._is_english and self._is_participle(f, forms, term))
            ]
            form = max(named or forms, key=lambda f: (f.islower(), not f.isupper(), forms[f]))
        form = " ".join(form.split())
        is_shouted = form.isupper() and len(form) > 5
        return unicodedata.normalize("NFC", form.lower() if is_shouted else form)

    def phrase(self, first: list[int], used: set[int]) -> str:
        """Grow a term into the phrase of up to three terms that most of its occurrences lie in."""
        length = 1
        for step in (1, -1, 1):
            if length == 3 or len(first) < 2:
                break
            beside = [self._after[i + length - 1] if step > 0 else self._before[i] for i in first]
            term = sorted(beside)[len(beside) // 2]  # only the median can hold a majority
            if term >= 0 and term not in used and beside.count(term) >= max(2, 0.6 * len(first)):
                pairs = zip(first, beside, strict=True)
                first = [token + min(step, 0) for token, other in pairs if other == term]
                length += 1
                used.add(term)
        return self._spelling(first, length)


def distinctness(
    groups: NDArray[np.integer], term_ids: NDArray[np.integer], counts: NDArray[np.integer]
) -> NDArray[np.float64]:
    """For each count of a term in a group, how much more frequent it is there than elsewhere."""
    share_of_term = counts / np.bincount(term_ids, counts)[term_ids]
    share_of_text = np.bincount(groups, counts)[groups] / max(counts.sum(), 1)
    lift = np.log(np.maximum(share_of_term / share_of_text, 1)) + 0.1
    return lift * np.sqrt(share_of_term)


def keywords(
    terms: Terms,
    groups: NDArray[np.integer],
    weights: NDArray[np.floating] | None = None,
    n_keywords: int = N_KEYWORDS,
    wording: Wording | None = None,
) -> list[tuple[str, ...]]:
    """Keywords for each group of units, best first.

    Parameters
    ----------
    terms : Terms
    groups : ndarray of shape (n_units,)
        The group of each unit, from 0.
    weights : ndarray of shape (n_tokens,), optional
        What each occurrence counts for, such as its centrality in a graph. By default, 1.
    wording : Wording, optional
        That of `terms`, if it is at hand.
    """
    wording = wording or Wording.of(terms)
    if weights is not None and wording.terms.starts is not terms.starts:
        # A whole word counts for as much as the run of characters at its start.
        weights = weights[np.searchsorted(terms.starts, wording.terms.starts, side="right") - 1]
    terms = wording.terms
    n_groups = int(groups.max(initial=-1)) + 1
    tokens = np.flatnonzero(terms.term_ids >= 0)
    keys = groups.astype(np.int64)[terms.token_units()[tokens]] << 32 | terms.term_ids[tokens]
    order = np.argsort(keys, kind="stable")
    tokens = tokens[order]
    keys, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    group_of, term_of = keys >> 32, keys.astype(np.int32)

    mass = counts if weights is None or not len(keys) else np.add.reduceat(weights[tokens], firsts)
    scores = mass * distinctness(group_of, term_of, counts)
    is_wordy = np.array([len(t) > 2 or not t.isascii() for t in terms.vocabulary], dtype=bool)
    is_wordy &= np.array([not t[0].isdigit() for t in terms.vocabulary], dtype=bool)
    scores = scores * np.where(is_wordy[term_of], 1.0, 0.2)

    ranked = np.lexsort((-scores, group_of))
    bounds = np.searchsorted(group_of, np.arange(n_groups + 1))
    speller, result = _Speller(wording), []
    stops = firsts + np.minimum(counts, _SPELLINGS_CONSULTED)
    for start, stop in pairwise(bounds.tolist()):
        chosen: list[str] = []
        used: set[int] = set()
        for row in ranked[start:stop]:
            if len(chosen) == n_keywords:
                break
            if (term := int(term_of[row])) not in used:
                used.add(term)
                chosen.append(speller.phrase(tokens[firsts[row] : stops[row]].tolist(), used))
        result.append(tuple(chosen))
    return result
