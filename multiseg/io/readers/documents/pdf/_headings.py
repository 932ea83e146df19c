"""Find a PDF's headings: those that its tags or outline name, and those that type sets apart."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._page import LEADER, Line, Page, bullet_length, text_of
from multiseg.io.readers.documents.pdf._tags import HEADING_LEVELS
from multiseg.lang import NOTICES, opens_caption
from multiseg.text import heading_number

_MOST_LINES, _MOST_CHARS, _MOST_BOLD_CHARS = 3, 200, 90
# With this many tagged headings, an author who set a line in bold meant no heading.
_FEWEST_TAGGED = 3
_NOT_LETTERS = re.compile(r"[\W_]+")
_WORD = re.compile(r"[^\W\d_]{2}")

Paragraphs = Sequence[list[Line]]


class Bookmark(NamedTuple):
    title: str
    level: int
    page: int


@lru_cache(maxsize=1024)
def title_keys(text: str) -> tuple[str, str]:
    """A title's letters, with its number and without: an outline often leaves that out."""
    number = heading_number(text, is_heading=True)
    whole = _NOT_LETTERS.sub("", text).casefold()
    return whole, _NOT_LETTERS.sub("", text[number.stop :]).casefold() if number else whole


def mark_tagged_headings(pages: Sequence[Page]) -> None:
    for page in pages:
        last = None
        for line in page.lines if page.is_tagged else ():
            if line.role in HEADING_LEVELS and not line.cell:
                line.outline_level, line.cells = min(HEADING_LEVELS[line.role], 6), None
                line.opens_heading = line.tag != last
            last = line.tag


def mark_bookmarks(pages: Sequence[Page], bookmarks: Iterable[Bookmark], body: Body) -> None:
    """Give each bookmark's level to the lines of its page that spell its title."""
    by_page = defaultdict(list)
    for bookmark in bookmarks:
        by_page[bookmark.page].append(bookmark)
    for number, own in by_page.items():
        lines = pages[number].lines
        if any(line.outline_level for line in lines):
            continue
        longest = 2 * max(len(bookmark.title) for bookmark in own) + 20
        spelled: dict[str, list[list[Line]]] = defaultdict(list)
        for index, line in enumerate(lines):
            n_lines = 1 if line.style == body.style else _MOST_LINES
            for stop in range(index + 1, min(index + n_lines, len(lines)) + 1):
                text, last = text_of(lines[index:stop]), lines[stop - 1]
                if len(text) > longest or last.style.size != line.style.size or last.cell:
                    break
                for key in set(title_keys(text)):
                    spelled[key].append(lines[index:stop])
        for places in spelled.values():
            places.sort(key=lambda place: place[0].style[:2], reverse=True)
            places.reverse()
        for bookmark in own:
            keys = title_keys(bookmark.title)
            places = next((spelled[key] for key in keys if key and spelled[key]), [])
            while places and any(line.outline_level for line in places[-1]):
                places.pop()
            for index, line in enumerate(places.pop() if places else ()):
                line.outline_level, line.opens_heading = bookmark.level, index == 0
                line.cells = None


def is_caption(line: Line) -> bool:
    return line.role == "Caption" or opens_caption(line.text)


def is_notice(lines: list[Line]) -> bool:
    """Whether this is the one word over a box of advice, such as "Tip"."""
    text = lines[0].text
    return len(text) < 20 and len(lines) == 1 and text.casefold().strip(" :!：⚠") in NOTICES


def _stands_out(lines: list[Line], body: Body, needs_size: bool) -> bool:
    first, cells = lines[0], lines[0].cells
    style, is_large = first.style, body.is_large(first)
    is_bold = style.is_bold and not body.style.is_bold and style.size > 0.8 * body.style.size
    if not (is_large or (is_bold and lines[-1].style.is_bold and not needs_size)):
        return False
    if len(lines) > _MOST_LINES or first.cell or is_caption(first):
        return False
    text = text_of(lines)
    is_numbered = heading_number(text, is_heading=True) is not None
    return (
        len(text) <= (_MOST_CHARS if is_large else _MOST_BOLD_CHARS)
        and style.turns == body.style.turns
        and (_WORD.search(text) is not None or (is_large and _is_label(text)))
        and not (LEADER.search(text) or bullet_length(text) or text.endswith((",", ";")))
        # The signature of a function is set large too.
        and not (text[0].islower() and "(" in text)
        and (is_large or not (body.is_code(first) or text.endswith(":") or text[0].islower()))
        and (
            is_large
            or not text.endswith(".")
            or heading_number(text) is not None
            or (is_numbered and text[0].isdecimal())
        )
        and (cells is None or (len(cells) < 3 and is_numbered and not text[-1].isdecimal()))
    )


