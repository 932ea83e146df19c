"""Labelled sets of related documents, and variations of them in which the truth is exact."""

import json
import lzma
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np

from multiseg.text import Document

TUNING_HALF, CHECKING_HALF = slice(0, None, 2), slice(1, None, 2)


class Labelled(NamedTuple):
    """A document's units, the topic of each, and the heading of each segment where known."""

    units: list[str]
    labels: list[str]
    headings: Sequence[str] = ()

    def document(self) -> Document:
        return Document.from_units(self.units)

    def without(self, topics: set[str]) -> "Labelled":
        kept = [unit for unit, label in enumerate(self.labels) if label not in topics]
        return Labelled([self.units[u] for u in kept], [self.labels[u] for u in kept])

    def segments(self) -> list[tuple[int, int]]:
        cuts = [u for u in range(1, len(self.labels)) if self.labels[u] != self.labels[u - 1]]
        return list(pairwise([0, *cuts, len(self.labels)]))


Set = list[Labelled]


def read_sets(corpora: Path, name: str, half: slice = slice(None)) -> list[Set]:
    sets: dict[str, Set] = {}
    with lzma.open(Path(corpora, "multi", f"{name}.jsonl.xz"), "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            members = sets.setdefault(row["set"], [])
            labels = [
                f"{label}:{len(members)}" if str(label).startswith("local:") else str(label)
                for label in row["labels"]
            ]
            members.append(Labelled(row["units"], labels, row.get("titles", ())))
    return list(sets.values())[half]


def holders(members: Set) -> Counter[str]:
    return Counter(label for member in members for label in set(member.labels))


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


def unrelated_pairs(
    ones: Sequence[Set], others: Sequence[Set], random: np.random.Generator
) -> Iterator[Set]:
    """Pairs of documents from two corpora, with no topic in common."""
    for one, other in zip(ones, others, strict=False):
        pair = some_of(one, 1, random) + some_of(other, 1, random)
        yield [Labelled(m.units, [f"{i}/{x}" for x in m.labels]) for i, m in enumerate(pair)]
