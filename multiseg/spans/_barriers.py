"""The gaps that a cut should avoid whatever the topics say, and how much."""

import numpy as np
from numpy.typing import NDArray

from multiseg.text import Document

# When limits force a bad cut, the least of these is taken.
IN_SENTENCE, AFTER_HEADING, IN_CODE_OR_ROW, IN_WORD = 1.0, 4.0, 8.0, 16.0


class Structure:
    """What kind of block each unit lies in.

    Attributes
    ----------
    blocks : ndarray of int
        The block in which each unit starts, or the last one before it.
    is_heading, is_solid, is_header : ndarray of bool
        Whether it lies in a heading, in code or a table row, or in a table's header.
    """

    def __init__(self, document: Document) -> None:
        starts = document.spans[:, 0]
        kinds, firsts, stops, levels, _ = zip(("", -1, 0, 0, ""), *document.blocks, strict=True)
        # A unit may take in the blanks before its block.
        middles = np.maximum((starts + document.spans[:, 1] - 1) // 2, starts)
        self.blocks = np.searchsorted(firsts, middles, side="right") - 1
        kind = np.where(starts < np.array(stops)[self.blocks], np.array(kinds)[self.blocks], "")
        self.is_heading = kind == "heading"
        self.is_solid = (kind == "code") | (kind == "row")
        self.is_header = (kind == "row") & (np.array(levels)[self.blocks] == 1)

    @property
    def heading_starts(self) -> NDArray[np.int64]:
        """For each unit, the first of the headings right before it; itself if there are none."""
        follows_heading = np.append(False, self.is_heading[:-1])
        return np.maximum.accumulate(np.arange(len(self.blocks)) * ~follows_heading)


def barriers_of(pieces: Document, whole: Document) -> NDArray[np.float64]:
    """For each unit of `pieces`, which are those of `whole` or finer, the cost of a cut before."""
    barriers, starts = np.zeros(len(pieces)), pieces.spans[:, 0]
    if pieces is not whole:
        for unit in np.flatnonzero(~np.isin(starts, whole.spans[:, 0])).tolist():
            before = pieces.text[starts[unit] - 1]
            barriers[unit] = IN_SENTENCE * (1 if before in "\r\n" else 1.5)
            # Scripts without spaces have no better place.
            barriers[unit] += IN_WORD * (before.isascii() and not before.isspace())
    if pieces.blocks:
        structure = Structure(pieces)
        in_same_block = np.diff(structure.blocks) == 0
        barriers[1:] += IN_CODE_OR_ROW * (structure.is_solid[1:] & in_same_block)
        barriers[1:] += AFTER_HEADING * structure.is_heading[:-1]
        barriers[1:] += IN_SENTENCE * (structure.is_header[:-1] & structure.is_solid[1:])
    barriers[0] = 0
    return barriers
