"""Labelled sets of related documents, and quick measures of labels found on them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from multiseg.sampler.default._survey import Survey
from multiseg.sampler.search import Reader
from multiseg.text import Block, Document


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
    """Documents, and their true topics as one array of numbers."""

    documents: list[Document]
    labels: NDArray[np.int64] = field(repr=False)

    @cached_property
    def survey(self) -> Survey:
        return survey_of(self.documents)

    @cached_property
    def opens(self) -> NDArray[np.bool_]:
        """Whether each unit truly opens a segment."""
        return self._opens(self.labels)

    def _opens(self, labels: NDArray[np.integer]) -> NDArray[np.bool_]:
        opens = np.diff(labels, prepend=-1) != 0
        opens[self.survey.evidence.document_starts[:-1]] = True
        return opens

    @cached_property
    def n_segments(self) -> NDArray[np.float64]:
        """The true number in each document."""
        return np.bincount(self.survey.evidence.unit_documents, self.opens).astype(np.float64)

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
        evidence, true = self.survey.evidence, self.labels
        documents, n = evidence.unit_documents, evidence.n_documents
        width = int(found.max()) + 1
        both = np.bincount(true * width + found, minlength=(true.max() + 1) * width)
        both = both.reshape(-1, width)
        true_sizes, found_sizes = both.sum(axis=1), np.maximum(both.sum(axis=0), 1)
        cubed = (both**2 / found_sizes).sum(), (both**2 / true_sizes[:, None]).sum()
        true_shared, found_shared = (
            np.bincount(np.unique(x * n + documents) // n) > 1
            for x in (true, found.astype(np.int64))
        )
        overlaps = (both * found_shared)[true_shared]
        most, matches = overlaps.max(axis=1), overlaps.argmax(axis=1)
        matched = (most / found_sizes[matches]).sum(), (most / true_sizes[true_shared]).sum()
        opens = self._opens(found)
        n_found, n_right = (np.bincount(documents, x) - 1 for x in (opens, opens & self.opens))
        n_cuts = n_found + self.n_segments - 1
        # WindowDiff: of the windows that begin at each unit, the share with a wrong count of cuts.
        lengths, surplus = np.diff(evidence.document_starts), np.cumsum(1 * opens - self.opens)
        ends = np.arange(len(true)) + np.rint(lengths / self.n_segments / 2).clip(2)[documents]
        fits = ends < evidence.document_starts[documents + 1]
        is_wrong = surplus[ends[fits].astype(np.int64)] != surplus[fits]
        n_windows = np.maximum(np.bincount(documents[fits], minlength=n), 1)
        return {
            "WD": float(np.mean(np.bincount(documents[fits], is_wrong, n) / n_windows)),
            "paperF1": _harmonic(*matched) / max(len(most), 1),
            "B3F1": _harmonic(*cubed) / len(true),
            "cutF": float(np.mean((2 * n_right + 1e-9) / (n_cuts + 1e-9))),
            "only": float(np.mean(true_shared[true] != found_shared[found])),
            "NR": float(opens.sum() / self.opens.sum()),
        }


def _harmonic(a: float, b: float) -> float:
    return 2 * a * b / (a + b) if a + b else 0.0
