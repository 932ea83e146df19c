"""The corpora's rows as single labelled documents."""

from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Block, Document
from training.manifest import (
    HALVES as HALVES,
    Corpus,
    Row,
    fittable,
    manifest,
    sets_in,
)


@dataclass(frozen=True, eq=False)
class Example:
    """A labelled document. `bounds` holds 0, the first unit of each later segment, and its end."""

    corpus: str
    units: list[str]
    bounds: NDArray[np.int64]
    paragraph_starts: list[int] | None = None
    speakers: list[str] | None = None
    work: str = ""
    genre: str = ""
    titles: list[str] | None = None
    subsections: frozenset[int] = frozenset()  # the units at which they open

    def segments(self) -> list[list[str]]:
        return [self.units[start:stop] for start, stop in pairwise(self.bounds)]

    def labels(self) -> NDArray[np.int64]:
        return np.repeat(np.arange(len(self.bounds) - 1), np.diff(self.bounds))

    def document(self) -> Document:
        """The units as a document, with the paragraphs and speakers that are known."""
        document = Document.from_units(self.units)
        if self.paragraph_starts:
            edges, spans = sorted({0, *self.paragraph_starts, len(self.units)}), document.spans
            blocks = (Block("paragraph", spans[a, 0], spans[b - 1, 1]) for a, b in pairwise(edges))
            document = replace(document, blocks=tuple(blocks))
        return replace(document, speakers=tuple(self.speakers) if self.speakers else None)


def _changes(labels: list[object]) -> list[int]:
    return [unit for unit in range(1, len(labels)) if labels[unit] != labels[unit - 1]]


def _example(corpus: Corpus, row: Row) -> Example:
    cuts, finer = (_changes(row.get(level) or []) for level in ("labels", "fine"))
    speakers = row.get("speakers") and [name or "" for name in row["speakers"]]
    bounds, work = np.array([0, *cuts, len(row["units"])]), str(row.get("work", row["set"]))
    titles = row["titles"] if len(row.get("titles") or ()) == len(cuts) + 1 else None
    return Example(
        corpus.name, row["units"], bounds, row.get("paragraph_starts"), speakers, work,
        corpus.genre, titles, frozenset(finer) - {*cuts},
    )  # fmt: skip


def examples_of(corpus: Corpus, sets: list[list[Row]]) -> list[Example]:
    return [_example(corpus, row) for rows in sets for row in rows]


def rows_by_set(path: Path, half: slice = HALVES["all"]) -> list[list[Row]]:
    """Some of a corpus's sets. The tuning half of one that may not be fitted is refused."""
    corpus = manifest()[f"{path.parent.name}/{path.name.split('.')[0]}"]
    if half == HALVES["tune"] and corpus.fit != "all":
        return corpus.fitting_sets(path.parents[1])
    return sets_in(path)[half]


def fitting_examples(folder: Path) -> dict[str, list[Example]]:
    """What may be fitted of train/ and single/, by the corpus's name."""
    return {c.name: examples_of(c, c.fitting_sets(folder)) for c in fittable("train", "single")}
