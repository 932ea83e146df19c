"""Measure one document's segments in words, characters, tokens or seconds."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from multiseg.spans._context import Contexts, with_context
from multiseg.spans._decode import unlimited
from multiseg.spans._tokenizers import Counter
from multiseg.text import Document, word_starts

Totals = tuple[NDArray[np.float64], NDArray[np.float64]]
Range = tuple[int, int]
# The offsets of a chunk's start, of its cut and of its stop. Overlap lies between the first two.
Chunk = tuple[int, int, int]

_ROUNDING = 1e-9
# A longer context would crowd out the text that it is there to explain.
_CONTEXT_SHARE = 0.5


def offsets_of(document: Document) -> NDArray[np.int64]:
    """Where the text of a segment that starts or stops at each position does."""
    return np.concatenate([[0], document.spans[1:, 0], [len(document.text)]])


@dataclass
class Gauge:
    """One way to measure, with its bounds. `name` is that of the upper bound's parameter."""

    name: str
    least: float = 0
    most: float = math.inf

    def totals(self, document: Document) -> Totals:
        """Two rising arrays, such that the segment ``(i, j)`` is ``second[j] - first[i]`` long."""
        raise NotImplementedError

    def measure(self, text: str, ranges: Sequence[Range]) -> list[float]:
        """The exact lengths of some stretches of text."""
        raise NotImplementedError

    def measure_chunks(self, text: str, chunks: Sequence[Chunk]) -> list[float]:
        """The exact lengths that the bounds apply to."""
        return self.measure(text, [(start, stop) for start, _, stop in chunks])

    def doubtful(self, document: Document, bounds: NDArray[np.int64]) -> NDArray[np.int64]:
        """The segments between some positions that `totals` may be wrong to allow."""
        return np.arange(0)

    def unit_lengths(self, document: Document) -> NDArray[np.float64]:
        opens, closes = self.totals(document)
        return closes[1:] - opens[:-1]

    def allowed(self, document: Document, reserve: float = 0) -> NDArray[np.int64]:
        """For each stop, the earliest and the latest start. `reserve` is kept free."""
        opens, closes = self.totals(document)
        earliest = np.searchsorted(opens, closes - (self.most - reserve) - _ROUNDING)
        latest = np.searchsorted(opens, closes - self.least + _ROUNDING, side="right") - 1
        last = np.arange(-1, len(document))
        return np.array([earliest, np.minimum(latest, last) if self.least else last])


class Characters(Gauge):
    def totals(self, document: Document) -> Totals:
        offsets = offsets_of(document).astype(float)
        return offsets, offsets

    def measure(self, text: str, ranges: Sequence[Range]) -> list[float]:
        return [stop - start for start, stop in ranges]


class Words(Gauge):
    _starts: NDArray[np.int64] | None = None

    def totals(self, document: Document) -> Totals:
        if self._starts is None:
            self._starts = np.append(word_starts(document.text), len(document.text))
        offsets = offsets_of(document)
        before = np.searchsorted(self._starts, offsets)
        # A unit that starts inside a word ("end.Next") holds a word of its own once it is cut off.
        is_inside = self._starts[before] != offsets
        is_inside[1:-1] &= document.spans[1:, 0] == document.spans[:-1, 1]
        is_inside[0] = False
        return np.maximum.accumulate(before - is_inside).astype(float), before.astype(float)

    def measure(self, text: str, ranges: Sequence[Range]) -> list[float]:
        return [len(word_starts(text[start:stop])) for start, stop in ranges]

    def doubtful(self, document: Document, bounds: NDArray[np.int64]) -> NDArray[np.int64]:
        # In a script without spaces, words are counted off from the start of the text.
        starts = bounds[1:-1]
        return np.flatnonzero(document.spans[starts, 0] == document.spans[starts - 1, 1]) + 1


