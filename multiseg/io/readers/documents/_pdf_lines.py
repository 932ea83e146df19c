"""Take a PDF's lines of text out of PDFium, each with its place and its type.

A call into PDFium costs as much as a line of Python, so lines are sampled and never walked.
"""

import ctypes
import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

# PDFium puts this for a hyphen at the end of a line, and then runs on with the next line.
HYPHEN = "\ufffe"
# A gap this wide, in ems, parts columns or the cells of a table.
WIDE_GAP = 0.95

_LINE = re.compile(r"[^\s\ufffe](?:[^\r\n\ufffe]*[^\s\ufffe])?\ufffe?")
_BLANKS = re.compile(r"\s+")
_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]+")
_ARABIC_WORD = re.compile("[\u0621-\u065f\u066e-\u06d3\ufb50-\ufdff\ufe70-\ufefc]{2,}")
_BOLD = re.compile(rb"bold|black|heavy|demi|medi|(?:cm|sf|ec)s?s?bx|cmb\d", re.IGNORECASE)
_FIXED = re.compile(rb"mono(?!type)|monl|courier|consol|menlo|(?:cm|sf|ec)(?:sl|i)?tt", re.I)


class Style(NamedTuple):
    size: float
    is_bold: bool
    is_fixed: bool
    # The direction of writing in quarter turns, or -1 for a slant such as a watermark's.
    turns: int


@dataclass(slots=True)
class Line:
    """Text on one baseline with no wide gap. `y` grows down the page, and `left` is its start."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    page: int
    # The edges of its column, and its cells: none if it has a wide gap but is in no table.
    margin: float = 0.0
    edge: float = 0.0
    cells: "list[Line] | None" = None
    outline_level: int = 0
    opens_heading: bool = False


@dataclass(slots=True)
class Page:
    top: float = 0.0
    bottom: float = 0.0
    lines: list[Line] = field(default_factory=list)
    # Text in another direction than the page's.
    stamps: list[Line] = field(default_factory=list)
    # Where there is little text: the share of the page that its largest picture covers.
    pictured: float = 0.0


@lru_cache(maxsize=1024)
def _style(font: bytes, size: float, a: float, b: float, c: float, d: float) -> Style:
    angle = math.atan2(b, a) / (math.pi / 2)
    size = abs(size * (a * d - b * c)) / (math.hypot(a, b) or 1)
    is_straight = math.isfinite(angle) and abs(angle - round(angle)) < 0.1
    return Style(
        round(size, 1) if 0.1 < size < 1e4 else 10.0,
        _BOLD.search(font) is not None,
        _FIXED.search(font) is not None,
        round(angle) % 4 if is_straight else -1,
    )


class _Reader:
    def __init__(self, text_page: Any, number: int) -> None:
        self._page, self._number = text_page, number
        self._numbers = [ctypes.c_double() for _ in range(4)]
        self._matrix, self._font = pdfium.FS_MATRIX(), ctypes.create_string_buffer(128)
        n_chars = max(pdfium.FPDFText_CountChars(text_page), 0)
        units = (ctypes.c_ushort * (2 * n_chars + 1))()
        n_units = max(pdfium.FPDFText_GetText(text_page, 0, n_chars, units) - 1, 0)
        self.text = bytes(units)[: 2 * n_units].decode("utf-16-le", "replace")
        # The text leaves out some of the page's characters, and takes two units for others.
        self._is_aligned = len(self.text) == n_chars
        wide = () if len(self.text) == n_units else re.finditer("[^\0-\uffff]", self.text)
        self._wide = [found.start() for found in wide]
        self._last: Style | None = None
        self.turns = 0
        n_leftward = 0 if self.text.isascii() else sum(map(len, _RIGHT_TO_LEFT.findall(self.text)))
        self._mirror = -1 if 3 * n_leftward > len(self.text) else 1

    def _index(self, offset: int) -> int:
        if self._is_aligned:
            return offset
        unit = offset + bisect_left(self._wide, offset)
        return pdfium.FPDFText_GetCharIndexFromTextIndex(self._page, unit)

    def style_at(self, offset: int) -> Style:
        page, index, m = self._page, self._index(offset), self._matrix
        pdfium.FPDFText_GetMatrix(page, index, m)
        pdfium.FPDFText_GetFontInfo(page, index, self._font, 128, None)
        return _style(
            self._font.value, pdfium.FPDFText_GetFontSize(page, index), m.a, m.b, m.c, m.d
        )

    def upright(self, x: float, y: float) -> tuple[float, float]:
        """A point as a reader sees it who has turned the page, mirrored for Arabic or Hebrew."""
        if self.turns:
            x, y = ((y, -x), (-x, -y), (-y, x))[self.turns - 1]
        return x * self._mirror, -y

    def _origin(self, offset: int) -> tuple[float, float]:
        x, y = self._numbers[:2]
        pdfium.FPDFText_GetCharOrigin(self._page, self._index(offset), x, y)
        return self.upright(x.value, y.value)

    def _extents(self, start: int, stop: int) -> list[tuple[float, float]]:
        """Where each run of a line starts and ends, in the direction of reading."""
        left, top, right, bottom = self._numbers
        first, extents = self._index(start), []
        is_plain = self.turns == 0 and self._mirror == 1
        for n in range(
            pdfium.FPDFText_CountRects(self._page, first, self._index(stop - 1) + 1 - first)
        ):
            pdfium.FPDFText_GetRect(self._page, n, left, top, right, bottom)
            a, b = left.value, right.value
            if not is_plain:
                a, b = sorted((self.upright(a, top.value)[0], self.upright(b, bottom.value)[0]))
            extents.append((a, b))
        return sorted(extents)

    def _line(self, start: int, stop: int, left: float, right: float, is_mixed: bool) -> Line:
        text, middle = self.text, (start + stop - 1) // 2
        while text[middle].isspace():
            middle -= 1
        style = self.style_at(middle)
        if is_mixed and (style != self._last or style.is_bold or style.is_fixed):
            samples = [(style, middle), *((self.style_at(at), at) for at in (start, stop - 1))]
            style, middle = sorted(samples)[1]
            is_bold, is_fixed = (all(sample[n] for sample, _ in samples) for n in (1, 2))
            style = Style(style.size, is_bold, is_fixed, style.turns)
        self._last = style
        return Line(text[start:stop], left, right, self._origin(middle)[1], style, self._number)

    def _cut_at_gaps(self, line: Line, start: int, runs: list[tuple[float, float]]) -> list[Line]:
        gaps, reach = [], runs[0][1]
        for left, right in runs:
            if left - reach > WIDE_GAP * line.style.size:
                gaps.append((reach, left))
            reach = max(reach, right)
        if not gaps:
            return [line]
        stop = start + len(line.text)
        blanks = [found.span() for found in _BLANKS.finditer(self.text, start, stop)]
        cuts, lowest = [(start, start, 0.0, line.left)], 0
        for right, left in gaps:
            middle = (left + right) / 2
            at = bisect_left(blanks, middle, lowest, key=lambda blank: self._origin(blank[1])[0])
            if at < len(blanks):
                cuts.append((*blanks[at], right, left))
                lowest = at + 1
        cuts.append((stop, stop, line.right, 0.0))
        return [self._line(a[1], b[0], a[3], b[2], True) for a, b in pairwise(cuts)]

    def _in_logical_order(self, word: re.Match[str]) -> str:
        """PDFium gives some Arabic words from left to right, as their letters' places show."""
        left, right, bottom, top = self._numbers
        places = []
        for offset in (word.start(), word.end() - 1):
            pdfium.FPDFText_GetCharBox(self._page, self._index(offset), left, right, bottom, top)
            middle = (left.value + right.value) / 2, (bottom.value + top.value) / 2
            places.append(self.upright(*middle)[0] * self._mirror)
        return word[0][::-1] if places[0] < places[1] else word[0]

    def lines(self) -> Iterator[Line]:
        if not self.text.isascii():
            self.text = _ARABIC_WORD.sub(self._in_logical_order, self.text)
        for found in _LINE.finditer(self.text):
            start, stop = found.span()
            runs = self._extents(start, stop) or [(self._origin(start)[0],) * 2]
            if len(runs) == 1:
                yield self._line(start, stop, *runs[0], False)
            else:
                line = self._line(start, stop, runs[0][0], max(run[1] for run in runs), True)
                yield from self._cut_at_gaps(line, start, runs)


