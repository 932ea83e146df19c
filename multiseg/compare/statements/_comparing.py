"""Set two sentences side by side: what each leaves unanswered, and the words around it."""

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.statements._candidates import Corpus
from multiseg.compare.statements._figures import agree, are_comparable, nearness, share_a_part
from multiseg.compare.statements._reading import Denial, Reading
from multiseg.index import Floats
from multiseg.text import Value

# How many terms on each side say what a figure counts, and what a negation denies.
_REACH = 3
# Words with a lower cosine are unrelated.
_UNRELATED = 0.3
# A date of birth or death may differ from another source's by this much: about two years.
_NEAR_DATES = 0.35
# Two counts of the dead have this much of their setting in common, whatever their words.
_SAME_FATE = 0.7
# A negation tells if each sentence has the first share of the other, or one has the second.
_MUCH_OF_BOTH, _ALL_OF_ONE = 0.5, 0.9
# What turns a word into its opposite, in the languages that have Latin roots.
_PREFIXES = ("in", "im", "il", "ir", "dis")


def _mean(values: Floats) -> float:
    return sum(values.tolist()) / len(values) if len(values) else 0.0


def _overlap(table: NDArray[np.floating]) -> float:
    """How far the terms of the rows and those of the columns are the same."""
    return (_mean(table.max(axis=0)) + _mean(table.max(axis=1))) / 2 if table.size else 0.0


def _reach(place: int, before: int, after: int) -> slice:
    return slice(max(place - before, 0), place + after)


class Comparing:
    """Two readings, with the likeness of each term of one to each of the other."""

    def __init__(self, corpus: Corpus, a: Reading, b: Reading, evidence: list[float]) -> None:
        self.a, self.b = a, b
        vectors = corpus.analysed.sentences.term_vectors
        cosines = vectors[a.terms] @ vectors[b.terms].T
        self.table = np.maximum(cosines - _UNRELATED, 0) / (1 - _UNRELATED)
        self.table[np.equal.outer(a.terms, b.terms)] = 1
        self.found = self.table.max(axis=1, initial=0), self.table.max(axis=0, initial=0)
        unmatched = sorted(float(np.log1p((1 - own).sum())) for own in self.found)
        self.shares = sorted(map(_mean, self.found))
        self.features = [*evidence, *unmatched, *self.shares]

    def figure_features(self, x: Value, y: Value) -> list[float] | None:
        """What speaks for two figures counting one thing; None if they plainly do not."""
        i, j, table = self.a.place(x.start), self.b.place(y.start), self.table
        sides = [(0, 1), (1, 0), (0, _REACH), (_REACH, 0), (_REACH, _REACH)]
        overlaps = [_overlap(table[_reach(i, *side), _reach(j, *side)]) for side in sides]
        if overlaps[0] < _UNRELATED and (self.a.may_be_a_name(x) or self.b.may_be_a_name(y)):
            return None
        closeness, have_a_part = nearness(x, y), share_a_part(x, y)
        is_far = not have_a_part and closeness < _NEAR_DATES
        if is_far and self.a.is_in_a_life_span(x) != self.b.is_in_a_life_span(y):
            return None
        fates = self.a.fate(x), self.b.fate(y)
        if x.kind == "number" and all(fates):
            if fates[0] != fates[1]:
                return None
            overlaps = [max(overlap, _SAME_FATE) for overlap in overlaps]
        # "40 people" and "55 cars" count different things; "40 dead" and "55 people dead" do not.
        elif x.counts and y.counts and x.counts != y.counts:
            near, far = _reach(i, 0, _REACH), _reach(j, 0, _REACH)
            counted = table[i : i + 1, far].max(initial=0), table[near, j : j + 1].max(initial=0)
            if max(counted) < _UNRELATED:
                return None
        setting = (_mean(own[_reach(at, 2, 2)]) for own, at in zip(self.found, (i, j), strict=True))
        here, there = self.a.around(x.start, x.stop), self.b.around(y.start, y.stop)
        beside = here[0] == there[0], here[1] == there[1]
        return [*overlaps, *sorted(setting), *beside, closeness, have_a_part]

    def negation(self, denial: Denial) -> tuple[tuple[int, int], list[float]] | None:
        """The other side's word that a denial of the first bears on, and the evidence."""
        a, b, found = self.a, self.b, self.found[0]
        if self.shares[0] < _MUCH_OF_BOTH and self.shares[1] < _ALL_OF_ONE:
            return None
        last, first = a.place(denial.start), a.place(denial.stop)
        stems = [j for j in range(len(b.terms)) if denial.stem and b.word_at(j) == denial.stem]
        near = [i for i in (first, first + 1, last - 1) if 0 <= i < len(a.terms)]
        if not stems and not any(found[i] for i in near):
            return None
        j = stems[0] if stems else int(self.table[max(near, key=lambda i: found[i] > 0.5)].argmax())
        if any(abs(b.place(other.start) - j) < _REACH for other in b.denials):
            return None
        before, after = a.around(denial.start, denial.stop)
        return b.spans[j], [
            denial.is_explicit,
            bool(stems),
            *(_mean(found[max(at, 0) : at + 1]) for at in (first, first + 1, last - 1)),
            _mean(np.append(found[_reach(last, _REACH, 0)], found[_reach(first, 0, _REACH)])),
            (before, after) in zip(b.words, b.words[1:], strict=False),
            min(len(b.denials), 2),
            min(len(a.denials), 3),
            float((1 - self.found[1][_reach(j, 2, 2)]).sum()),
        ]


def unanswered(a: Reading, b: Reading) -> list[Value]:
    """The figures of one sentence that the other does not state."""
    return [
        x
        for x in a.figures
        if not any(
            are_comparable(x, y) and agree(x, y, (a.hedge(x), b.hedge(y))) for y in b.figures
        )
    ]


def denials_beyond(a: Reading, b: Reading) -> list[Denial]:
    """Where one sentence denies more often than the other, the denials whose word it alone has."""
    theirs = set(b.words)
    opposed = [
        Denial(*a.spans[place], False, word[len(prefix) :])
        for place in range(len(a.terms))
        if (word := a.word_at(place)).startswith(_PREFIXES) and word not in theirs
        for prefix in _PREFIXES
        if word.startswith(prefix) and len(word) > len(prefix) + 3 and word[len(prefix) :] in theirs
    ]
    if len(a.denials) + len(opposed) <= len(b.denials):
        return []
    own = [d for d in a.denials if d.is_explicit or a.text[d.start : d.stop].lower() not in theirs]
    return [*opposed, *(d for d in own if d.start not in {other.start for other in opposed})]
