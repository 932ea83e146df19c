"""Set running heads, running feet and page numbers aside.

A line is one only if it repeats in the same place with nothing changed but the page's own number
or section, or if the file's tags say so. In doubt it stays in the body.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from multiseg.io.readers.documents._parts import numeral
from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._headings import title_keys
from multiseg.io.readers.documents.pdf._page import Line, Page, rows_of, text_of
from multiseg.io.readers.documents.pdf._tags import ARTIFACT
from multiseg.lang import PAGES

# Shares of the page's height. Any repeated line may go in the first, and only a label in the other.
_MARGIN, _WIDEST_MARGIN = 0.085, 0.22
_MOST_ROWS = 4
# In points. Lines that are this near on two pages are in the same place.
_SAME_PLACE = 2.5
_ROMAN = {numeral(value, style): value for value in range(1, 100) for style in "iI"}
_NUMBER = re.compile(
    r"(?<![\d.,/])(?:\d{1,5}+|\b(?:[ivxl]{1,7}+|[IVXL]{1,7}+)\b)(?![.,]?\d)"
    r"(?P<total>(?: ?[/|] ?| [^\W\d]{1,4} )\d{1,5}+(?![./-]?\d))?"
)
_LAST_WORD = re.compile(r"([^\W\d_]+)[.:| ]{0,3}\Z")
_SEPARATOR = re.compile(r" [-–—|/·•] |: |#")
_DIGITS = re.compile(r"\d+")
_FIGURE = re.compile(r"[-−+(]?[^\w\s#]?\d[\d.,]*+[)%]?")
_YEARS = range(1900, 2100)


@dataclass(eq=False)
class _Row:
    """The lines on one baseline near the top (side 1) or the bottom (side -1) of a page."""

    lines: list[Line]
    page: Page
    side: int
    depth: float  # from that edge, in points
    is_declared: bool
    number: re.Match[str] | None = None

    @cached_property
    def text(self) -> str:
        return "\t".join(line.text for line in self.lines)

    @property
    def is_outer(self) -> bool:
        return self.depth < _MARGIN * (self.page.bottom - self.page.top)

    @property
    def wording(self) -> str:
        """Its text with # for the page's number and the number of pages, as in a Word file."""
        if (found := self.number) is None:
            return self.text
        total = _DIGITS.sub("#", found["total"] or "")
        return f"{self.text[: found.start()]}#{total}{self.text[found.end() :]}"


def _overlap(a: Line, b: Line) -> bool:
    return a.left < b.right and b.left < a.right


def _is_in_table(row: list[Line], rest: list[list[Line]], side: int, body: Body) -> bool:
    """A table's header repeats on each page too, and its last rows may look alike."""
    if any(line.tag and line.tag.cell for line in row):
        return True
    if tables := {line.cell.table for line in row if line.cell}:
        # A running head may be boxed, but then the box ends with it.
        inner = (line.cell for own in rest[_MOST_ROWS : 3 * _MOST_ROWS] for line in own)
        return any(cell and cell.table in tables for cell in inner)
    if len(row) < 2 or not rest or abs(rest[0][0].y - row[0].y) > 2.5 * body.pitch:
        return False
    # Figures that are set flush right need not lie under their name, but they lie before the next.
    n_aligned = sum(
        len(other) == len(row)
        and (side == 1 or all(map(_overlap, row, other)))
        and all(
            a.right < d.left and c.right < b.left
            for (a, b), (c, d) in zip(pairwise(row), pairwise(other), strict=True)
        )
        for other in rest[: 3 * _MOST_ROWS]
    )
    return n_aligned >= min(2, len(rest))


def _outer_rows(page: Page, rows: list[list[Line]], side: int, body: Body) -> Iterator[_Row]:
    """Those of some rows, from the edge inwards, that stand apart from the page's body."""
    border, height = page.top if side == 1 else page.bottom, page.bottom - page.top
    waiting: list[_Row] = []
    for index, row in enumerate(rows[:_MOST_ROWS]):
        first, depth = row[0], side * (row[0].y - border)
        is_declared = page.is_tagged and all(line.tag is ARTIFACT for line in row)
        if depth > _WIDEST_MARGIN * height:
            return
        # Word tags a table's repeated header as it does a running head.
        if not (is_declared and side == -1) and _is_in_table(row, rows[index + 1 :], side, body):
            return
        text = text_of(row)
        is_sentence = text.endswith(".") and (len(text) > 60 or _DIGITS.search(text) is not None)
        is_short = len(text) < 16 and not is_sentence
        is_label = body.is_small(first) or (index == 0 and not is_sentence) or is_short
        deepest = 0.6 * _MARGIN if body.is_large(first) else _WIDEST_MARGIN if is_label else _MARGIN
        if depth > deepest * height and not is_declared:
            return
        waiting.append(_Row(row, page, side, depth, is_declared))
        gap = abs(rows[index + 1][0].y - first.y) if index + 1 < len(rows) else height
        if gap > 1.35 * body.pitch or body.is_small(first) or is_declared:
            yield from waiting
            waiting = []


