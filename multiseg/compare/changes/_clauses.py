"""Name a place as a lawyer would: by its headings, and by the number of its clause."""

import re
from bisect import bisect_right

from multiseg.text import Document, Passage, Places

_NUMBER = r"(?:§ ?)?\d{1,3}(?:(?:\.\d{1,3})++\.?|[.)])|§ ?\d{1,4}[a-z]?"
_LETTER = r"\(?(?:[a-z]|[ivx]{2,4})\)|\(\d{1,2}\)|[a-z]\."
# The number or letter that opens a clause or an item.
MARKER = re.compile(rf"(?:(?P<number>{_NUMBER})|{_LETTER})(?=[\s*_])")
_OPENING = re.compile(rf"[\s*_#]{{0,20}}+(?P<marker>{MARKER.pattern})")
_CAPTION = re.compile(r"[\s*_]{1,20}+(\w[^.:;\n*_]{1,60}+)(?:[.:*_]|\r?\n\s*?\n)")
_CAPTION_WORDS = 8


def _caption(text: str, start: int) -> str:
    """The name that a clause gives itself, as in "8. Termination.", with a blank before it."""
    match = _CAPTION.match(text, start)
    words = match[1].split() if match else []
    is_title = all(not word.islower() for word in words[:1] + [w for w in words if len(w) > 6])
    is_name = is_title and (len(words) <= 3 or words[-1].istitle() or words[-1].isupper())
    return f" {' '.join(words)}" if words and len(words) <= _CAPTION_WORDS and is_name else ""


class Clauses:
    """Makes passages whose headings end with their clause's number.

    Attributes
    ----------
    markers : list of (int, int)
        The offsets of each clause's or item's own number.
    section_starts : list of int
        The offset of each heading, and of each numbered clause.
    """

    def __init__(self, document: Document) -> None:
        self._text, self._places = document.text, Places(document)
        self._starts: list[int] = []
        self._paths: list[tuple[str, ...]] = [()]
        self.markers: list[tuple[int, int]] = []
        self.section_starts: list[int] = []
        headings: tuple[str, ...] = ()
        clause: tuple[str, ...] = ()
        for block in document.blocks:
            opening = block.kind != "code" and _OPENING.match(self._text, block.start)
            if opening:
                self.markers.append(opening.span("marker"))
            if block.kind == "heading":
                path = clause = self._places.headings(block.start)
                # A line that only looks like a heading, such as "Preamble", may head no clause.
                headings = path if block.level or opening else path[:-1]
                self.section_starts.append(block.start)
            elif opening and opening["number"]:
                name = opening["number"] + _caption(self._text, opening.end())
                path = clause = (*headings, name)
                self.section_starts.append(block.start)
            else:
                path = (*clause, opening["marker"]) if opening else clause
            self._starts.append(block.start)
            self._paths.append(path)

    def passage(self, start: int, stop: int) -> Passage:
        path = self._paths[bisect_right(self._starts, start)]
        return Passage(start, stop, self._text[start:stop], path, self._places.pages(start, stop))