@dataclass
class Counted(Gauge):
    """A tokenizer or the user's function. Each unit is counted once, and the counts are added.

    Attributes
    ----------
    count : callable
    trusted : float
        A segment whose sum is under this share of the upper bound needs no second count.
    is_thorough : bool
        Count whole candidates in place of adding, which takes many times longer.
    contexts : Contexts or None
        What is counted before each chunk's text.
    """

    count: Counter = field(kw_only=True)
    trusted: float = 0
    is_thorough: bool = False
    contexts: Contexts | None = field(default=None, kw_only=True)
    _known: dict[tuple[str, int, int], float] = field(default_factory=dict)
    _latest: tuple[Document, Totals] | None = None

    def measure(self, text: str, ranges: Sequence[Range]) -> list[float]:
        return self._counted(text, [("", *one) for one in ranges])

    def measure_chunks(self, text: str, chunks: Sequence[Chunk]) -> list[float]:
        context = self.contexts.of if self.contexts else lambda start, cut: ""
        return self._counted(
            text, [(context(start, cut), start, stop) for start, cut, stop in chunks]
        )

    def count_in_context(self, document: Document) -> None:
        """From now on a chunk's context counts too, and takes no more than its share."""

        def fits(context: str) -> bool:
            return self._counted("", [(context, 0, 0)])[0] <= _CONTEXT_SHARE * self.most

        self.contexts, self._latest = Contexts(document, fits), None

    def _counted(self, text: str, ranges: Sequence[tuple[str, int, int]]) -> list[float]:
        new = [one for one in dict.fromkeys(ranges) if one not in self._known]
        lengths = self.count([with_context(context, text[a:b]) for context, a, b in new])
        for one, length in zip(new, lengths, strict=True):
            if not isinstance(length, Real) or not 0 <= float(length) < math.inf:
                source = "tokenizer" if self.name == "max_tokens" else "length_function"
                raise ValueError(
                    f"{source} must return a number that is at least 0, as "
                    f"`lambda text: len(tokenize(text))` does, not {length!r:.60}"
                )
            self._known[one] = float(length)
        return [self._known[one] for one in ranges]

    def _parts(self, document: Document) -> Totals:
        """The length of each unit, and what its context would add if it opened a chunk."""
        # Planning and decoding ask several times about the same units.
        if self._latest is None or self._latest[0] is not document:
            self._latest = document, self._counted_parts(document)
        return self._latest[1]

    def _counted_parts(self, document: Document) -> Totals:
        text, offsets = document.text, offsets_of(document).tolist()
        lengths = np.array(self.measure(text, list(pairwise(offsets))))
        if self.contexts is None:
            return lengths, np.zeros(len(lengths))
        contexts = [(self.contexts.of(start, start), 0, 0) for start in offsets[:-1]]
        empty, *added = self._counted(text, [("", 0, 0), *contexts])
        return lengths, np.maximum(np.array(added) - empty, 0)

    def unit_lengths(self, document: Document) -> NDArray[np.float64]:
        lengths, added = self._parts(document)
        lengths = lengths + added
        near = np.flatnonzero((added > 0) & (lengths >= self._trusted_length))
        chunks = offsets_of(document)[np.column_stack([near, near, near + 1])].tolist()
        lengths[near] = np.maximum(lengths[near], self.measure_chunks(document.text, chunks))
        return lengths

    def totals(self, document: Document) -> Totals:
        # What even an empty text is given, such as special tokens, counts once in a segment.
        lengths, added = self._parts(document)
        fixed = min(self.measure(document.text, [(0, 0)])[0], lengths.min())
        sums = np.append(0, np.cumsum(lengths - fixed))
        # Where a start is allowed, every later one must be, even if its context is longer.
        opens = np.minimum.accumulate((sums - np.append(added, 0))[::-1])[::-1]
        return opens, sums + fixed

    def doubtful(self, document: Document, bounds: NDArray[np.int64]) -> NDArray[np.int64]:
        opens, closes = self.totals(document)
        return np.flatnonzero(closes[bounds[1:]] - opens[bounds[:-1]] >= self._trusted_length)

    @property
    def _trusted_length(self) -> float:
        return self.trusted * self.most if self.trusted else 0

    def _first_fitting(self, document: Document, fits: Callable[[float], bool]) -> list[int]:
        """For each stop, the first start whose text is short enough. Longer text is no shorter."""
        offsets, start, starts = offsets_of(document).tolist(), 0, [0]
        for stop in range(1, len(offsets)):
            while start < stop and not fits(
                self.measure_chunks(
                    document.text, [(offsets[start], offsets[start], offsets[stop])]
                )[0]
            ):
                start += 1
            starts.append(start)
        return starts

    def allowed(self, document: Document, reserve: float = 0) -> NDArray[np.int64]:
        if not self.is_thorough:
            return super().allowed(document, reserve)
        allowed = unlimited(len(document))
        if self.most < math.inf:
            allowed[0] = self._first_fitting(document, lambda size: size <= self.most - reserve)
        if self.least:
            allowed[1] = self._first_fitting(document, lambda size: size < self.least)
            allowed[1] -= 1
        return allowed


class Seconds(Gauge):
    """A recording's time. One gauge has one bound, since each takes the stricter reading."""

    def totals(self, document: Document) -> Totals:
        assert document.times is not None
        starts, stops = np.maximum.accumulate(document.times).T
        following = np.append(starts[1:], stops[-1])
        if self.least:
            # Where cues overlap, a chapter still ends when the next one starts.
            stops = np.minimum(stops, following)
        else:
            # A player shows a chapter until the next, but no cut can shorten one long silence.
            stops = np.where(following - starts <= self.most, np.maximum(stops, following), stops)
        return np.append(starts, following[-1]), np.maximum.accumulate(np.append(starts[0], stops))

    def allowed(self, document: Document, reserve: float = 0) -> NDArray[np.int64]:
        allowed = super().allowed(document)
        # One word can last for longer than the limit, as "[Music]" does.
        allowed[0] = np.minimum(allowed[0], np.maximum(np.arange(-1, len(document)), 0))
        return allowed
