"""Tell the line ends that a writer meant from those that wrapping made."""

import re
from collections.abc import Iterator
from itertools import pairwise

from multiseg.text._units import Span, trimmed
from multiseg.text.outline import BULLET, LIST_FIGURE

# Hard-wrapped text has its longest lines in this range.
_WRAP_WIDTHS = range(30, 133)

BLANK_LINES = re.compile(r"\n(?:[^\S\n]*+\n)++")
_MARKER = re.compile(rf"#{{1,6}}\s|{BULLET.pattern}|{LIST_FIGURE}\s|\||```")


def paragraphs_in(text: str, start: int, stop: int) -> Iterator[Span]:
    """The stretches between blank lines."""
    for gap in BLANK_LINES.finditer(text, start, stop):
        yield from trimmed(text, start, gap.start())
        start = gap.end()
    yield from trimmed(text, start, stop)


def unwrapped(text: str, start: int, stop: int) -> list[Span]:
    """Cut a trimmed paragraph at the line ends that its writer meant."""
    if text.find("\n", start, stop) < 0:
        return [(start, stop)]
    lines = text[start:stop].split("\n")
    bare = list(map(str.rstrip, lines))
    width = max(map(len, bare))
    full = 0.8 * width if width in _WRAP_WIDTHS else float("inf")
    cuts, position = [start], start
    for line, core, following in zip(lines, bare, map(str.lstrip, bare[1:]), strict=False):
        position += len(line) + 1
        runs_on = (
            len(core) >= full
            or following[:1].islower()
            or core.endswith(",")
            or len(core) + len(following[: _WRAP_WIDTHS.stop].partition(" ")[0]) >= full
        )
        if not runs_on or not following or line.startswith("#") or _MARKER.match(following):
            cuts.append(position)
    return [span for first, last in pairwise([*cuts, stop]) for span in trimmed(text, first, last)]
