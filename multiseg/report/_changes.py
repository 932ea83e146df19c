"""The page of what changed between two versions. See `Changes` in script/types.d.ts."""

from collections.abc import Sequence
from typing import Any, Literal

from multiseg.common import one_line, printable
from multiseg.report._names import distinct_names
from multiseg.report._page import page_end, page_start, result_element, tag
from multiseg.results import Change, Passage, clock, counted
from multiseg.text import Document


def _place(document: Document, passage: Passage | None) -> str | None:
    if passage is None:
        return None
    if document.times is not None:
        unit = max(int(document.spans[:, 0].searchsorted(passage.start_char, side="right")) - 1, 0)
        return clock(document.times[unit, 0])
    known = [" › ".join(map(one_line, passage.headings[-2:]))] if passage.headings else []
    if pages := passage.pages:
        known.append(f"page {pages[0]}" if len(pages) == 1 else f"pages {pages[0]}–{pages[-1]}")
    line = document.text.count("\n", 0, passage.start_char) + 1
    return ", ".join(known) or f"line {line}"


def _wording(change: Change, side: Literal["old", "new"]) -> list[Any] | None:
    """Unchanged text and changed words by turns, so that the two sides' pieces correspond."""
    pieces: list[Any] = [""]
    for text, edit in change.runs(side):
        if edit is None:
            pieces[-1] += printable(text)
        else:
            pieces += [(printable(edit.old), printable(edit.new)), ""]
    return pieces if getattr(change, side) else None


def changes_page(old: Document, new: Document, changes: Sequence[Change]) -> str:
    """A whole page that lists the changes, side by side or inline."""
    names = distinct_names([old.name or "old", new.name or "new"])
    title = f"From {names[0]} to {names[1]}"
    entries = []
    plain = [tag("h1", title), tag("p", counted(len(changes), "change"))]
    for change in changes:
        places = [_place(old, change.old), _place(new, change.new)]
        entries.append(
            {
                "kind": change.kind,
                "moved": change.moved or change.kind == "moved",
                "isSection": change.is_section,
                "alerts": change.alerts,
                "places": places,
                "sides": [_wording(change, "old"), _wording(change, "new")],
            }
        )
        plain.append(tag("h2", f"{change.kind.capitalize()}: {places[1] or places[0]}"))
        sides = {"Before": change.old, "Now": change.new}
        plain += [tag("p", f"{label}: {side.text}") for label, side in sides.items() if side]
    summary = {"kind": "changes", "key": "changes", "title": title, "names": names, "about": ""}
    body = result_element(summary, {"names": names, "changes": entries}, "".join(plain))
    return page_start(title) + body + page_end()
