"""Join the verdicts of several sources into one `Statement` for each unit."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.statements._candidates import ANYWHERE, Corpus
from multiseg.compare.statements._contrasts import Contrast, Contrasts
from multiseg.compare.statements._judge import Judge, Verdict, Verdicts
from multiseg.index import AnalysedSet, Floats
from multiseg.results import (
    CLAIM_THRESHOLD,
    Difference,
    Passage,
    Statement,
    StatementStatus,
    passage_at,
)

Item = TypeVar("Item")

DIGITS = 4
# A unit gets the first status whose probability reaches its floor. "Shared" has the highest, since
# a reader who trusts it wrongly skips something that only this source says.
_FLOORS: dict[StatementStatus, float] = {"shared": 0.6, "only here": 0.4, "partly": 0.4}
# Independent sources have many alike sentences whose figures count different things, so a figure
# must reach `CLAIM_THRESHOLD`. A negation at this is right more than two times in three.
_LEAST_DENIED = 0.5
# The least for sentences that are the same but for one figure. The network underrates short ones.
_PLAINLY_DIFFERENT = 0.85
# Within a language, about this share of the sentences that seem shared are so though a figure or a
# negation is left open. Translations reword those too freely for it to tell.
_SHARED_IF_OPEN = 0.5
# Sources tend to lack a sentence for the same reason, so each further one counts this much less.
_FURTHER_SOURCE = 0.5


def _status(chances: list[float], has_terms: bool) -> tuple[StatementStatus, float]:
    if not has_terms and max(chances) < 1:
        return "unclear", 1.0  # it is no copy, and has no word to go by
    for (status, floor), chance in zip(_FLOORS.items(), chances, strict=True):
        if chance >= floor:
            return status, chance
    return "unclear", 1 - max(chances)


class OnDemand(Mapping[int, Item]):
    """A mapping whose values are worked out as they are read, since a large set has too many."""

    def __init__(self, keys: Callable[[], Iterator[int]], value: Callable[[int], Item]) -> None:
        self._keys, self._value = keys, value

    def __getitem__(self, position: int) -> Item:
        return self._value(position)

    def __iter__(self) -> Iterator[int]:
        return self._keys()

    def __len__(self) -> int:
        return sum(1 for _ in self)


class SourceStatements(Sequence[Statement]):
    """One source's statements, which are worked out when the first is read."""

    def __init__(self, statements: "SetStatements", rank: int) -> None:
        self._statements, self._rank = statements, rank

    @overload
    def __getitem__(self, index: int) -> Statement: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Statement]: ...
    def __getitem__(self, index: int | slice) -> Statement | Sequence[Statement]:
        return self._statements.listed(self._rank)[index]

    def __iter__(self) -> Iterator[Statement]:
        return iter(self[:])

    def __len__(self) -> int:
        return len(self._statements.analysed.documents[self._rank])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self[:] == tuple(other)

    def __repr__(self) -> str:
        return repr(self[:])


