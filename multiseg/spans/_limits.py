"""Limits on the size of segments, as the starts that each stop allows."""

import math
import warnings
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from multiseg.common import check_number
from multiseg.spans._decode import possible_counts, unlimited
from multiseg.spans._scores import Decoded, Decoder, Scores
from multiseg.text import Document, split_units, word_counts, word_starts

LengthFunction = Callable[[str], float]


@dataclass(frozen=True, eq=False)
class Plan:
    """A document whose limits can hold, with its units split where they had to be.

    `allowed` holds the earliest and latest start for each stop, or is None without limits.
    """

    document: Document
    allowed: NDArray[np.int64] | None
    count: int | None


def _offsets(document: Document) -> list[int]:
    """Where the text of a segment that starts or stops at each position does."""
    return [0, *document.spans[1:, 0].tolist(), len(document.text)]


def _name(document: Document) -> str:
    return document.name or "the document"


@dataclass(frozen=True)
class Limits:
    """An estimator's parameters on the size of segments."""

    segment_length: float | None = None
    min_words: int | None = None
    max_words: int | None = None
    min_seconds: float | None = None
    length_function: LengthFunction | None = None

    def check(self) -> None:
        check_number("segment_length", self.segment_length, at_least=1, optional=True)
        check_number("min_words", self.min_words, integer=True, at_least=0, optional=True)
        check_number("max_words", self.max_words, integer=True, at_least=1, optional=True)
        check_number("min_seconds", self.min_seconds, at_least=0, optional=True)
        if self.length_function is not None and not callable(self.length_function):
            raise ValueError(
                "length_function must be None or a function from a text to its length, "
                f"such as len, not {self.length_function!r}"
            )
        if self._least > self._most:
            raise ValueError(f"min_words={self.min_words} is more than max_words={self.max_words}")

    @property
    def _least(self) -> float:
        return self.min_words or 0

    @property
    def _most(self) -> float:
        return self.max_words or math.inf

    def _length(self, text: str) -> float:
        if self.length_function is None:
            return len(word_starts(text))
        length = self.length_function(text)
        if not isinstance(length, Real) or not 0 <= float(length) < math.inf:
            raise ValueError(
                "length_function must return a number that is at least 0, as "
                f"`lambda text: len(tokenize(text))` does, not {length!r:.60}"
            )
        return float(length)

    def _unit_lengths(self, document: Document) -> NDArray[np.float64]:
        if self.length_function is None:
            return word_counts(document).astype(float)
        texts = (document.text[start:stop] for start, stop in pairwise(_offsets(document)))
        return np.array([self._length(text) for text in texts])

    def _divided(self, document: Document, longest: float, within_words: bool) -> Document:
        """Split the units that are longer than `longest`, as far as they can be."""
        while document.divisible:
            lengths, offsets = self._unit_lengths(document), []
            for unit in np.flatnonzero(lengths > longest):
                start, stop = document.spans[unit]
                places = word_starts(document.text[start:stop])
                if len(places) == 1 and within_words:
                    places = np.arange(stop - start)
                # Pieces of half the limit leave the decoding a choice.
                n_pieces = min(math.ceil(2 * lengths[unit] / longest), len(places))
                offsets += (
                    start + places[np.arange(1, n_pieces) * len(places) // n_pieces]
                ).tolist()
            if not offsets:
                break
            document = split_units(document, offsets)
        return document

    def _first_fitting(self, document: Document, fits: Callable[[float], bool]) -> list[int]:
        """For each stop, the first start whose text is short enough. Longer text is no shorter."""
        offsets, start, starts = _offsets(document), 0, [0]
        for stop in range(1, len(offsets)):
            while start < stop and not fits(
                self._length(document.text[offsets[start] : offsets[stop]])
            ):
                start += 1
            starts.append(start)
        return starts

    def _allowed(self, document: Document) -> NDArray[np.int64]:
        earliest, latest = allowed = unlimited(len(document))
        if self.length_function is None:
            totals = np.append(0, np.cumsum(word_counts(document)))
            earliest[:] = np.searchsorted(totals, totals - self._most)
            too_short = np.searchsorted(totals, totals - self._least, side="right")
            np.minimum(latest, too_short - 1, out=latest)
        else:
            if self.max_words:
                earliest[:] = self._first_fitting(document, lambda length: length <= self._most)
            if self.min_words:
                latest[:] = self._first_fitting(document, lambda length: length < self._least)
                latest -= 1
        if self.min_seconds and document.times is not None:
            starts, stops = np.maximum.accumulate(document.times).T
            # Where cues overlap, a chapter still ends when the next one starts.
            stops[:-1] = np.minimum(stops[:-1], starts[1:])
            too_short = np.searchsorted(starts, stops - self.min_seconds + 1e-9, side="right")
            np.minimum(latest[1:], too_short - 1, out=latest[1:])
        return allowed

    def _shortfall(self, document: Document) -> str | None:
        """The lower limit that even the whole document misses."""
        if self.min_words and self._length(document.text) < self.min_words:
            return f"min_words={self.min_words}"
        if self.min_seconds:
            if document.times is None:
                raise ValueError(f"min_seconds needs times, and {_name(document)} has none")
            if document.times.max() - document.times[0, 0] < self.min_seconds - 1e-9:
                return f"min_seconds={self.min_seconds:g}"
        return None

    def _refusal(self, document: Document, count: int | None) -> ValueError:
        limits = {
            "n_segments": count,
            "min_words": self.min_words,
            "max_words": self.max_words,
            "min_seconds": self.min_seconds,
        }
        named = ", ".join(f"{name}={value}" for name, value in limits.items() if value)
        return ValueError(
            f"No way to cut the {len(document)} units of {_name(document)} (length "
            f"{self._length(document.text):,.0f}) keeps all of {named}; loosen one of them"
        )

    def _wanted(self, document: Document, possible: range) -> int | None:
        if self.segment_length is None:
            return None
        return min(max(round(len(document) / self.segment_length), possible[0]), possible[-1])

    def plan(self, document: Document, count: int | None) -> Plan:
        """Prepare a document, or say which limits cannot hold."""
        if not len(document):
            return Plan(document, None, None)
        if not (self.min_words or self.max_words or self.min_seconds):
            return Plan(
                document, None, count or self._wanted(document, range(1, len(document) + 1))
            )
        if shortfall := self._shortfall(document):
            if (count or 1) > 1 or self._length(document.text) > self._most:
                raise self._refusal(document, count)
            warnings.warn(
                f"{_name(document)} is shorter than {shortfall}, so it is one segment", stacklevel=2
            )
            return Plan(document, None, 1)

        pieces, longest = document, 0.0
        if self.max_words:
            pieces = self._divided(document, self._most, within_words=True)
            lengths = self._unit_lengths(pieces)
            if (longest := lengths.max()) > self._most:
                raise ValueError(
                    f"Unit {lengths.argmax()} of {_name(document)} has length {longest:,.0f}, over "
                    f"max_words={self.max_words}. Units that you give are kept whole; pass the "
                    "text as one string to have them split"
                )
        while True:
            allowed = self._allowed(pieces)
            possible = possible_counts(allowed)
            if possible and (count is None or count in possible):
                return Plan(pieces, allowed, count or self._wanted(pieces, possible))
            if longest <= 1 or not document.divisible:
                raise self._refusal(document, count)
            longest //= 2
            pieces = self._divided(pieces, max(longest, 1), within_words=False)

    def decode(self, plan: Plan, scores: Scores, decoder: Decoder) -> Decoded:
        """The best cuts within the limits."""
        allowed = plan.allowed
        while (found := decoder.decode(scores, allowed, plan.count)) is not None:
            if allowed is None or self.length_function is None:
                return found
            # A tokeniser can give a longer text fewer tokens, so measure what was chosen.
            offsets, tighter = _offsets(plan.document), allowed.copy()
            for start, stop in pairwise([0, *found.cuts.tolist(), len(plan.document)]):
                length = self._length(plan.document.text[offsets[start] : offsets[stop]])
                if length > self._most:
                    tighter[0, stop:] = np.maximum(tighter[0, stop:], start + 1)
                elif length < self._least:
                    tighter[1, : stop + 1] = np.minimum(tighter[1, : stop + 1], start - 1)
            if np.array_equal(tighter, allowed):
                return found
            allowed = tighter
        raise self._refusal(plan.document, plan.count)


def check_count_fits(n_segments: int | None, document: Document) -> None:
    """Require a unit for each segment. An empty document passes, and gets no segment."""
    if n_segments is not None and 0 < len(document) < n_segments:
        raise ValueError(
            f"n_segments={n_segments} is more than the {len(document)} units of "
            f"{document.name or 'the document'}"
        )
