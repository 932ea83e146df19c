"""What is kept of a page once PDFium has let it go: lines of text, with their places and type.

Places are in points as a reader sees the page: `y` grows downwards, and `x` along the lines.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from multiseg.io.readers.documents._parts import Part
from multiseg.text import AsideKind

# A gap this wide, in ems, parts columns or the cells of a table.
WIDE_GAP = 0.95
# A gap this wide is a blank. The narrowest in justified text are about a fifth of an em.
WORD_GAP = 0.17
SENTENCE_ENDS = tuple('.?!:…。？！؟।"”’»)]')
# A dash or a star is a bullet only before a blank, and a symbol font may have any for one.
BULLETS = frozenset("•◦▪▫■●○‣⁃∙·➢➤►❖◆⬧⧫❍") | {chr(code) for code in range(0xF020, 0xF100)}
LEADER = re.compile(r"(?: ?\.){6,}+ ?")

Table = NDArray[Any]  # one of the record arrays of _walk.pyx
Box = tuple[float, float, float, float]


class Style(NamedTuple):
    size: float
    is_bold: bool
    is_fixed: bool
    # The direction of writing in quarter turns, or -1 for a slant such as a watermark's.
    turns: int


class Frame(NamedTuple):
    """Turns a page until its text is upright, and mirrors it for Arabic or Hebrew."""

    turns: int = 0
    is_mirrored: bool = False

    def point(self, x: Any, y: Any) -> tuple[Any, Any]:
        if self.turns > 0:
            x, y = ((y, -x), (-x, -y), (-y, x))[self.turns - 1]
        return -x if self.is_mirrored else x, -y

    def sides(self, corners: Any) -> tuple[Any, Any]:
        """The left and right of an array of boxes."""
        a, b = corners[self.turns % 2], corners[self.turns % 2 + 2]
        if (self.turns > 1) != self.is_mirrored:
            a, b = -a, -b
        return np.minimum(a, b), np.maximum(a, b)

    def box(self, corners: Box) -> Box:
        """The left, top, right and bottom of a box in PDF's coordinates."""
        (x0, y0), (x1, y1) = self.point(corners[0], corners[1]), self.point(corners[2], corners[3])
        return min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)


class Rule(NamedTuple):
    """A straight line across or down the page: where it lies, and where it starts and stops."""

    at: float
    start: float
    stop: float


class Cell(NamedTuple):
    """A place in a table that tags or rules mark out. `n_columns` is 0 if they do not say."""

    table: object
    row: int
    column: int
    n_columns: int
    is_header: bool = False


class Tag(NamedTuple):
    """What a tagged PDF says of some text. `block` is the same throughout one paragraph."""

    role: str
    block: int
    cell: Cell | None = None


@dataclass(slots=True, eq=False)
class Line:
    """Text on one baseline with no wide gap, or a table's row. `left` is its start."""

    text: str
    left: float
    right: float
    y: float
    style: Style
    page: int
    ends_in_blank: bool = False
    tag: Tag | None = None
    links: tuple[tuple[str, str], ...] = ()
    cell: Cell | None = None
    # The edges of its column or cell.
    margin: float = 0.0
    edge: float = 0.0
    # In a row, the lines of each cell. Empty if it has a wide gap but is in no table.
    cells: "Cells | None" = None
    has_label: bool = False
    outline_level: int = 0
    opens_heading: bool = False

    @property
    def role(self) -> str:
        return self.tag.role if self.tag else ""


Cells = list[list[Line]]


@dataclass(slots=True)
class Page:
    number: int
    top: float = 0.0
    bottom: float = 0.0
    left: float = 0.0
    lines: list[Line] = field(default_factory=list)
    # Text in another direction than the page's.
    stamps: list[Line] = field(default_factory=list)
    # The rules across it that are in no grid.
    rules: list[Rule] = field(default_factory=list)
    asides: list[Part] = field(default_factory=list)
    pictures: Sequence[str] = ()  # their identities
    # Whether its lines are in the order that its tags give.
    is_tagged: bool = False
    has_fields: bool = False
    # Where there is little text: the share of the page that its pictures cover.
    pictured: float = 0.0

    def set_aside(self, kind: AsideKind, text: str, lines: Sequence[Line] = ()) -> None:
        links = [link for line in lines for link in line.links] or ()
        self.asides.append(Part("paragraph", text, 0, ((0, self.number),), links=links, aside=kind))


def rows_of(lines: list[Line]) -> list[list[Line]]:
    """Lines grouped by their baselines, from the top of the page and from the start of each."""
    rows: list[list[Line]] = []
    for line in sorted(lines, key=attrgetter("y")):
        if rows and line.y - rows[-1][0].y < 0.4 * line.style.size:
            rows[-1].append(line)
        else:
            rows.append([line])
    return [row if len(row) == 1 else sorted(row, key=attrgetter("left")) for row in rows]


def span_of(lines: list[Line]) -> tuple[float, float]:
    return min([line.left for line in lines]), max([line.right for line in lines])


def text_of(lines: list[Line]) -> str:
    return " ".join([line.text for line in lines])


def first_word_width(line: Line) -> float:
    """About the room that it would have needed at the end of the line before."""
    word = line.text.partition(" ")[0]
    n_chars = len(word) + 2 if word.isascii() or " " in line.text else 2
    return (line.right - line.left) * n_chars / len(line.text)


def bullet_length(text: str) -> int:
    """The length of the bullet that opens a text, with the blank after it, or 0."""
    if text[0] in BULLETS or text[:2] in ("- ", "– ", "* "):
        return len(text) - len(text[1:].lstrip())
    return 0


def dashed(text: str) -> str:
    """A line with its bullet as every reader writes one."""
    length = bullet_length(text)
    return f"- {text[length:]}".strip() if length else text