class SetStatements:
    """The statements of one set.

    Sources are in the order of the search, so the user's order changes nothing. `rank` is a place
    in that order, and `position` a place among the user's sources, of which some may be empty.
    """

    def __init__(
        self, analysed: AnalysedSet, samples: NDArray[np.int32], order: list[int], n_sources: int
    ) -> None:
        self.analysed, self.samples = analysed, samples
        self.order, self.n_sources = order, n_sources
        self.ranks = {position: rank for rank, position in enumerate(order)}
        self._listed: dict[int, tuple[Statement, ...]] = {}
        self._passages: dict[int, Passage] = {}

    def __reduce__(self) -> tuple[Any, ...]:
        return SetStatements, (self.analysed.unread(), self.samples, self.order, self.n_sources)

    @cached_property
    def verdicts(self) -> Verdicts:
        return Verdicts(Corpus(self.analysed, self.samples), Judge.shipped())

    def of(self, rank: int) -> SourceStatements:
        return SourceStatements(self, rank)

    def mapping(
        self, keys: Callable[[], Iterator[int]], value: Callable[[int], Item]
    ) -> Mapping[int, Item]:
        """A plain dictionary, unless the set is large."""
        return (
            {key: value(key) for key in keys()} if self.verdicts.is_small else OnDemand(keys, value)
        )

    def stretch(self, first: int, last: int, span: tuple[int, int] | None = None) -> Passage:
        """The units from one to another, or a span of the first."""
        rank = self.analysed.unit_documents[first]
        spans, offset = self.analysed.documents[rank].spans, self.analysed.document_starts[rank]
        start, stop = int(spans[first - offset, 0]), int(spans[last - offset, 1])
        if span is not None:
            start, stop = start + span[0], start + span[1]
        return passage_at(self.analysed.outlines[rank], start, stop)

    def passage(self, unit: int) -> Passage:
        if unit not in self._passages:
            self._passages[unit] = self.stretch(unit, unit)
        return self._passages[unit]

    def closest_first(self, rank: int, found: Sequence[int]) -> Iterator[int]:
        """The positions of some sources, and then of all the others that have text."""
        given = dict.fromkeys(found)
        yield from (self.order[other] for other in given)
        yield from (p for other, p in enumerate(self.order) if other != rank and other not in given)

    def other_rank(self, rank: int, position: int) -> int:
        if self.ranks.get(position, rank) == rank:
            raise KeyError(position)
        return self.ranks[position]

    def _sources_by_likeness(self, rank: int, row: int) -> Iterator[int]:
        found = sorted(self.verdicts.of(rank), key=lambda verdict: verdict.lacks[row])
        owners = self.analysed.unit_documents
        return self.closest_first(rank, [int(owners[verdict.matches[row, 0]]) for verdict in found])

    def _matches_in(self, rank: int, row: int, position: int) -> tuple[Passage, ...]:
        other, verdicts = self.other_rank(rank, position), self.verdicts
        if other not in verdicts.searched[rank]:
            # What the search of the whole set found there is at hand, and it decided the status.
            units = verdicts.on([(rank, ANYWHERE)])[0].matches[row]
            units = units[(units >= 0) & (self.analysed.unit_documents[units] == other)]
            if len(units):
                return tuple(map(self.passage, units.tolist()))
        units = verdicts.on([(rank, other)])[0].matches[row]
        return tuple(self.passage(unit) for unit in units.tolist() if unit >= 0)

    def _matches(self, rank: int, row: int) -> Mapping[int, tuple[Passage, ...]]:
        keys = partial(self._sources_by_likeness, rank, row)
        return self.mapping(keys, partial(self._matches_in, rank, row))

    def _also_in(self, rank: int, row: int) -> tuple[int, ...]:
        others = self.verdicts.others(rank)
        found = zip(others, self.verdicts.on([(rank, other) for other in others]), strict=True)
        return tuple(sorted(self.order[o] for o, v in found if 1 - v.lacks[row] >= CLAIM_THRESHOLD))

    @cached_property
    def _checker(self) -> Contrasts:
        return Contrasts(self.verdicts.corpus)

    @cached_property
    def _contrasts(self) -> list[tuple[float, Contrast]]:
        """Each with the probability that it is a real difference, likeliest first."""
        verdicts, likely = self.verdicts, list[tuple[float, Contrast]]()
        judged = [(rank, own) for rank in range(len(self.order)) for own in verdicts.of(rank)]
        found = list(self._checker.among(judged))
        for network, is_negation in (
            (verdicts.judge.figure, False),
            (verdicts.judge.negation, True),
        ):
            if own := [c for c in found if (c.kind == "negation") == is_negation]:
                chances = network.chances(np.array([c.features for c in own], dtype=np.float32))
                chances = np.maximum(chances, [_PLAINLY_DIFFERENT * c.is_plain for c in own])
                likely += zip(chances.tolist(), own, strict=True)
        return sorted(likely, key=lambda entry: -entry[0])

    @cached_property
    def _differences(self) -> dict[int, list[Difference]]:
        """Each unit's differences. A value is set against only one value of each other source."""
        differences, taken = defaultdict(list), set[object]()
        owners = self.analysed.unit_documents.tolist()
        for chance, (kind, units, spans, *_) in self._contrasts:
            if chance < (_LEAST_DENIED if kind == "negation" else CLAIM_THRESHOLD):
                continue
            uses = {(units[k], spans[k], owners[units[1 - k]]) for k in (0, 1)}
            if taken.isdisjoint(uses):
                taken |= uses
                marks = [self.stretch(units[k], units[k], spans[k]) for k in (0, 1)]
                for k, other in enumerate(units[::-1]):
                    where = self.order[owners[other]], self.passage(other)
                    found = Difference(kind, marks[k], marks[1 - k], *where, round(chance, DIGITS))
                    differences[units[k]].append(found)
        return differences

    @cached_property
    def _doubts(self) -> NDArray[np.float64]:
        """Each unit's highest probability of a difference, even one too low to be claimed."""
        doubts = np.zeros(len(self.analysed.unit_documents))
        for chance, contrast in reversed(self._contrasts):
            doubts[list(contrast.units)] = chance
        return doubts

    def _whole(self, rank: int, verdict: Verdict) -> Floats:
        """The probability that a source says all of each unit, with its figures and negations."""
        whole, units = verdict.whole.copy(), self.analysed.units_of(rank)
        seems_shared = (whole >= _FLOORS["shared"]) & (whole < 1)
        for row in np.flatnonzero(seems_shared & (verdict.best("other language") == 0)).tolist():
            matches = [unit for unit in verdict.matches[row].tolist() if unit >= 0]
            if self._checker.is_left_open(units[row], matches):
                whole[row] *= _SHARED_IF_OPEN
        return whole

    def chances(self, rank: int) -> NDArray[np.float64]:
        """For each unit, the probability of each status in `_FLOORS`."""
        found = self.verdicts.of(rank)
        if not found:
            return np.tile([0, 1.0, 0], (len(self.analysed.documents[rank]), 1))
        lacks = np.sort([verdict.lacks for verdict in found], axis=0).astype(np.float64)
        alone = (lacks**_FURTHER_SOURCE ** np.arange(len(found))[:, None]).prod(axis=0)
        whole = np.max([self._whole(rank, verdict) for verdict in found], axis=0)
        whole = np.where(whole < 1, whole * (1 - self._doubts[self.analysed.units_of(rank)]), 1)
        # What the doubts take from "shared" speaks for a difference, and not for "partly".
        partly = 1 - alone - np.max([verdict.whole for verdict in found], axis=0)
        return np.column_stack([whole, alone, np.maximum(partly, 0)])

    def _list(self, rank: int) -> Iterator[Statement]:
        document, chances = self.analysed.documents[rank], self.chances(rank)
        units, sizes = self.analysed.units_of(rank), self.analysed.sentences.sizes
        rows = zip(units, document.spans.tolist(), chances.tolist(), strict=True)
        for row, (unit, (start, stop), own) in enumerate(rows):
            differences = tuple(self._differences.get(unit, ()))
            status, chance = _status(own, has_terms=bool(sizes[unit]))
            if differences:
                status, chance = "differs", differences[0].probability
            yield Statement(
                document.text[start:stop], start, stop, status, round(chance, DIGITS),
                partial(self._matches, rank, row),  # type: ignore[arg-type]
                differences,
                partial(self._also_in, rank, row),  # type: ignore[arg-type]
            )  # fmt: skip

    def listed(self, rank: int) -> tuple[Statement, ...]:
        if rank not in self._listed:
            self._listed[rank] = tuple(self._list(rank))
        return self._listed[rank]
