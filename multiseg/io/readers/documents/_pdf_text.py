"""Turn a PDF's paragraphs of lines into text: words made whole, code indented, cells in place."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from string import punctuation

from multiseg.io.readers.documents._parts import Part, row_text
from multiseg.io.readers.documents._pdf_lines import HYPHEN, Line
from multiseg.io.readers.documents._pdf_paragraphs import BULLET, LEADER, NUMBER, Body

_HYPHENS = (HYPHEN, "-", "\u2010", "\xad")
_MARKS = punctuation + "“”‘’«»—" + "".join(_HYPHENS)
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff\uff00-\uff65]{2}")
_MOST_COLUMNS = 100


class Spelling:
    """Tells a hyphen that only broke a word from one that belongs, by the document's own words."""

    def __init__(self, paragraphs: Sequence[list[Line]]) -> None:
        breaks = [
            self._halves(a.text, b.text)
            for lines in paragraphs
            for a, b in pairwise(lines)
            if a.text.endswith(_HYPHENS)
        ]
        written: Counter[str] = Counter()
        for start in range(0, len(paragraphs) if breaks else 0, 1000):
            lines = (line.text for lines in paragraphs[start : start + 1000] for line in lines)
            written.update(" ".join(lines).split())
        self._counts: Counter[str] = Counter()
        for word, count in written.items():
            self._counts[word.strip(_MARKS).lower()] += count
        self._counts.subtract(half for halves in breaks for half in halves)
        votes = [self._evidence(*halves) for halves in breaks]
        # Many programs never break a word, so that every hyphen at a line's end belongs.
        self._breaks_words = sum(vote < 0 for vote in votes) >= sum(vote > 0 for vote in votes) / 3

    @staticmethod
    def _halves(line: str, following: str) -> tuple[str, str]:
        first, second = line.rpartition(" ")[2], following.partition(" ")[0]
        return first.strip(_MARKS).lower(), second.strip(_MARKS).lower()

    def _evidence(self, first: str, second: str) -> int:
        return self._counts[f"{first}-{second}"] - self._counts[first + second]

    def keeps_hyphen(self, line: str, following: str) -> bool:
        first, second = self._halves(line, following)
        if evidence := self._evidence(first, second):
            return evidence > 0
        is_one_word = following[0].islower() or (line[-3:-1] + following[:2]).isupper()
        if not (is_one_word and line[-2:-1].isalpha() and self._breaks_words) or "-" in first:
            return True
        return all(len(half) > 2 and self._counts[half] > 0 for half in (first, second))


def _prose(lines: list[Line], spelling: Spelling) -> tuple[str, list[tuple[int, int]]]:
    pieces, pages, length = [], [(0, lines[0].page)], 0
    for line, following in pairwise(lines):
        text = line.text
        if text.endswith(_HYPHENS) and text[-2:-1].strip():
            keeps = text[-1] != "\xad" and spelling.keeps_hyphen(text, following.text)
            text = text[:-1] + "-" * keeps
        elif text.isascii() or not (
            _UNSPACED.match(text[-1] + following.text[0])
            or (text[-1] in "—–" and text[-2:-1] != " ")
        ):
            text += " "
        pieces.append(text)
        length += len(text)
        if following.page != line.page:
            pages.append((length, following.page))
    return "".join([*pieces, lines[-1].text]), pages


def _code(lines: list[Line], body: Body) -> Part:
    left = min(line.left - line.margin for line in lines)
    text, pages = [], [(0, lines[0].page)]
    length = 0
    for last, line in pairwise([lines[0], *lines]):
        size = line.style.size
        indent = min(int((line.left - line.margin - left) / (0.57 * size) + 0.4), 80)
        is_apart = line.page == last.page and line.y - last.y > 1.6 * body.leading * size
        if line.page != last.page:
            pages.append((length, line.page))
        text.append("\n" * is_apart + " " * indent + line.text)
        length += len(text[-1]) + 1
    return Part("code", "\n".join(text), 0, pages)


def _table(rows: list[Line]) -> Iterator[Part]:
    """The fullest rows show where the columns are, and each cell goes in the one it lies in."""
    n_columns = max(len(row.cells or ()) for row in rows)
    fullest = (row.cells or [] for row in rows if len(row.cells or ()) == n_columns)
    columns = list(zip(*fullest, strict=True))[:_MOST_COLUMNS]
    borders = [
        (max(cell.right for cell in a) + min(cell.left for cell in b)) / 2
        for a, b in pairwise(columns)
    ]
    for row in rows:
        cells = [""] * len(columns)
        at = -1
        for cell in row.cells or ():
            place = bisect_right(borders, (cell.left + cell.right) / 2)
            at = min(max(place, at + 1), len(cells) - 1)
            cells[at] += " " + cell.text
        is_header = row is rows[0] and row.style.is_bold
        yield Part("row", row_text(cells), int(is_header), [(0, row.page)])


def parts_of(
    paragraphs: Sequence[list[Line]], levels: dict[int, int], body: Body
) -> Iterator[Part]:
    spelling = Spelling(paragraphs)

    def is_row(index: int) -> bool:
        line = paragraphs[index][0]
        return bool(line.cells) and index not in levels and not body.is_code(line)

    for are_rows, indices in groupby(range(len(paragraphs)), is_row):
        if are_rows:
            yield from _table([paragraphs[index][0] for index in indices])
            continue
        for index in indices:
            lines = paragraphs[index]
            if index not in levels and all(map(body.is_code, lines)):
                yield _code(lines, body)
                continue
            if bullet := index not in levels and BULLET.match(lines[0].text):
                lines[0].text = f"- {lines[0].text[bullet.end() :]}".strip()
            lines[-1].text = LEADER.sub(" … ", lines[-1].text).strip()
            text, pages = _prose(lines, spelling)
            if index in levels:
                yield Part("heading", text, levels[index], pages)
            elif bullet or NUMBER.match(text):
                yield Part("item", text, 1, pages)
            else:
                yield Part("paragraph", text, 0, pages)
