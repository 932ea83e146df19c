"""A reference document's clauses, and the clause of a source that stands for one of them."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

import numpy as np

from multiseg.compare.changes import word_changes
from multiseg.index import AnalysedSet
from multiseg.results import Change, Passage, excerpt, passage_at
from multiseg.sampler import Settings, fit_set
from multiseg.text import ITEM_NUMBER, MARKER, Block, Document, Outline, depth, heading_number
from multiseg.titles import Names

Part = tuple[str, int, int]  # a title, and the offsets of its text

# The sections of a level that leaves more than this in one piece are not the document's parts.
_LARGEST_SECTION = 0.8
# In characters. A longer section is taken clause by clause, if it has numbered ones.
_LONGEST_CLAUSE = 1500
# A clause without a caption is named by its number and so many characters of its text.
_NAME_CHARS = 50
# How many headings and numbers before and after a quote may be the ends of its clause.
_ENDS_BEFORE, _ENDS_AFTER = 4, 8
_FIGURE = re.compile(rf"(?={ITEM_NUMBER.pattern})(\d+)")


def _main_headings(document: Document) -> list[Block]:
    """The headings down to the first level that divides the document, if there is one."""
    headings = [block for block in document.blocks if block.kind == "heading" and block.title]
    # A line that only looks like a heading has level 0, and goes under every marked one.
    for deepest in sorted({depth(block.level) for block in headings}):
        chosen = [block for block in headings if depth(block.level) <= deepest]
        edges = [0, *(block.start for block in chosen), len(document.text)]
        largest = max(stop - start for start, stop in pairwise(edges))
        if len(chosen) > 1 and largest <= _LARGEST_SECTION * len(document.text):
            # A first heading above all the others is the document's title.
            return chosen[all(0 < chosen[0].level < depth(b.level) for b in chosen[1:]) :]
    return []


def _numbered(outline: Outline, start: int, stop: int) -> list[Part]:
    """The outermost numbered clauses between two offsets."""
    starts, text = outline.section_starts, outline.text
    depths = {
        at: number.depth
        for at in starts[bisect_left(starts, start) : bisect_left(starts, stop)]
        if (number := heading_number(text[at : at + _NAME_CHARS].lstrip("#*_ "), is_heading=True))
    }
    outermost = [at for at, own in depths.items() if own == min(depths.values())]
    edges = pairwise([*outermost, stop] if len(outermost) > 1 else ())
    return [_clause(outline, *edge) for edge in edges]


def _clause(outline: Outline, start: int, stop: int) -> Part:
    title = outline.path(start)[-1]
    has_words = any(map(str.isalpha, title))
    return title if has_words else excerpt(outline.text[start:stop], _NAME_CHARS), start, stop


def _with_sequels(outline: Outline, part: Part) -> list[Part]:
    """A clause without a caption is no heading, and so "3." may lie under "2. Delivery"."""
    title, start, stop = part
    starts, sequels = outline.section_starts, [stop]
    if number := _FIGURE.match(title):
        for at in starts[bisect_right(starts, start) : bisect_left(starts, stop)]:
            own = _FIGURE.match(outline.text, at)
            if own and int(own[1]) == int(number[1]) + len(sequels):
                sequels.insert(-1, at)
    return [(title, start, sequels[0]), *(_clause(outline, *edge) for edge in pairwise(sequels))]


def _divided(outline: Outline, part: Part) -> Iterator[Part]:
    title, start, stop = part
    inner = _numbered(outline, start + 1, stop) if stop - start > _LONGEST_CLAUSE else []
    if not inner:
        yield part
        return
    yield title, start, inner[0][1]
    for own in inner:
        yield from _divided(outline, own)


def _body(document: Document, outline: Outline, start: int, stop: int) -> Passage | None:
    """The text between two offsets without the headings that open it, if any is left."""
    first = bisect_left(document.blocks, start, key=lambda block: block.start)
    for block in document.blocks[first:]:
        if block.kind != "heading" or document.text[start : block.start].strip():
            break
        start = block.stop
    text = document.text[start:stop]
    start += len(text) - len(text.lstrip())
    return passage_at(outline, start, start + len(text.strip())) if text.strip() else None


def clauses_of(document: Document, most: int) -> list[tuple[str, Passage]]:
    """Its sections or numbered clauses, each with its title; without any, its topics."""
    outline, size = Outline(document), len(document.text)
    headings = _main_headings(document)
    edges = pairwise([*(block.start for block in headings), size])
    coarse = [(block.title, *edge) for block, edge in zip(headings, edges, strict=True)]
    coarse = [own for part in coarse for own in _with_sequels(outline, part)]
    coarse = coarse or _numbered(outline, 0, size)
    if not coarse:
        fitted = fit_set([document], Settings(random_state=0))
        titles = Names([document], fitted.labels[0]).segment_titles(0)
        segments = zip(titles, fitted.segmentations[0], strict=True)
        coarse = [(title, segment.start_char, segment.stop_char) for title, segment in segments]
    fine = [own for part in coarse for own in _divided(outline, part)]
    # Clauses may come before the first heading, as they do where only annexes have one.
    fine = _numbered(outline, 0, coarse[0][1]) + fine
    parts = fine if len(fine) <= most else coarse
    bodies = ((title, _body(document, outline, start, stop)) for title, start, stop in parts)
    return [(title, body) for title, body in bodies if body]


def _unnumbered(clause: Passage) -> Passage:
    marker = MARKER.match(clause.text)
    text = clause.text[marker.end() if marker else 0 :].lstrip() or clause.text
    return replace(clause, start_char=clause.stop_char - len(text), text=text)


def changes_from(reference: Passage, clause: Passage, language: str) -> tuple[Change, ...]:
    """How a clause's wording departs from the reference's. Its own number is no part of that."""
    return word_changes(_unnumbered(reference), _unnumbered(clause), language)


def _is_one_section(outline: Outline, start: int, stop: int) -> bool:
    """Whether every heading and number between two offsets lies under the first, as 3.1 does 3."""
    starts, path = outline.section_starts, outline.path(start)
    inner = starts[bisect_right(starts, start) : bisect_left(starts, stop)]
    number = f"{path[-1].split()[0].rstrip('.')}." if path and path[-1].strip() else "\0"
    return all(
        (path and own[: len(path)] == path != own) or (own and own[-1].startswith(number))
        for own in map(outline.path, inner)
    )


def counterpart(analysed: AnalysedSet, rank: int, quote: Passage, terms: set[int]) -> Passage:
    """Of a quote and the sections around it, the one whose terms are most like a clause's."""
    document, outline = analysed.documents[rank], analysed.outlines[rank]
    own, first_unit = analysed.sentences, int(analysed.document_starts[rank])

    def likeness(span: tuple[int, int]) -> float:
        first, last = first_unit + np.searchsorted(document.spans[:, 0], span)
        held = set(own.terms[own.term_starts[first] : own.term_starts[last]].tolist())
        return len(held & terms) / (len(held) + len(terms) + 1)

    edges = [0, *outline.section_starts, len(document.text)]
    starts = edges[: bisect_right(edges, quote.start_char)][-_ENDS_BEFORE:]
    stops = edges[bisect_left(edges, quote.stop_char) :][:_ENDS_AFTER]
    whole = [(a, b) for a in starts for b in stops if _is_one_section(outline, a, b)]
    bodies = [_body(document, outline, start, stop) for start, stop in whole]
    return max([*filter(None, bodies), quote], key=lambda p: likeness((p.start_char, p.stop_char)))
