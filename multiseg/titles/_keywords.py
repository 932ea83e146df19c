"""Name groups of units by their most telling words and phrases, as the text spells them."""

import unicodedata
from collections import Counter

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Terms

N_KEYWORDS = 6
_SPELLINGS_CONSULTED = 50


def _spelling(terms: Terms, first: NDArray[np.int64], n_tokens: int) -> str:
    """The usual spelling of a run of tokens. Lower case wins where the text ever uses it."""
    first = first[:_SPELLINGS_CONSULTED]
    spans = zip(
        terms.starts[first].tolist(), terms.stops[first + n_tokens - 1].tolist(), strict=True
    )
    forms = Counter(" ".join(terms.text[start:stop].split()) for start, stop in spans)
    # Of one stem's forms, "infection" names a subject better than "infected".
    named = [f for f in forms if terms.language != "en" or not f.lower().endswith("ed")]
    form = max(named or forms, key=lambda form: (form.islower(), not form.isupper(), forms[form]))
    is_shouted = form.isupper() and len(form) > 5
    return unicodedata.normalize("NFC", form.lower() if is_shouted else form)


def _next_term(terms: Terms, tokens: NDArray[np.int64], step: int) -> NDArray[np.int32]:
    """The term beside each token, or -1 where a stop word or punctuation comes between."""
    others = np.clip(tokens + step, 0, len(terms.term_ids) - 1)
    left, right = (tokens, others) if step > 0 else (others, tokens)
    spans = zip(terms.stops[left].tolist(), terms.starts[right].tolist(), strict=True)
    joined = [terms.text[stop:start] in ("", " ", "-") for stop, start in spans]
    return np.where(np.array(joined) & (others != tokens), terms.term_ids[others], -1)


def _phrase(terms: Terms, tokens: NDArray[np.int64], used: set[int]) -> str:
    """Grow a term into the phrase of up to three terms that most of its occurrences lie in."""
    first, length = tokens[:_SPELLINGS_CONSULTED], 1
    for step in (1, -1, 1):
        beside = _next_term(terms, first + (length - 1 if step > 0 else 0), step)
        term, count = Counter(beside.tolist()).most_common(1)[0]
        if length < 3 and term >= 0 and term not in used and count >= max(2, 0.6 * len(first)):
            first = first[beside == term] + min(step, 0)
            length += 1
            used.add(term)
    return _spelling(terms, first, length)


def keywords(
    terms: Terms,
    groups: NDArray[np.integer],
    weights: NDArray[np.floating] | None = None,
    n_keywords: int = N_KEYWORDS,
) -> list[tuple[str, ...]]:
    """Keywords for each group of units, best first.

    Parameters
    ----------
    terms : Terms
    groups : ndarray of shape (n_units,)
        The group of each unit, from 0.
    weights : ndarray of shape (n_tokens,), optional
        What each occurrence counts for, such as its centrality in a graph. By default, 1.
    """
    n_groups = int(groups.max(initial=-1)) + 1
    tokens = np.flatnonzero(terms.term_ids >= 0)
    keys = groups.astype(np.int64)[terms.token_units()[tokens]] << 32 | terms.term_ids[tokens]
    order = np.argsort(keys, kind="stable")
    tokens = tokens[order]
    keys, firsts, counts = np.unique(keys[order], return_index=True, return_counts=True)
    group_of, term_of = keys >> 32, keys.astype(np.int32)

    # A keyword is frequent in its group, and more so than in the rest of the text.
    mass = counts if weights is None or not len(keys) else np.add.reduceat(weights[tokens], firsts)
    share_of_term = counts / np.bincount(term_of, counts)[term_of]
    share_of_text = np.bincount(group_of, counts)[group_of] / max(len(tokens), 1)
    lift = np.log(np.maximum(share_of_term / share_of_text, 1)) + 0.1
    scores = mass * lift * np.sqrt(share_of_term)
    is_wordy = np.array([len(t) > 2 or not t.isascii() for t in terms.vocabulary], dtype=bool)
    is_wordy &= np.array([not t[0].isdigit() for t in terms.vocabulary], dtype=bool)
    scores = scores * np.where(is_wordy[term_of], 1.0, 0.2)

    ranked = np.lexsort((-scores, group_of))
    bounds = np.searchsorted(group_of, np.arange(n_groups + 1))
    result = []
    for group in range(n_groups):
        chosen: list[str] = []
        used: set[int] = set()
        for row in ranked[bounds[group] : bounds[group + 1]]:
            if len(chosen) == n_keywords:
                break
            if (term := int(term_of[row])) not in used:
                used.add(term)
                chosen.append(_phrase(terms, tokens[firsts[row] : firsts[row] + counts[row]], used))
        result.append(tuple(chosen))
    return result
