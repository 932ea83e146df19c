"""Write a document's whole text as Markdown, with an outline and a heading over each segment."""

import os
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from multiseg.common import one_line
from multiseg.io.writers._markdown_text import escaped, paragraphs
from multiseg.results import Piece, Result, Segment, Segmentation, chapter_title, clock
from multiseg.text import Document

_DEEPEST_HEADING = 6
# The commands know an earlier output by this, and do not read it back as a source.
_MARK = "<!-- outline by multiseg -->"


class _Heading(NamedTuple):
    """A heading that takes the place of ``text[start:stop]``. `note` follows it in the outline."""

    start: int
    stop: int
    depth: int
    title: str
    is_listed: bool = True
    note: str = ""


def _unbroken_spans(document: Document) -> list[tuple[int, int]]:
    """The pieces of code and the tables, which a heading would break."""
    spans = []
    for kind, run in groupby(document.blocks, key=lambda block: block.kind):
        blocks = list(run)
        if kind == "row":
            spans.append((blocks[0].start, blocks[-1].stop))
        elif kind in ("code", "heading"):
            spans += [(block.start, block.stop) for block in blocks]
    return spans


def _segment_headings(
    segments: Sequence[Segment], unbroken: list[tuple[int, int]], depth: int = 0
) -> Iterator[_Heading]:
    for number, segment in enumerate(segments, 1):
        start = segment.start_char
        if before := bisect_left(unbroken, (start, start)):
            start = max(start, unbroken[before - 1][1])
        note = f" (p. {segment.pages[0]})" if segment.pages else ""
        if segment.start_time is not None:
            note = f" ({clock(segment.start_time if segment.start else 0)})"
        yield _Heading(start, start, depth, chapter_title(segment, number), True, note)
        if len(segment.children) > 1:
            yield from _segment_headings(segment.children, unbroken, depth + 1)


def _headings(segmentation: Segmentation) -> list[_Heading]:
    """The segments' headings, with the author's other headings beneath them."""
    document = segmentation.document
    ours = list(_segment_headings(segmentation, _unbroken_spans(document)))
    starts = [heading.start for heading in ours]
    theirs, unused = [], set(range(len(ours)))
    levels: list[int] = []
    last_owner = None
    for block in document.blocks:
        if block.kind != "heading" or not ours:
            continue
        title, owner = one_line(block.title), bisect_right(starts, block.start) - 1
        opening = range(bisect_left(starts, starts[owner]), owner + 1)
        if taken := [i for i in opening if i in unused and ours[i].title == title]:
            unused.remove(taken[0])
            theirs.append(_Heading(block.start, block.stop, 0, "", False))
            continue
        level = block.level or _DEEPEST_HEADING + 1
        levels = [*(above for above in levels if above < level and owner == last_owner), level]
        depth, last_owner = ours[owner].depth + len(levels), owner
        theirs.append(_Heading(block.start, block.stop, depth, title, False))
    return sorted(ours + theirs, key=lambda heading: heading.start)


def _anchor(title: str, seen: Counter[str]) -> str:
    """The identifier that GitHub and most other renderers give a heading."""
    slug = re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-")
    seen[slug] += 1
    return slug if seen[slug] == 1 else f"{slug}-{seen[slug] - 1}"


def _document_parts(segmentation: Segmentation, name: str) -> list[str]:
    document, headings = segmentation.document, _headings(segmentation)
    seen: Counter[str] = Counter()
    _anchor(name, seen)
    outline, body = [], []
    stops = [*(heading.start for heading in headings[1:]), len(document.text)]
    texts = paragraphs(document, [(h.stop, stop) for h, stop in zip(headings, stops, strict=False)])
    for heading, text in zip(headings, texts, strict=True):
        if heading.title:
            title, anchor = escaped(heading.title), _anchor(heading.title, seen)
            body.append(f"{'#' * min(heading.depth + 2, _DEEPEST_HEADING)} {title}")
            if heading.is_listed:
                outline.append(f"{'  ' * heading.depth}- [{title}](#{anchor}){heading.note}")
        body += text
    return [f"# {escaped(name)}", _MARK, "\n".join(outline), *body]


def render_markdown(result: Result) -> Piece:
    parts = (
        part
        for segmentation, name in zip(result.segmentations, result.names, strict=True)
        for part in _document_parts(segmentation, one_line(os.path.basename(name) or name))
    )
    return Piece("\n\n".join(filter(None, parts)) + "\n")
