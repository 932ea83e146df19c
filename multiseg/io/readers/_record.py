"""A document as a file holds it, before the cost of splitting it into sentences."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from multiseg.io.files import located, suffix_of
from multiseg.io.files.limits import check_raw_text, check_unit_count
from multiseg.text import Aside, Block, Document, Link, MergedCell, Picture, Unit, find_blocks


@dataclass(frozen=True)
class Record:
    """Raw text, given units, or cues with their times; `fields` is the rest of its row."""

    name: str
    content: str | list[str]
    times: list[tuple[float, float]] | None = None
    fields: Mapping[str, Any] = field(default_factory=dict)
    blocks: list[Block] | None = None
    page_starts: list[int] | None = None
    speakers: list[str] | None = None
    asides: tuple[Aside, ...] = ()
    links: tuple[Link, ...] = ()
    format: str | None = None
    had_revisions: bool = False
    pictures: tuple[Picture, ...] = ()
    inline_code: tuple[str, ...] = ()
    merged_cells: tuple[MergedCell, ...] = ()
    path: str = field(default="", compare=False)

    @property
    def text(self) -> str:
        return self.content if isinstance(self.content, str) else "\n".join(self.content)

    def document(self, unit: Unit = "sentence", language: str = "auto") -> Document:
        with located(self.name):
            if isinstance(self.content, str):
                check_raw_text(self.content)
            else:
                check_unit_count(len(self.content))
        if isinstance(self.content, str):
            blocks = self.blocks
            if blocks is None and suffix_of(self.name) in (".md", ".markdown"):
                blocks = list(find_blocks(self.content, named_markdown=True))
            document = Document.from_text(
                self.content, unit=unit, language=language, name=self.name, blocks=blocks
            )
        else:
            document = Document.from_units(self.content, times=self.times, name=self.name)
        return replace(
            document,
            # Nobody chose cues as units, so a size limit may split one.
            divisible=document.divisible or self.times is not None,
            page_starts=None if self.page_starts is None else np.array(self.page_starts),
            speakers=document.speakers if self.speakers is None else tuple(self.speakers),
            metadata=self.fields,
            asides=self.asides,
            links=self.links,
            format=self.format,
            had_revisions=self.had_revisions,
            pictures=self.pictures,
            inline_code=self.inline_code,
            merged_cells=self.merged_cells,
        )
