"""What aligning a set of sources returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from multiseg.compare._notebook import findings_html, notebook_html
from multiseg.compare.statements import statements_of
from multiseg.io import write
from multiseg.io.files import StrPath
from multiseg.results import Result, Segmentation, Statement, Topic, counted


@dataclass(frozen=True)
class Comparison:
    """Related sources, cut by topic, with the passages that match and those that do not.

    `multiseg.align` makes one. ``print(comparison)`` gives an outline, and a notebook shows a
    table of topics by sources.

    Attributes
    ----------
    segmentations : tuple of Segmentation
        One for each source, in the order given.
    topics : tuple of Topic
        The topics that several sources share, then those that one source holds.
    """

    segmentations: tuple[Segmentation, ...]
    topics: tuple[Topic, ...]

    @cached_property
    def statements(self) -> tuple[Sequence[Statement], ...]:
        """For each source, a `Statement` for each unit. They are worked out when first read."""
        if all(len(own.statements) == len(own.document) for own in self.segmentations):
            return tuple(own.statements for own in self.segmentations)
        return statements_of(self.segmentations)  # as in a pickle of an earlier release

    def save(self, path: StrPath, *, format: str | None = None) -> None:
        """Write the comparison to a file, which is replaced only once the new one is complete.

        Parameters
        ----------
        path : str or path-like
        format : {"text", "json", "jsonl", "csv", "statements", "xlsx", "html"}, optional
            By default the path's suffix decides.
        """
        write(self.segmentations, path, format=format)

    def to_rows(self) -> list[dict[str, Any]]:
        """One dictionary a segment, as in ``pandas.DataFrame(comparison.to_rows())``.

        Returns
        -------
        list of dict
            Each has its source's name under "document", or "document 1", "document 2" and so
            on for sources without one, then the fields of a `Segment`.
        """
        return [
            row | {"document": name}
            for name, segmentation in zip(self._names, self.segmentations, strict=True)
            for row in segmentation.to_rows()
        ]

    @property
    def _names(self) -> list[str]:
        return [s.document.name or f"document {i}" for i, s in enumerate(self.segmentations, 1)]

    def _repr_html_(self) -> str:
        result, table = Result(self.segmentations), notebook_html(self._names, self.topics)
        if result.listed_topics or len(self.segmentations) < 2 or not result.findings:
            return table
        names = [short or name for short, name in zip(result.short_names, self._names, strict=True)]
        return findings_html(names, result.findings) + table

    def __str__(self) -> str:
        return write(self.segmentations, format="text")

    def __repr__(self) -> str:
        sources = counted(len(self.segmentations), "source")
        shared = counted(sum(topic.shared for topic in self.topics), "shared topic")
        return f"<Comparison of {sources}, {shared}>"
