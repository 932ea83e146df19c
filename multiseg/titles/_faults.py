"""What keeps words from reading as a title.

The ranker is rewarded for any word that it shares with a published title, so it would settle for
"crew eat" or "whole experience". Readers would not.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from multiseg.lang import ADJECTIVE_ENDINGS, BESIDE_A_NAME, CHATTER, HANGING_ENDINGS
from multiseg.titles._grammar import (
    AND,
    ARTICLE,
    AUXILIARY,
    BEFORE_VERB,
    CONTENT,
    N_CONTEXTS,
    N_KINDS,
    OF,
    OTHER,
    PAUSE,
    follows,
    neighbours,
)
from multiseg.titles._model import WordTable
from multiseg.titles._phrases import Phrases, running_total
from multiseg.titles._subjects import Subjects
from multiseg.titles._wording import BREAK, TIGHT

# Two words are a fixed pair if they meet this often, and in this share of one's occurrences.
_LEAST_PAIRS, _SHARE_IN_PAIR = 3, 0.6
# A word names someone present if this share of its uses call to them.
_SHARE_CALLED = 0.15
# A name, a stutter or code counts as this many faults, so that almost any other phrase wins.
_GROSS_FAULT = 4
_EXTENSIONS = frozenset(["py", "sh", "txt", "md", "csv", "json", "yml", "yaml", "html", "pdf"])


def _word_faults(words: list[str], table: WordTable) -> NDArray[np.bool_]:
    """Four rows: words that suit no title, cannot be its noun, may be verbs, and end in "ed"."""
    rows = table.rows(words)
    values, is_listed, spellings = table.values[rows], rows >= 0, np.array(words, dtype=str)
    before, after = values[:, :N_KINDS] ** 2, values[:, N_KINDS : 2 * N_KINDS] ** 2
    _, in_speech, in_titles, at_ends = values[:, N_CONTEXTS:].T
    is_verb = before[:, BEFORE_VERB] > np.maximum(0.25, 3 * before[:, ARTICLE])
    is_verb &= before[:, BEFORE_VERB] > 1.5 * before[:, CONTENT]  # but not "care", for "day care"
    acts_as_noun = is_listed & (after[:, OF] + after[:, AUXILIARY] > 0.035)
    is_adverb = np.char.endswith(spellings, "ly") & ~acts_as_noun
    is_participle = np.char.endswith(spellings, "ed") & ~acts_as_noun
    is_vague = (in_speech > 0.38) & (in_titles < 0.5) & ~is_participle
    is_adjective = is_listed & (at_ends < in_titles - 0.1) & ~acts_as_noun
    is_adjective |= np.array([word.endswith(ADJECTIVE_ENDINGS) for word in words]) & ~acts_as_noun
    takes_object = after[:, ARTICLE] > np.maximum(0.08, 2 * before[:, ARTICLE])
    # "It matters", "that works".
    takes_subject = before[:, BEFORE_VERB] + before[:, OTHER] > np.maximum(
        0.4, 4 * before[:, ARTICLE]
    )
    is_finite = (takes_object | takes_subject) & np.char.endswith(spellings, "s")
    is_no_noun = is_participle | is_adjective | is_finite
    may_be_verb = before[:, BEFORE_VERB] > 0.12
    return np.array([is_verb | is_adverb | is_vague, is_no_noun, may_be_verb, is_participle])


def _is_addressed(subjects: Subjects, stands_alone: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Which tokens name someone present, as "Thank you, Ann." and "Ann, can you?" show."""
    wording, terms = subjects.wording, subjects.wording.terms
    is_cue = np.array([word in BESIDE_A_NAME for word in terms.words])[terms.word_ids]
    is_called = stands_alone & wording.is_capital & (np.roll(is_cue, 1) | np.roll(is_cue, -1))
    called, small, total = (
        np.bincount(terms.word_ids[tokens], minlength=len(terms.words))
        for tokens in (is_called, ~wording.is_capital, slice(None))
    )
    return ((called >= np.maximum(2, _SHARE_CALLED * total)) & (small == 0))[terms.word_ids]


