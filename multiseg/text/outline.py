"""A document's outline: how deep its headings lie, and the numbers of its clauses."""

import re
from bisect import bisect_right
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

if TYPE_CHECKING:
    # A document's blocks are found with the patterns below.
    from multiseg.text._document import Document

# A line that only looks like a heading has no level, and goes under every marked one.
GUESSED_DEPTH = 99

# `\d` takes the figures of every script. These are the other things that people count with: small
# Latin, Greek and Cyrillic letters, and those of Hebrew, Arabic, Hindi, Thai, Japanese and Korean.
_LETTER = "[a-zα-ωа-яא-תء-يक-हก-ฮア-ン가나다라마바사아자차카타파하]"
_HAN = "[〇零一二三四五六七八九十百千壹贰貳叁參肆伍陆陸柒捌玖拾]{1,7}+"
# East Asian numbers end themselves, and need no blank after them.
ASIAN_CLAUSE = rf"第(?:{_HAN}|\d{{1,4}}+)[条條章节節款项項编編]|제 ?\d{{1,4}}+[조장절]"
_ASIAN_ITEM = (
    rf"(?:{_HAN}|\d{{1,3}}+)[、．](?!\d)|（(?:{_HAN}|\d{{1,3}}+|{_LETTER})）|\({_HAN}\)|[①-⑳]"
)
_ITEM = (
    rf"\(?(?:{_LETTER}|[A-Z]|[ivx]{{2,5}}+)\)|\((?:\d{{1,2}}+|[IVX]{{2,5}}+|aa|bb|cc|dd|ee|ff)\)"
)
_CLAUSE = r"(?:§ ?)?\d{1,3}(?:(?:\.\d{1,3})++\.?|[.)])|§ ?\d{1,4}[a-z]?"

# A list's bullet, with the blank after it. An empty square is a box to tick, and so no bullet.
BULLET = re.compile(r"[-*+•◦▪▫‣⁃∙●○■]\s++")
# The commonest number of an item, "3." or "3)", and the only one that Markdown knows.
LIST_FIGURE = r"\d{1,3}[.)]"
# A number that the sentence splitter takes for a sentence of its own.
LONE_NUMBER = re.compile(r"[\s>#*-]*+(?:\d{1,3}(?:\.\d{1,2})*+|[a-zA-Z]|[IVXivx]{2,5})[.)]")
# The number or letter of a list's item, with the blank after it: "3.", "(b)", "б)", "（一）".
ITEM_NUMBER = re.compile(rf"(?:{LIST_FIGURE}|{_ITEM})\s++|(?:{_ASIAN_ITEM})\s*+")
# What opens an item or a clause, without the blank. The group "number" holds a clause's, such as
# "3.", "2.1", "§ 4a" or "第三条".
MARKER = re.compile(
    rf"(?P<number>(?:{_CLAUSE})(?=[\s*_])|{ASIAN_CLAUSE})"
    rf"|(?:{_ITEM}|{_LETTER}\.)(?=[\s*_])|{_ASIAN_ITEM}"
)
# A clause's number as other clauses cite it: "4.2", "4.2(b)(i)", "IV", "B" or "(b)".
CITED_NUMBER = (
    r"(?:(?:\d{1,3}+(?:\.\d{1,3}+)*+[a-z]?|[IVX]{1,6}+|[A-Z])(?!\w)|(?=\(\w{1,4}\)))"
    r"(?:\(\w{1,4}\))*+"
)
_OPENING = re.compile(rf"[\s*_#]{{0,20}}+(?P<marker>{MARKER.pattern})")
# "3.", "2.1", "IV.", "§ 3", "第三章", or a word such as "Article" or "Kapitel" before a number.
_HEADING_NUMBER = re.compile(
    r"(?:(?:§ ?|(?P<word>[^\W\d_]{4,10}) )(?P<named>\d{1,3}(?:\.\d{1,2})*+|[IVX]{1,6})"
    r"(?:[.:]| [-–—])?"
    r"|(?P<bare>\d{1,2}(?:\.\d{1,2})++|\d{1,2}(?=\.)|[IVX]{1,6}(?=\.))\.?)\s++"
    rf"|(?:{ASIAN_CLAUSE}|{_HAN}、)\s*+"
)
# Where the type shows that a line is a heading, "3", "B" and "Annex B" are numbers too.
_LOOSE_NUMBER = re.compile(
    r"(?:(?P<word>\w{4,10}) (?=[\dA-Z]{1,4}\b))?"
    r"(?P<bare>(?:\d{1,3}|[A-Z]|[IVX]{2,5})(?:\.\d{1,3})*+)[.:]?\s++"
)
_CAPTION = re.compile(r"[\s*_]{1,20}+(\w[^.:;。，；：\n*_]{1,60}+)(?:[.:*_]|\r?\n\s*?\n)")
_CAPTION_WORDS = 8
_FIGURES = re.compile(r"(?:§ ?)?(\d{1,3}(?:\.\d{1,3})*+)(?!\d)")


