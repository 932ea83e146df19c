"""Work out each unit's topic after one round of corrections."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from itertools import count

from multiseg.compare.corrections._file import Correction, Quote
from multiseg.compare.corrections._groups import Group, Links, Unit
from multiseg.compare.corrections._places import Run
from multiseg.compare.corrections._runs import Labels, add_cut, free_run_at, remove_cut
from multiseg.compare.corrections._unnamed import likeliest_topics


def _units(runs: Iterable[Run]) -> list[Unit]:
    return [(document, unit) for document, start, stop in runs for unit in range(start, stop)]


def _by_document(units: Iterable[Unit]) -> dict[int, set[int]]:
    found = defaultdict(set)
    for document, unit in units:
        found[document].add(unit)
    return found


class Relabelling:
    """What a round of corrections makes of a result. A unit moves only if one of them says so.

    Parameters
    ----------
    places : mapping
        For each correction, where each of its quotes is.
    labels : sequence of ndarray
        Each source's topics, unit by unit, in the result that the user saw.
    n_topics, n_listed : int
        How many topics that has, and how many of the first ones are a checklist's.
    names : mapping of str to int
        The topics that the user has named or listed, by their names without case.

    Attributes
    ----------
    labels : list of ndarray
        A topic keeps its label, and new ones are numbered on from `n_topics`.
    titles : dict of int to str
    merged : dict of int to int
        Each topic that was merged, and the one that it went into.
    """

    def __init__(
        self,
        places: Mapping[Correction, Mapping[Quote, Sequence[Run]]],
        labels: Sequence[Labels],
        n_topics: int,
        names: Mapping[str, int],
        n_listed: int,
    ) -> None:
        self._places, self._names, self._n_listed = places, names, n_listed
        self._new_labels = count(n_topics)
        self._seen, self.labels = labels, [own.copy() for own in labels]
        self.titles: dict[int, str] = {}
        self.merged: dict[int, int] = {}
        self._cuts = self._gaps("cut")
        moved = [run for c in places if c.kind in ("move", "topic") for run in self._passages(c)]
        self._moved = set(_units(moved))
        self._edges = {(run.document, end) for run in moved for end in run[1:]} | {*self._cuts}
        # Cuts come first, so that a title or a merge can speak of one side of a new cut.
        self._set_gaps(self._unexplained(self._gaps("no_cut")), self._unexplained(self._cuts), ())
        self._pointers = {correction: self._pointed(correction) for correction in places}
        groups = self._link().groups(self._cuts)
        self._place(groups)
        self._set_gaps((), self._cuts, (unit for group in groups for unit in group.units))

    def _passages(self, correction: Correction) -> list[Run]:
        return [run for quote in correction.passages for run in self._places[correction][quote]]

    def _gaps(self, kind: str) -> dict[Unit, Correction]:
        chosen = (correction for correction in self._places if correction.kind == kind)
        return {(r.document, r.start): c for c in chosen for r in self._passages(c) if r.start}

    def _unexplained(self, gaps: Iterable[Unit]) -> list[Unit]:
        """The gaps beside which no passage moves. Elsewhere the move says which side changes."""
        return [(d, u) for d, u in gaps if self._moved.isdisjoint([(d, u - 1), (d, u)])]

    def _set_gaps(self, joins: Iterable[Unit], cuts: Iterable[Unit], held: Iterable[Unit]) -> None:
        wanted, fixed = _by_document(self._cuts), _by_document(held)
        for document, gap in sorted(joins):
            remove_cut(self.labels[document], gap, wanted[document])
        for document, gap in sorted(cuts):
            if (own := self.labels[document])[gap - 1] == own[gap]:
                add_cut(own, gap, fixed[document], next(self._new_labels))

    def _pointed(self, correction: Correction) -> list[Unit]:
        """For each place of each anchor, one unit on the topic that most of it has."""
        labels = self._seen if correction.is_identified else self.labels
        pointers = []
        for quote in correction.anchors:
            for document, start, stop in self._places[correction][quote]:
                if not correction.is_identified:  # what the user has set apart does not count
                    ends = (end for end in range(start + 1, stop) if (document, end) in self._edges)
                    stop = next(ends, stop)
                own = labels[document][start:stop].tolist()
                pointers.append((document, start + own.index(Counter(own).most_common(1)[0][0])))
        return pointers

    def _link(self) -> Links:
        naming = (c for c in self._places if c.kind in ("move", "topic") and not c.is_identified)
        names, links = {correction.name.casefold() for correction in naming} - {""}, Links()
        # Groups come in the order of their first corrections, which numbers the new topics.
        for correction in sorted(self._places, key=lambda c: c.kind == "no_cut"):
            kind, name = correction.kind, correction.name.casefold()
            runs = self._passages(correction)
            if kind == "cut":
                continue
            if kind == "no_cut":
                runs = [Run(document, start - 1, start + 1) for document, start, _ in runs if start]
            ends: list[Unit | str] = [*_units(runs)]
            marks: dict[str, Hashable] = {}
            # The passages that a topic continues may themselves have gone elsewhere.
            if not correction.is_identified:
                ends += self._pointers[correction]
            if known := correction.listed.casefold() or (name in names and name):
                ends.append(known)
                marks["name"] = known
            if name and kind != "move":
                marks["title"] = name
            if kind == "topic" and not correction.is_identified:
                marks["group"] = name or correction
            if kind == "move" and not name and not correction.anchors:
                marks["alone"] = True
            links.add(correction, ends, marks)
        return links

    def _wishes(self, group: Group) -> dict[int, Unit | None]:
        """The topics that a group says it is, each with the unit that points to it."""
        wishes: dict[int, Unit | None] = {}
        if (name := group.marks.get("name")) in self._names:
            wishes[self._names[str(name)]] = None
        for correction in group.corrections:
            for document, unit in self._pointers[correction]:
                if correction.is_identified:
                    wishes.setdefault(int(self._seen[document][unit]), (document, unit))
                elif (document, unit) not in self._moved:
                    wishes.setdefault(int(self.labels[document][unit]), (document, unit))
        return wishes

    def _place(self, groups: list[Group]) -> None:
        held = _by_document(unit for group in groups for unit in group.units)
        wishes = {group: self._wishes(group) for group in groups}
        firsts = {}
        for group in groups:
            entries = [c for c in group.corrections if c.kind == "topic"]
            if entries and not any(c.is_identified for c in entries):
                firsts[group] = self._passages(entries[0])[0]
        taken = {label for group in groups if "name" in group.marks for label in wishes[group]}
        unnamed = {g: run for g, run in firsts.items() if g.marks.get("name") not in self._names}
        for group, label in likeliest_topics(unnamed, self.labels, held, taken, self._n_listed):
            wishes[group] = {label: None} | wishes[group]

        homes: dict[int, Group] = {}  # by label, all that was decided of its topic
        chosen: dict[Group, int] = {}
        # Named groups choose first, and those that only keep two units together last.
        for group in sorted(groups, key=lambda g: ("name" not in g.marks, not g.marks)):
            if all(correction.kind == "no_cut" for correction in group.corrections):
                label = int(self.labels[(first := min(group.units))[0]][first[1]])
                wishes[group] = {label: None}
            chosen[group] = self._settle(group, wishes[group], homes, held)
        for own in self.labels:
            for label in self.merged.keys() & set(own.tolist()):
                own[own == label] = self._survivor(label)
        for group, label in chosen.items():
            for document, units in _by_document(group.units).items():
                self.labels[document][list(units)] = self._survivor(label)
            self._entitle(group, self._survivor(label))
        self.merged = {label: self._survivor(label) for label in self.merged}

    def _settle(
        self,
        group: Group,
        wishes: Mapping[int, Unit | None],
        homes: dict[int, Group],
        held: dict[int, set[int]],
    ) -> int:
        """Make one topic of all that a group wishes for, as far as other corrections allow."""
        home, labels = Group(), []
        home.join(group)
        for wished, pointer in wishes.items():
            if (label := self._survivor(wished)) in labels:
                continue
            if label not in homes or homes[label].can_join(home, self._cuts):
                home.join(homes.pop(label, Group()))
                labels.append(label)
            elif pointer and (pointer in group.units or pointer[1] not in held[pointer[0]]):
                # The user takes for two topics what the model finds to be one.
                document, unit = pointer
                run = free_run_at(self.labels[document], unit, held[document])
                held[document].update(run)
                for own in (group, home):
                    own.units.update((document, unit) for unit in run)
        # A listed topic outlives a merge, so that the checklist keeps its column. Of two, the one
        # that a correction names does.
        named = self._names.get(str(home.marks.get("name")))
        ranked = sorted(labels, key=lambda label: (label >= self._n_listed, label != named))
        kept = ranked[0] if ranked else next(self._new_labels)
        self.merged |= {label: kept for label in labels if label != kept}
        homes[kept] = home
        return kept

    def _survivor(self, label: int) -> int:
        while label in self.merged:
            label = self.merged[label]
        return label

    def _entitle(self, group: Group, label: int) -> None:
        """A title outranks the name by which a topic was called."""
        for correction in group.corrections:
            name = correction.name or correction.listed
            if correction.name and correction.kind != "move":
                self.titles[label] = name
            elif name and name.casefold() not in self._names:
                self.titles.setdefault(label, name)
