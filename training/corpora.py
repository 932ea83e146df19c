"""The labelled documents that may be fitted.

A folder of corpora holds train/, single/ and multi/, each with files named NAME.jsonl.xz.
"""

import json
import lzma
from dataclasses import dataclass, replace
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Block, Document

# Their licences are non-commercial, so nothing that ships may derive from them.
NEVER_FITTED = frozenset({"fomc", "privacy", "progit", "textbooks_en"})
HALVES = {"all": slice(None), "tune": slice(0, None, 2), "check": slice(1, None, 2)}
# Corpora of one genre are left out together, since one would stand in for another.
GENRES = {
    "encyclopedia": "wiki_en wiki_en_nested wiki_ko wikisection_pt wiki50",
    "papers": "papers",
    "textbooks": "textbook_es textbook_pl clinical",
    "manuals": "kubernetes",
    "podcasts": "podcast_lex podcast_datatalks podcast_optech",
    "talks": "talks_bitcoin lectures_ai",
    "meetings": "ami vcsum committee",
    "dialogues": "tiage dialseg711",
    "joined texts": "choi news_concat",
}
_GENRE_OF = {name: genre for genre, names in GENRES.items() for name in names.split()}


@dataclass(frozen=True, eq=False)
class Example:
    """A labelled document. `bounds` holds 0, the first unit of each later segment, and its end."""

    corpus: str
    units: list[str]
    bounds: NDArray[np.int64]
    paragraph_starts: list[int] | None = None
    speakers: list[str] | None = None
    work: str = ""

    @property
    def genre(self) -> str:
        return _GENRE_OF.get(self.corpus, self.corpus)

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


def _example(corpus: str, row: dict[str, Any]) -> Example:
    labels = row["labels"]
    cuts = [unit for unit in range(1, len(labels)) if labels[unit] != labels[unit - 1]]
    speakers = row.get("speakers") and [name or "" for name in row["speakers"]]
    bounds, work = np.array([0, *cuts, len(labels)]), str(row.get("work", row["set"]))
    return Example(corpus, row["units"], bounds, row.get("paragraph_starts"), speakers, work)


def rows_by_set(path: Path, half: slice = HALVES["all"]) -> list[list[dict[str, Any]]]:
    """Some of a corpus's sets. The tuning half of one that may not be fitted is refused."""
    if half == HALVES["tune"] and (name := path.name.split(".")[0]) in NEVER_FITTED:
        raise ValueError(f"{name} may be measured, but never fitted")
    sets: dict[str, list[dict[str, Any]]] = {}
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        for row in map(json.loads, lines):
            sets.setdefault(row["set"], []).append(row)
    return list(sets.values())[half]


def read_examples(path: Path, half: slice = HALVES["all"]) -> list[Example]:
    """The documents in some of a corpus's sets."""
    name = path.name.split(".")[0]
    return [_example(name, row) for rows in rows_by_set(path, half) for row in rows]


def fitting_examples(folder: Path) -> dict[str, list[Example]]:
    """All of train/, and the tuning half of single/. multi/ is left for the sampler."""
    corpora = {}
    for kind in ("train", "single"):
        for path in sorted(Path(folder, kind).glob("*.jsonl.xz")):
            name = path.name.split(".")[0]
            if name not in NEVER_FITTED:
                corpora[name] = read_examples(path, HALVES["all" if kind == "train" else "tune"])
    if not corpora:
        raise SystemExit(f"{folder} has no NAME.jsonl.xz under train/ or single/")
    return corpora
