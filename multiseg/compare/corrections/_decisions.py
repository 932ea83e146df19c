"""Turn corrections into the sampler's constraints."""

import warnings
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from multiseg.compare.corrections._file import Correction, Quote
from multiseg.compare.corrections._groups import Group, Links, Unit
from multiseg.compare.corrections._habits import Labels, habits
from multiseg.compare.corrections._places import Finder, Run
from multiseg.sampler import Constraints, GivenTopic
from multiseg.text import Document


def _units(runs: Iterable[Run]) -> list[Unit]:
    return [(document, unit) for document, start, stop in runs for unit in range(start, stop)]


def _runs(units: set[Unit]) -> list[tuple[int, int, int]]:
    starts = sorted((d, u) for d, u in units if (d, u - 1) not in units)
    lasts = sorted((d, u) for d, u in units if (d, u + 1) not in units)
    return [(d, start, last + 1) for (d, start), (_, last) in zip(starts, lasts, strict=True)]


def _commonest(labels: Sequence[Labels], units: Iterable[Unit]) -> int:
    return Counter(int(labels[d][u]) for d, u in units).most_common(1)[0][0]


class Decisions:
    """The corrections that apply to a set. Making it warns of those that do not.

    Parameters
    ----------
    corrections : sequence of Correction
    documents : sequence of Document
    listed : sequence of str
        The names of a checklist's topics.

    Attributes
    ----------
    entries : list of dict
        Those that apply, as a file has them, and with the "units" of each passage.

    Raises
    ------
    ValueError
        If corrections contradict each other.
    """

    def __init__(
        self,
        corrections: Sequence[Correction],
        documents: Sequence[Document],
        listed: Sequence[str],
    ) -> None:
        self._listed = [name.casefold() for name in listed]
        self._passages: dict[Correction, list[Run]] = {}
        self._anchors: dict[Correction, list[list[Run]]] = {}
        self.entries: list[dict[str, Any]] = []
        finder = Finder(documents if corrections else ())
        for correction in corrections:
            self._locate(correction, finder)
        self.applied = tuple(self._passages)
        self._cuts, self._joins = self._gaps("cut"), self._gaps("no_cut")
        self._groups = self._link().groups(self._cuts)

    def _locate(self, correction: Correction, finder: Finder) -> None:
        def find(quote: Quote) -> list[Run]:
            try:
                runs = finder.find(quote)
                if correction.kind == "no_cut" and not any(run.start for run in runs):
                    raise LookupError(f"nothing comes before the passage {quote}")
            except LookupError as error:
                message = f"{correction.place} ({correction.kind}) no longer applies: {error}"
                warnings.warn(message, stacklevel=6)
                return []
            return runs

        found = {quote: find(quote) for quote in correction.passages + correction.anchors}
        passages = [run for quote in correction.passages for run in found[quote]]
        anchors = [found[quote] for quote in correction.anchors]
        if all(anchors) and (passages or not correction.passages):
            self._passages[correction], self._anchors[correction] = passages, anchors
            self.entries.append(correction.restated(found))

    def _gaps(self, kind: str) -> dict[Unit, Correction]:
        chosen = (correction for correction in self.applied if correction.kind == kind)
        return {(r.document, r.start): c for c in chosen for r in self._passages[c] if r.start}

    def _pointed(self, runs: list[Run]) -> Iterator[Unit]:
        """The units of an anchor, up to the first that the user has set apart from its start."""
        for document, start, stop in runs:
            for unit in range(start, stop):
                if unit > start and (document, unit) in self._apart:
                    break
                yield document, unit

    def _link(self) -> Links:
        placed = (self._passages[c] for c in self.applied if c.kind in ("move", "topic"))
        self._apart = {(r[0], end) for runs in placed for r in runs for end in r[1:]} | {
            *self._cuts
        }
        names = {c.name.casefold() for c in self.applied if c.name and c.kind != "title"}
        links = Links()
        for correction in self.applied:
            kind, name, runs = (
                correction.kind,
                correction.name.casefold(),
                self._passages[correction],
            )
            if kind == "cut":
                continue
            if kind == "no_cut":
                runs = [Run(document, start - 1, start + 1) for document, start, _ in runs if start]
            ends: list[Unit | str] = [*_units(runs)]
            ends += [unit for anchor in self._anchors[correction] for unit in self._pointed(anchor)]
            marks: dict[str, Hashable] = {}
            if name in names:
                ends.append(name)
                marks["name"] = name
            if name and kind != "move":
                marks["title"] = name
            if kind == "topic":
                marks["group"] = name or correction
            if kind == "move" and not name and not correction.anchors:
                marks["alone"] = True
            links.add(correction, ends, marks)
        return links

    def hold_in(self, labels: Sequence[Labels], listed: Sequence[int | None]) -> bool:
        """Whether a result, with these labels for the checklist's topics, needs no correcting."""
        if any(labels[d][u] == labels[d][u - 1] for d, u in self._cuts):
            return False
        topics = {label: Group(marks={"name": n}) for n, label in zip(self._listed, listed)}  # noqa: B905
        for group in self._groups:
            label, *others = {int(labels[d][u]) for d, u in group.units}
            topic = topics.setdefault(label, Group())
            if others or group.marks.get("name") not in (None, topic.marks.get("name")):
                return False
            if not topic.can_join(group, ()):
                return False
            topic.join(group)
        return True

    def constraints(self, labels: Sequence[Labels], listed: Sequence[int | None]) -> Constraints:
        """The constraints, given the result without them. The checklist's topics come first.

        A correction points to a topic by a passage that the user saw in it. So corrections that
        point into one topic of that result mean the same topic, unless that cannot be.
        """
        topics = [Group(marks={"name": name}) for name in self._listed]
        homes = dict(zip(listed, topics, strict=True))
        pinned = {unit for group in self._groups for unit in group.units}
        # Named groups and then large ones choose first, whatever the order of the corrections.
        for group in sorted(self._groups, key=lambda g: ("name" not in g.marks, -len(g.units))):
            if all(correction.kind == "no_cut" for correction in group.corrections):
                continue
            seen = self._seen(group, labels)
            if (name := group.marks.get("name")) in self._listed:
                topic = topics[self._listed.index(name)]
            else:
                topics.append(topic := Group())
            topic.join(group)
            for label in seen:
                home = homes.setdefault(label, topic)
                if home is not topic and home.can_join(topic, self._cuts):
                    kept, lost = sorted((home, topic), key=topics.index)
                    kept.join(lost)
                    topics.remove(lost)
                    homes, topic = {k: kept if v is lost else v for k, v in homes.items()}, kept
        for old, topic in homes.items():
            if any(correction.kind == "merge" for correction in topic.corrections):
                self._hold_together(topic, labels, old, pinned)
        affinities = habits(labels, self._cuts, self._joins, homes, topics)
        given = [GivenTopic(passages=_runs(t.units), closed="alone" in t.marks) for t in topics]
        cuts, joins = list(self._cuts), list(self._joins)
        return Constraints(cuts=cuts, joins=joins, topics=given, affinities=affinities)

    def _seen(self, group: Group, labels: Sequence[Labels]) -> list[int]:
        """The labels of the topics that a group's corrections point to."""
        places = [anchor for c in group.corrections for anchor in self._anchors[c]]
        found = [_commonest(labels, self._pointed(anchor)) for anchor in places]
        if "group" in group.marks:
            found.append(_commonest(labels, sorted(group.units)))
        return found

    def _hold_together(
        self, topic: Group, labels: Sequence[Labels], label: int | None, pinned: set[Unit]
    ) -> None:
        """Give a merged topic the middle of each of its segments, and leave their ends free."""
        for document, own in enumerate(labels):
            units = {(document, unit) for unit in np.flatnonzero(own == label).tolist()}
            for _, start, stop in _runs(units):
                margin = (stop - start) // 4
                for unit in range(start + margin, stop - margin):
                    is_parted = any(
                        (document, max(unit, other)) in self._cuts
                        and (document, other) in topic.units
                        for other in (unit - 1, unit + 1)
                    )
                    if (document, unit) not in pinned and not is_parted:
                        topic.units.add((document, unit))

    @property
    def touched(self) -> set[Unit]:
        """The units that corrections speak of, on which nothing else may insist."""
        beside = {(document, unit - step) for document, unit in self._cuts for step in (0, 1)}
        return beside.union(*(group.units for group in self._groups))

    def titles(self, labels: Sequence[Labels]) -> dict[int, str]:
        """The titles that the user gave, by label of the corrected result."""
        titles = {}
        for group in self._groups:
            for correction in sorted(group.corrections, key=lambda c: c.kind != "move"):
                is_listed = correction.kind == "move" and correction.name.casefold() in self._listed
                if correction.name and not is_listed:
                    titles[_commonest(labels, sorted(group.units))] = correction.name
        return titles
