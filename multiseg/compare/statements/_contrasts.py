"""The figures and negations on which two alike sentences might differ, with the evidence."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from multiseg.compare.statements._candidates import Corpus
from multiseg.compare.statements._figures import agree, are_comparable, magnitude
from multiseg.compare.statements._judge import KEPT, Verdict
from multiseg.compare.statements._reading import Denial, Reading
from multiseg.index import Floats
from multiseg.text import Value

# Below this share of either's words, two sentences do not speak of the same thing.
_LEAST_COVERED = 0.35
_N_MATCHES = 2
# How many terms on each side say what a figure counts, and what a negation denies.
_REACH = 3
# Words with a lower cosine are unrelated.
_UNRELATED = 0.3
# Two counts of the dead have this much of their setting in common, whatever their words.
_SAME_FATE = 0.7
# A unit with more is a table or a page. No reader could check it at a glance.
_MOST_FIGURES, _MOST_CHARS = 16, 2000
# A figure within so many units of the match is one that the source states too.
_NEARBY = 3
# It can then differ only between sentences with this share of their other words in common.
_SAME_WORDS = 0.8
# What turns a word into its opposite, in the languages that have Latin roots.
_PREFIXES = ("in", "im", "il", "ir", "dis")

_PAIR_FEATURES = (
    "words", "centred", "less covered", "more covered", "behind the best", "other language",
    "link", "fewer terms unmatched", "more terms unmatched",
    "less of the rest found", "more of the rest found",
)  # fmt: skip
FIGURE_FEATURES = (
    *_PAIR_FEATURES,
    "next terms", "last terms", "terms after", "terms before", "terms around",
    "less of the setting found", "more of the setting found", "same word before", "same word after",
    "ratio", "rivals", "figures that agree", "other figures that differ", "stated nearby",
    "is a count", "is a date", "is a period", "is an ordinal", "is one", "is rough",
)  # fmt: skip
NEGATION_FEATURES = (
    *_PAIR_FEATURES,
    "is explicit", "its stem is there", "denied word found", "next word found", "last word found",
    "setting found", "words join up", "denials there", "denials here", "new terms there",
)  # fmt: skip


class Contrast(NamedTuple):
    """Two units, and a stretch of each, counted from the unit's start."""

    kind: str
    units: tuple[int, int]
    spans: tuple[tuple[int, int], tuple[int, int]]
    features: list[float]


def _mean(values: Floats) -> float:
    return sum(values.tolist()) / len(values) if len(values) else 0.0


def _overlap(table: Floats) -> float:
    """How far the terms of the rows and those of the columns are the same."""
    return (_mean(table.max(axis=0)) + _mean(table.max(axis=1))) / 2 if table.size else 0.0


def _reach(place: int, before: int, after: int) -> slice:
    return slice(max(place - before, 0), place + after)


class _Pair:
    """Two readings, with the likeness of each term of one to each of the other."""

    def __init__(self, corpus: Corpus, a: Reading, b: Reading, evidence: list[float]) -> None:
        self.a, self.b = a, b
        vectors = corpus.analysed.sentences.term_vectors
        cosines = vectors[a.terms] @ vectors[b.terms].T
        self.table = np.maximum(cosines - _UNRELATED, 0) / (1 - _UNRELATED)
        self.table[np.equal.outer(a.terms, b.terms)] = 1
        self.found = self.table.max(axis=1, initial=0), self.table.max(axis=0, initial=0)
        unmatched = sorted(float(np.log1p((1 - own).sum())) for own in self.found)
        self.features = [*evidence, *unmatched, *sorted(map(_mean, self.found))]

    def figure_features(self, x: Value, y: Value) -> list[float] | None:
        """What speaks for two figures counting one thing; None if they plainly do not."""
        i, j, table = self.a.place(x.start), self.b.place(y.start), self.table
        sides = [(0, 1), (1, 0), (0, _REACH), (_REACH, 0), (_REACH, _REACH)]
        overlaps = [_overlap(table[_reach(i, *side), _reach(j, *side)]) for side in sides]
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
        low, high = sorted(abs(magnitude(value)) for value in (x, y))
        ratio = low / high if high and x.kind != "date" else 0.5
        return [*overlaps, *sorted(setting), here[0] == there[0], here[1] == there[1], ratio]

    def negation(self, denial: Denial) -> tuple[tuple[int, int], list[float]] | None:
        """The other side's word that a denial of the first bears on, and the evidence."""
        a, b, found = self.a, self.b, self.found[0]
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


def _unanswered(a: Reading, b: Reading) -> list[Value]:
    """The figures of one sentence that the other does not state."""
    return [
        x
        for x in a.figures
        if not any(
            are_comparable(x, y) and agree(x, y, (a.hedge(x), b.hedge(y))) for y in b.figures
        )
    ]


def _denials_beyond(a: Reading, b: Reading) -> list[Denial]:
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