def _append(lines: list[Line], line: Line) -> None:
    """PDFium starts a new line at many raised or lowered characters, which are put back here."""
    if lines:
        last = lines[-1]
        size = max(last.style.size, line.style.size)
        gap = line.left - last.right
        if abs(line.y - last.y) < 0.6 * size and -size < gap < WIDE_GAP * size:
            if (line.style.size, len(line.text)) > (last.style.size, len(last.text)):
                last.style, last.y = line.style, line.y
            last.text += (" " if gap > 0.17 * size else "") + line.text
            last.right = max(last.right, line.right)
            return
    lines.append(line)


def _area(left: float, bottom: float, right: float, top: float) -> float:
    return abs((right - left) * (top - bottom))


def read_page(source: Any, number: int) -> Page:
    """The lines of one of pypdfium2's pages, in the order in which they are drawn."""
    text_page = source.get_textpage()
    reader = _Reader(text_page.raw, number)
    text = reader.text
    samples = (_LINE.search(text, len(text) * n // 6) for n in range(1, 6))
    turns = sorted(max(reader.style_at(found.start()).turns, 0) for found in samples if found)
    reader.turns = turns[len(turns) // 2] if turns else 0
    box = source.get_bbox()
    top, bottom = sorted((reader.upright(*box[:2])[1], reader.upright(*box[2:])[1]))
    page = Page(top, bottom)
    for line in reader.lines():
        if not math.isfinite(line.left + line.right + line.y):
            line.left = line.right = line.y = 0.0
        if line.style.turns == reader.turns:
            _append(page.lines, line)
        else:
            page.stamps.append(line)
    text_page.close()
    if len(text) < 200:
        pictures = source.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE], max_depth=3)
        largest = max((_area(*picture.get_bounds()) for picture in pictures), default=0)
        page.pictured = largest / (_area(*box) or 1)
    return page
