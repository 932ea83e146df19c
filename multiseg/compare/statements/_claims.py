"""What is claimed of segments and topics: "only here", "not in", and the nearest passages."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, partial
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from multiseg.compare.statements._segments import Segments, alone_features, missing_features
from multiseg.compare.statements._statements import DIGITS, SetStatements
from multiseg.index import AnalysedSet, Floats
from multiseg.results import CLAIM_THRESHOLD, Passage, Segmentation, Statement
from multiseg.sampler import FittedSet

# A topic is looked for by its segments in this many of the sources that hold it.
_WITNESSES = 3
# Whatever the models say, no claim is made of text of which near copies cover this share.
_COPIED_SHARE, _NEAR_COPY, _NO_CLAIM = 0.2, 0.8, 0.5
# "Not in" must be true eight times in ten, so a less sure "only here" does not vouch for it.
_SURELY_ALONE = 0.9


def _ceilings(copied: Floats) -> Floats:
    return np.where(copied >= _COPIED_SHARE, _NO_CLAIM * (1 - copied), 1)


class Claims:
    """Nothing is worked out until it is asked for. `row` is a segment's place in its source."""

    def __init__(self, statements: SetStatements, labels: NDArray[np.integer]) -> None:
        self.statements, self._labels = statements, labels
        self._odds: dict[tuple[int, int], Floats] = {}
        self._alone: dict[int, list[float]] = {}
        self._absences: dict[int, dict[int, float]] = {}

    @classmethod
    def of(cls, fitted: FittedSet) -> Self:
        order, labels, samples = fitted.order, fitted.labels, fitted.samples
        states = np.hstack([samples[position] for position in order])
        statements = SetStatements(fitted.analysed, states, order, len(fitted.documents))
        return cls(statements, np.concatenate([labels[position] for position in order]))

    def __reduce__(self) -> tuple[Any, ...]:
        return Claims, (self.statements, self._labels)

    @cached_property
    def segments(self) -> Segments:
        return Segments(self.statements.verdicts.corpus, self._labels)

    def _lacking(self, rank: int, others: Sequence[int]) -> Floats:
        """By segment and other source: the log odds of its lack, and the share that is copied."""
        verdicts, segments = self.statements.verdicts, self.segments
        new = [other for other in others if (rank, other) not in self._odds]
        for other, verdict in zip(new, verdicts.on([(rank, other) for other in new]), strict=True):
            odds = verdicts.judge.segment.log_odds(segments.features(rank, other, verdict))
            (copied,) = segments.means(rank, [verdict.best("words") >= _NEAR_COPY])
            self._odds[rank, other] = np.array([odds, copied])
        return np.stack([self._odds[rank, other] for other in others], axis=-1)

    def _peers(self, rank: int) -> list[int]:
        """In a large set, the sources most like a source, or like one of its unshared segments."""
        verdicts, segments = self.statements.verdicts, self.segments
        if verdicts.is_small:
            return verdicts.searched[rank]
        peers = verdicts.searched[rank][:-1]
        unshared = np.flatnonzero(segments.n_holders[segments.of(rank)] == 1)
        for row in unshared[np.argsort(-segments.lengths[segments.of(rank)][unshared])][
            :4
        ].tolist():
            peers += verdicts.likeliest(rank, segments.rows(rank, row), 1)
        return sorted(set(peers))

    def _chances_alone(self, rank: int) -> list[float]:
        verdicts, segments = self.statements.verdicts, self.segments
        if not (peers := self._peers(rank)):
            return [1.0] * len(segments.of(rank))
        is_shared = segments.n_holders[segments.of(rank)] > 1
        odds = self._lacking(rank, peers)[0]
        chances = verdicts.judge.alone.chances(alone_features(odds, is_shared))
        likeness = np.max([verdict.best("words") for verdict in verdicts.of(rank)], axis=0)
        (copied,) = segments.means(rank, [likeness >= _NEAR_COPY])
        ceilings = np.minimum(_ceilings(copied), np.where(is_shared, _NO_CLAIM, 1))
        return list(np.minimum(chances, ceilings).astype(float).round(DIGITS).tolist())

    def only_here(self, rank: int, row: int) -> float:
        """The probability that no other source covers a segment."""
        if rank not in self._alone:
            self._alone[rank] = self._chances_alone(rank)
        return self._alone[rank][row]

    def unmatched(self, rank: int, row: int) -> tuple[Passage, ...]:
        """The units of a shared segment that are only here, or that differ and have no copy."""
        segments, statements = self.segments, self.statements
        if segments.n_holders[segments.starts[rank] + row] == 1:
            return ()
        rows, verdicts = segments.rows(rank, row), statements.verdicts.of(rank)
        units, listed = statements.analysed.units_of(rank)[rows], statements.listed(rank)[rows]
        is_copy = np.any([verdict.best("is a copy")[rows] for verdict in verdicts], axis=0)
        return tuple(
            statements.passage(unit)
            for unit, found, has_copy in zip(units, listed, is_copy, strict=True)
            if (found.status == "only here" and found.probability >= CLAIM_THRESHOLD)
            or (found.status == "differs" and not has_copy)
        )

    def witnesses(self, topic: int) -> list[tuple[int, NDArray[np.int64]]]:
        """The sources, and the rows in them, by which a topic is looked for elsewhere."""
        holders = list(self.segments.holders[topic].items())[:_WITNESSES]
        return [(rank, np.array(own) - self.segments.starts[rank]) for rank, own in holders]

    def _chances_missing(self, topic: int) -> dict[int, float]:
        segments, witnesses = self.segments, self.witnesses(topic)
        others = [r for r in range(len(self.statements.order)) if r not in segments.holders[topic]]
        found = [self._lacking(rank, others)[:, rows] for rank, rows in witnesses]
        odds, copied = np.concatenate(found, axis=1)
        lengths = np.concatenate(
            [segments.lengths[segments.starts[r] + rows] for r, rows in witnesses]
        )
        chances = self.statements.verdicts.judge.missing.chances(missing_features(odds, lengths))
        if len(witnesses) == 1:  # what no source has, each one lacks
            ((rank, rows),) = witnesses
            alone = min(self.only_here(rank, row) for row in rows.tolist())
            chances = np.maximum(chances, alone * (alone >= _SURELY_ALONE))
        chances = np.minimum(chances, _ceilings(copied.max(axis=0))).astype(float)
        return dict(zip(others, chances.round(DIGITS).tolist(), strict=True))

    def sources_without(self, topic: int) -> Iterator[int]:
        holders, ranks = self.segments.holders[topic], self.statements.ranks
        return (p for p in range(self.statements.n_sources) if ranks.get(p) not in holders)

    def chance_missing(self, topic: int, position: int) -> float:
        rank = self.statements.ranks.get(position)
        if position not in range(self.statements.n_sources) or rank in self.segments.holders[topic]:
            raise KeyError(position)
        if rank is None:
            return 1.0
        if topic not in self._absences:
            self._absences[topic] = self._chances_missing(topic)
        return self._absences[topic][rank]

    def missing_from(self, topic: int) -> Mapping[int, float]:
        """For each source without a topic, the probability that it lacks it."""
        keys = partial(self.sources_without, topic)
        return self.statements.mapping(keys, partial(self.chance_missing, topic))

    def sources_by_likeness(self, rank: int, row: int) -> Iterator[int]:
        peers = self._peers(rank)
        ranked = np.argsort(self._lacking(rank, peers)[0, row], kind="stable") if peers else ()
        return self.statements.closest_first(rank, [peers[k] for k in ranked])

    def nearest_in(self, rank: int, row: int, position: int) -> Passage:
        """The stretch, no longer than the segment, that holds most of its sentences' matches."""
        statements, rows = self.statements, self.segments.rows(rank, row)
        (verdict,) = statements.verdicts.on([(rank, statements.other_rank(rank, position))])
        order = np.argsort(verdict.matches[rows, 0], kind="stable")
        units, weights = verdict.matches[rows, 0][order], verdict.chances[rows, 0][order] + 1e-6
        totals, stops = np.append(0, np.cumsum(weights)), units.searchsorted(units + len(units))
        first = int((totals[stops] - totals[:-1]).argmax())
        return statements.stretch(units[first], units[stops[first] - 1])

    def nearest(self, rank: int, row: int) -> Mapping[int, Passage]:
        """Each other source's closest passage to a segment, closest first."""
        keys = partial(self.sources_by_likeness, rank, row)
        return self.statements.mapping(keys, partial(self.nearest_in, rank, row))


def statements_of(segmentations: Sequence[Segmentation]) -> tuple[Sequence[Statement], ...]:
    """The statements of some sources, with their labels as the only state of the sampler."""
    order = [position for position, own in enumerate(segmentations) if len(own.document)]
    analysed = AnalysedSet([segmentations[position].document for position in order])
    labels = np.concatenate([segmentations[position].labels for position in order])
    found = SetStatements(analysed, labels.astype(np.int32)[None], order, len(segmentations))
    return tuple(
        found.of(found.ranks[p]) if p in found.ranks else () for p in range(found.n_sources)
    )
