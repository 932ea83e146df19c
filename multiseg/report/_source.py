"""One document as the page's script takes it. See `Source` in script/types.d.ts."""

import re
from itertools import pairwise
from typing import Any

import numpy as np

from multiseg.common import one_line
from multiseg.results import Passage, Segmentation
from multiseg.text import Document, Layout, word_counts

_BLANK_LINE = re.compile(r"\n\s*\n")
_ENDS_SENTENCE = re.compile(r"[.!?。！？]\W*$")
# Speech has no paragraphs, and is easier to read with a break now and then.
_SPOKEN_PARAGRAPH_CHARS = 600


def units_of(document: Document, passage: Passage) -> tuple[int, int]:
    """The units that a passage touches, half-open."""
    start = int(np.searchsorted(document.spans[:, 1], passage.start_char, side="right"))
    start = min(start, len(document) - 1)
    return start, max(int(np.searchsorted(document.spans[:, 0], passage.stop_char)), start + 1)


def _blocks(document: Document, units: list[str]) -> list[tuple[Any, ...]]:
    if document.blocks and document.times is None:
        openers = np.flatnonzero(Layout.of(document).opens_block)
        starts = [block.start for block in document.blocks]
        owners = np.searchsorted(starts, document.spans[openers, 0], side="right") - 1
        blocks = [document.blocks[max(owner, 0)] for owner in owners.tolist()]
        return [
            (unit, "heading", block.title) if block.kind == "heading" else (unit, block.kind)
            for unit, block in zip(openers.tolist(), blocks, strict=True)
        ]
    speakers = document.speakers or ("",) * len(units)
    starts, length = [0], 0
    for unit, before in enumerate(units[:-1], 1):
        length += len(before)
        limit = _SPOKEN_PARAGRAPH_CHARS * (1 if _ENDS_SENTENCE.search(before[-9:]) else 2)
        is_due = length > limit if document.times is not None else _BLANK_LINE.search(before)
        if is_due or speakers[unit] != speakers[unit - 1]:
            starts.append(unit)
            length = 0
    return [(unit, "paragraph") for unit in starts]


def source_data(name: str, segmentation: Segmentation) -> dict[str, Any]:
    """Everything but its runs. Offsets are in units, since JavaScript counts letters otherwise."""
    document = segmentation.document
    offsets = [0, *document.spans[1:, 0].tolist(), len(document.text)] if len(document) else []
    units = [document.text[start:stop] for start, stop in pairwise(offsets)]
    children = [child for segment in segmentation for child in segment.children]
    data: dict[str, Any] = {
        "name": name,
        "units": units,
        "words": word_counts(document).tolist(),
        "blocks": _blocks(document, units),
    }
    if document.page_starts is not None:
        pages = np.searchsorted(document.page_starts, document.spans - [0, 1], side="right")
        data["pages"] = np.maximum(pages, 1).tolist()
    if document.times is not None:
        data["times"] = np.rint(1000 * document.times).astype(np.int64).tolist()
    if document.speakers:
        data["speakers"] = document.speakers
    if segmentation.gap_scores is not None:
        data["scores"] = np.rint(100 * segmentation.gap_scores).astype(int).tolist()
    if children:
        data["subtopics"] = [(child.start, one_line(child.title)) for child in children]
    return data
