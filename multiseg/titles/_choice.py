"""Give each group of units its best phrase that no other has taken."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Terms, scan, terms_of_words
from multiseg.titles._faults import count_faults
from multiseg.titles._model import Ranker
from multiseg.titles._phrases import Phrases, phrase_batches, ranks_within
from multiseg.titles._subjects import Subjects
from multiseg.titles._wording import Wording

_PHRASES_WEIGHED = 12
# Authors often title with one word, but seldom one of the text's, and one word says little.
# That is more so in English, which writes its compounds apart.
_ONE_WORD_PENALTY, _ONE_ENGLISH_WORD_PENALTY = 1.0, 2.4
_FAULT_PENALTY = 2.5
# The ranker trusts a passage's first words, as it learned from exact cuts and from hosts who name
# the next subject. With other cuts and speakers, the words that the passage repeats are safer.
_KEYNESS_WEIGHT = 0.7
# For a phrase whose terms are all in a neighbour's title, or the other way round.
_ECHO_PENALTY = 1.5
_LONGEST_ACRONYM = 5
_OPENING_WORDS, _OPENING_CHARS = 6, 40
# Marks that belong to a name, as in "U.S.", "C++" and "C#".
_REST_OF_NAME = re.compile(r"(?<=\.[A-Z])\.|\+\+|(?<=\b[A-Z])#")

Stems = frozenset[str]


class _Option(NamedTuple):
    score: float
    first: int
    last: int
    stems: Stems


def as_title(phrase: str) -> str:
    phrase = unicodedata.normalize("NFC", " ".join(phrase.split()))
    if phrase.isupper() and phrase.replace(" ", "").isalpha() and len(phrase) > _LONGEST_ACRONYM:
        phrase = phrase.lower()
    # A name such as "iPhone" keeps its own capitals.
    return phrase[0].title() + phrase[1:] if phrase and phrase.split()[0].islower() else phrase


def _spelled(terms: Terms, option: _Option) -> str:
    start, stop = terms.starts[option.first], terms.stops[option.last]
    rest = _REST_OF_NAME.match(terms.text, stop)
    return as_title(terms.text[start : rest.end() if rest else stop])


def _stems(title: str, language: str) -> Stems:
    return frozenset(filter(None, terms_of_words(scan(title)[0], language))) or frozenset([title])


def _options(
    wording: Wording, labels: NDArray[np.int64], is_allowed: NDArray[np.bool_], ranker: Ranker
) -> dict[int, list[_Option]]:
    """Each group's best phrases, best first."""
    terms = wording.terms
    if not (terms.term_ids >= 0).any():
        return {}
    subjects = Subjects.of(wording, labels, ranker.table)
    batches = phrase_batches(subjects, ranker.terms.log_odds(subjects.features), is_allowed)
    scored = [(*phrases, ranker.phrases.log_odds(features)) for phrases, features in batches]
    if not scored:
        return {}
    *fields, scores = map(np.concatenate, zip(*scored, strict=True))
    phrases = Phrases(*fields)
    penalty = _ONE_ENGLISH_WORD_PENALTY if terms.language == "en" else _ONE_WORD_PENALTY
    scores -= penalty * (phrases.first == phrases.last)
    scores += _KEYNESS_WEIGHT * np.log(phrases.keyness)
    scores -= _FAULT_PENALTY * count_faults(subjects, phrases, ranker.table)
    kept = np.flatnonzero(ranks_within(phrases.groups, -scores) < _PHRASES_WEIGHED)
    kept = kept[np.argsort(-scores[kept], kind="stable")]
    options: dict[int, list[_Option]] = {}
    parts = (phrases.groups, scores, phrases.first, phrases.last)
    for group, score, first, last in zip(*(part[kept].tolist() for part in parts), strict=True):
        ids = terms.term_ids[first : last + 1].tolist()
        stems = frozenset(terms.vocabulary[term] for term in ids if term >= 0)
        options.setdefault(group, []).append(_Option(score, first, last, stems))
    return options


def _opening_words(terms: Terms, labels: NDArray[np.int64], groups: list[int]) -> Iterator[str]:
    """Titles for groups that name no subject, or none of their own."""
    sizes = np.diff(terms.unit_starts)
    worded = np.flatnonzero(sizes)
    found, at = np.unique(labels[worded], return_index=True)
    first_unit = dict(zip(found.tolist(), worded[at].tolist(), strict=True))
    for group in groups:
        if (unit := first_unit.get(group)) is None:
            yield f"Part {group + 1}"
        else:
            first = terms.unit_starts[unit]
            last = first + min(int(sizes[unit]), _OPENING_WORDS) - 1
            text = terms.text[terms.starts[first] : terms.stops[last]]
            words = re.findall(r"\S+", text[: _OPENING_CHARS + 1])
            n_whole = len(words) - (len(text) > _OPENING_CHARS and len(words) > 1)
            yield as_title(" ".join(islice(words, n_whole)))


def choose_titles(
    wording: Wording,
    labels: NDArray[np.int64],
    is_allowed: NDArray[np.bool_],
    fixed: Mapping[int, str],
    above: Sequence[str],
    ranker: Ranker,
) -> list[str]:
    """A title for each label.

    `fixed` holds those that are settled, and `above` each label's parent's title, or nothing.
    """
    terms, titles = wording.terms, dict(fixed)
    n_groups = int(labels.max(initial=-1)) + 1
    options = _options(wording, labels, is_allowed, ranker) if len(fixed) < n_groups else {}
    held = {group: _stems(title, terms.language) for group, title in fixed.items()}
    taken = {*held.values(), *(_stems(title, terms.language) for title in set(above))}
    # The group that is surest of its phrase chooses first.
    for group in (group for group in options if group not in fixed):
        beside = [held[other] for other in (group - 1, group + 1) if other in held]
        beside += [_stems(above[group], terms.language)] if above else []

        def worth(option: _Option, beside: list[Stems] = beside) -> tuple[bool, float]:
            echoes = any(option.stems <= other or other <= option.stems for other in beside)
            return option.stems not in taken, option.score - _ECHO_PENALTY * echoes

        if fresh := [option for option in options[group] if option.stems not in beside]:
            best = max(fresh, key=worth)
            titles[group] = _spelled(terms, best)
            held[group] = best.stems
            taken.add(best.stems)
    left = [group for group in range(n_groups) if group not in titles]
    for group, title in zip(left, _opening_words(terms, labels, left), strict=True):
        others = titles.get(group - 1), titles.get(group + 1), above and above[group]
        titles[group] = f"{title} ({group + 1})" if title in others else title
    return [titles[group] for group in range(n_groups)]
