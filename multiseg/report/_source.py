"""One document as the page's script takes it. See `Source` in script/types.d.ts."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.common import one_line
from multiseg.report._places import landmarks
from multiseg.results import Passage, Segment, Segmentation, percent
from multiseg.text import Document, Layout, readable_units, word_counts, written_units

_BLANK_LINE = re.compile(r"\n\s*\n")
_ENDS_SENTENCE = re.compile(r"[.!?。！？]\W*$")
# Speech has no paragraphs, and is easier to read with a break now and then.
_SPOKEN_PARAGRAPH_CHARS = 600


def units_of(document: Document, passage: Passage) -> tuple[int, int]:
    """The units that a passage touches, half-open."""
    start = int(np.searchsorted(document.spans[:, 1], passage.start_char, side="right"))
    start = min(start, len(document) - 1)
    return start, max(int(np.searchsorted(document.spans[:, 0], passage.stop_char)), start + 1)


def _blocks(document: Document, units: list[str]) -> list[tuple[int, str]]:
    if document.blocks and document.times is None:
        openers = np.flatnonzero(Layout.of(document).opens_block)
        starts = [block.start for block in document.blocks]
        owners = np.searchsorted(starts, document.spans[openers, 0], side="right") - 1
        blocks = [document.blocks[max(owner, 0)] for owner in owners.tolist()]
        return [(unit, block.kind) for unit, block in zip(openers.tolist(), blocks, strict=True)]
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


def _scores(gap_scores: NDArray[np.float64], segments: list[Segment]) -> list[int]:
    """Where a segment starts, its `confidence`, so that a cut has one figure in every output."""
    scores = list(map(percent, gap_scores.tolist()))
    for segment in segments:
        if segment.start:
            scores[segment.start - 1] = percent(segment.confidence)
    return scores


def source_data(name: str, segmentation: Segmentation) -> dict[str, Any]:
    """Everything but its runs. Offsets are in units, since JavaScript counts letters otherwise."""
    document = segmentation.document
    units, written = readable_units(document), written_units(document)
    children = [child for segment in segmentation for child in segment.children]
    data: dict[str, Any] = {
        "name": name,
        "units": units,
        "words": word_counts(document).tolist(),
        "blocks": _blocks(document, units),
    }
    if units != written:
        data["written"] = {unit: text for unit, text in enumerate(written) if text != units[unit]}
    if document.times is None and (places := landmarks(document)):
        data["places"] = places
    if document.page_starts is not None:
        pages = np.searchsorted(document.page_starts, document.spans - [0, 1], side="right")
        data["pages"] = np.maximum(pages, 1).tolist()
    if document.times is not None:
        data["times"] = np.rint(1000 * document.times).astype(np.int64).tolist()
    if document.speakers:
        data["speakers"] = document.speakers
    if segmentation.gap_scores is not None:
        data["scores"] = _scores(segmentation.gap_scores, [*children, *segmentation])
    if children:
        data["subtopics"] = [(child.start, one_line(child.title)) for child in children]
    return data