class HeadingNumber(NamedTuple):
    """The number that opens a heading.

    Attributes
    ----------
    stop : int
        Where the heading's words start.
    depth : int
        1 for "4." and 2 for "4.1".
    word : str
        The word before the number, such as "Article", if there is one.
    """

    stop: int
    depth: int
    word: str


def heading_number(line: str, *, is_heading: bool = False) -> HeadingNumber | None:
    """The number before a line's words. More forms count if it is known to be a heading."""
    found = _HEADING_NUMBER.match(line) or (_LOOSE_NUMBER.match(line) if is_heading else None)
    if found is None:
        return None
    figures = found["bare"] or found.groupdict().get("named") or ""
    return HeadingNumber(found.end(), figures.count(".") + 1, found["word"] or "")


def without_number(title: str) -> str:
    """A heading or item without its number, unless that is all it has. "Apollo 11" keeps its."""
    number = heading_number(title)
    if number and not number.word:
        return title[number.stop :] or title
    item = ITEM_NUMBER.match(title)
    return (item and title[item.end() :]) or title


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

    def __init__(self, document: "Document") -> None:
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


@lru_cache(16)  # every clause asks for those of the few headings over it
def _figures(name: str) -> tuple[int, ...]:
    """(2, 1) for "2.1. Grants", and nothing for a name that opens with no figure."""
    match = _FIGURES.match(name)
    return tuple(map(int, match[1].split("."))) if match else ()


def _comes_next(before: tuple[int, ...], figures: tuple[int, ...]) -> bool:
    """Whether a number is the next of its rank, as 6 is after 5 or 5.3, and 5.4 after 5.3."""
    rank = len(figures)
    return 0 < rank <= len(before) and figures == (*before[: rank - 1], before[rank - 1] + 1)


def _still_open(headings: tuple[str, ...], figures: tuple[int, ...]) -> tuple[str, ...]:
    """The headings over a clause. One that is not set as a heading may still be their peer."""
    ended = (i for i, title in enumerate(headings) if _comes_next(_figures(title), figures))
    return headings[: next(ended, None)]


def _list_ends(numbers: list[tuple[int, ...]], is_text: list[bool]) -> set[int]:
    """The blocks that end a list 1, 2, 3 with no text between its items. Clauses have such text."""
    ends, last, is_list = set(), -1, False
    for index, figures in enumerate(numbers):
        if len(figures) == 1:
            if last >= 0 and _comes_next(numbers[last], figures):
                is_list = (is_list or numbers[last] == (1,)) and not any(is_text[last:index])
                ends.discard(last)
            else:
                is_list = False
            ends.update([index] * is_list)
            last = index
    return ends


class Outline:
    """Names a place as a lawyer would: by its headings, and by the number of its clause.

    Attributes
    ----------
    markers : list of (int, int)
        The offsets of each clause's or item's own number.
    section_starts : list of int
        The offset of each heading, and of each numbered clause.
    """

    def __init__(self, document: "Document") -> None:
        self.text, self.places = document.text, Places(document)
        self._starts: list[int] = []
        self._paths: list[tuple[str, ...]] = [()]
        self.markers: list[tuple[int, int]] = []
        self.section_starts: list[int] = []
        headings: tuple[str, ...] = ()
        clause: tuple[str, ...] = ()
        blocks = document.blocks
        openings = [b.kind != "code" and _OPENING.match(self.text, b.start) for b in blocks]
        numbers = [_figures(opening["number"] or "") if opening else () for opening in openings]
        list_ends = _list_ends(numbers, [not opening for opening in openings])
        above_list, has_list_ended = clause, False
        for index, (block, opening) in enumerate(zip(blocks, openings, strict=True)):
            if opening:
                self.markers.append(opening.span("marker"))
            if block.kind == "heading":
                path = clause = self.places.headings(block.start)
                # A line that only looks like a heading, such as "Preamble", may head no clause.
                headings = path if block.level or opening else path[:-1]
                has_list_ended = False
                self.section_starts.append(block.start)
            elif opening and opening["number"]:
                last = _figures(clause[-1]) if len(clause) > len(headings) else ()
                if len(last) != 1 or not _comes_next(last, numbers[index]):  # no list's next item
                    headings = _still_open(headings, numbers[index])
                above_list = clause if numbers[index] == (1,) else above_list
                has_list_ended = index in list_ends and block.kind == "item"
                name = opening["number"] + _caption(self.text, opening.end())
                path = clause = (*headings, name)
                self.section_starts.append(block.start)
            else:
                if has_list_ended and not opening and block.kind != "item":
                    clause, has_list_ended = above_list, False
                path = (*clause, opening["marker"]) if opening else clause
            self._starts.append(block.start)
            self._paths.append(path)

    def path(self, offset: int) -> tuple[str, ...]:
        """The headings over an offset, and then the number of its clause and of its item."""
        return self._paths[bisect_right(self._starts, offset)]
