"""Find the passages that corrections quote."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from itertools import accumulate, islice
from pathlib import PurePath
from typing import NamedTuple

from multiseg.compare.corrections._file import Quote
from multiseg.compare.corrections._reworded import Reworded
from multiseg.sampler import FittedSet

# What a word processor changes as one types, and what is not seen at all.
_TYPOGRAPHY = str.maketrans("‘’“”‐‑–—", "''\"\"----", "\xad\u200b\ufeff")
_MOST_PLACES = 1000


class Run(NamedTuple):
    """Some units of a document, half-open."""

    document: int
    start: int
    stop: int


class Found(NamedTuple):
    """Where a quote is, or else why it has no place."""

    runs: list[Run]
    is_reworded: bool = False
    failure: str = ""


def _key(text: str) -> str:
    return "".join(unicodedata.normalize("NFKD", text).casefold().translate(_TYPOGRAPHY).split())


def _occurrences(key: str, text: str) -> Iterator[int]:
    offset = -1
    while (offset := text.find(key, offset + 1)) >= 0:
        yield offset


class Finder:
    """Finds quotes in a set, whatever their case and white space."""

    def __init__(self, fitted: FittedSet) -> None:
        self._fitted = fitted
        self._names = [PurePath(document.name or "").parts for document in fitted.documents]
        self._texts, self._offsets = [], []
        for document in fitted.documents:
            # Each unit takes what lies after it, so that no character of a quote is missing.
            edges = [0, *document.spans[1:, 0].tolist(), len(document.text)]
            keys = [_key(document.text[edges[i] : edges[i + 1]]) for i in range(len(document))]
            self._texts.append("".join(keys))
            self._offsets.append([0, *accumulate(map(len, keys))])

    def find_all(self, quotes: Iterable[Quote], only: int | None = None) -> dict[Quote, Found]:
        """Where each quote is: once, or once in each source that nothing tells from the others.

        A quote that its own source no longer has word for word is sought there in other words.
        With `only`, that source alone is searched.
        """
        found, lost = {quote: self._find(quote, only) for quote in dict.fromkeys(quotes)}, {}
        for quote in found:
            named, key = self.named(quote.document) if only is None else [only], _key(quote.text)
            if len(named) == 1 and not quote.until and key not in self._texts[named[0]]:
                lost[quote] = named[0]
        search = Reworded(self._fitted, [quote.text for quote in lost])
        for row, (quote, document) in enumerate(lost.items()):
            if units := search.units(row, document):
                found[quote] = Found([Run(document, units.start, units.stop)], is_reworded=True)
        return found

    def named(self, name: str) -> list[int]:
        """The sources whose paths end in a name."""
        parts = PurePath(name).parts
        return [i for i, own in enumerate(self._names) if parts and own[-len(parts) :] == parts]

    def _find(self, quote: Quote, only: int | None) -> Found:
        key, until, before = _key(quote.text), _key(quote.until), _key(quote.before)
        places = {}
        for document, text in enumerate(self._texts if key else ()):
            if only not in (None, document):
                continue
            for start in islice(_occurrences(key, text), _MOST_PLACES):
                end = text.find(until, start) if until else start
                if end >= 0:
                    place = document, start, max(start + len(key), end + len(until))
                    places[place] = self._run(*place)
        # The stated place also knows of units that have no letter to quote.
        if (stated := self._offsets_of(quote.units)) and not until and only in (None, stated[0]):
            document, start, stop = stated
            if self._texts[document][start:stop] == key:
                places[stated] = Run(*quote.units)
        if not places:
            return Found([], failure=f"no source has the passage {quote}")
        named = self.named(quote.document)

        def fit(place: tuple[int, int, int]) -> tuple[bool, ...]:
            document, start, stop = place
            offsets = self._offsets[document]
            return (
                document in named,
                self._texts[document].endswith(before, 0, start),
                offsets[bisect_left(offsets, start)] == start,
                offsets[bisect_left(offsets, stop)] == stop,
                place == stated,
            )

        best = max(map(fit, places))
        runs = list(dict.fromkeys(run for place, run in places.items() if fit(place) == best))
        if len({run.document for run in runs}) < len(runs):
            return Found([], failure=f"one source has the passage {quote} twice; quote more of it")
        return Found(runs)

    def _offsets_of(self, units: tuple[int, ...]) -> tuple[int, int, int] | None:
        if units and units[0] < len(self._offsets):
            document, start, stop = units
            if start < stop < len(offsets := self._offsets[document]):
                return document, offsets[start], offsets[stop]
        return None

    def _run(self, document: int, start: int, stop: int) -> Run:
        offsets = self._offsets[document]
        return Run(document, bisect_right(offsets, start) - 1, bisect_left(offsets, stop))
