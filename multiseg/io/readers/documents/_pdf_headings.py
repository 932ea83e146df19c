"""Find a PDF's headings: those that its outline names, and those that its type sets apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from multiseg.io.readers.documents._pdf_lines import Line, Page
from multiseg.io.readers.documents._pdf_paragraphs import BULLET, LEADER, Body

_MOST_LINES, _MOST_CHARS, _MOST_BOLD_CHARS = 3, 200, 90
_NUMBERING = re.compile(
    r"(?:\w{4,10} (?=[\dA-Z]{1,4}\b))?(?:\d{1,3}|[A-Z]|[IVX]{2,5})(?:\.\d{1,3})*+[.:]?\s++"
)
_SECTION = re.compile(r"\d{1,2}((?:\.\d{1,2})*+)\.?\s")
_NOT_LETTERS = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W\d_]{2}")


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


def _keys(text: str) -> tuple[str, str]:
    """A title's letters, with its number and without: an outline often leaves that out."""
    number = _NUMBERING.match(text)
    whole = _NOT_LETTERS.sub("", text).casefold()
    return whole, _NOT_LETTERS.sub("", text[number.end() :]).casefold() if number else whole


def mark_bookmarks(pages: Sequence[Page], bookmarks: Iterable[Bookmark], body: Body) -> None:
    """Give each bookmark's level to the lines of its page that spell its title."""
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    for number, own in by_page.items():
        lines = pages[number].lines
        spelled: dict[str, list[list[Line]]] = defaultdict(list)
        for index, line in enumerate(lines):
            n_lines = 1 if line.style == body.style else _MOST_LINES
            for stop in range(index + 1, min(index + n_lines, len(lines)) + 1):
                if lines[stop - 1].style.size == line.style.size:
                    for key in set(_keys(" ".join(part.text for part in lines[index:stop]))):
                        spelled[key].append(lines[index:stop])
        for places in spelled.values():
            places.sort(key=lambda place: place[0].style[:2], reverse=True)
            places.reverse()
        for bookmark in own:
            places = next(
                (spelled[key] for key in _keys(bookmark.title) if key and spelled[key]), []
            )
            while places and any(line.outline_level for line in places[-1]):
                places.pop()
            for index, line in enumerate(places.pop() if places else ()):
                line.outline_level, line.opens_heading, line.cells = (
                    bookmark.level,
                    index == 0,
                    None,
                )


def _stands_out(lines: list[Line], body: Body) -> bool:
    style, cells = lines[0].style, lines[0].cells
    is_large = style.size > 1.1 * body.style.size
    is_bold = style.is_bold and not body.style.is_bold and style.size > 0.8 * body.style.size
    if len(lines) > _MOST_LINES or not (is_large or (is_bold and lines[-1].style.is_bold)):
        return False
    text = " ".join(line.text for line in lines)
    return (
        len(text) <= (_MOST_CHARS if is_large else _MOST_BOLD_CHARS)
        and style.turns == body.style.turns
        and _WORD.search(text) is not None
        and not (LEADER.search(text) or BULLET.match(text) or text.endswith((",", ";")))
        and (is_large or not (body.is_code(lines[0]) or text.endswith(":") or text[0].islower()))
        and (is_large or not text.endswith(".") or _SECTION.match(text) is not None)
        and (cells is None or (len(cells) < 3 and _NUMBERING.match(text) is not None))
        and (cells is None or not text[-1].isdecimal())
    )


def _by_numbers(levels: dict[int, int], paragraphs: Sequence[list[Line]]) -> dict[int, int]:
    """Headings such as 4.1 and 4.2 get one level, even where a formula changes the type of one."""
    numbers = {index: _SECTION.match(paragraphs[index][0].text) for index in levels}
    depths = {index: found[1].count(".") for index, found in numbers.items() if found and found[1]}
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for index, depth in depths.items():
        votes[depth][levels[index]] += 1
    return levels | {index: votes[depth].most_common(1)[0][0] for index, depth in depths.items()}


def heading_levels(paragraphs: Sequence[list[Line]], body: Body) -> dict[int, int]:
    """The level of each heading, by its position among the paragraphs."""
    levels = {index: p[0].outline_level for index, p in enumerate(paragraphs) if p[0].outline_level}
    votes: dict[tuple, Counter[int]] = defaultdict(Counter)
    for index, level in levels.items():
        votes[paragraphs[index][0].style[:2]][level] += 1
    others = [i for i, p in enumerate(paragraphs[:-1]) if i not in levels and _stands_out(p, body)]
    # Type that the outline knows keeps its level; other type is one level under the next larger.
    level_of, level = {}, 0
    for look in sorted({*votes, *(paragraphs[i][0].style[:2] for i in others)}, reverse=True):
        is_title = bool(votes) and look > max(votes)
        level = votes[look].most_common(1)[0][0] if look in votes else 1 if is_title else level + 1
        level_of[look] = min(level, 6)
    guessed = {index: level_of[paragraphs[index][0].style[:2]] for index in others}
    levels |= _by_numbers(guessed, paragraphs)
    # Authors and dates on the first page are in large type too, but have nothing under them.
    following = None
    for index in sorted((i for i in levels if paragraphs[i][0].page == 0), reverse=True)[:-1]:
        following = levels.get(index + 1, following if index + 1 in guessed else None)
        if index in guessed and following is not None and following <= levels[index]:
            del levels[index]
    return levels
