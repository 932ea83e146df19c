"""Find the author's own heading for a run of units."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator

from multiseg.text import Block, Document, depth, without_number


def _reaches(headings: list[Block], stop: int) -> list[int]:
    """How many characters each heading stands over, up to `stop`."""
    ends = [stop] * len(headings)
    unclosed: list[int] = []
    for index, heading in enumerate(headings):
        while unclosed and depth(headings[unclosed[-1]].level) >= depth(heading.level):
            ends[unclosed.pop()] = heading.start
        unclosed.append(index)
    return [end - heading.start for heading, end in zip(headings, ends, strict=True)]


def own_headings(document: Document, firsts: list[int]) -> Iterator[str]:
    """The heading of each segment, given their first units, or "" where it holds none.

    Of those that open it, the innermost that stands over all of it is taken, or else the first.
    A later one is taken only if it stands over most of the segment.
    """
    headings = [block for block in document.blocks if block.kind == "heading" and block.title]
    offsets = [heading.start for heading in headings]
    starts = [0, *document.spans[firsts[1:], 0].tolist()]
    for first, start, stop in zip(firsts, starts, [*starts[1:], len(document.text)], strict=False):
        inside = headings[bisect_left(offsets, start) : bisect_left(offsets, stop)]
        opening, gap_start = [], start
        for heading in inside:
            if (
                heading.start > document.spans[first, 0]
                and document.text[gap_start : heading.start].strip()
            ):
                break
            opening.append(heading)
            gap_start = heading.stop
        reach = dict(zip(inside, _reaches(inside, stop), strict=True))
        over_all = [heading for heading in opening if heading.start + reach[heading] == stop]
        over_most = [heading for heading in inside if 2 * reach[heading] > stop - start]
        choices = over_all[-1:] or opening[:1] or over_most[:1]
        yield " ".join(choices[0].title.split()) if choices else ""


def common_heading(headings: list[str]) -> str:
    """A topic's heading, from those of its segments, or "" if they agree on none.

    It is the most frequent, if two segments have it or half of them have some heading. Its number
    is dropped, since each source numbers its own way.
    """
    if len(headings) == 1:
        return headings[0]
    plain = [without_number(heading).rstrip(":. ") for heading in headings if heading]
    counts = Counter(heading.casefold() for heading in plain)
    best = max(plain, key=lambda h: (counts[h.casefold()], not h.isupper()), default="")
    return best if counts[best.casefold()] > 1 or 2 * len(plain) >= len(headings) else ""
