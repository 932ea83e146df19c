"""What a reader wants first from the statements: what differs, what one says, what all say."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from multiseg.results._segments import Segmentation
from multiseg.results._statements import Statement
from multiseg.results._topics import CLAIM_THRESHOLD


class Side(NamedTuple):
    """One source's sentence, with the offsets in it of the words that differ."""

    position: int
    unit: int
    text: str
    marks: list[tuple[int, int]]


class Dispute(NamedTuple):
    """A sentence, and those of other sources that differ from it."""

    sides: list[Side]
    probability: float


class Run(NamedTuple):
    """Some units of a source, half-open, and their mean probability."""

    position: int
    start: int
    stop: int
    text: str
    probability: float


def _merged(marks: set[tuple[int, int]]) -> list[tuple[int, int]]:
    merged: list[tuple[int, int]] = []
    for start, stop in sorted(marks):
        if merged and start <= merged[-1][1]:
            start, stop = merged[-1][0], max(stop, merged.pop()[1])
        merged.append((start, stop))
    return merged


def marks_of(statement: Statement, sources: set[int] | None = None) -> list[tuple[int, int]]:
    """Where in its text a statement differs from some sources, or from any."""
    own = (d.here for d in statement.differences if sources is None or d.source in sources)
    offset = statement.start_char
    return _merged({(here.start_char - offset, here.stop_char - offset) for here in own})


class Findings:
    """Gathers the statements of all the sources of one comparison."""

    def __init__(self, segmentations: Sequence[Segmentation]) -> None:
        self._segmentations = segmentations
        self.statements = [own.statements[:] for own in segmentations]

    @cached_property
    def _units(self) -> list[dict[int, int]]:
        return [{s.start_char: unit for unit, s in enumerate(own)} for own in self.statements]

    def unit_at(self, position: int, start_char: int) -> int:
        """The unit that starts at an offset, as every match does."""
        return self._units[position][start_char]

    @cached_property
    def disputes(self) -> list[Dispute]:
        """Likeliest first. Two sentences that differ are together in one of them."""
        differing = [
            (position, unit, statement)
            for position, own in enumerate(self.statements)
            for unit, statement in enumerate(own)
            if statement.differences
        ]
        disputes: list[Dispute] = []
        shown: set[tuple[tuple[int, int], tuple[int, int]]] = set()
        for position, unit, statement in sorted(differing, key=lambda e: -len(e[2].differences)):
            new = {
                there: d.probability
                for d in reversed(statement.differences)
                if (
                    (position, unit),
                    there := (d.source, self.unit_at(d.source, d.match.start_char)),
                )
                not in shown
            }
            if new:
                places = sorted({(position, unit), *new})
                shown |= {(a, b) for a in places for b in places}
                own = [(p, u, self.statements[p][u]) for p, u in places]
                sources = {p for p, _ in places}
                sides = [Side(p, u, s.text, marks_of(s, sources)) for p, u, s in own]
                disputes.append(Dispute(sides, max(new.values())))
        return sorted(disputes, key=lambda dispute: -dispute.probability)

    def _run(self, position: int, start: int, stop: int, chance: float) -> Run:
        own, text = self.statements[position], self._segmentations[position].document.text
        return Run(
            position, start, stop, text[own[start].start_char : own[stop - 1].stop_char], chance
        )

    def _runs_alone(self, position: int) -> Iterator[Run]:
        """From one sure sentence to another, with one less sure between them at a time."""
        own = self.statements[position]
        chances = [s.probability if s.status == "only here" else 0 for s in own]
        sure = [False, *(chance >= CLAIM_THRESHOLD for chance in chances), False]
        units = range(len(own))
        is_kept = [sure[u + 1] or (sure[u] and sure[u + 2] and chances[u] > 0) for u in units]
        for kept, group in groupby(units, is_kept.__getitem__):
            if kept:
                run = list(group)
                mean = sum(chances[unit] for unit in run) / len(run)
                yield self._run(position, run[0], run[-1] + 1, mean)

    @cached_property
    def alone(self) -> list[list[Run]]:
        """For each source, the runs of sentences that only it has."""
        return [list(self._runs_alone(position)) for position in range(len(self.statements))]

    @cached_property
    def common(self) -> list[Run]:
        """The sentences of which every other source says at least a part, in one source's words.

        That is the source with the least text of its own, since the others say most of it.
        """

        def share_alone(position: int) -> float:
            own = self.statements[position]
            return sum(s.status not in ("shared", "differs") for s in own) / len(own)

        filled = [position for position, own in enumerate(self.statements) if own]
        if len(filled) < 2:
            return []
        position = min(filled, key=share_alone)
        return [
            self._run(position, unit, unit + 1, s.probability)
            for unit, s in enumerate(self.statements[position])
            if s.status in ("shared", "partly") and len(s.also_in) == len(filled) - 1
        ]