def _without_table_headers(rows: list[_Row], pages: Sequence[Page], outer: set[Line]) -> list[_Row]:
    """A row of cells that also stands in the body heads a table, and so do those under it."""
    cells = {
        line.text for row in rows if row.side == 1 and len(row.lines) > 1 for line in row.lines
    }
    inner = {
        (line.text, round(line.left))
        for page in (pages if cells else ())
        for line in page.lines
        if line.text in cells and line not in outer
    }
    kept, page = [], None
    for row in rows:
        if (
            row.side == 1
            and len(row.lines) > 1
            and all((n.text, round(n.left)) in inner for n in row.lines)
        ):
            page = row.page
        if row.side == -1 or row.page is not page:
            kept.append(row)
    return kept


def _places(rows: list[_Row]) -> Iterator[list[_Row]]:
    place: list[_Row] = []
    for row in sorted(rows, key=lambda row: (row.side, row.depth)):
        if place and (row.side != place[0].side or row.depth - place[0].depth > _SAME_PLACE):
            yield place
            place = []
        place.append(row)
    if place:
        yield place


def _value(found: re.Match[str]) -> int:
    figures = found[0].removesuffix(found["total"] or "")
    return int(figures) if figures.isdecimal() else _ROMAN.get(figures, 0)


def _sureness(found: re.Match[str], row: _Row, n_in_step: int, body: Body) -> int:
    """How plainly a number is its page's: 3 if it is called so, 2 if it stands by itself, 1 among
    words, and 0 if it is not. `n_in_step` pages have one here that rises with it."""
    before = row.text[: found.start()].rpartition("\t")[2]
    after = row.text[found.end() :].partition("\t")[0]
    ahead = _value(found) - row.page.number - 1
    is_in_step = n_in_step > 1 or (ahead == 0 and bool(found["total"]))
    word = _LAST_WORD.search(before[-20:])
    is_named = word and word[1].casefold() in PAGES and not (after == "." and " " in before.strip())
    if is_named and (is_in_step or ahead == 0 or found["total"]):
        return 3
    is_modest = row.is_outer or body.is_small(row.lines[0]) or row.is_declared
    line = row.lines[0]
    if not row.is_declared:
        is_title = len(row.lines) == 1 and line.style.is_bold and not body.is_small(line)
        if is_title and (before + after).replace(" ", "").isalpha():
            return 0  # as "Question 2" is
        # A year rises by one too, and the last figure of the text may be the page's by chance.
        is_flush = not is_modest and abs(line.left - body.lefts[line.page % 2]) < 1
        if (ahead > 0 and _value(found) in _YEARS) or (is_flush and (ahead > 0 or n_in_step < 2)):
            return 0
    if any(map(str.isalnum, before + after)):
        # "Invoice 1041" keeps step too, but with no number that the page could have.
        return int(is_modest and is_in_step and ahead <= 0)
    if len(row.lines) == 1 or row.is_declared:
        return 2 * (is_in_step or ahead == 0)
    return 2 * (is_modest and is_in_step)


def _find_numbers(place: list[_Row], body: Body) -> None:
    numbers = {
        row: {
            found: value - row.page.number
            for found in _NUMBER.finditer(row.text)
            if (value := _value(found))
        }
        for row in place
    }
    steps = Counter(step for own in numbers.values() for step in set(own.values()))
    for row, own in numbers.items():
        ranks = {n: (_sureness(n, row, steps[step], body), steps[step]) for n, step in own.items()}
        best = max(reversed(ranks), key=ranks.__getitem__, default=None)
        row.number = best if best and ranks[best][0] else None
    # Numbers may start again, as in an annex.
    alone = [row for row in place if _NUMBER.fullmatch(row.text.strip(" -–—")) and numbers[row]]
    if 2 * sum(row.number is not None for row in alone) > len(alone):
        for row in alone:
            row.number = next(iter(numbers[row]))


