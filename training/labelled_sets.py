"""Labelled sets of related documents, and variations of them in which the truth is exact."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from multiseg.text import Block, Document
from training.corpora import HALVES, rows_by_set


class Labelled(NamedTuple):
    """A document's units, the topic of each, and the heading of each topic where known."""

    units: list[str]
    labels: list[str]
    headings: Mapping[str, str] = {}

    def document(self) -> Document:
        """The units as a document. It has blocks only if its headings are among its units."""
        document = Document.from_units(self.units)
        is_heading = [
            self.headings.get(x) == u for u, x in zip(self.units, self.labels, strict=True)
        ]
        if not any(is_heading):
            return document
        blocks = (
            Block("heading", *span, 1, unit) if heads else Block("paragraph", *span)
            for unit, span, heads in zip(
                self.units, document.spans.tolist(), is_heading, strict=True
            )
        )
        return replace(document, blocks=tuple(_joined(blocks)))

    def with_headings(self) -> "Labelled":
        units, labels = [], []
        for start, stop in self.segments():
            heading = [title] if (title := self.headings.get(self.labels[start])) else []
            units += heading + self.units[start:stop]
            labels += [self.labels[start]] * (len(heading) + stop - start)
        return Labelled(units, labels, self.headings)

    def without(self, topics: set[str]) -> "Labelled":
        kept = [unit for unit, label in enumerate(self.labels) if label not in topics]
        units, labels = [self.units[u] for u in kept], [self.labels[u] for u in kept]
        return Labelled(units, labels, self.headings)

    def shortened(self, random: np.random.Generator) -> "Labelled":
        """With only the first few units of each segment."""
        runs = (range(a, min(b, a + random.integers(3, 8))) for a, b in self.segments())
        kept = [unit for run in runs for unit in run]
        return Labelled([self.units[u] for u in kept], [self.labels[u] for u in kept])

    def apart(self) -> "Labelled":
        """With labels that no document of another corpus has."""
        return Labelled(self.units, [f"apart/{label}" for label in self.labels])

    def segments(self) -> list[tuple[int, int]]:
        cuts = [u for u in range(1, len(self.labels)) if self.labels[u] != self.labels[u - 1]]
        return list(pairwise([0, *cuts, len(self.labels)]))


def _joined(blocks: Iterable[Block]) -> Iterator[Block]:
    for kind, run in groupby(blocks, key=lambda block: block.kind):
        own = list(run)
        yield from own if kind == "heading" else [own[0]._replace(stop=own[-1].stop)]


Set = list[Labelled]


def _labelled(position: int, row: dict[str, Any]) -> Labelled:
    labels = [f"{x}:{position}" if str(x).startswith("local:") else str(x) for x in row["labels"]]
    titles = zip((label for label, _ in groupby(labels)), row.get("titles", ()), strict=False)
    return Labelled(row["units"], labels, dict(reversed(list(titles))))


def read_sets(corpora: Path, name: str, half: str) -> list[Set]:
    sets = rows_by_set(Path(corpora, "multi", f"{name}.jsonl.xz"), HALVES[half])
    return [[_labelled(*numbered) for numbered in enumerate(rows)] for rows in sets]


def holders(members: Set) -> Counter[str]:
    return Counter(label for member in members for label in set(member.labels))


def listable(members: Set) -> list[str]:
    """The true topics that have a name or a number, in order of first use."""
    labels = dict.fromkeys(label for member in members for label in member.labels)
    return [label for label in labels if not label.startswith("local:")]


def name_of(label: str) -> str:
    """A topic's name, without the prefix that one corpus gives them all."""
    return "" if label.startswith("local:") else label.removeprefix("doença.")


def some_of(members: Set, count: int, random: np.random.Generator) -> Set:
    return [members[i] for i in random.permutation(len(members))[:count]]


def with_sections_removed(members: Set, random: np.random.Generator) -> Set:
    """Leave about a fifth of the shared topics in one document, and take as many from one."""
    shared = sorted(label for label, count in holders(members).items() if count > 1)
    count = min(max(len(shared) // 5, 1), len(shared) // 2)
    removed: list[set[str]] = [set() for _ in members]
    for number, topic in enumerate(random.permutation(shared)[: 2 * count].tolist()):
        having = [i for i, member in enumerate(members) if topic in member.labels]
        chosen = having.pop(random.integers(len(having)))
        for position in having if number < count else [chosen] * (len(having) > 1):
            removed[position].add(topic)
    shortened = (member.without(topics) for member, topics in zip(members, removed, strict=True))
    return [member for member in shortened if member.units]


def with_section_inserted(members: Set, stranger: Labelled, random: np.random.Generator) -> Set:
    """Put up to 20 units of one of a stranger's sections between two of the first document's."""
    start, stop = random.choice(stranger.segments())
    own, taken = members[0], slice(start, min(stop, start + 20))
    place = random.choice(own.segments())[1]
    units = own.units[:place] + stranger.units[taken] + own.units[place:]
    labels = own.labels[:place] + stranger.labels[taken] + own.labels[place:]
    return [Labelled(units, labels), *members[1:]]
