"""Find a table of contents that stands in the body, as in Markdown or plain text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from multiseg.compare.changes._shown import Shown, Span
from multiseg.text import heading_number

_SHORT_LINE = re.compile(r"\n[ \t]*+(\S[^\n]{0,200}+)(?=\n)")
_TARGET = re.compile(r"\]\([^()\n]*+\)")
_NOT_BLANK = re.compile(r"\S")
_NOT_LETTERS = re.compile(r"[\W\d_]++")
_NOT_WORDS = re.compile(r"[\W_]++")
# A sum has a sign, a unit or a colon beside it, and a page has only a leader.
_PAGE = re.compile(r"(?<![\s.…·_\u2063:=-])[\s.…·_\u2063-]++(\d{1,4})[\s\u2063]*+\Z")
# Fewer lines that name later headings may do so by chance.
_LEAST_ENTRIES = 3
# No text has more pages than these, and one more for every so many characters.
_FRONT_PAGES, _EMPTIEST_PAGE = 30, 300


class _Entry(NamedTuple):
    """`heading` is the offset of the one that it names, or 0. So is `page` if it gives none."""

    span: Span
    heading: int
    page: int


def letters(text: str) -> str:
    """Equal for two spellings of a title, with or without its page."""
    return _NOT_LETTERS.sub("", text).casefold()


def _title(line: str) -> str:
    line = _TARGET.sub("", line).lstrip("-*+•[ \t\u2063")
    number = heading_number(line + " ", is_heading=True)
    return _NOT_WORDS.sub("", (number and line[number.stop :]) or line).casefold()


def _runs(shown: Shown) -> Iterator[list[_Entry]]:
    """Lines in a row that each name a later heading, or are out of date and still give a page."""
    blocks = [block for block in shown.document.blocks if block.kind == "heading"]
    headings = {_title(block.title): block.start for block in blocks}
    starts = {block.start for block in blocks}
    run: list[_Entry] = []
    for line in _SHORT_LINE.finditer(f"\n{shown.text}\n") if len(blocks) >= _LEAST_ENTRIES else ():
        start, stop = line.start(), line.end() - 1
        if not run and start in starts:
            continue
        heading, page = headings.get(_title(line[1]), 0), 0
        if not heading and not line[1].endswith(".") and (paged := _PAGE.search(line[1])):
            heading, page = headings.get(_title(line[1][: paged.start()]), 0), int(paged[1])
        heading *= heading > stop
        if run and (not (heading or page) or _NOT_BLANK.search(shown.text, run[-1].span[1], start)):
            yield run
            run = []
        if heading or (run and page):
            run.append(_Entry((start, stop), heading, page))
    yield run


def _has_pages_in_order(run: Sequence[_Entry], last_page: int) -> bool:
    """A list of key terms, such as "Rent 900", names headings too."""
    pages = [entry.page for entry in run if entry.page]
    return all(a <= b for a, b in pairwise([*pages, last_page]))


class Contents:
    """The stretches of a version that only repeat its headings."""

    def __init__(self, shown: Shown) -> None:
        self._spans: list[Span] = []
        for run in _runs(shown):
            while run and not run[-1].heading:
                run.pop()
            last_page = _FRONT_PAGES + len(shown.text) // _EMPTIEST_PAGE
            if len(run) >= _LEAST_ENTRIES and _has_pages_in_order(run, last_page):
                self._spans.append((run[0].span[0], run[-1].span[1]))

    def holds(self, start: int, stop: int | None = None) -> bool:
        index = bisect_right(self._spans, start, key=lambda span: span[0]) - 1
        return index >= 0 and (stop or start) <= self._spans[index][1]
