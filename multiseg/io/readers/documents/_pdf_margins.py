"""Leave out what is printed around the text of every page: running heads and page numbers."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from multiseg.io.readers.documents._pdf_lines import Line, Page

# Shares of the page's height. Any repeated line may go in the first, and only a label in the other.
_MARGIN, _WIDEST_MARGIN = 0.085, 0.22
_MOST_ROWS = 3
_DIGITS = re.compile(r"\d{1,5}")
_PAGE_NUMBER = re.compile(
    r"(?:[^\W\d]{1,8}\.? )?[-–—\[( ]*+(?:\d{1,5}|[ivxl]{1,7})[-–—\]) ]*+(?:(?:/|\w{1,3}) ?\d{1,5})?"
)

Row = list[Line]


def _is_label(text: str, is_outermost: bool) -> bool:
    is_sentence = text.endswith(".") and (len(text) > 60 or _DIGITS.search(text) is not None)
    return (is_outermost and not is_sentence) or _PAGE_NUMBER.fullmatch(text) is not None


def _outer_rows(page: Page, side: int, size: float, pitch: float) -> Iterator[Row]:
    """The rows at a page's top (side 1) or bottom (-1) that stand apart from its body."""
    border, height = page.top if side == 1 else page.bottom, page.bottom - page.top
    rows: list[Row] = []
    for line in sorted(page.lines, key=lambda line: side * line.y):
        if rows and abs(line.y - rows[-1][0].y) < 0.4 * size:
            rows[-1].append(line)
        elif len(rows) > _MOST_ROWS:
            break
        else:
            rows.append([line])
    given = 0
    for index, row in enumerate(rows[:_MOST_ROWS]):
        depth = side * (row[0].y - border) / (height or 1)
        is_small = row[0].style.size < 0.95 * size
        is_label = is_small or _is_label(" ".join(line.text for line in row), index == 0)
        if depth > (_WIDEST_MARGIN if is_label else _MARGIN):
            return
        if row[0].style.size > 1.1 * size and depth > 0.6 * _MARGIN:
            return
        gap = abs(rows[index + 1][0].y - row[0].y) if index + 1 < len(rows) else height
        if gap > 1.35 * pitch or is_small:
            yield from rows[given : index + 1]
            given = index + 1


def _signs(row: Row) -> set[str | int]:
    """What a running head shares with others: its words, or its distance from the page's index."""
    text = " ".join(line.text for line in row)
    words = text.split()
    numbers = (word for word in (words[0], words[-1]) if _DIGITS.fullmatch(word))
    wording = "#" if _PAGE_NUMBER.fullmatch(text) else _DIGITS.sub("#", text)
    return {wording, *(int(number) - row[0].page for number in numbers)}


def drop_running_heads(pages: Sequence[Page], size: float, pitch: float) -> None:
    """Remove them from `pages`, whose body has type of this size and lines this far apart."""
    slots: dict[tuple[int, int], list[Row]] = defaultdict(list)
    n_pages_with_text: Counter[tuple[int, int]] = Counter()
    for page in pages:
        for side, border in ((1, page.top), (-1, page.bottom)):
            n_pages_with_text.update({(side, round(line.y - border)) for line in page.lines})
            for row in _outer_rows(page, side, size, pitch):
                slots[side, round(row[0].y - border)].append(row)
    dropped: set[int] = set()
    for slot, rows in slots.items():
        signs = [_signs(row) for row in rows]
        counts = Counter(sign for own in signs for sign in own)
        n_repeats = sum(any(counts[sign] > 1 for sign in own) for own in signs)
        is_running = 2 * n_repeats > n_pages_with_text[slot] and n_repeats >= min(len(pages) / 2, 3)
        is_tall = [row[0].style.size > 1.1 * size for row in rows]
        # Large type at the top of each page is a title, unless its words never change.
        is_running &= not all(is_tall) or len({row[0].text for row in rows}) == 1
        for row, own in zip(rows, signs, strict=True):
            is_number = "#" in own and row[0].style.size <= 1.1 * size
            is_number &= str(row[0].page + 1) in row[0].text.replace("/", " ").split()
            if is_running or (is_number and (slot[0] < 0 or row[0].text.isdecimal())):
                dropped.update(map(id, row))
    # Pages that all say the same, and show nothing else, have that for their body.
    if not any(p.pictured or any(id(line) not in dropped for line in p.lines) for p in pages):
        return
    stamps = Counter(text for page in pages for text in {line.text for line in page.stamps})
    for page in pages:
        page.lines = [line for line in page.lines if id(line) not in dropped]
        page.stamps = [s for s in page.stamps if stamps[s.text] <= max(len(pages) / 2, 1)]
