"""One document under its limits: the units, and the starts that each stop allows."""

import math
import warnings
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.spans._barriers import barriers_of
from multiseg.spans._decode import possible_counts, unlimited
from multiseg.spans._divide import divided
from multiseg.spans._gauges import Counted, Gauge, Seconds, offsets_of
from multiseg.spans._limits import Limits, name_of
from multiseg.spans._scores import Decoded, Decoder, Scores
from multiseg.spans._soften import softened
from multiseg.text import Document

# After this many corrections of added-up counts, counting thoroughly is the quicker way.
_MOST_CORRECTIONS = 30


def _both(first: NDArray[np.int64], second: NDArray[np.int64]) -> NDArray[np.int64]:
    return np.array([np.maximum(first[0], second[0]), np.minimum(first[1], second[1])])


def _whole_length(gauge: Gauge, document: Document) -> float:
    opens, closes = gauge.totals(document)
    # Only a short text is worth counting again.
    if isinstance(gauge, Counted) and closes[-1] < 2 * (gauge.least or gauge.most):
        return gauge.measure(document.text, [(0, len(document.text))])[0]
    return closes[-1] - opens[0]


def _fitted(document: Document, gauges: Sequence[Gauge]) -> Document:
    """The document in units that each keep the upper limits."""
    capped = [gauge for gauge in gauges if gauge.most < math.inf]
    for gauge in capped:
        document = divided(document, gauge)
    for gauge in capped:
        lengths = gauge.unit_lengths(document)
        if lengths.max() <= gauge.most + 1e-9:
            continue
        fault = (
            f"Unit {lengths.argmax()} of {name_of(document)} has length {lengths.max():,.0f}, "
            f"over {gauge.name}={gauge.most:g}"
        )
        if not document.divisible:
            raise ValueError(
                f"{fault}. Units that you give are kept whole; pass the text as one string to "
                "have them split"
            )
        if not isinstance(gauge, Seconds):
            raise ValueError(f"{fault}, though it is a single character")
        warnings.warn(f"{fault}, but is a single word, and so stays whole", stacklevel=2)
    return document


