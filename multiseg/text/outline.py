"""A document's outline: how deep its headings lie, and the numbers of its clauses."""

import re
from bisect import bisect_right
from typing import Any

import numpy as np
from numpy.typing import NDArray

from multiseg.text._document import Document

# A line that only looks like a heading has no level, and goes under every marked one.
GUESSED_DEPTH = 99
_NUMBER = r"(?:§ ?)?\d{1,3}(?:(?:\.\d{1,3})++\.?|[.)])|§ ?\d{1,4}[a-z]?"
_LETTER = r"\(?(?:[a-z]|[ivx]{2,4})\)|\(\d{1,2}\)|[a-z]\."
# The number or letter that opens a clause or an item.
MARKER = re.compile(rf"(?:(?P<number>{_NUMBER})|{_LETTER})(?=[\s*_])")
_OPENING = re.compile(rf"[\s*_#]{{0,20}}+(?P<marker>{MARKER.pattern})")
_CAPTION = re.compile(r"[\s*_]{1,20}+(\w[^.:;\n*_]{1,60}+)(?:[.:*_]|\r?\n\s*?\n)")
_CAPTION_WORDS = 8


def depth(level: Any) -> Any:
    """A heading's `Block.level`, or an array of them, as a number that grows inwards."""
    return level + GUESSED_DEPTH * (level == 0)


def heading_ranks(levels: NDArray[np.int64]) -> NDArray[np.int64]:
    """For `Layout.heading_levels`: 1 at the main headings, 2 below those, and otherwise 0.

    The main headings are the highest that come twice, so that a title is not the only one.
    """
    depths = depth(levels)
    found = np.sort(depths[depths > 0])
    main = next(iter(found[1:][np.diff(found) == 0]), GUESSED_DEPTH)
    return (depths > 0) * (1 + (depths > main))


class Places:
    """Says where a stretch of a document lies, in terms that its readers know."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._starts: list[int] = []
        self._paths: list[tuple[str, ...]] = [()]
        path: list[tuple[int, str]] = []
        for block in document.blocks:
            if block.kind == "heading":
                level = depth(block.level)
                path = [*(entry for entry in path if entry[0] < level), (level, block.title)]
                self._starts.append(block.start)
                self._paths.append(tuple(title for _, title in path))

    def headings(self, offset: int) -> tuple[str, ...]:
        """The headings over an offset, outermost first. One that starts there counts."""
        return self._paths[bisect_right(self._starts, offset)]

    def pages(self, start: int, stop: int) -> tuple[int, ...]:
        """The pages, from 1, of the text between two offsets."""
        if self._document.page_starts is None:
            return ()
        first, last = np.searchsorted(self._document.page_starts, [start, stop - 1], side="right")
        return tuple(range(max(first, 1), max(first, last, 1) + 1))

    def speakers(self, start: int, stop: int) -> tuple[str, ...]:
        """Who speaks in some units, in order of first turn."""
        return tuple(filter(None, dict.fromkeys((self._document.speakers or ())[start:stop])))


def _caption(text: str, start: int) -> str:
    """The name that a clause gives itself, as in "8. Termination.", with a blank before it."""
    match = _CAPTION.match(text, start)
    words = match[1].split() if match else []
    is_title = all(not word.islower() for word in words[:1] + [w for w in words if len(w) > 6])
    is_name = is_title and (len(words) <= 3 or words[-1].istitle() or words[-1].isupper())
    return f" {' '.join(words)}" if words and len(words) <= _CAPTION_WORDS and is_name else ""


class Outline:
    """Names a place as a lawyer would: by its headings, and by the number of its clause.

    Attributes
    ----------
    markers : list of (int, int)
        The offsets of each clause's or item's own number.
    section_starts : list of int
        The offset of each heading, and of each numbered clause.
    """

    def __init__(self, document: Document) -> None:
        self.text, self.places = document.text, Places(document)
        self._starts: list[int] = []
        self._paths: list[tuple[str, ...]] = [()]
        self.markers: list[tuple[int, int]] = []
        self.section_starts: list[int] = []
        headings: tuple[str, ...] = ()
        clause: tuple[str, ...] = ()
        for block in document.blocks:
            opening = block.kind != "code" and _OPENING.match(self.text, block.start)
            if opening:
                self.markers.append(opening.span("marker"))
            if block.kind == "heading":
                path = clause = self.places.headings(block.start)
                # A line that only looks like a heading, such as "Preamble", may head no clause.
                headings = path if block.level or opening else path[:-1]
                self.section_starts.append(block.start)
            elif opening and opening["number"]:
                name = opening["number"] + _caption(self.text, opening.end())
                path = clause = (*headings, name)
                self.section_starts.append(block.start)
            else:
                path = (*clause, opening["marker"]) if opening else clause
            self._starts.append(block.start)
            self._paths.append(path)

    def path(self, offset: int) -> tuple[str, ...]:
        """The headings over an offset, and then the number of its clause and of its item."""
        return self._paths[bisect_right(self._starts, offset)]
