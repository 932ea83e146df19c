"""The cells of table rows, which every format's text writes as `| a | b |`."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from multiseg.text._blocks import Block
from multiseg.text._units import Span

_BAR = re.compile(r"(?<!\\)\|")


class Row(NamedTuple):
    """A row's offsets, those of its cells with their padding, and its table's column names."""

    start: int
    stop: int
    cells: list[Span]
    columns: tuple[str, ...]
    is_first: bool


def cell_spans(text: str, start: int, stop: int) -> list[Span]:
    """The cells of the row between two offsets. Markdown may leave out the outer bars."""
    bars = [bar.start() for bar in _BAR.finditer(text, start, stop)]
    cells = [(left + 1, right) for left, right in pairwise([start - 1, *bars, stop])]
    if bars and not text[start : bars[0]].strip():
        del cells[0]
    if bars and not text[bars[-1] + 1 : stop].strip():
        del cells[-1]
    return cells


def table_rows(text: str, blocks: Sequence[Block]) -> Iterator[Row]:
    """Each row. The first row of a table names its columns."""
    columns: tuple[str, ...] | None = None
    for kind, start, stop, level, _ in blocks:
        if kind != "row":
            columns = None
            continue
        # In Markdown, a header's block takes in the line of dashes under it.
        end = text.find("\n", start, stop)
        stop = stop if end < 0 else end
        cells = cell_spans(text, start, stop)
        is_first = columns is None or level > 0
        if columns is None or level:
            columns = tuple(" ".join(text[a:b].split()) for a, b in cells)
        yield Row(start, stop, cells, columns, is_first)