def _english_faults(subjects: Subjects, phrases: Phrases, table: WordTable) -> NDArray[np.float64]:
    wording, terms = subjects.wording, subjects.wording.terms
    is_unfit, is_no_noun, may_be_verb, is_participle = _word_faults(terms.words, table)[
        :, terms.word_ids
    ]
    before, after = neighbours(wording, subjects.kinds)
    is_unfit |= may_be_verb & ((before == BEFORE_VERB) | (after == ARTICLE))
    is_content, is_tight = subjects.kinds == CONTENT, wording.joints == TIGHT
    # A part of a compound or of a name may be any word.
    is_plain = is_content & ~is_tight & ~np.roll(is_tight, -1) & (subjects.of_token >= 0)
    is_plain &= ~(wording.is_capital & np.roll(wording.is_capital, 1) & (wording.joints != BREAK))
    ends_too_soon = is_plain & is_no_noun
    before_link = ends_too_soon & ~np.roll(is_content | (subjects.kinds == AND), -1)
    unfit, linked = running_total(is_plain & is_unfit), running_total(before_link)
    # After a noun, "reported" makes a clause. At the start, "shared" is an adjective.
    clauses = running_total(is_plain & is_participle & (before == CONTENT))
    first, last = phrases.first, phrases.last
    inside = unfit[last + 1] - unfit[first] + clauses[last + 1] - clauses[first + 1]
    names = running_total(
        is_content & _is_addressed(subjects, (before == PAUSE) & (after == PAUSE))
    )
    inside += _GROSS_FAULT * (names[last + 1] - names[first])
    return inside + linked[last] - linked[first] + ends_too_soon[last]


def _parts_a_pair(subjects: Subjects, phrases: Phrases) -> NDArray[np.bool_]:
    """Which phrases take one word of a fixed pair, as "safe child" does of "child care"."""
    own = subjects.of_token
    second = np.flatnonzero(
        (own >= 0) & (np.roll(own, 1) >= 0) & (subjects.wording.joints != BREAK)
    )
    keys = own[second - 1] << 32 | own[second]
    _, pair, counts = np.unique(keys, return_inverse=True, return_counts=True)
    together = np.zeros(len(own) + 1)
    together[second] = counts[pair]
    first, last = phrases.first, phrases.last
    needed = np.maximum(
        _LEAST_PAIRS, _SHARE_IN_PAIR * subjects.counts[own[np.array([first, last])]]
    )
    return (together[np.array([first, last + 1])] >= needed).any(axis=0)


def count_faults(subjects: Subjects, phrases: Phrases, table: WordTable) -> NDArray[np.float64]:
    wording, terms = subjects.wording, subjects.wording.terms

    def count(test: Callable[[str], bool]) -> NDArray[np.float64]:
        total = running_total(np.array(list(map(test, terms.words)))[terms.word_ids])
        return total[phrases.last + 1] - total[phrases.first]

    is_number = count(str.isdigit) == phrases.last + 1 - phrases.first
    repeats = running_total(terms.word_ids == np.roll(terms.word_ids, 1))
    stutters = repeats[phrases.last + 1] > repeats[phrases.first + 1]
    # The name of a variable or a file, as "task_id" or "test.py", is no subject.
    is_extension = np.array([word in _EXTENSIONS for word in terms.words])[terms.word_ids]
    in_code = running_total(follows(wording, "_") | follows(wording, ".") & is_extension)
    is_code = in_code[phrases.last + 1] > in_code[phrases.first]
    faults = (is_number | _parts_a_pair(subjects, phrases)) + _GROSS_FAULT * (stutters | is_code)
    if terms.language == "en":
        return faults + count(CHATTER.__contains__) + _english_faults(subjects, phrases, table)
    return faults + count(lambda word: word.endswith(HANGING_ENDINGS))
