"""A document's blocks as the models and the results need them: unit by unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Self

import numpy as np
from numpy.typing import NDArray

from multiseg.lang import opens_caption
from multiseg.text._document import Document


def _captions(document: Document) -> Iterator[tuple[int, int]]:
    """The block of each paragraph that opens as "Table 3" does, and of the row next to it."""
    blocks = document.blocks
    for index, (a, b) in enumerate(pairwise(blocks)):
        if {a.kind, b.kind} == {"row", "paragraph"}:
            caption, table = (index, index + 1) if b.kind == "row" else (index + 1, index)
            # One between two tables belongs to the second.
            is_over_next = caption > table and [n.kind for n in blocks[index + 2 : index + 3]] == [
                "row"
            ]
            block = blocks[caption]
            if not is_over_next and opens_caption(document.text[block.start : block.stop]):
                yield caption, table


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
        Whether it belongs with the unit before: it follows a heading, lies inside a heading, a
        piece of code or a table row, or joins a table to its caption.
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
        opens = own != np.concatenate([[-1], own[:-1]])
        in_heading = (kinds == "heading")[own]
        is_whole = in_heading | ((kinds == "code") | (kinds == "row"))[own]
        is_bound = is_whole & ~opens & (document.spans[:, 0] < stops[own])
        is_bound[1:] |= in_heading[:-1]
        if (kinds == "row").any():
            for caption, table in _captions(document):
                first, second, stop = np.searchsorted(
                    own, [caption, max(caption, table), caption + 1]
                )
                is_bound[first + 1 : stop] = is_bound[second : second + 1] = True
        return cls(opens, np.where(opens & in_heading, levels[own], -1), is_bound)