@dataclass(frozen=True, eq=False)
class Plan:
    """A document whose limits can hold, with its units split where they had to be.

    Attributes
    ----------
    allowed : ndarray of shape (2, n_units + 1) or None
        The earliest and the latest start for each stop, or None without limits.
    barriers : ndarray of shape (n_units,) or None
        See `Scores`.
    """

    document: Document
    limits: Limits
    count: int | None = None
    gauges: Sequence[Gauge] = ()
    allowed: NDArray[np.int64] | None = None
    barriers: NDArray[np.float64] | None = None

    @classmethod
    def of(
        cls, document: Document, limits: Limits, count: int | None, is_thorough: bool = False
    ) -> Self:
        """Prepare a document, or say which limits cannot hold."""
        if not len(document):
            return cls(document, limits)
        gauges = limits.gauges(document, is_thorough)
        plan = cls(document, limits, count, gauges)
        if not gauges:
            return plan._with_count(range(1, len(document) + 1))
        for gauge in gauges:
            if gauge.least and _whole_length(gauge, document) < gauge.least - 1e-9:
                if limits.soft_min:
                    gauge.least = 0
                else:
                    return plan._as_one_segment(gauge)
        pieces, share = _fitted(document, gauges), 1.0
        while (found := plan._on(pieces)) is None:
            if not is_thorough and any(isinstance(gauge, Counted) for gauge in gauges):
                return cls.of(document, limits, count, is_thorough=True)
            if limits.soft_min and any(gauge.least for gauge in gauges):
                for gauge in gauges:
                    gauge.least = gauge.least * 3 // 4
                continue
            capped = [gauge for gauge in gauges if gauge.most * share > 1 and gauge.most < math.inf]
            if not (capped and document.divisible):
                raise plan.refusal()
            share /= 2
            for gauge in capped:
                pieces = divided(pieces, gauge, max(gauge.most * share, 1))
        return found

    def _as_one_segment(self, missed: Gauge) -> Self:
        is_long = any(_whole_length(gauge, self.document) > gauge.most for gauge in self.gauges)
        if is_long or (self.count or 1) > 1:
            raise self.refusal()
        shortfall = f"{missed.name.replace('max', 'min')}={missed.least:g}"
        warnings.warn(
            f"{name_of(self.document)} is shorter than {shortfall}, so it is one segment",
            stacklevel=2,
        )
        return replace(self, count=1, gauges=())

    def _on(self, pieces: Document) -> Self | None:
        """The plan for these units, if they can keep the limits."""
        allowed, barriers = unlimited(len(pieces)), barriers_of(pieces, self.document)
        for gauge in self.gauges:
            allowed = _both(allowed, gauge.allowed(pieces))
        choices = [allowed]
        if self.limits.overlap:
            # Leave room for the overlap, except in the first chunk and in what is best kept whole.
            gauge = next(one for one in self.gauges if one.name == self.limits.overlap_name)
            earliest = gauge.allowed(pieces, self.limits.overlap)[0] * (allowed[0] > 0)
            last_open = np.maximum.accumulate(np.arange(len(pieces)) * (barriers < 2))
            earliest[1:] = np.minimum(earliest[1:], last_open)
            choices.insert(0, _both(allowed, np.array([earliest, allowed[1]])))
        for choice in choices:
            plan = replace(self, document=pieces, allowed=choice, barriers=barriers)
            if (possible := possible_counts(choice)) and self.count is None:
                return plan._with_count(possible)
            if self.count in possible if self.count else self.limits.soft_min:
                return plan
        return None

    def _with_count(self, possible: range) -> Self:
        """The plan with the count that a wanted mean length asks for."""
        document, limits = self.document, self.limits
        if self.count or not (limits.segment_length or limits.target_seconds):
            return self
        if limits.target_seconds and document.times is not None:
            wanted = (document.times.max() - document.times.min()) / limits.target_seconds
        else:
            wanted = len(document) / (limits.segment_length or 1)
        return replace(self, count=min(max(round(min(wanted, 1e9)), possible[0]), possible[-1]))

    def refusal(self) -> ValueError:
        document, limits = self.document, self.limits
        has_minimum = (limits.min_words or limits.min_seconds) and not limits.soft_min
        size = f" (length {_whole_length(self.gauges[0], document):,.0f})" if self.gauges else ""
        return ValueError(
            f"No way to cut the {len(document)} units of {name_of(document)}{size} keeps all of "
            f"{limits.named(self.count)}; loosen one of them"
            + (", or allow a short segment with soft_min" if has_minimum else "")
        )

    def token_counts(
        self, cuts: NDArray[np.int64], starts: list[int] | None
    ) -> list[tuple[str, int]]:
        """The context of each chunk, and the tokens of both. `starts` are those with overlap."""
        gauge = next((one for one in self.gauges if one.name == "max_tokens"), None)
        gauge = gauge or self.limits.token_gauge(self.document)
        assert isinstance(gauge, Counted)
        assert gauge.contexts is not None
        offsets = offsets_of(self.document)[[0, *cuts, -1]].tolist()
        chunks = list(zip(starts or offsets, offsets, offsets[1:], strict=False))
        counts = gauge.measure_chunks(self.document.text, chunks)
        return [
            (gauge.contexts.of(*chunk[:2]), round(n))
            for chunk, n in zip(chunks, counts, strict=True)
        ]

    def with_barriers(self, more: NDArray[np.float64] | float = 0.0) -> Self:
        """The plan with the barriers of its document's structure, and perhaps with more."""
        own = barriers_of(self.document, self.document) if self.barriers is None else self.barriers
        return replace(self, barriers=np.maximum(own, more))

    def preferring(self, gauge: Gauge) -> Self:
        """The plan with a further limit, if that can hold together with the others."""
        allowed = gauge.allowed(self.document)
        allowed = allowed if self.allowed is None else _both(self.allowed, allowed)
        possible = possible_counts(allowed)
        is_possible = self.count in possible if self.count else bool(possible)
        return replace(self, allowed=allowed) if is_possible else self

    def within(self, cuts: NDArray[np.int64]) -> Self:
        """The plan for a finer level, which keeps these cuts."""
        allowed = unlimited(len(self.document)) if self.allowed is None else self.allowed.copy()
        bounds = np.concatenate([[0], cuts, [len(self.document)]])
        allowed[0, 1:] = np.repeat(bounds[:-1], np.diff(bounds))
        # A segment of the level above stays possible, even if it is short.
        allowed[1, bounds[1:]] = np.maximum(allowed[1, bounds[1:]], bounds[:-1])
        allowed[1] = np.maximum.accumulate(allowed[1])
        return replace(self, allowed=allowed, count=None)

    def _corrected(self, allowed: NDArray[np.int64], cuts: NDArray[np.int64]) -> NDArray[np.int64]:
        """The limits, without the chosen segments that prove to break them when measured."""
        bounds, tighter = np.concatenate([[0], cuts, [len(self.document)]]), allowed.copy()
        offsets = offsets_of(self.document)[bounds].tolist()
        chunks = [(start, start, stop) for start, stop in pairwise(offsets)]
        for gauge in self.gauges:
            if not len(doubtful := gauge.doubtful(self.document, bounds)):
                continue
            lengths = gauge.measure_chunks(
                self.document.text, [chunks[i] for i in doubtful.tolist()]
            )
            for start, stop, length in zip(
                bounds[doubtful], bounds[doubtful + 1], lengths, strict=True
            ):
                if length > gauge.most:
                    tighter[0, stop:] = np.maximum(tighter[0, stop:], start + 1)
                elif length < gauge.least and not self.limits.soft_min:
                    tighter[1, : stop + 1] = np.minimum(tighter[1, : stop + 1], start - 1)
        return tighter

    def decode(self, scores: Scores, decoder: Decoder) -> Decoded | None:
        """The best cuts within the limits. None means that only a thorough plan can tell."""
        if self.barriers is not None and self.barriers.any():
            scores = replace(scores, barriers=self.barriers)
        decode, allowed = decoder.prepare(scores), self.allowed
        if allowed is None:
            return decode(None, self.count)
        is_rough = any(isinstance(g, Counted) and not g.is_thorough for g in self.gauges)
        is_soft = self.limits.soft_min and self.count is None
        for _ in range(_MOST_CORRECTIONS if is_rough else len(self.document) ** 2 + 1):
            found = decode(softened(allowed, scores) if is_soft else allowed, self.count)
            if found is None:
                break
            tighter = self._corrected(allowed, found.cuts)
            if np.array_equal(tighter, allowed):
                return found
            allowed = tighter
        return None