class Contrasts:
    """Looks at each two alike units of a set once."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._readings: dict[int, Reading] = {}

    @cached_property
    def _offsets(self) -> list[int]:
        """Where each unit starts in the text of the set's terms."""
        documents = self._corpus.analysed.documents
        firsts = np.cumsum([0, *(len(document.text) + 1 for document in documents)])
        starts = np.concatenate([document.spans[:, 0] for document in documents])
        return list((starts + firsts[self._corpus.owners]).tolist())

    def reading(self, unit: int) -> Reading:
        if unit not in self._readings:
            self._readings[unit] = Reading(self._corpus, unit, self._offsets[unit])
        return self._readings[unit]

    def _is_stated_near(self, value: Value, unit: int) -> bool:
        corpus = self._corpus
        first, stop = corpus.starts[corpus.owners[unit] :][:2].tolist()
        units = range(max(unit - _NEARBY, first), min(unit + _NEARBY + 1, stop))
        return any(
            are_comparable(value, other) and agree(value, other)
            for near in units
            if near != unit and value.text in corpus.units[near]
            for other in self.reading(near).figures
        )

    def _of_figures(self, units: tuple[int, int], evidence: list[float]) -> Iterator[Contrast]:
        a, b = map(self.reading, units)
        if not (0 < len(a.figures) <= _MOST_FIGURES and 0 < len(b.figures) <= _MOST_FIGURES):
            return
        ours, theirs = _unanswered(a, b), _unanswered(b, a)
        rivals = [(x, y) for x in ours for y in theirs if are_comparable(x, y)]
        if not rivals:
            return
        pair, taken = _Pair(self._corpus, a, b, evidence), set()
        settings = [(found, x, y) for x, y in rivals if (found := pair.figure_features(x, y))]
        # A figure is set against one other: the one whose words around are most like its own.
        for setting, x, y in sorted(settings, key=lambda entry: -sum(entry[0])):
            if not taken.isdisjoint({(0, x), (1, y)}):
                continue
            taken |= {(0, x), (1, y)}
            is_stated = self._is_stated_near(x, units[1]) or self._is_stated_near(y, units[0])
            if is_stated and min(map(_mean, pair.found)) < _SAME_WORDS:
                continue
            features = [
                float(np.log(sum(x is v or y is w for v, w in rivals))),
                min(len(a.figures) - len(ours), 3),
                any(x is not v and y is not w for v, w in rivals),
                is_stated,
                *(x.kind == kind for kind in ("number", "date", "period", "ordinal")),
                any(value.value == 1 and not value.text[0].isdigit() for value in (x, y)),
                a.hedge(x) != b.hedge(y),
            ]
            spans = (x.start, x.stop), (y.start, y.stop)
            yield Contrast(x.kind, units, spans, [*pair.features, *setting, *features])

    def _of_negations(self, units: tuple[int, int], evidence: list[float]) -> Iterator[Contrast]:
        a, b = map(self.reading, units)
        # Where negations are not known in one language, its sentences would all seem to affirm.
        if not (a.language.negations and b.language.negations and a.terms and b.terms):
            return
        denials = _denials_beyond(a, b)
        pair = _Pair(self._corpus, a, b, evidence) if denials else None
        for denial in denials:
            if pair and (found := pair.negation(denial)):
                spans = (denial.start, denial.stop), found[0]
                yield Contrast("negation", units, spans, [*pair.features, *found[1]])

    def _alike(self, verdicts: Sequence[tuple[int, Verdict]]) -> dict[tuple[int, int], list[float]]:
        """The pairs of units worth a look, each with the evidence of its likelier direction."""
        corpus, alike = self._corpus, {}
        for source, verdict in verdicts:
            named = dict(
                zip(KEPT, verdict.evidence[:, :_N_MATCHES].transpose(2, 0, 1), strict=True)
            )
            both = named["nearly covered"], named["nearly covers"]
            behind = named["behind the sentence's best"], named["behind the candidate's best"]
            columns = [
                named["words"], named["centred"], np.minimum(*both), np.maximum(*both),
                np.maximum(*behind), named["other language"], verdict.chances[:, :_N_MATCHES],
            ]  # fmt: skip
            # A source that has the very sentence does not differ from it.
            is_open = (columns[3] >= _LEAST_COVERED) & (verdict.best("is a copy") == 0)[:, None]
            rows, ranks = np.nonzero(is_open)
            units, matches = rows + corpus.starts[source], verdict.matches[rows, ranks]
            is_copied = corpus.copies(matches, corpus.owners[units], units) >= 0
            evidence = np.stack(columns, axis=-1)[rows, ranks].tolist()
            for row in np.flatnonzero(~is_copied).tolist():
                key = int(min(units[row], matches[row])), int(max(units[row], matches[row]))
                if key not in alike or evidence[row][-1] > alike[key][-1]:
                    alike[key] = evidence[row]
        return alike

    def among(self, verdicts: Sequence[tuple[int, Verdict]]) -> Iterator[Contrast]:
        """The contrasts between the units of some sources and their best matches."""
        for units, evidence in self._alike(verdicts).items():
            if all(len(self._corpus.units[unit]) <= _MOST_CHARS for unit in units):
                yield from self._of_figures(units, evidence)
                yield from self._of_negations(units, evidence)
                yield from self._of_negations(units[::-1], evidence)
