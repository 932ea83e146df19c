"""What is quoted for a unit: its whole clause or list, as far as a reader takes in at a glance."""

import re
from collections.abc import Callable, Iterator, Sequence

import numpy as np

from multiseg.compare.answers._shape import Floats, Integers, Shape
from multiseg.index import AnalysedSet

# In characters. A quote starts no further than this before the sentence that it is for,
_LEAD_IN = 400
# and takes in no more sentences past this length, which is about 150 words.
LONGEST = 900
# The part of a quote that a cell shows without being opened.
_GLANCE = 600
# A sentence's own odds break the tie between quotes that hold the same good sentences.
_OWN_SHARE = 0.1
_PAUSE = re.compile(r"[;:；：。]\s*|\.\s+|\s{2,}|\n")
_BLANK = re.compile(r"\s")


class Quotes:
    """For each unit of a set, the run of units from `starts` to `stops` that is quoted for it."""

    def __init__(self, analysed: AnalysedSet, shape: Shape) -> None:
        self._analysed, self._shape = analysed, shape
        offsets = np.cumsum([0, *(len(document.text) + 1 for document in analysed.documents)])
        spans = np.concatenate([document.spans for document in analysed.documents])
        self._offsets = offsets[shape.documents.of_unit]
        firsts, lasts = (spans + self._offsets[:, None]).T
        self._spans = spans
        # A heading is no answer, so it stands for the first text under it, if there is any.
        units = np.arange(len(spans))
        below = np.minimum.accumulate(np.where(shape.is_heading, len(units), units)[::-1])[::-1]
        units = np.where(below < shape.documents.bounds[shape.documents.of_unit + 1], below, units)
        self.starts = units
        for parts in shape.paragraphs, shape.clauses:
            opening = parts.bounds[parts.of_unit[units]]
            self.starts = np.where(
                firsts[units] - firsts[opening] <= _LEAD_IN, opening, self.starts
            )
        ends = shape.clauses.bounds[shape.clauses.of_unit[units] + 1]
        fitting = np.searchsorted(lasts, firsts[self.starts] + LONGEST, side="right")
        self.stops = np.maximum(np.minimum(ends, fitting), units + 1)
        self._seen = np.minimum(self.stops, np.searchsorted(firsts, firsts[self.starts] + _GLANCE))
        # The heading just above a quote speaks for it.
        is_headed = np.append(shape.is_heading, False)[shape.before[self.starts]]
        self._units, self._heads = units, self.starts - is_headed

    def best(self, shares: Floats) -> Integers:
        """By document and topic, the unit whose quote has the largest share of the odds."""
        sums = np.vstack([np.zeros_like(shares[:1]), np.cumsum(shares, axis=0)])
        masses = sums[self._seen] - sums[self._heads]
        return self._shape.documents.best(masses + _OWN_SHARE * shares)

    def runs(self, best: int, others: Sequence[int]) -> Iterator[tuple[int, int, int]]:
        """Quotes that do not overlap, as a unit and its run, for the best unit and then others."""
        used: set[int] = set()
        for unit in self._units[[best, *others]].tolist():
            if unit not in used:
                start, stop = unit, unit + 1
                while start > self.starts[unit] and start - 1 not in used:
                    start -= 1
                while stop < self.stops[unit] and stop not in used:
                    stop += 1
                used.update(range(start, stop))
                yield unit, start, stop

    def offsets(
        self, unit: int, start: int, stop: int, terms: Callable[[], set[int]]
    ) -> tuple[int, int]:
        """A run's offsets in its document. Of a sentence that fills pages, only a part."""
        first, last = self._spans[unit].tolist()
        if last - first <= 2 * LONGEST:
            return int(self._spans[start, 0]), int(self._spans[stop - 1, 1])
        own, shift = self._analysed.terms, int(self._offsets[unit])
        tokens = slice(*own.unit_starts[unit : unit + 2].tolist())
        ids, places = own.term_ids[tokens], own.starts[tokens] - shift
        is_wanted = np.isin(ids, list(terms()))
        middle = first
        if is_wanted.any():
            places = places[is_wanted]
            sums = np.append(0, np.cumsum(self._analysed.rarity[ids[is_wanted]]))
            middle = int(
                places[np.argmax(sums[places.searchsorted(places + _LEAD_IN)] - sums[:-1])]
            )
        text = self._analysed.documents[self._shape.documents.of_unit[unit]].text
        if middle - first > _LEAD_IN:
            first = max(
                (m.end() for m in _PAUSE.finditer(text, middle - _LEAD_IN, middle)), default=middle
            )
        if last - first > LONGEST:
            window = max(middle, first + _GLANCE), first + LONGEST
            pause = _PAUSE.search(text, *window) or _BLANK.search(text, *window)
            last = first + len(text[first : pause.end() if pause else window[1]].rstrip())
        return first, last
