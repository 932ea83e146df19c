"""The figures and negations on which two alike sentences might differ, with the evidence."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from multiseg.compare.statements._candidates import Corpus
from multiseg.compare.statements._comparing import Comparing, denials_beyond, unanswered
from multiseg.compare.statements._figures import agree, are_comparable
from multiseg.compare.statements._judge import KEPT, Verdict
from multiseg.compare.statements._reading import Reading
from multiseg.text import Value

# Below this share of either's words, two sentences do not speak of the same thing.
_LEAST_COVERED = 0.35
_N_MATCHES = 2
# A unit with more is a table or a page. No reader could check it at a glance.
_MOST_FIGURES, _MOST_CHARS = 16, 2000
# A figure within so many units of the match is one that the source states too.
_NEARBY = 3
# Unless two sentences have this share of their other words in common, a figure needs some of its
# setting on both sides; in a list of figures, nearly all of it.
_SAME_WORDS, _SOME_SETTING, _SAME_SETTING = 0.75, 0.25, 0.9

_PAIR_FEATURES = (
    "words", "centred", "less covered", "more covered", "behind the best", "other language",
    "link", "fewer terms unmatched", "more terms unmatched",
    "less of the rest found", "more of the rest found",
)  # fmt: skip
FIGURE_FEATURES = (
    *_PAIR_FEATURES,
    "next terms", "last terms", "terms after", "terms before", "terms around",
    "less of the setting found", "more of the setting found", "same word before", "same word after",
    "nearness", "share a part",
    "rivals", "figures that agree", "other figures that differ", "stated nearby",
    "is a count", "is a date", "is a period", "is an ordinal", "is one", "is rough",
)  # fmt: skip
NEGATION_FEATURES = (
    *_PAIR_FEATURES,
    "is explicit", "its stem is there", "denied word found", "next word found", "last word found",
    "setting found", "words join up", "denials there", "denials here", "new terms there",
)  # fmt: skip


class Contrast(NamedTuple):
    """Two units, and a stretch of each, counted from the unit's start.

    `is_plain` says that the two have the same words but for this figure.
    """

    kind: str
    units: tuple[int, int]
    spans: tuple[tuple[int, int], tuple[int, int]]
    features: list[float]
    is_plain: bool = False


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
        # Only a unit that has the figure's first digits, or its first word, is worth reading.
        corpus, core = self._corpus, (re.findall(r"\d+", value.text) or value.text.split())[0]
        first, stop = corpus.starts[corpus.owners[unit] :][:2].tolist()
        units = range(max(unit - _NEARBY, first), min(unit + _NEARBY + 1, stop))
        return any(
            are_comparable(value, other) and agree(value, other)
            for near in units
            if near != unit and core in corpus.units[near]
            for other in self.reading(near).figures
        )

    def is_left_open(self, unit: int, matches: Sequence[int]) -> bool:
        """Whether a unit's matches, best first, pass over a figure of it, or only one side denies.

        That may be too little to claim a difference, but the source does not say all of the unit.
        """
        a, b = self.reading(unit), self.reading(matches[0])
        if any(denial.is_explicit for denial in a.denials) and not b.denials:
            return True
        theirs = [b.place(denial.stop) for denial in b.denials if denial.is_explicit]
        if not a.denials and any(not set(a.terms).isdisjoint(b.terms[at:][:2]) for at in theirs):
            return True
        figures = unanswered(a, b)
        for other in matches[1:]:
            if figures:
                left = unanswered(a, self.reading(other))
                figures = [figure for figure in figures if figure in left]
        return any(not self._is_stated_near(figure, matches[0]) for figure in figures)

    def _of_figures(self, units: tuple[int, int], evidence: list[float]) -> Iterator[Contrast]:
        a, b = map(self.reading, units)
        if not (0 < len(a.figures) <= _MOST_FIGURES and 0 < len(b.figures) <= _MOST_FIGURES):
            return
        ours, theirs = unanswered(a, b), unanswered(b, a)
        rivals = [(x, y) for x in ours for y in theirs if are_comparable(x, y)]
        if not rivals:
            return
        pair, taken = Comparing(self._corpus, a, b, evidence), set[object]()
        settings = [(found, x, y) for x, y in rivals if (found := pair.figure_features(x, y))]
        # A figure is set against one other: the one whose words around are most like its own.
        for setting, x, y in sorted(settings, key=lambda entry: -sum(entry[0])):
            if not taken.isdisjoint({(0, x), (1, y)}):
                continue
            taken |= {(0, x), (1, y)}
            is_stated = self._is_stated_near(x, units[1]) or self._is_stated_near(y, units[0])
            n_rivals = sum(x is v or y is w for v, w in rivals)
            after, before, around = setting[2:5]
            is_placed = around >= _SOME_SETTING and (
                n_rivals < 3 or max(after, before) >= _SAME_SETTING
            )
            # "First" and "second" are more often turns of phrase than figures.
            if (is_stated or not is_placed or x.kind == "ordinal") and min(
                pair.shares
            ) < _SAME_WORDS:
                continue
            features = [
                float(np.log(n_rivals)),
                min(len(a.figures) - len(ours), 3),
                any(x is not v and y is not w for v, w in rivals),
                is_stated,
                *(x.kind == kind for kind in ("number", "date", "period", "ordinal")),
                any(value.value == 1 and not value.text[0].isdigit() for value in (x, y)),
                a.hedge(x) != b.hedge(y),
            ]
            spans = (x.start, x.stop), (y.start, y.stop)
            is_plain = a.terms == b.terms != [] and len(rivals) == 1 and not is_stated
            yield Contrast(x.kind, units, spans, [*pair.features, *setting, *features], is_plain)

    def _of_negations(self, units: tuple[int, int], evidence: list[float]) -> Iterator[Contrast]:
        a, b = map(self.reading, units)
        # Where negations are not known in one language, its sentences would all seem to affirm.
        if not (a.language.negations and b.language.negations and a.terms and b.terms):
            return
        denials = denials_beyond(a, b)
        pair = Comparing(self._corpus, a, b, evidence) if denials else None
        for denial in denials:
            if pair and (found := pair.negation(denial)):
                spans = (denial.start, denial.stop), found[0]
                yield Contrast("negation", units, spans, [*pair.features, *found[1]])

    def _alike(self, verdicts: Sequence[tuple[int, Verdict]]) -> dict[tuple[int, int], list[float]]:
        """The pairs of units worth a look, each with the evidence of its likelier direction."""
        corpus, alike = self._corpus, dict[tuple[int, int], list[float]]()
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
