"""A change as marked stretches of text, which each output then draws in its own way."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import Literal, NamedTuple

from multiseg.results._changes import Change, Edit
from multiseg.results._segments import Passage
from multiseg.text import cell_spans

_HEADING_MARKS = re.compile(r"^#{1,6} ", re.MULTILINE)
_ROW = re.compile(r"^(?![-|: ]*+$).++", re.MULTILINE)


class Mark(NamedTuple):
    """Text that both versions have, or only the old or the new one."""

    text: str
    side: Literal["", "old", "new"] = ""
    has_alert: bool = False


def _part(passage: Passage, start: int, stop: int) -> Passage:
    at = passage.start_char
    return Passage(at + start, at + stop, passage.text[start:stop])


def _mark(edit: Edit, side: Literal["old", "new"]) -> Mark:
    words = edit.old if side == "old" else edit.new
    if edit.old == edit.new and "column" not in edit.alerts:
        return Mark(words, "", True)
    # The indent of a line of code would not show.
    return Mark("·" * len(words) if words.isspace() else words, side, bool(edit.alerts))


def _tidied(marks: Sequence[Mark]) -> list[Mark]:
    runs = groupby((mark for mark in marks if mark.text), key=lambda mark: mark[1:])
    tidy = [Mark("".join(mark.text for mark in run), *how) for how, run in runs]
    if tidy:
        tidy[0] = tidy[0]._replace(text=_HEADING_MARKS.sub("", tidy[0].text))
    return [mark for mark in tidy if mark.text]


def side_marks(change: Change, side: Literal["old", "new"]) -> list[Mark]:
    """One version's passage."""
    whole = side if change.kind in ("added", "removed") else ""
    runs = change.runs(side)
    return _tidied([_mark(edit, side) if edit else Mark(text, whole) for text, edit in runs])


def inline_marks(change: Change) -> list[Mark]:
    """The new passage, with the old words put back in their places."""
    old = change.old
    if old is None or change.new is None:
        return side_marks(change, "new" if old is None else "old")
    marks = [Mark("")]
    for text, edit in change.runs("new"):
        if edit is None:
            marks.append(Mark(text))
        elif edit.new:
            marks += dict.fromkeys([_mark(edit, "old"), _mark(edit, "new")])
        else:
            # Words that were only taken out keep the blanks that they had around them.
            start = edit.old_start - old.start_char
            before = old.text[start - 1 : start].isspace()
            after = old.text[start + len(edit.old) :][:1].isspace()
            after = after or (not before and marks[-1].text[-1:].isspace())
            marks[-1] = marks[-1]._replace(text=marks[-1].text.rstrip())
            marks += Mark(" " * before), _mark(edit, "old"), Mark(" " * after)
    return _tidied(marks)


def _rows(passage: Passage) -> list[list[Passage]]:
    return [
        [_part(passage, *cell) for cell in cell_spans(passage.text, *row.span())]
        for row in _ROW.finditer(passage.text)
    ]


def _touches(cell: Passage, start: int, words: str) -> bool:
    return bool(words) and start < cell.stop_char and cell.start_char < start + len(words)


def _holds(cell: Passage, start: int, words: str) -> bool:
    return cell.start_char <= start and start + len(words) <= cell.stop_char


def _cell_marks(old: Passage, new: Passage, edits: Sequence[Edit]) -> list[Mark]:
    own = [
        e for e in edits if _touches(old, e.old_start, e.old) or _touches(new, e.new_start, e.new)
    ]
    if all(_holds(old, e.old_start, e.old) and _holds(new, e.new_start, e.new) for e in own):
        return inline_marks(Change("changed", old, new, tuple(own)))
    if old.text.split() == new.text.split():
        return [Mark(new.text)]
    has_alert = any(edit.alerts for edit in own)
    return _tidied(
        [Mark(old.text.strip(), "old", has_alert), Mark(new.text.strip(), "new", has_alert)]
    )


def _trimmed(marks: list[Mark]) -> list[Mark]:
    marks[:1] = [mark._replace(text=mark.text.lstrip()) for mark in marks[:1]]
    marks[-1:] = [mark._replace(text=mark.text.rstrip()) for mark in marks[-1:]]
    return [mark for mark in marks if mark.text]


def row_marks(change: Change) -> list[list[list[Mark]]]:
    """The rows of a change that has `columns`, cell by cell."""
    old, new = (_rows(passage) if passage else [] for passage in (change.old, change.new))
    if list(map(len, old)) == list(map(len, new)):
        return [
            [_trimmed(_cell_marks(a, b, change.words)) for a, b in zip(before, now, strict=True)]
            for before, now in zip(old, new, strict=True)
        ]
    sides: tuple[Literal["old", "new"], ...] = "old", "new"
    return [
        [_tidied([Mark(cell.text.strip(), side)]) for cell in row]
        for side, rows in zip(sides, (old, new), strict=True)
        for row in rows
    ]
