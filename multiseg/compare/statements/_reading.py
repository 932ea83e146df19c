"""A sentence as it is checked against another: its figures, its negations, and its other words."""

import re
from bisect import bisect_left
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from multiseg.compare.statements._candidates import Corpus
from multiseg.compare.statements._figures import ROUGHLY
from multiseg.lang import language_of
from multiseg.text import Value, find_values

# "No more than 30" bounds a figure and denies nothing. So many words may lie between the two.
_BOUND_REACH = 2
_LIFE_SPAN = re.compile(r"\([^()]{0,80}\d{4}\s*[-–][^()]{0,80}\)")


@cache
def _bounding_words(code: str) -> frozenset[str]:
    language = language_of(code)
    phrases = {**language.bounds, **language.figure_bounds}
    bounds = (phrase for phrase, meaning in phrases.items() if meaning != "about")
    return frozenset(word for phrase in bounds for word in phrase.split())


class Denial(NamedTuple):
    """A negation, or a word that stands for one. `stem` is the word inside such as "unarmed"."""

    start: int
    stop: int
    is_explicit: bool
    stem: str = ""


class Reading:
    """One unit. Offsets count from its start, and a place is an index into `terms`.

    Attributes
    ----------
    figures : list of Value
    denials : list of Denial
    terms, spans : list
        The words that are no stop words, and neither part of a figure nor a negation.
    """

    def __init__(self, corpus: Corpus, unit: int, offset: int) -> None:
        known = corpus.analysed.terms
        code = known.languages[corpus.owners[unit]]
        self.language, self._bounds = language_of(code), _bounding_words(code)
        self.text = known.text[offset : offset + len(corpus.units[unit])]
        tokens = slice(*known.unit_starts[unit : unit + 2].tolist())
        self._starts = (known.starts[tokens] - offset).tolist()
        self._stops = (known.stops[tokens] - offset).tolist()
        self._term_ids = known.term_ids[tokens]
        self.words = [known.words[word] for word in known.word_ids[tokens].tolist()]
        self._values = find_values(self.text, code)
        self.figures = [value for value in self._values if value.kind != "negation"]

    def _token(self, offset: int) -> int:
        return bisect_left(self._starts, offset)

    @cached_property
    def _content(self) -> list[int]:
        is_content = self._term_ids >= 0
        for value in self._values:
            is_content[self._token(value.start) : self._token(value.stop)] = False
        return list(np.flatnonzero(is_content).tolist())

    @cached_property
    def terms(self) -> list[int]:
        return list(self._term_ids[self._content].tolist())

    @cached_property
    def spans(self) -> list[tuple[int, int]]:
        return [(self._starts[token], self._stops[token]) for token in self._content]

    def place(self, offset: int) -> int:
        """How many terms lie before an offset."""
        return bisect_left(self._content, self._token(offset))

    def word_at(self, place: int) -> str:
        return self.words[self._content[place]]

    def around(self, start: int, stop: int) -> tuple[str, str]:
        """The words before and after a stretch, of whatever kind."""
        first, after = self._token(start), self._token(stop)
        return "".join(self.words[max(first - 1, 0) : first]), "".join(
            self.words[after : after + 1]
        )

    def may_be_a_name(self, value: Value) -> bool:
        """Whether it is an article and a unit before another term, as in "a day school"."""
        first, after = self._token(value.start), self._token(value.stop)
        return (
            after < len(self.words)
            and self.words[first] in self.language.articles
            and self._term_ids[after] >= 0
            and self.text[value.stop : self._starts[after]].isspace()
        )

    def is_in_a_life_span(self, value: Value) -> bool:
        """Whether it is one of the dates in "(1731–1802)", which date no event of the sentence."""
        spans = _LIFE_SPAN.finditer(self.text) if value.kind == "date" else ()
        return any(span.start() < value.start < span.end() for span in spans)

    def hedge(self, value: Value) -> str:
        """`ROUGHLY` for a figure after "about" or "cerca de"; after a bound, its last word."""
        first, known = self._token(value.start), self.language
        before = self.words[max(first - 2, 0) : first]
        if before and before[-1] in known.number_links and before[-1] not in known.range_links:
            before.pop()
        if not before or before[-1] not in known.hedges:
            return ""
        return before[-1] if before[-1] in self._bounds else ROUGHLY

    def fate(self, value: Value) -> str:
        """What befell those whom a number counts, as the words up to the next figure tell."""
        first, stop = self._token(value.start), self._token(value.stop)
        later = [self._token(other.start) for other in self.figures if other.start > value.start]
        before, after = (
            self.words[max(first - 3, 0) : first],
            self.words[stop : min([stop + 4, *later])],
        )
        # In "killed 40 and injured 55" the word before decides, and in "40 dead, 55 hurt" not.
        opens = value is self.figures[0] or not set(after) & self.language.fates.keys()
        near = [*before[::-1], *after] if opens else after
        return next((self.language.fates[w] for w in near if w in self.language.fates), "")

    @cached_property
    def denials(self) -> list[Denial]:
        firsts = [self._token(figure.start) for figure in self.figures]
        found = [
            Denial(value.start, value.stop, True)
            for value in self._values
            if value.kind == "negation"
            and not any(first - self._token(value.stop) == _BOUND_REACH and self.hedge(figure)
                        for first, figure in zip(firsts, self.figures, strict=True))
        ]  # fmt: skip
        known, form = self.language, re.compile(self.language.denying_form or "(?!)")
        for token, word in enumerate(self.words):
            formed = form.fullmatch(word)
            if not (formed or word in known.denials) or word in known.negations:
                continue
            if not token or not self.text[self._starts[token]].isupper():  # and so no name
                stem = formed[1] or "" if formed and form.groups else ""
                found.append(Denial(self._starts[token], self._stops[token], False, stem))
        return found
