"""Work out which units the corrections put in one topic, and whether they can all hold."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NoReturn

from multiseg.compare.corrections._file import Correction

Unit = tuple[int, int]  # a document, and a unit in it


class ContradictionError(ValueError):
    """Corrections that cannot all hold."""


def contradiction(corrections: Iterable[Correction], reason: str) -> NoReturn:
    names = "; ".join(sorted(map(str, dict.fromkeys(corrections))))
    raise ContradictionError(f"these corrections contradict each other, {reason}: {names}")


@dataclass(eq=False)
class Group:
    """Units that must have one topic.

    Attributes
    ----------
    units : set of Unit
    marks : dict
        What sets it apart: two groups with different values for one key are two topics.
    corrections : list of Correction
        Those that made it.
    """

    units: set[Unit] = field(default_factory=set)
    marks: dict[str, Hashable] = field(default_factory=dict)
    corrections: list[Correction] = field(default_factory=list)

    def can_join(self, other: "Group", cuts: Iterable[Unit]) -> bool:
        if "alone" in self.marks or "alone" in other.marks:
            return False
        if any(other.marks.get(key, value) != value for key, value in self.marks.items()):
            return False
        units = self.units | other.units
        return not any((d, u) in units and (d, u - 1) in units for d, u in cuts)

    def join(self, other: "Group") -> None:
        self.units |= other.units
        self.marks |= other.marks
        self.corrections += other.corrections


class Links:
    """A graph in which each correction is tied to its units, and to the name that it uses."""

    def __init__(self) -> None:
        self._neighbours: dict[Hashable, list[Hashable]] = defaultdict(list)
        self._marks: dict[Correction, Mapping[str, Hashable]] = {}

    def add(
        self, correction: Correction, ends: Iterable[Unit | str], marks: Mapping[str, Hashable]
    ) -> None:
        self._marks[correction] = marks
        for end in ends:
            self._neighbours[correction].append(end)
            self._neighbours[end].append(correction)

    def _reach(self, start: Hashable) -> dict[Hashable, Hashable]:
        """Every node that is tied to one, with the next node on the shortest way back."""
        previous: dict[Hashable, Hashable] = {start: None}
        queue = [start]
        for node in queue:
            for neighbour in self._neighbours.get(node, ()):
                if neighbour not in previous:
                    previous[neighbour] = node
                    queue.append(neighbour)
        return previous

    def _between(self, start: Hashable, end: Hashable) -> Iterator[Correction]:
        previous = self._reach(start)
        while end is not None:
            if isinstance(end, Correction):
                yield end
            end = previous[end]

    def groups(self, cuts: Mapping[Unit, Correction]) -> list[Group]:
        """The groups, or an error that names the corrections that cannot hold together."""
        groups: list[Group] = []
        seen: set[Correction] = set()
        for first in self._marks:
            if first not in seen:
                nodes = self._reach(first)
                group = Group({node for node in nodes if isinstance(node, tuple)})
                group.corrections = [node for node in nodes if isinstance(node, Correction)]
                self._mark(group)
                self._check_cuts(group, cuts)
                seen.update(group.corrections)
                groups.append(group)
        return groups

    def _mark(self, group: Group) -> None:
        markers: dict[str, Correction] = {}
        for correction in group.corrections:
            for key, value in self._marks[correction].items():
                marker = markers.setdefault(key, correction)
                if group.marks.setdefault(key, value) != value:
                    reason = "one topic two titles" if key == "title" else "one passage two topics"
                    contradiction(self._between(marker, correction), f"as they give {reason}")
        if alone := markers.get("alone"):
            own = set(self._neighbours[alone])
            for other in group.corrections:
                if other.kind != "no_cut" and not own >= set(self._neighbours[other]) & group.units:
                    reason = "as they say that a passage stands alone, and that it does not"
                    contradiction(self._between(alone, other), reason)

    def _check_cuts(self, group: Group, cuts: Mapping[Unit, Correction]) -> None:
        for (document, unit), cut in cuts.items():
            if {(document, unit), (document, unit - 1)} <= group.units:
                joining = self._between((document, unit), (document, unit - 1))
                contradiction([cut, *joining], "as they ask for a cut with one topic on both sides")
