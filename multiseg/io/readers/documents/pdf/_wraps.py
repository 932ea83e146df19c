"""Undo the wrapping of a paragraph's lines, and make its broken words whole."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import punctuation

from multiseg.io.readers.documents._parts import Part
from multiseg.io.readers.documents.pdf._body import Blanks, Body
from multiseg.io.readers.documents.pdf._page import Line

_HYPHENS = ("-", "\u2010", "\xad")
_MARKS = punctuation + "“”‘’«»—" + "".join(_HYPHENS)
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3000-\u9fff\uff00-\uff65]{2}")
_STRUCK = "~~"
# In characters. A longer word is an address or a code, which may be cut anywhere.
_LONGEST_WORD = 30


def _halves(line: str, following: str) -> tuple[str, str]:
    first, second = line.rpartition(" ")[2], following.partition(" ")[0]
    return first.strip(_MARKS).lower(), second.strip(_MARKS).lower()


def _is_full(line: Line) -> bool:
    return line.edge <= line.margin or line.right + line.style.size > line.edge


def _may_be_cut(line: Line, following: Line) -> bool:
    """A word that is wider than its cell is cut with no hyphen."""
    is_word = len(line.text) > 6 and (line.text[-1] + following.text[0]).isalpha()
    return is_word and following.text[0].islower() and not line.ends_in_blank and _is_full(line)


class _Spelling:
    """Tells a hyphen that only broke a word from one that belongs, by the document's own words."""

    def __init__(self, paragraphs: Sequence[list[Line]]) -> None:
        breaks = [
            _halves(a.text, b.text)
            for lines in paragraphs
            for a, b in pairwise(lines)
            if a.text.endswith(_HYPHENS)
        ]
        cuts = [
            _halves(a.text, b.text)
            for lines in paragraphs
            for a, b in pairwise(lines)
            if " " not in a.text and _may_be_cut(a, b)
        ]
        written: Counter[str] = Counter()
        for start in range(0, len(paragraphs) if breaks or cuts else 0, 1000):
            lines = (line.text for lines in paragraphs[start : start + 1000] for line in lines)
            written.update(" ".join(lines).split())
        self._counts: Counter[str] = Counter()
        for word, count in written.items():
            self._counts[word.strip(_MARKS).lower()] += count
        self._counts.subtract(half for halves in breaks + cuts for half in halves)
        votes = [self._evidence(*halves) for halves in breaks]
        n_broken, n_kept = sum(vote < 0 for vote in votes), sum(vote > 0 for vote in votes)
        # Many programs never break a word, so that every hyphen at a line's end belongs. One that
        # does shows it by some words that are whole elsewhere, or by doing it to many words.
        n_wraps = sum(len(lines) - 1 for lines in paragraphs)
        is_shown = 8 * n_broken > len(breaks) or 10 * len(set(breaks)) > n_wraps
        self._breaks_words = is_shown and n_broken >= n_kept / 3

    def _evidence(self, first: str, second: str) -> int:
        return self._counts[f"{first}-{second}"] - self._counts[first + second]

    def is_one_word(self, line: str, following: str, may_be_new: bool) -> bool:
        first, second = _halves(line, following)
        if self._counts[second] > 0:
            return self._counts[first] <= 0 < self._counts[first + second]
        return self._counts[first + second] > 0 or (may_be_new and self._counts[first] <= 0)

    def keeps_hyphen(self, line: str, following: str) -> bool:
        first, second = _halves(line, following)
        if evidence := self._evidence(first, second):
            return evidence > 0
        is_one_word = following[0].islower() or (line[-3:-1] + following[:2]).isupper()
        is_compound = "-" in first or "://" in first
        if not (is_one_word and line[-2:-1].isalpha() and self._breaks_words) or is_compound:
            return True
        return all(len(half) > 2 and self._counts[half] > 0 for half in (first, second))


class Unwrapper:
    def __init__(
        self, paragraphs: Sequence[list[Line]], cells: Sequence[list[Line]], body: Body
    ) -> None:
        self._spelling = _Spelling([*paragraphs, *cells])
        # A program may draw the blanks at the ends of ragged cells, and not of justified prose.
        wraps = (pair for cell in cells for pair in pairwise(cell))
        self._blanks = body.blanks, Blanks.of(wraps, (cell[-1] for cell in cells))

    def is_wrapped_in_cell(self, line: Line) -> bool:
        return line.ends_in_blank and self._blanks[True].only_at_wraps

    def _is_cut(self, text: str, line: Line, following: Line, blanks: Blanks) -> bool:
        """Whether a line ends with no blank: after a slash or a dash, or in too long a word."""
        word = text.rpartition(" ")[2]
        if len(word) > 1 and (word[-1] in "—–" or ("://" in word and word[-1] in "?&=_#%")):
            return True
        if len(word) > 1 and word[-1] == "/":
            is_full = line.right + following.right - following.left > line.edge
            return is_full and (
                blanks.at_wraps or "://" not in word or not following.text.istitle()
            )
        if line.ends_in_blank or word != text or line.tag != following.tag:
            return False
        if len(word) > _LONGEST_WORD:
            return _is_full(line) and (any(blanks) or "://" in word)
        return _may_be_cut(line, following) and self._spelling.is_one_word(
            word, following.text, any(blanks)
        )

    def _ended(self, text: str, after: str, line: Line, following: Line, blanks: Blanks) -> str:
        """A line's text with what goes between it and the next line's."""
        if text[-1] > "\u0dff" and _UNSPACED.match(text[-1] + after[0]):
            return text
        if line.ends_in_blank and blanks.only_at_wraps:
            return text + " "
        if text.endswith(_HYPHENS) and text[-2:-1].strip():
            keeps = text[-1] != "\xad" and self._spelling.keeps_hyphen(text, after)
            return text if keeps else text[:-1]
        return text if self._is_cut(text, line, following, blanks) else text + " "

    def paragraph(self, lines: list[Line], in_cell: bool = False) -> Part:
        pieces, pages, length, text = [], [(0, lines[0].page)], 0, lines[0].text
        spans = [(0, words, target) for words, target in lines[0].links]
        for line, following in pairwise(lines):
            after = following.text
            if text.endswith(_STRUCK) and after.startswith(_STRUCK) and len(text) > 2 < len(after):
                text, after = text[:-2], after[2:]
            pieces.append(self._ended(text, after, line, following, self._blanks[in_cell]))
            length, text = length + len(pieces[-1]), after
            if following.page != line.page:
                pages.append((length, following.page))
            if following.links:
                spans += [(length, words, target) for words, target in following.links]
        text = "".join([*pieces, text])
        return Part("paragraph", text, 0, pages, links=_links(text, spans) if spans else ())


def _links(text: str, spans: list[tuple[int, str, str]]) -> list[tuple[str, str]]:
    """A link that was wrapped is one. Each comes with the offset of its line."""
    found: list[tuple[int, int, str]] = []
    stop = 0
    for offset, words, target in spans:
        offset = max(offset, stop)
        words = words.strip("~").rstrip("".join(_HYPHENS))
        start = max(text.find(words, offset), offset)
        stop = start + len(words)
        if not target:
            continue
        if found and found[-1][2] == target and not text[found[-1][1] : start].strip(" -"):
            start = found.pop()[0]
        found.append((start, stop, target))
    links: list[tuple[str, str]] = []
    for (_, last, _), (start, stop, target) in pairwise([(0, 0, ""), *found]):
        links += (text[last:start], ""), (text[start:stop], target)
    return links
