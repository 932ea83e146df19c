"""Labelled sets of related documents, and quick measures of labels found on them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby, pairwise
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._survey import Survey
from multiseg.sampler.search import Reader
from multiseg.text import Block, Document
from training.corpora import HALVES, rows_by_set


@dataclass(frozen=True)
class Section:
    """A run of units on one topic. `breaks` are those of its units that open a paragraph."""

    topic: Hashable
    units: list[str]
    title: str = ""
    breaks: tuple[int, ...] = ()


Text = list[Section]


def sections_of(row: dict[str, Any]) -> Text:
    sections, start = [], 0
    for number, (topic, run) in enumerate(groupby(row["labels"])):
        stop = start + len(list(run))
        title = row["titles"][number] if row.get("titles") else ""
        breaks = tuple(u - start for u in row.get("paragraph_starts", ()) if start < u < stop)
        sections.append(Section(topic, row["units"][start:stop], title or "", breaks))
        start = stop
    return sections


def read_sets(folder: Path, name: str, half: str) -> list[list[Text]]:
    """The sets of one corpus under multi/."""
    sets = rows_by_set(Path(folder, "multi", f"{name}.jsonl.xz"), HALVES[half])
    return [list(map(sections_of, rows)) for rows in sets]


def survey_of(documents: Sequence[Document]) -> Survey:
    reader = Reader("auto", "auto", None, stem=True, stop_words=True, once=True)
    return Survey(reader.read_set(reader.analyse(documents)), len(documents))


def _laid_out(text: Text) -> tuple[Document, list[Hashable]]:
    """A document with paragraphs, and a heading over each section that has a title."""
    units: list[str] = []
    topics, blocks = [], []
    for section in text:
        if section.title:
            blocks.append(("heading", len(units), len(units) + 1, 2, section.title))
            units.append(section.title)
        edges = [len(units) + edge for edge in (0, *section.breaks, len(section.units))]
        blocks += [("paragraph", start, stop, 0, "") for start, stop in pairwise(edges)]
        units += section.units
        topics += [section.topic] * (len(units) - len(topics))
    document = Document.from_units(units)
    spans = document.spans.tolist()
    found = (Block(kind, spans[a][0], spans[b - 1][1], *rest) for kind, a, b, *rest in blocks)
    return replace(document, blocks=tuple(found)), topics


@dataclass(frozen=True, eq=False)
class LabelledSet:
    """Documents, and their true topics as one array of numbers.

    `cut_chances`, where given, stand in for those of the shipped scorer.
    """

    documents: list[Document]
    labels: NDArray[np.int64] = field(repr=False)
    cut_chances: NDArray[np.float64] | None = field(default=None, repr=False)

    def survey(self) -> Survey:
        survey = survey_of(self.documents)
        if self.cut_chances is not None:
            survey.evidence.facts["cut_chance"] = self.cut_chances
        return survey

    @classmethod
    def of(cls, texts: Sequence[Text], *, layout: bool = False) -> Self:
        documents, topics = [], []
        for text in filter(None, texts):
            if layout:
                document, own = _laid_out(text)
            else:
                document = Document.from_units(u for section in text for u in section.units)
                own = [section.topic for section in text for _ in section.units]
            documents.append(document)
            topics += own
        numbers = {topic: number for number, topic in enumerate(dict.fromkeys(topics))}
        return cls(documents, np.array([numbers[topic] for topic in topics]))

    def measure(self, found: NDArray[np.integer]) -> dict[str, float]:
        """The measures that the fit follows. multiseg.metrics has them too, but takes far longer.

        "only" is the share of units wrongly called one document's own, or wrongly called shared.
        """
        lengths = np.array([len(document) for document in self.documents])
        documents, true = np.repeat(np.arange(len(lengths)), lengths), self.labels
        both = np.zeros((true.max() + 1, found.max() + 1))
        np.add.at(both, (true, found), 1)
        true_sizes, found_sizes = both.sum(axis=1), np.maximum(both.sum(axis=0), 1)
        cubed = (both**2 / found_sizes).sum(), (both**2 / true_sizes[:, None]).sum()
        true_shared, found_shared = (
            np.bincount(np.unique(x * len(lengths) + documents) // len(lengths)) > 1
            for x in (true, found.astype(np.int64))
        )
        overlaps = (both * found_shared)[true_shared]
        most, matches = overlaps.max(axis=1), overlaps.argmax(axis=1)
        matched = (most / found_sizes[matches]).sum(), (most / true_sizes[true_shared]).sum()
        errors, counts = [], np.zeros(2)
        for pair in np.split(np.array([true, found]), np.cumsum(lengths)[:-1], axis=1):
            n_cuts = np.cumsum(np.diff(pair, prepend=pair[:, :1]) != 0, axis=1)
            k = max(2, round(pair.shape[1] / (n_cuts[0, -1] + 1) / 2))
            a, b = n_cuts[:, k:] - n_cuts[:, :-k]
            errors.append((a != b).sum() / max(len(a), 1))
            counts += n_cuts[:, -1] + 1
        return {
            "paperF1": _harmonic(*matched) / max(len(most), 1),
            "B3F1": _harmonic(*cubed) / len(true),
            "WD": float(np.mean(errors)),
            "only": float(np.mean(true_shared[true] != found_shared[found])),
            "NR": counts[1] / counts[0],
        }


def _harmonic(a: float, b: float) -> float:
    return 2 * a * b / (a + b) if a + b else 0.0
