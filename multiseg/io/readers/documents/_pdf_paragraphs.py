"""Join a PDF's lines into paragraphs, across columns and pages."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import Self

from multiseg.io.readers.documents._pdf_lines import HYPHEN, Line, Page, Style

BULLET = re.compile(r"[•◦▪▫■□●○‣⁃∙·*–\-\ue000-\uf8ff]\s++|[•◦▪●]")
NUMBER = re.compile(
    r"(?:\d{1,3}[.)]|\(?[a-z]\)|\(\d{1,2}\)|\([ivx]{2,4}\)|\d{1,2}(?:\.\d{1,2})++\.?)\s"
)
LEADER = re.compile(r"(?: ?\.){6,}+ ?")
_ENDS = tuple('.?!:…。？！؟।"”’»)]')
_NOTE_MARK = re.compile(r"[\d*†‡§¹²³]")


@dataclass(frozen=True)
class Body:
    """How a document sets its running text."""

    style: Style
    leading: float  # the distance between baselines, in ems
    width: float

    @classmethod
    def of(cls, pages: Sequence[Page]) -> Self:
        lines = [line for page in pages for line in page.lines]
        sizes: Counter[Style] = Counter()
        for line in lines:
            # A manual may hold more code than prose.
            sizes[line.style] += len(line.text) * (1 if line.style.is_fixed else 8)
        style = max(sizes, key=sizes.__getitem__, default=Style(10, False, False, 0))
        own = [line for line in lines if line.style == style]
        widths = sorted(line.right - line.left for line in own) or [0.0]
        width = widths[-1 - len(widths) // 8]
        steps = [
            step
            for a, b in pairwise(own)
            if 0.8 < (step := (b.y - a.y) / style.size) < 3
            and a.right - a.left > 0.8 * width
            and not a.text.endswith(_ENDS)
        ]
        return cls(style, median(steps) if steps else 1.25, width)

    def is_code(self, line: Line) -> bool:
        return line.style.is_fixed and not self.style.is_fixed


def _was_wrapped(last: Line, line: Line) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    word = line.text.partition(" ")[0]
    n_chars = len(word) + 2 if word.isascii() or " " in line.text else 2
    room = (line.right - line.left) * n_chars / len(line.text)
    return last.right + room + 0.5 * last.style.size > last.edge


def _continues(paragraph: list[Line], line: Line, body: Body) -> bool:
    last = paragraph[-1]
    size, step = last.style.size, line.y - last.y
    is_below = line.page == last.page and step > 0
    is_near = step < 1.17 * body.leading * size + 0.5
    if line.outline_level or last.outline_level:
        return line.outline_level > 0 and not line.opens_heading
    if body.is_code(paragraph[0]) and body.is_code(line):
        return not is_below or step < 3.2 * body.leading * size
    if line.cells or last.cells or (is_below and not is_near) or LEADER.search(last.text):
        return False
    if last.text.endswith(HYPHEN):
        return True
    is_open, is_full = not last.text.endswith(_ENDS), _was_wrapped(last, line)
    if body.is_code(line) or body.is_code(last):
        return is_full and is_below and is_open
    if abs(line.style.size - size) > 0.06 * size:
        return False
    if size > 1.1 * body.style.size:
        return is_below and not NUMBER.match(line.text)
    if BULLET.match(line.text) and not (is_full and is_open and line.text[0] in "–-*"):
        return False
    is_list = bool(NUMBER.match(paragraph[0].text) or BULLET.match(paragraph[0].text))
    if NUMBER.match(line.text) and (
        not (is_full and is_open)
        or (
            is_list
            and line.left - line.margin < paragraph[0].left - paragraph[0].margin + 0.5 * size
        )
    ):
        return False
    if line.style.is_bold != last.style.is_bold and not (is_full and is_open):
        return False
    length = (last.right - last.margin) / max(last.edge - last.margin, 1)
    if is_open and (length > 0.8 or (length > 0.4 and line.text[0].islower())):
        return True
    indent = (line.left - line.margin) - (last.left - last.margin)
    if indent > 0.7 * size:
        return is_full and is_list and len(paragraph) == 1
    return is_full and (indent > -0.7 * size or len(paragraph) == 1)


def _first_note(lines: Sequence[Line], body: Body) -> int:
    """Where the footnotes start among a page's lines: small type at the foot, after a mark."""
    first = len(lines)
    for index in range(len(lines) - 1, 0, -1):
        if lines[index].style.size > 0.94 * body.style.size:
            return first
        if _NOTE_MARK.match(lines[index].text) and not body.is_code(lines[index]):
            first = index
    return len(lines)


def _grouped(lines: Sequence[Line], body: Body) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _continues(groups[-1], line, body):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    start = 0
    for index, (last, line) in enumerate(pairwise(lines), 1):
        if line.y < last.y and line.margin > last.right:
            yield lines[start:index]
            start = index
    yield lines[start:]


def paragraphs(pages: Sequence[Page], body: Body) -> Iterator[list[Line]]:
    """Footnotes and stamps wait until the paragraph that they interrupt has ended."""
    paragraph: list[Line] = []
    waiting: list[list[Line]] = []
    for page in pages:
        for column in _columns(page.lines):
            first_note = _first_note(column, body)
            for line in column[:first_note]:
                if paragraph and not _continues(paragraph, line, body):
                    yield from (paragraph, *waiting)
                    paragraph, waiting = [], []
                paragraph.append(line)
            waiting += _grouped(column[first_note:], body)
        waiting += [page.stamps] if page.stamps else []
    yield from filter(None, (paragraph, *waiting))