def _titles(pages: Sequence[Page], outer: set[Line], body: Body) -> dict[str, int]:
    """The first page of each line that may be a section's title, by its letters."""
    found: dict[str, int] = {}
    for page in pages:
        lines = [
            line
            for line in page.lines
            if (body.is_large(line) or line.style.is_bold or line.text.isupper())
            and line not in outer
        ]
        for text in (
            *(line.text for line in lines),
            *(f"{a.text} {b.text}" for a, b in pairwise(lines)),
        ):
            for key in title_keys(text):
                found.setdefault(key, page.number)
    found.pop("", None)
    return found


def _pattern(row: _Row, titles: dict[str, int]) -> str:
    """What must repeat: its wording without the titles of sections that have begun."""

    def is_title(text: str) -> bool:
        keys = title_keys(text.strip(" #"))
        return any(titles.get(key, row.page.number + 1) <= row.page.number for key in keys)

    pieces = [
        ["§"]
        if is_title(piece)
        else ["§" if is_title(own) else own for own in _SEPARATOR.split(piece)]
        for piece in row.wording.split("\t")
    ]
    return "\t".join(sorted("#".join(piece) for piece in pieces))


def _running(
    place: list[_Row], patterns: list[str], n_used: int, n_pages: int, body: Body
) -> Iterator[_Row]:
    """`n_used` pages have any text in this place."""
    counts = Counter(patterns)
    # Where the figures of a line differ from page to page, those that agree do so by chance.
    forms = Counter(_FIGURE.sub("0", pattern) for pattern in patterns)
    unique = Counter(_FIGURE.sub("0", pattern) for pattern, n in counts.items() if n == 1)
    repeated = []
    for row, pattern in zip(place, patterns, strict=True):
        form = _FIGURE.sub("0", pattern)
        # In the body's type and within its reach, an amount is the text's even if it repeats.
        is_plain = not (
            row.is_outer or row.is_declared or row.number or body.is_small(row.lines[0])
        )
        if is_plain and row.side == -1 and _FIGURE.fullmatch(row.text.split()[-1]):
            continue
        if counts[pattern] > 1 and unique[form] <= row.is_outer * forms[form] / 4:
            repeated.append(row)
        elif row.is_declared or (row.number and _is_number_alone(row)):
            yield row
    if 2 * len(repeated) > n_used and len(repeated) >= min(n_pages / 2, 3):
        yield from repeated
    else:
        yield from (r for r in repeated if r.is_declared or (r.number and _is_number_alone(r)))


def _is_number_alone(row: _Row) -> bool:
    assert row.number
    rest = row.text[: row.number.start()] + " " + row.text[row.number.end() :]
    return all(word.casefold() in PAGES for word in re.findall(r"[^\W_]+", rest))


def _set_aside(row: _Row) -> None:
    wording = " ".join(row.wording.split())
    if row.number and not any(map(str.isalnum, wording)):
        row.page.set_aside("page number", text_of(row.lines))
        return
    row.page.set_aside("header" if row.side == 1 else "footer", wording, row.lines)
    if row.number:
        row.page.set_aside("page number", row.number[0])


def set_margins_aside(pages: Sequence[Page], body: Body) -> None:
    rows: list[_Row] = []
    n_used: Counter[tuple[int, int]] = Counter()
    for page in pages:
        levels = rows_of(page.lines)
        for side, border in ((1, page.top), (-1, page.bottom)):
            rows += _outer_rows(page, levels[::side], side, body)
            own = levels[::side][: 2 * _MOST_ROWS]
            n_used.update((side, round(side * (level[0].y - border))) for level in own)
    outer = {line for row in rows for line in row.lines}
    rows, titles = _without_table_headers(rows, pages, outer), _titles(pages, outer, body)
    by_page: dict[int, list[_Row]] = defaultdict(list)
    for place in _places(rows):
        _find_numbers(place, body)
        used = sum(n_used[key] for key in {(row.side, round(row.depth)) for row in place})
        for row in _running(place, [_pattern(r, titles) for r in place], used, len(pages), body):
            by_page[row.page.number].append(row)
    aside = {line for own in by_page.values() for row in own for line in row.lines}
    # Pages that all say the same, and show nothing else, have that for their body.
    if not any(page.pictured or not aside.issuperset(page.lines) for page in pages):
        return
    stamps = Counter(text for page in pages for text in {line.text for line in page.stamps})
    for page in pages:
        for row in sorted(by_page[page.number], key=lambda row: row.lines[0].y):
            _set_aside(row)
        page.lines = [line for line in page.lines if line not in aside]
        for line in page.stamps.copy():
            # A watermark is a header to a word processor too.
            if stamps[line.text] > max(len(pages) / 2, 1) or (
                page.is_tagged and line.tag is ARTIFACT
            ):
                page.set_aside("header", line.text)
                page.stamps.remove(line)