def _is_label(text: str) -> bool:
    """Whether this is only a heading's number, as "Chapter 3" is."""
    number = heading_number(f"{text} x", is_heading=True)
    return number is not None and number.stop >= len(text)


def is_term(lines: list[Line], following: list[Line], body: Body) -> bool:
    """Whether a short line in the body's size stands over its indented definition."""
    term, first = lines[0], following[0]
    indent = min(line.left - line.margin for line in following) - (term.left - term.margin)
    return (
        0.9 * term.style.size < indent < 6 * term.style.size
        and len(lines) == 1
        and not (term.outline_level or first.outline_level or term.cells or first.cells)
        and term.right - term.left < 0.7 * (term.edge - term.margin)
        # A heading hangs out to the left of the body, and a term does not.
        and (not term.style.is_bold or term.left > body.lefts[term.page % 2] - 2)
        and not (body.is_large(term) or body.is_large(first) or body.is_code(first))
        and not (term.text.endswith((".", ":", ",", ";")) or term.has_label or first.has_label)
        and not (bullet_length(term.text) or bullet_length(first.text))
        and not (heading_number(term.text) or heading_number(first.text))
        and (len(following) > 1 or first.text.endswith("."))
    )


def _by_numbers(levels: dict[int, int], paragraphs: Paragraphs) -> dict[int, int]:
    """Headings such as 4.1 and 4.2 get one level, even where a formula changes the type of one."""
    numbers = {index: heading_number(paragraphs[index][0].text) for index in levels}
    depths = {index: n.depth for index, n in numbers.items() if n and n.depth > 1 and not n.word}
    votes: dict[int, Counter[int]] = defaultdict(Counter)
    for index, depth in depths.items():
        votes[depth][levels[index]] += 1
    return levels | {index: votes[depth].most_common(1)[0][0] for index, depth in depths.items()}


def with_labels_joined(paragraphs: Paragraphs, body: Body) -> list[list[Line]]:
    """ "Chapter 3" and the title under it are one heading, which has the title's type."""
    result: list[list[Line]] = []
    for lines in paragraphs:
        first = lines[0]
        if result and first.style != body.style and len(result[-1]) == 1:
            label = result[-1][0]
            if (
                len(label.text) < 20
                and label.page == first.page
                and _is_label(label.text)
                and (label.style != body.style or not label.text[0].isdecimal())
                and (first.style.size >= label.style.size or not _WORD.search(label.text))
                and 0 < first.y - label.y < 3.5 * first.style.size
                and not (label.cells or is_caption(label) or heading_number(f"{first.text} x"))
                and (first.outline_level or _stands_out(lines, body, False))
            ):
                levels = filter(None, (label.outline_level, first.outline_level))
                label.style, label.outline_level = first.style, min(levels, default=0)
                lines = [*result.pop(), *lines]
        result.append(lines)
    return result


def heading_levels(paragraphs: Paragraphs, body: Body) -> dict[int, int]:
    """The level of each heading, by its position among the paragraphs."""
    notices = {index: p[0].text for index, p in enumerate(paragraphs) if is_notice(p)}
    counts = Counter(notices.values())
    levels = {
        index: lines[0].outline_level
        for index, lines in enumerate(paragraphs)
        if lines[0].outline_level and counts[notices.get(index, "")] < 2
    }
    votes: dict[tuple, Counter[int]] = defaultdict(Counter)
    for index, level in levels.items():
        votes[paragraphs[index][0].style[:2]][level] += 1
    needs_size = sum(paragraphs[i][0].role in HEADING_LEVELS for i in levels) >= _FEWEST_TAGGED
    others = [
        index
        for index, (lines, following) in enumerate(pairwise(paragraphs))
        if _stands_out(lines, body, needs_size)
        and not (index in levels or index in notices or is_term(lines, following, body))
        and _WORD.search(text_of(lines))
    ]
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
