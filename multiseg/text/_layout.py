"""A document's blocks as the models and the results need them: unit by unit."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.text._document import Document


@dataclass(frozen=True, eq=False)
class Layout:
    """Arrays with one entry a unit.

    Attributes
    ----------
    opens_block : ndarray of bool
        Whether it is the first unit of a block.
    heading_levels : ndarray of int
        The `Block.level` of the heading that it opens, or -1.
    is_bound : ndarray of bool
        Whether it belongs with the unit before: it follows a heading, or lies inside a heading,
        a piece of code or a table row.
    """

    opens_block: NDArray[np.bool_]
    heading_levels: NDArray[np.int64]
    is_bound: NDArray[np.bool_]

    @classmethod
    def of(cls, document: Document) -> Self:
        n, blocks = len(document), document.blocks
        if not blocks or not n:
            return cls(np.zeros(n, bool), np.full(n, -1), np.zeros(n, bool))
        kinds, starts, stops, levels = (np.array([block[i] for block in blocks]) for i in range(4))
        own = np.maximum(np.searchsorted(starts, document.spans[:, 0], side="right") - 1, 0)
        opens = np.diff(own, prepend=-1) != 0
        in_heading = (kinds == "heading")[own]
        is_whole = np.isin(kinds, ("heading", "code", "row"))[own]
        is_bound = is_whole & ~opens & (document.spans[:, 0] < stops[own])
        is_bound[1:] |= in_heading[:-1]
        return cls(opens, np.where(opens & in_heading, levels[own], -1), is_bound)


class Places:
    """Says where a stretch of a document lies, in terms that its readers know."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts: list[int] = []
        self._paths: list[tuple[str, ...]] = [()]
        path: list[tuple[int, str]] = []
        for block in document.blocks:
            if block.kind == "heading":
                # A guessed heading has no level, and goes under every marked one.
                level = block.level or 99
                path = [*(entry for entry in path if entry[0] < level), (level, block.title)]
                self._starts.append(block.start)
                self._paths.append(tuple(title for _, title in path))

    def headings(self, offset: int) -> tuple[str, ...]:
        """The headings over an offset, outermost first. One that starts there counts."""
        return self._paths[bisect_right(self._starts, offset)]

    def pages(self, start: int, stop: int) -> tuple[int, ...]:
        """The pages, from 1, of the text between two offsets."""
        if self._document.page_starts is None:
            return ()
        first, last = np.searchsorted(self._document.page_starts, [start, stop - 1], side="right")
        return tuple(range(max(first, 1), max(first, last, 1) + 1))

    def speakers(self, start: int, stop: int) -> tuple[str, ...]:
        """Who speaks in some units, in order of first turn."""
        return tuple(filter(None, dict.fromkeys((self._document.speakers or ())[start:stop])))
