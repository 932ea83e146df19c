"""How a document sets its running text, against which all else stands out."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple, Self

from multiseg.io.readers.documents.pdf._page import SENTENCE_ENDS, Line, Page, Style

# A line may be wrapped after these with no blank.
JOINERS = tuple("-\u2010\u2011\xad–—/")


class Blanks(NamedTuple):
    """What a blank that is drawn at the end of a line says.

    Word draws one at every wrap, and at the end of a paragraph. LibreOffice draws one only at a
    wrap, and only if it fits.
    """

    at_wraps: bool
    only_at_wraps: bool

    @classmethod
    def of(cls, wraps: Iterable[tuple[Line, Line]], last_lines: Iterable[Line]) -> "Blanks":
        drawn = [
            a.ends_in_blank
            for a, b in wraps
            if a.text[-1].isalpha() and b.text[0].islower() and " " in a.text
        ]
        if sum(drawn) < max(0.4 * len(drawn), 3):
            return cls(False, False)
        ends = [line.ends_in_blank for line in last_lines]
        return cls(sum(drawn) > 0.95 * len(drawn), sum(ends) < 0.1 * len(ends))


@dataclass(frozen=True)
class Body:
    style: Style
    leading: float  # the distance between baselines, in ems
    width: float
    # Where most of its lines start, on even and on odd pages.
    lefts: tuple[float, ...]
    blanks: Blanks

    @classmethod
    def of(cls, pages: Sequence[Page]) -> Self:
        lines = [line for page in pages for line in page.lines]
        sizes: Counter[Style] = Counter()
        for line in lines:
            # A manual may hold more code than prose, and a report more tables.
            sizes[line.style] += len(line.text) * (1 if line.style.is_fixed or line.cell else 8)
        style = max(sizes, key=sizes.__getitem__, default=Style(10, False, False, 0))
        own = [line for line in lines if line.style == style]
        own = [line for line in own if not line.cell] or own
        widths = sorted([line.right - line.left for line in own]) or [0.0]
        width = widths[-1 - len(widths) // 8]
        wraps = [
            (a, b, step)
            for a, b in pairwise(own)
            if 0.8 < (step := (b.y - a.y) / style.size) < 3
            and a.right - a.left > 0.8 * width
            and not a.text.endswith(SENTENCE_ENDS)
        ]
        ends = (
            line for line in own if line.text[-1] == "." and line.right - line.left < 0.7 * width
        )
        sides = [[round(line.left) for line in own if line.page % 2 == side] for side in (0, 1)]
        return cls(
            style,
            median(step for *_, step in wraps) if wraps else 1.25,
            width,
            tuple(Counter(lefts or [0]).most_common(1)[0][0] for lefts in sides),
            Blanks.of(((a, b) for a, b, _ in wraps), ends),
        )

    @property
    def pitch(self) -> float:
        return self.leading * self.style.size

    def is_code(self, line: Line) -> bool:
        return line.style.is_fixed and not self.style.is_fixed

    def is_large(self, line: Line) -> bool:
        return line.style.size > 1.1 * self.style.size

    def is_small(self, line: Line) -> bool:
        return line.style.size < 0.95 * self.style.size

    def is_near(self, last: Line, line: Line) -> bool:
        """Whether a line is no further under another than the lines of a paragraph are."""
        return line.y - last.y < 1.17 * self.leading * last.style.size + 0.5
