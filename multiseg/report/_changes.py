"""The page of what changed between two versions. See `Changes` in script/types.d.ts."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from typing import Any

from multiseg.common import one_line, printable
from multiseg.report._names import distinct_names
from multiseg.report._page import page_end, page_start, result_element, tag
from multiseg.report._unmarked import unmarked, unmarked_change, visible
from multiseg.results import Change, ChangeList, Mark, inline_marks, row_marks, side_marks
from multiseg.text import Block, Document, cell_spans

_HEADING_MARKS = re.compile(r"\A#{1,6} |\n[-=]{3,}\s*\Z")
# Where the fences around some code were.
_BLANK_ENDS = re.compile(r"\A *\n|\n *\Z")


def _shown(text: str) -> str:
    return printable(visible(text))


def _line(text: str) -> str:
    return one_line(visible(text))


def _wording(marks: Sequence[Mark]) -> list[Any]:
    return [
        [_shown(mark.text), mark.side, mark.has_alert] if any(mark[1:]) else _shown(mark.text)
        for mark in marks
    ]


def _places(listing: ChangeList, change: Change, lines: Sequence[list[int]]) -> list[Any]:
    return [
        passage
        and (
            listing.place(change, in_old=not side, page="page")
            or f"line {bisect_right(lines[side], passage.start_char) + 1}"
        )
        for side, passage in enumerate((change.old, change.new))
    ]


def _entry(
    listing: ChangeList, change: Change, lines: Sequence[list[int]], context: Sequence[str]
) -> dict[str, Any]:
    entry: dict[str, Any] = {
        "kind": change.kind,
        "moved": change.moved or change.kind == "moved",
        "isSection": change.is_section,
        "alerts": change.alerts,
        "notes": [one_line(note) for _, note in change.notes if change.words],
        "fold": one_line(change.fold),
        "section": listing.section(change),
        "places": _places(listing, change, lines),
        "sides": [
            change.old and _wording(side_marks(change, "old")),
            change.new and _wording(side_marks(change, "new")),
        ],
        "inline": _wording(inline_marks(change)),
        "context": list(map(_line, context)),
    }
    if change.columns:
        rows = [list(map(_wording, row)) for row in row_marks(change)]
        entry["table"] = {"columns": list(map(one_line, change.columns)), "rows": rows}
    return entry


def _whole(new: Document, changes: Sequence[Change]) -> Iterator[list[Any]]:
    """The new version's blocks. Each holds unchanged text, and the indexes of changes."""
    text, position = new.text, 0
    waiting = sorted(enumerate(changes), key=lambda entry: entry[1].anchor)[::-1]
    yield from (["aside", 0, [k]] for k, change in enumerate(changes) if change.part == "header")
    waiting = [(k, change) for k, change in waiting if change.part not in ("header", "footer")]
    blocks = new.blocks or [Block("paragraph", *span) for span in new.spans.tolist()]
    for block in [*blocks, Block("paragraph", len(text) + 1, len(text) + 1)]:
        pieces: list[Any] = []
        later: list[list[Any]] = []
        position = max(position, block.start)
        while waiting and (change := waiting[-1][1]).anchor < block.stop + (change.new is None):
            index = waiting.pop()[0]
            if change.part != "body":
                later.append(["aside", 0, [index]])
            elif change.new is None and not block.start < change.anchor < block.stop:
                own = ["row" if change.columns else "paragraph", 0, [index]]
                if change.anchor <= block.start:
                    yield own
                else:
                    later.append(own)
            else:
                pieces += _shown(text[position : change.anchor]), index
                position = max(position, change.new.stop_char if change.new else change.anchor)
        rest = text[position : block.stop]
        if block.kind == "code" and not pieces:
            rest = _BLANK_ENDS.sub("", rest)
        if block.kind == "row" and not pieces and rest.strip():
            line = rest.partition("\n")[0]
            cells = [_line(line[a:b]) for a, b in cell_spans(line, 0, len(line))]
            yield ["cells", block.level, cells]
        elif pieces or rest.strip():
            pieces.append("" if block.kind == "row" and rest[:1] == "\n" else _shown(rest))
            if block.kind == "heading":
                pieces = [_HEADING_MARKS.sub("", p) if isinstance(p, str) else p for p in pieces]
            # A change that starts in a heading may run on through all of its section.
            kind = "section" if block.kind == "heading" and position > block.stop else block.kind
            yield [kind, block.level, [piece for piece in pieces if piece != ""]]
        yield from later
    yield from (["aside", 0, [k]] for k, change in enumerate(changes) if change.part == "footer")


def changes_page(old: Document, new: Document, changes: Sequence[Change], **how: Any) -> str:
    """A whole page of changes. `how` are the options of a `ChangeList`."""
    listing = ChangeList(old, new, changes, **how)
    names = distinct_names([old.name or "old", new.name or "new"])
    title = f"From {names[0]} to {names[1]}"
    lines = [[end.end() for end in re.finditer("\n", document.text)] for document in (old, new)]
    plain = [tag("h1", title), tag("p", listing.summary())]
    for change in sum(listing.folds.values(), listing.listed):
        places = _places(listing, change, lines)
        plain.append(tag("h2", f"{change.kind.capitalize()}: {places[1] or places[0]}"))
        sides = {"Before": change.old, "Now": change.new}
        plain += [tag("p", f"{label}: {side.text}") for label, side in sides.items() if side]
        plain += [tag("p", f"Check: {note}") for _, note in change.notes]
    # Folded changes come last, so that the numbers of the others have no gaps.
    changes = sorted(changes, key=lambda change: bool(change.fold))
    old, new = unmarked(old), unmarked(new)
    changes = [unmarked_change(change, old, new) for change in changes]
    around = ChangeList(old, new, changes, **how).around
    data = {
        "names": names,
        "changes": [_entry(listing, change, lines, around(change)) for change in changes],
        "whole": list(_whole(new, changes)),
        "remarks": listing.remarks,
        "onlyAlerts": listing.alerts,
        "unfolded": listing.unfold,
    }
    summary = {"kind": "changes", "key": "changes", "title": title, "names": names, "about": ""}
    return page_start(title) + result_element(summary, data, "".join(plain)) + page_end()
