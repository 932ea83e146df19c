"""A text and the units that labels refer to."""

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from multiseg.lang import language_code
from multiseg.text._blocks import Aside, Block, Link, MergedCell, Picture
from multiseg.text._scan import word_starts
from multiseg.text._speakers import find_turns, speakers_of, times_of
from multiseg.text._structure import check_blocks, find_blocks, paragraph_units, sentence_units

Unit = Literal["sentence", "paragraph"]
UNITS = ("sentence", "paragraph")


@dataclass(frozen=True, eq=False)
class Document:
    """A text, split into units. Make one with `from_text`, `from_units` or `multiseg.read`.

    Attributes
    ----------
    text : str
        The whole text. Every offset points into it.
    spans : ndarray of shape (n_units, 2)
        The start and stop offset of each unit.
    name : str or None
        A name for outputs, such as the file's.
    times : ndarray of shape (n_units, 2) or None
        The start and stop of each unit in seconds, for captions and timed transcripts.
    divisible : bool
        Whether a size limit may split a unit. Units that the user gave are kept whole.
    blocks : tuple of Block
        Its headings, paragraphs, list items, code and table rows. Given units have none.
    page_starts : ndarray of shape (n_pages,) or None
        The offset at which each page starts.
    speakers : tuple of str or None
        Who speaks each unit, with "" where that is not known.
    metadata : mapping
        What else its source said of it, such as the other fields of its row.
    asides : tuple of Aside
        What its file shows beside the body, such as running heads, contents and comments.
    links : tuple of Link
        The links that its text does not spell out, as in a web page or a Word file.
    format : str or None
        The format of the file that it was read from, as `multiseg.read` names them.
    had_revisions : bool
        Whether its file had tracked changes, which were read as accepted.
    pictures : tuple of Picture
        Those of a web page, a Word file or a PDF. What they show is not read.
    inline_code : tuple of str
        The pieces of a web page's running text that are marked as code.
    merged_cells : tuple of MergedCell
        Those in the tables of a web page or a Word file.
    """

    text: str = field(repr=False)
    spans: NDArray[np.int64] = field(repr=False)
    name: str | None = None
    times: NDArray[np.float64] | None = field(default=None, repr=False)
    divisible: bool = field(default=True, repr=False)
    blocks: tuple[Block, ...] = field(default=(), repr=False)
    page_starts: NDArray[np.int64] | None = field(default=None, repr=False)
    speakers: tuple[str, ...] | None = field(default=None, repr=False)
    metadata: Mapping[str, Any] = field(default_factory=dict, repr=False)
    asides: tuple[Aside, ...] = field(default=(), repr=False)
    links: tuple[Link, ...] = field(default=(), repr=False)
    format: str | None = field(default=None, repr=False)
    had_revisions: bool = field(default=False, repr=False)
    pictures: tuple[Picture, ...] = field(default=(), repr=False)
    inline_code: tuple[str, ...] = field(default=(), repr=False)
    merged_cells: tuple[MergedCell, ...] = field(default=(), repr=False)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # A pickle of the first release holds no structure.
        if "blocks" not in state and state["divisible"] and state["times"] is None:
            state = state | {"blocks": find_blocks(state["text"])}
        self.__dict__.update({"metadata": {}} | state)

    @classmethod
    def from_text(
        cls,
        text: str,
        *,
        unit: Unit = "sentence",
        language: str = "auto",
        name: str | os.PathLike[str] | None = None,
        blocks: Iterable[Block] | None = None,
    ) -> Self:
        """Split raw text into units.

        Parameters
        ----------
        text : str
        unit : {"sentence", "paragraph"}, default="sentence"
        language : str, default="auto"
            A code or English name. It decides which abbreviations end no sentence.
        name : str, optional
        blocks : iterable of Block, optional
            The text's structure. By default it is read as Markdown if it has Markdown's
            headings, fences or tables, and otherwise guessed from its lines. No unit straddles
            two blocks, and a heading, a table row or a piece of code is one unit.
        """
        if unit not in UNITS:
            raise ValueError(f"unit must be 'sentence' or 'paragraph', not {unit!r}")
        language = language_code(language)
        text = str(text)
        if blocks is None:
            blocks = find_blocks(text)
        else:
            blocks = tuple(blocks)
            check_blocks(blocks, len(text))
        if unit == "paragraph":
            spans = paragraph_units(text, blocks)
        else:
            spans = sentence_units(text, blocks, language)
        name = None if name is None else os.fspath(name)
        turns = find_turns(text)
        times, speakers = times_of(turns, text, spans), speakers_of(turns, spans)
        return cls(text, spans, name, times, blocks=blocks, speakers=speakers)

    @classmethod
    def from_units(
        cls, units: Iterable[str], *, times: ArrayLike | None = None, name: str | None = None
    ) -> Self:
        """Keep units as they are given. The text is the units joined by newlines.

        Parameters
        ----------
        units : iterable of str
        times : array-like of shape (n_units, 2), optional
            The start and stop of each unit, in seconds.
        name : str, optional
        """
        units = list(units)
        lengths = np.fromiter(map(len, units), dtype=np.int64, count=len(units))
        spans = np.empty((len(units), 2), dtype=np.int64)
        spans[:, 1] = np.cumsum(lengths + 1) - 1
        spans[:, 0] = spans[:, 1] - lengths
        if times is not None:
            times = np.array(times, dtype=np.float64)
            if (times.size or units) and (
                times.shape != spans.shape or not np.isfinite(times).all()
            ):
                raise ValueError(
                    f"times must hold a finite start and stop for each of the {len(units)} units"
                )
            times = times.reshape(-1, 2)
        text = "\n".join(units)
        speakers = speakers_of(find_turns(text, is_timed=times is not None), spans)
        return cls(text, spans, name, times, divisible=False, speakers=speakers)

    @cached_property
    def units(self) -> list[str]:
        """The text of each unit."""
        return [self.text[start:stop] for start, stop in self.spans.tolist()]

    def __len__(self) -> int:
        return len(self.spans)


