"""Take a page's footnotes out of its body, and tie each to the line that calls it."""

import re
from collections.abc import Iterator
from itertools import pairwise

from multiseg.io.readers.documents._notation import raised
from multiseg.io.readers.documents.pdf._body import Body
from multiseg.io.readers.documents.pdf._page import Line, Page, Rule

_FIGURES = raised("0123456789")
_LEVELLED = str.maketrans(_FIGURES, "0123456789")
_MARK = re.compile(rf"(\d{{1,3}}+|[{_FIGURES}]{{1,3}}+)\.?\s*+(?=\S)|[*†‡§]")
_CALL = re.compile(rf"(?<=[^\s{_FIGURES}⁻⁺])\s?([{_FIGURES}]++)")
# A power follows a figure, or a unit or variable of one or two letters.
_BASE = re.compile(r"(?:\d|(?<![^\W\d])[^\W\d]{1,2})\Z")
# In lines, and as a share of the page's height.
_GAP_OVER_NOTES, _FOOT = 4, 0.25


def _columns(lines: list[Line]) -> Iterator[list[Line]]:
    start = 0
    for index, (last, line) in enumerate(pairwise(lines), 1):
        if line.y < last.y and line.margin > last.right:
            yield lines[start:index]
            start = index
    yield lines[start:]


def _number(line: Line) -> str | None:
    """The number that opens a note, or "" for a sign."""
    found = _MARK.match(line.text)
    return found and (found[1] or "").translate(_LEVELLED)


def _is_under_rule(last: Line, line: Line, rules: list[Rule]) -> bool:
    """Word processors and TeX draw a short rule over the notes."""
    return any(
        last.y + 0.3 * last.style.size < rule.at < line.y - 0.6 * line.style.size
        and abs(rule.start - line.margin) < line.style.size
        and 2 * line.style.size < rule.stop - rule.start < 0.6 * (line.edge - line.margin)
        for rule in rules
    )


def _calls(lines: list[Line]) -> dict[str, tuple[Line, Line]]:
    """For each raised number, the line that likeliest calls a note by it, and the cell's line."""
    found: dict[str, tuple[Line, Line]] = {}
    is_sure: set[str] = set()
    for line in lines:
        if line.text.isascii():
            continue
        for own in [own for cell in line.cells for own in cell] if line.cells else [line]:
            for call in _CALL.finditer(own.text):
                if (number := call[1].translate(_LEVELLED)) not in is_sure:
                    found[number] = line, own
                    if not _BASE.search(own.text, max(call.start() - 3, 0), call.start()):
                        is_sure.add(number)
    return found


def _first_note(lines: list[Line], page: Page, numbers: set[str], runs_on: bool, body: Body) -> int:
    """Where the notes start: at a mark, in small type at the foot or under a short rule."""
    first, is_small = len(lines), True
    for index in range(len(lines) - 1, 0, -1):
        line = lines[index]
        is_small &= body.is_small(line)
        if line.cell or body.is_large(line) or not (is_small or numbers):
            break
        number = None if body.is_code(line) else _number(line)
        if is_small and number is not None and (number in numbers or not line.cells):
            first = index
        if (number in numbers or (runs_on and is_small)) and (
            _is_under_rule(lines[index - 1], line, page.rules)
        ):
            return index
        # With neither small type nor a rule, they still lie at the foot, far under the text.
        is_apart = line.y - lines[index - 1].y > _GAP_OVER_NOTES * body.pitch
        is_at_foot = page.bottom - line.y < _FOOT * (page.bottom - page.top)
        if number in numbers and is_apart and is_at_foot and not line.style.is_bold:
            return index
    return first


def _tie(note: Line, caller: Line, number: str) -> None:
    """Write both marks as the reader of Word files does."""
    calls = [call for call in _CALL.finditer(caller.text) if call[1] == raised(number)]
    call = min(calls, key=lambda call: bool(_BASE.search(caller.text[: call.start()][-3:])))
    caller.text = f"{caller.text[: call.start(1)]}[{number}]{caller.text[call.end() :]}"
    note.text = _MARK.sub(f"[{number}] ", note.text, count=1)


def take_notes(pages: list[Page], body: Body) -> dict[Line, list[list[Line]]]:
    """The lines of each note, by the line that it follows. A note may run on to the next page."""
    after: dict[Line, list[list[Line]]] = {}
    note: list[Line] = []
    for page in pages:
        calls, kept = _calls(page.lines), []
        for column in _columns(page.lines):
            runs_on = bool(note) and note[-1].page >= page.number - 1
            first = _first_note(column, page, set(calls), runs_on, body)
            kept += column[:first]
            for line in column[first:]:
                number = _number(line)
                if number in calls and (caller := calls.pop(number or ""))[0] in kept:
                    line.cells = None
                    _tie(line, caller[1], number or "")
                    after.setdefault(caller[0], []).append(note := [line])
                elif (number is not None and line is column[first]) or not note:
                    after.setdefault(kept[-1], []).append(note := [line])
                else:
                    note.append(line)
        page.lines = kept
    for notes in after.values():
        notes.sort(key=lambda note: (note[0].page, note[0].margin, note[0].y))
    return after
