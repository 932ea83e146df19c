"""Join a PDF's lines into paragraphs, across columns and pages."""

import re
from collections.abc import Iterator, Sequence

from multiseg.io.readers.documents.pdf._body import JOINERS, Body
from multiseg.io.readers.documents.pdf._notes import take_notes
from multiseg.io.readers.documents.pdf._page import (
    LEADER,
    SENTENCE_ENDS,
    Line,
    Page,
    bullet_length,
    first_word_width,
)
from multiseg.text import MARKER

_CLOSING = '"”’»)]'
_CITED = re.compile(r"\d[\d.]*+(?:\(\w{1,4}\))*+ \W?(\w)")


def _was_wrapped(last: Line, line: Line) -> bool:
    """Whether the next line's first word would not have fitted on this one."""
    return last.right + first_word_width(line) + 0.5 * last.style.size > last.edge


def _by_tags(last: Line, line: Line, is_below: bool, body: Body) -> bool | None:
    """Whether the tags join two lines. Some programs tag each line, or each page, on its own."""
    if not (last.tag and line.tag and last.tag.role and line.tag.role):
        return None
    if last.tag.block == line.tag.block:
        return (
            True if not is_below or line.y - last.y < 1.5 * body.leading * line.style.size else None
        )
    return None if not is_below or line.text[0].islower() else False


def _by_blanks(last: Line, line: Line, is_full: bool, body: Body) -> bool | None:
    """Whether the blank at the end of a line, or the lack of one, shows that it was wrapped."""
    if last.ends_in_blank:
        return True if body.blanks.only_at_wraps and is_full and last.style == line.style else None
    is_plain = last.text[-1].isascii() and " " in last.text and not last.text.endswith(JOINERS)
    has_room = last.edge - last.right > last.style.size and not line.text[0].islower()
    return False if body.blanks.at_wraps and is_plain and has_room else None


def _is_wrapped_before_sign(first: Line, last: Line, line: Line) -> bool:
    """Whether a line opens with a dash or a cited number, and no label, in mid-sentence."""
    if last.text.rstrip(_CLOSING).endswith((*SENTENCE_ENDS, ";", ",")):
        return False
    if line.text[:2] in ("- ", "– "):
        return last.text[-1] in _CLOSING and not bullet_length(first.text)
    cited, own = _CITED.match(line.text), _CITED.match(first.text)
    return bool(cited and cited[1].islower() and own and own[1].isupper())


def _by_look(paragraph: list[Line], line: Line, is_below: bool, is_full: bool, body: Body) -> bool:
    first, last = paragraph[0], paragraph[-1]
    size, is_open = last.style.size, not last.text.endswith(SENTENCE_ENDS)
    if body.is_code(line) or body.is_code(last):
        return is_full and is_below and is_open
    if abs(line.style.size - size) > 0.06 * size:
        return False
    is_numbered = MARKER.match(line.text) is not None
    if body.is_large(last):
        return is_below and not is_numbered
    is_list = bool(
        first.has_label
        or first.cells == []
        or bullet_length(first.text)
        or MARKER.match(first.text)
    )
    is_outdented = line.left - line.margin < first.left - first.margin + 0.5 * size
    if is_full and _is_wrapped_before_sign(first, last, line):
        return True
    opens_item = is_numbered or bullet_length(line.text)
    if opens_item and (not (is_full and is_open) or (is_list and is_outdented)):
        return False
    if line.style.is_bold != last.style.is_bold and not (is_full and is_open):
        return False
    length = (last.right - last.margin) / max(last.edge - last.margin, 1)
    if is_open and (length > 0.8 or (length > 0.4 and line.text[0].islower())):
        return True
    indent = (line.left - line.margin) - (last.left - last.margin)
    if indent > 0.7 * size:
        return is_full and is_list and len(paragraph) == 1
    return is_full and (indent > -0.7 * size or len(paragraph) == 1)


def _continues(paragraph: list[Line], line: Line, body: Body) -> bool:
    last = paragraph[-1]
    is_below = line.page == last.page and line.y > last.y
    if line.outline_level or last.outline_level:
        return line.outline_level > 0 and not line.opens_heading
    if line.cell or last.cell:
        return False
    if body.is_code(line) and body.is_code(paragraph[0]):
        return not is_below or line.y - last.y < 3.2 * body.leading * last.style.size
    if line.cells or last.cells or ("." in last.text[-12:] and LEADER.search(last.text)):
        return False
    if (is_tagged := _by_tags(last, line, is_below, body)) is not None:
        return is_tagged
    if line.has_label or (is_below and not body.is_near(last, line)):
        return False
    is_full = _was_wrapped(last, line)
    if last.text[-1] == "-" and last.text[-2:-1].isalpha() and (is_full or line.text[0].islower()):
        return True
    is_wrapped = _by_blanks(last, line, is_full, body)
    return _by_look(paragraph, line, is_below, is_full, body) if is_wrapped is None else is_wrapped


def _grouped(lines: Sequence[Line], body: Body) -> list[list[Line]]:
    groups: list[list[Line]] = []
    for line in lines:
        if groups and _continues(groups[-1], line, body):
            groups[-1].append(line)
        else:
            groups.append([line])
    return groups


def paragraphs(pages: list[Page], body: Body) -> Iterator[list[Line]]:
    """Footnotes and stamps wait until the paragraph or the table that they are in has ended."""
    notes = take_notes(pages, body)
    paragraph: list[Line] = []
    waiting: list[list[Line]] = []
    for page in pages:
        for line in page.lines:
            if paragraph and not _continues(paragraph, line, body):
                yield paragraph
                if not (line.cells and paragraph[0].cells):
                    yield from waiting
                    waiting = []
                paragraph = []
            paragraph.append(line)
            for note in notes.get(line, ()):
                waiting += _grouped(note, body)
        waiting += [page.stamps] if page.stamps else []
    yield from filter(None, (paragraph, *waiting))