def word_counts(document: Document) -> NDArray[np.int64]:
    """The number of words in each unit, as size limits count them."""
    positions = np.searchsorted(word_starts(document.text), document.spans)
    counts = positions[:, 1] - positions[:, 0]
    # A unit that starts inside a word ("end.Next") holds a word of its own once it is cut off.
    touching = document.spans[1:, 0] == document.spans[:-1, 1]
    for unit in np.flatnonzero(touching) + 1:
        counts[unit] = len(word_starts(document.text[slice(*document.spans[unit])]))
    return counts


def split_units(document: Document, offsets: Sequence[int] | NDArray[np.int64]) -> Document:
    """Start a new unit at each offset that lies inside one. Times are shared out by length."""
    starts = np.union1d(document.spans[:, 0], np.asarray(offsets, dtype=np.int64))
    parents = np.searchsorted(document.spans[:, 0], starts, side="right") - 1
    first, last = document.spans[parents].T
    inside = (parents >= 0) & ((starts < last) | (starts == first))
    starts, parents, first, last = starts[inside], parents[inside], first[inside], last[inside]
    stops = np.minimum(np.append(starts[1:], len(document.text)), last)
    times = document.times
    if times is not None:
        shares = (np.column_stack([starts, stops]) - first[:, None]) / np.maximum(last - first, 1)[
            :, None
        ]
        times = times[parents, :1] + shares * np.diff(times[parents])
    lengths = [len(document.text[a:b].rstrip()) for a, b in zip(starts, stops, strict=True)]
    spans = np.column_stack([starts, starts + np.array(lengths, dtype=np.int64)])
    speakers = document.speakers and tuple(document.speakers[unit] for unit in parents.tolist())
    return replace(document, spans=spans, times=times, speakers=speakers)
