"""The little grammar that titles need: kinds of function word, and the company a word keeps."""

import numpy as np
from numpy.typing import NDArray

from multiseg.lang import FUNCTION_WORDS
from multiseg.titles._wording import BREAK, TIGHT, Wording

N_KINDS = 9
PAUSE, CONTENT, ARTICLE, OF, PREPOSITION, AND, BEFORE_VERB, AUXILIARY, OTHER = range(N_KINDS)
# The kinds of a word's two neighbours, and whether it has a capital inside a sentence.
N_CONTEXTS = 2 * N_KINDS + 1

_KIND_OF_WORD = {
    language: {
        word: kind for kind, words in enumerate(lists.split("|"), ARTICLE) for word in words.split()
    }
    for language, lists in FUNCTION_WORDS.items()
}


def follows(wording: Wording, marks: str) -> NDArray[np.bool_]:
    """Which tokens are joined to the one before by one of these marks."""
    tight = np.flatnonzero(wording.joints == TIGHT)
    found = np.zeros(len(wording.joints), dtype=bool)
    text = wording.terms.text
    found[tight] = [text[start - 1] in marks for start in wording.terms.starts[tight].tolist()]
    return found


def kinds_of(wording: Wording) -> NDArray[np.int64]:
    """The kind of each token."""
    terms = wording.terms
    listed = _KIND_OF_WORD.get(terms.language, {})
    kinds = np.array([listed.get(word, OTHER) for word in terms.words], int)[terms.word_ids]
    # The "in" of "built-in" and the "C" of "vitamin C" have no term, but belong to their phrase.
    in_compound = (wording.joints == TIGHT) & ~follows(wording, "'’")
    in_compound[:-1] |= in_compound[1:]
    is_digit = np.array([word.isdigit() for word in terms.words], bool)[terms.word_ids]
    is_letter = (terms.stops - terms.starts == 1) & wording.is_capital & (wording.joints != BREAK)
    kinds[(kinds == OTHER) & ((terms.term_ids >= 0) | is_digit | is_letter) | in_compound] = CONTENT
    kinds[wording.is_barred] = OTHER
    return kinds


def neighbours(
    wording: Wording, kinds: NDArray[np.int64]
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The kinds before and after each token."""
    is_apart = wording.joints == BREAK
    before = np.where(is_apart, PAUSE, np.roll(kinds, 1))
    return before, np.roll(np.where(is_apart, PAUSE, kinds), -1)


def context_counts(wording: Wording, kinds: NDArray[np.int64]) -> NDArray[np.float32]:
    """How often each distinct word stands in each context, which tells nouns from verbs."""
    before, after = neighbours(wording, kinds)
    rows = wording.terms.word_ids.astype(np.int64) * N_CONTEXTS
    is_name = wording.is_capital & (before != PAUSE)
    cells = np.concatenate([rows + before, rows + N_KINDS + after, rows[is_name] + 2 * N_KINDS])
    counts = np.bincount(cells, minlength=len(wording.terms.words) * N_CONTEXTS)
    return counts.reshape(-1, N_CONTEXTS).astype(np.float32)
